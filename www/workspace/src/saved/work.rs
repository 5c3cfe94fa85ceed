//! One piece of work, as it is stored.

use arbiter_arena::lab::Correction;
use arbiter_arena::scenario::{BotSpec, Document, Draft, Layer, SettingHistories, TextKind};
use arbiter_arena::world::Name;
use serde::{Deserialize, Serialize};

/// What is on screen, or once was. A scenario is stored as its link, so storage needs no format of
/// its own for that. The first release wrote only the first four fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub notes: WorkNotes,
}

/// What the page knows of one piece of work, beyond its link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkNotes {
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

impl WorkNotes {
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
    pub fn new(id: String) -> Self {
        Self { id, ..Self::default() }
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

/// How far a task has got, beyond what its link says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub step: LessonStep,
    pub was_shown: bool,
    pub is_handed_in: bool,
}

impl Bookmark {
    pub fn handed_in() -> Self {
        Self { step: LessonStep::Fix, was_shown: false, is_handed_in: true }
    }
}

/// An assignment has only the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonStep {
    Predict,
    /// The learner watches, having made this guess.
    Watch(usize),
    Fix,
}

/// A draft, with what it is the text of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotDraft {
    /// The name of the brain or the class. The default brain has none.
    subject: Option<String>,
    /// The id of the bot that it was typed for, which finds it again after a change of that name.
    bot: Name,
    pub draft: Draft,
}

impl BotDraft {
    pub fn new(bot: &BotSpec, draft: Draft) -> Self {
        Self { subject: subject(draft.kind, bot).map(String::from), bot: id(bot).clone(), draft }
    }

    pub fn is_for(&self, kind: TextKind, bot: &BotSpec, document: &Document) -> bool {
        let is_still_there = self.subject.as_ref().is_some_and(|name| match kind {
            TextKind::Brain => document.brains.contains_key(name),
            TextKind::Class => document.classes.contains_key(name),
        });
        let is_renamed = self.bot == *id(bot) && !is_still_there;
        self.draft.kind == kind && (self.subject.as_deref() == subject(kind, bot) || is_renamed)
    }
}

fn subject(kind: TextKind, bot: &BotSpec) -> Option<&str> {
    match kind {
        TextKind::Brain => bot.brain.name(),
        TextKind::Class => Some(&bot.class),
    }
}

fn id(bot: &BotSpec) -> &Name {
    bot.id.as_ref().unwrap_or(&bot.name)
}
