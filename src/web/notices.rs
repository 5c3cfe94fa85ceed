//! What the page tells the user of what did, or did not, happen.

use leptos::prelude::*;

use super::app::{App, Selection};
use super::fields::{Entry, Unit};
use super::words;
use crate::scenario::InputError;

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

impl App {
    pub fn inform(self, text: impl Into<String>) {
        let notice = Some(Notice::Info(text.into()));
        self.notice.set(notice.clone());
        let expire = move || {
            if self.notice.get_untracked() == notice {
                self.notice.set(None);
            }
        };
        gloo_timers::callback::Timeout::new(INFO_LASTS_MS, expire).forget();
    }

    pub fn warn(self, text: impl Into<String>) {
        self.notice.set(Some(Notice::Error(text.into())));
    }

    pub fn complain(self, what_failed: &str, error: &InputError) {
        self.warn(format!("{what_failed} {error}"));
    }

    /// Says why an edit was not made, to someone who sees fields and not a file.
    pub fn refuse(self, error: &InputError) {
        let entry = self.entry.get_value();
        let is_typed = |entry: &&Entry| {
            entry
                .number
                .zip(error.facts.outside.as_ref())
                .is_some_and(|(it, (value, _))| it == *value)
        };
        let typed = entry.as_ref().filter(is_typed);
        let reason = match typed {
            Some(entry) => cause_in(entry.unit, error),
            None => self.reason(error),
        };
        let label = entry.map(|entry| entry.label + ": ");
        let reason = if label.is_some() { reason } else { words::capitalised(&reason) };
        let text = format!("That change was not made. {}{reason}.", label.unwrap_or_default());
        self.notice.set(Some(Notice::Refusal(text)));
    }

    pub fn forget_refusal(self) {
        if matches!(*self.notice.read_untracked(), Some(Notice::Refusal(_))) {
            self.notice.set(None);
        }
    }

    /// Names the thing at fault, unless that is the very one in hand.
    fn reason(self, error: &InputError) -> String {
        let Some(subject) = &error.facts.subject else { return error.cause.clone() };
        let is_selected = self.selection.get_untracked() == Some(Selection::Thing(subject.clone()));
        let property = error.place.rsplit(['.', ' ']).next().unwrap_or_default();
        let (name, unit) = words::property(property);
        let cause = cause_in(unit, error);
        match error.facts.at_ms.filter(|&at_ms| at_ms > self.edit_time_ms()) {
            Some(at_ms) => format!(
                "it does not fit the event that changes {subject} at {} ({name}: {cause})",
                words::seconds(at_ms)
            ),
            None if is_selected && self.entry.read_value().is_some() => cause,
            None => format!("it does not fit {subject} ({name}: {cause})"),
        }
    }
}

fn cause_in(unit: Unit, error: &InputError) -> String {
    let Some((value, range)) = &error.facts.outside else { return error.cause.clone() };
    InputError::out_of_range(
        "",
        unit.show(*value),
        unit.show(*range.start())..=unit.show(*range.end()),
    )
    .cause
}
