//! What the page tells the user of what did, or did not, happen.

use arbiter_arena::scenario::InputError;
use leptos::prelude::*;

use super::units::Unit;
use crate::widgets::words;

const INFO_LASTS_MS: u32 = 12_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// It goes by itself.
    Info(String),
    /// Why an edit was not made. It goes with the next edit.
    Refusal(String),
    /// It stays until it is dismissed.
    Error(String),
}

/// An error's cause, with its numbers in a field's unit.
pub fn cause_in(unit: Unit, error: &InputError) -> String {
    let Some((value, range)) = &error.facts().outside else { return error.cause.clone() };
    InputError::out_of_range(
        "",
        unit.show(*value),
        unit.show(*range.start())..=unit.show(*range.end()),
    )
    .cause
}

#[derive(Clone, Copy)]
pub struct Notices {
    pub current: RwSignal<Option<Notice>>,
    /// Only while a field's value is being committed.
    pub entry: StoredValue<Option<Entry>>,
}

impl Notices {
    pub fn new() -> Self {
        Self { current: RwSignal::new(None), entry: StoredValue::new(None) }
    }

    pub fn inform(self, text: impl Into<String>) {
        let notice = Some(Notice::Info(text.into()));
        self.current.set(notice.clone());
        let expire = move || {
            if self.current.get_untracked() == notice {
                self.current.set(None);
            }
        };
        gloo_timers::callback::Timeout::new(INFO_LASTS_MS, expire).forget();
    }

    pub fn warn(self, text: impl Into<String>) {
        self.current.set(Some(Notice::Error(text.into())));
    }

    pub fn complain(self, what_failed: &str, error: &InputError) {
        self.warn(format!("{what_failed} {error}"));
    }

    /// Says why an edit was not made, to someone who sees fields and not a file.
    /// `reason` is used unless the fault is the very number that was typed.
    pub fn refuse(self, error: &InputError, reason: String) {
        let entry = self.entry.get_value();
        let is_typed = |entry: &&Entry| {
            entry
                .number
                .zip(error.facts().outside.as_ref())
                .is_some_and(|(it, (value, _))| it == *value)
        };
        let typed = entry.as_ref().filter(is_typed);
        let reason = typed.map_or(reason, |entry| cause_in(entry.unit, error));
        let label = entry.map(|entry| entry.label + ": ");
        let reason = if label.is_some() { reason } else { words::capitalised(&reason) };
        let text = format!("That change was not made. {}{reason}.", label.unwrap_or_default());
        self.current.set(Some(Notice::Refusal(text)));
    }

    pub fn forget_refusal(self) {
        if matches!(*self.current.read_untracked(), Some(Notice::Refusal(_))) {
            self.current.set(None);
        }
    }
}

/// The field whose value is being committed, so that a refusal can speak of it.
#[derive(Clone)]
pub struct Entry {
    pub label: String,
    pub unit: Unit,
    /// In the scenario's unit.
    pub number: Option<f64>,
}
