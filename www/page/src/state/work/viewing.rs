//! The work that waits while one run of a batch is watched.

use arbiter_arena::session::Session;
use leptos::prelude::*;

use super::Work;

#[derive(Clone, Copy)]
pub struct Viewing {
    /// What is being viewed, if anything is.
    pub caption: RwSignal<Option<String>>,
    pub aside: StoredValue<Option<(Work, Session)>>,
}

impl Viewing {
    pub fn new() -> Self {
        Self { caption: RwSignal::new(None), aside: StoredValue::new(None) }
    }

    pub fn is_on(self) -> bool {
        self.aside.read_value().is_some()
    }

    /// Whether the work that waits is an answer to a lesson or an assignment.
    pub fn is_in_task(self) -> bool {
        self.aside.read_value().as_ref().is_some_and(|(work, _)| work.bookmark.is_some())
    }

    /// What is on screen stays there, and is now the work.
    pub fn end(self) {
        if self.aside.write_value().take().is_some() {
            self.caption.set(None);
        }
    }
}
