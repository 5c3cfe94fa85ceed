//! Students' answers, marked against the teacher's own copy of the task, as `arena check` does.

use std::collections::VecDeque;
use std::sync::Arc;

use arbiter_arena::scenario::{InputError, Link, Scenario};
use arbiter_arena::teaching::{Mark, Marking};

#[derive(Default)]
pub struct MarkSheet {
    /// What is in the box for answers.
    pub pasted: String,
    /// What the rows are marked against.
    pub(crate) task: Option<Arc<Scenario>>,
    pub(crate) rows: Vec<MarkRow>,
    /// The answers of the last rows, whose marking has yet to begin.
    pub(crate) waiting: VecDeque<Result<Link, InputError>>,
    /// Of the first row that has no mark.
    pub(crate) marking: Option<Marking>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkRow {
    /// Where the answer was found, such as "line 3".
    pub place: String,
    pub student: Option<String>,
    /// Says so if the answer or the task comes from another revision of the engine.
    pub remark: Option<String>,
    /// `None` while it is being marked. An error is why the answer could not be read or played.
    pub mark: Option<Result<Mark, String>>,
}

impl MarkSheet {
    /// `None` unless answers have been marked against this very task.
    pub fn rows_for(&self, task: &Scenario) -> Option<&[MarkRow]> {
        (self.task.as_deref() == Some(task)).then_some(&self.rows)
    }
}
