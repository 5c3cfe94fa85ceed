//! Lessons and assignments in the page: the task at hand, its panel, and the teacher's editor.

pub mod catalogue;
pub mod check;
pub mod editor;
pub mod heading;
pub mod lesson_steps;
pub mod mark_sheet;
pub mod panel;
pub mod timed_changes;
pub mod workbench;

pub use catalogue::{TOUR, lesson_address, next_lesson_button};
pub use editor::assignment_editor;
pub use mark_sheet::mark_sheet;
pub use panel::task_panel;
