//! The work on screen, among all that is saved.

use leptos::prelude::*;

use super::viewing::Viewing;
use super::{Notes, Work};
use crate::browser::storage::{Key, Store};
use crate::state::work::shelf;

#[derive(Clone, Copy)]
pub struct SavedWork {
    /// The id of the work on screen.
    pub id: RwSignal<String>,
    /// The work on screen holds edits that exist nowhere else.
    pub is_own: RwSignal<bool>,
    /// The notes on the work on screen.
    pub notes: RwSignal<Notes>,
    pub viewing: Viewing,
    /// All own work, the newest first.
    pub shelf: RwSignal<Vec<Work>>,
    /// The edition that this tab last read or wrote. A shelf with another one has had it from another tab.
    pub base: StoredValue<String>,
    /// What was open before the task.
    sandbox: StoredValue<Option<Work>>,
}

impl SavedWork {
    pub fn new() -> Self {
        Self {
            id: RwSignal::default(),
            is_own: RwSignal::new(false),
            notes: RwSignal::default(),
            viewing: Viewing::new(),
            shelf: RwSignal::new(shelf::all().work),
            base: StoredValue::default(),
            sandbox: StoredValue::new(Store::Tab.read(Key::Sandbox)),
        }
    }

    pub fn find(self, id: &str) -> Option<Work> {
        shelf::all().work.into_iter().find(|work| work.id == id)
    }

    pub fn sandbox(self) -> Option<Work> {
        self.sandbox.get_value()
    }

    pub fn set_sandbox(self, work: Option<Work>) {
        Store::Tab.write(Key::Sandbox, &work);
        self.sandbox.set_value(work);
    }

    pub fn refresh_shelf(self) {
        let all = shelf::all().work;
        if *self.shelf.read_untracked() != all {
            self.shelf.set(all);
        }
    }

    /// Makes the work on screen a continuation of `work`.
    pub fn continue_with(self, work: &Work) {
        self.id.set(work.id.clone());
        self.is_own.set(work.is_own);
        self.base.set_value(work.edition.clone());
    }
}
