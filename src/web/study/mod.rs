//! Lessons and assignments in the page: the task at hand, its panel, and the teacher's editor.

mod catalogue;
mod check;
mod editor;
mod lesson_steps;
mod panel;
mod task;

pub use catalogue::{catalogue, lesson_address, next_lesson_button};
pub use editor::assignment_editor;
pub use panel::task_panel;
pub use task::{Standing, Study};
