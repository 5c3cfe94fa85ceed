//! The user's work: opening it, and keeping it; see `docs/saved-work.md`.

pub mod crash;
pub mod entries;
pub mod saved;
pub mod shelf;
pub mod viewing;

use arbiter_arena::lab::Correction;
use arbiter_arena::scenario::{Layer, SettingHistories};
use serde::{Deserialize, Serialize};

use crate::browser;
use crate::state::brain::BotDraft;
use crate::state::study::Bookmark;

/// What is on screen, or once was. A scenario is stored as its link, so storage needs no format of
/// its own for that. The first release wrote only the first four fields.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub title: String,
    pub fragment: String,
    #[serde(default)]
    pub is_playing: bool,
    /// The work holds edits that exist nowhere else.
    #[serde(default)]
    pub is_own: bool,
    /// The same through all its edits.
    #[serde(default)]
    pub id: String,
    /// A hash of its scenarios, corrections and drafts, which playing and selecting leave alone.
    #[serde(default)]
    pub edition: String,
    /// Milliseconds since 1970.
    #[serde(default)]
    pub saved_at: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bookmark: Option<Bookmark>,
    #[serde(default)]
    pub notes: Notes,
}

/// What the page knows of one piece of work, beyond its link.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The settings that it came with.
    pub own_settings: Option<SettingHistories>,
    /// What imported files have set.
    pub file: Layer,
    /// The weights from the tuner and from corrections.
    pub proposal: Layer,
    pub corrections: Vec<Correction>,
    /// Texts of brains and classes that have been typed, and do not yet fit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drafts: Vec<BotDraft>,
    /// The other revision of the engine under which its assignment was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task_revision: Option<String>,
}

impl Notes {
    /// What of them the user has made, and would miss, as JSON. Empty if there is nothing.
    pub fn own_part(&self) -> String {
        if self.corrections.is_empty() && self.drafts.is_empty() {
            return String::new();
        }
        serde_json::to_string(&(&self.corrections, &self.drafts)).expect("their keys are strings")
    }
}

impl Work {
    /// Work that has yet to be edited or saved.
    pub fn new() -> Self {
        Self { id: browser::unique_name(), ..Self::default() }
    }

    /// Work from the first release is known by its link.
    pub fn with_id(mut self) -> Self {
        if self.id.is_empty() {
            self.id = hash(&self.fragment);
        }
        self
    }
}

pub fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(text.as_bytes(), 0))
}
