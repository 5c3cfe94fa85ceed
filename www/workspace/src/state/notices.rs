//! What the page tells the user of what did, or did not, happen.

use arbiter_arena::scenario::InputError;
use arbiter_arena::world::fields::DisplayUnit;

/// The time for which news is on screen.
const INFO_LASTS_MS: f64 = 12_000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// It goes by itself.
    Info(String),
    /// Why an edit was not made. It goes with the next edit.
    Refusal(String),
    /// It stays until it is dismissed.
    Error(String),
}

/// The field in which a value was typed, so that a refusal can speak of it.
#[derive(Clone, Debug)]
pub struct FieldEntry {
    pub label: String,
    pub unit: DisplayUnit,
    /// In the scenario's unit.
    pub number: Option<f64>,
}

#[derive(Default)]
pub struct Notices {
    pub current: Option<Notice>,
    age_ms: f64,
}

impl Notices {
    pub(crate) fn show(&mut self, notice: Notice) {
        self.current = Some(notice);
        self.age_ms = 0.0;
    }

    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.show(Notice::Info(text.into()));
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.show(Notice::Error(text.into()));
    }

    pub(crate) fn complain(&mut self, what_failed: &str, error: &InputError) {
        self.warn(format!("{what_failed} {error}"));
    }

    pub(crate) fn clear(&mut self) {
        self.current = None;
    }

    pub(crate) fn forget_refusal(&mut self) {
        if let Some(Notice::Refusal(_)) = self.current {
            self.clear();
        }
    }

    /// Says whether news has run out.
    pub(crate) fn grow_older(&mut self, elapsed_ms: f64) -> bool {
        self.age_ms += elapsed_ms;
        let is_over = matches!(self.current, Some(Notice::Info(_))) && self.age_ms > INFO_LASTS_MS;
        if is_over {
            self.clear();
        }
        is_over
    }
}
