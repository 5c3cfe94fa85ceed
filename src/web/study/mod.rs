//! Lessons and assignments in the page: the task at hand, its panel, and the teacher's editor.

mod catalogue;
mod check;
mod editor;
mod lesson_steps;
mod mark_sheet;
mod panel;
mod task;
mod timed_changes;

pub use catalogue::{catalogue, lesson_address, next_lesson_button};
pub use editor::assignment_editor;
pub use mark_sheet::mark_sheet;
pub use panel::task_panel;
pub use task::{Bookmark, Standing, Step, Study};
