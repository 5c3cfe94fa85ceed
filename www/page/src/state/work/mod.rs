//! The user's work: opening it, and keeping it; see `docs/saved-work.md`.

pub mod crash;
pub mod saved;
pub mod shelf;
pub mod viewing;

use arbiter_arena::lab::Correction;
use arbiter_arena::scenario::{Layer, SettingHistories};
use serde::{Deserialize, Serialize};

use crate::browser;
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
    /// A hash of its scenarios, which playing and selecting leave alone.
    #[serde(default)]
    pub edition: String,
    /// Milliseconds since 1970.
    #[serde(default)]
    pub saved_at: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bookmark: Option<Bookmark>,
    #[serde(default)]
    pub notes: LabNotes,
}

/// What the lab knows of one piece of work, and of no other.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabNotes {
    /// The settings that it came with.
    pub own_settings: Option<SettingHistories>,
    /// What imported files have set.
    pub file: Layer,
    /// The weights from the tuner and from corrections.
    pub proposal: Layer,
    pub corrections: Vec<Correction>,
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
