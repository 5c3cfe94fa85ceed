//! Where the user is in the brain editor. The brains themselves are in the scenario.

use arbiter_arena::scenario::{BotSpec, Document, Draft, TextKind};
use arbiter_arena::world::Name;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct BrainEditor {
    /// The index of the rule that is open.
    pub rule: RwSignal<Option<usize>>,
    /// The slot of the ability that is open, once the user has chosen one.
    pub ability: RwSignal<Option<usize>>,
    /// The curve that is drawn large.
    pub curve: RwSignal<CurveId>,
    /// The index of the curve's point that was last taken hold of.
    pub point: RwSignal<usize>,
    /// While a point is dragged: the ends of the curve's axis, which stay put meanwhile.
    pub drag: StoredValue<Option<[f32; 2]>>,
    pub is_text: RwSignal<bool>,
}

/// A draft, with what it is the text of. It is stored, so the names do not change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, PartialEq)]
pub enum CurveId {
    /// By its place among the open ability's considerations, those of its categories last.
    Ability(usize),
    Rule(usize),
}

impl BrainEditor {
    pub fn new() -> Self {
        Self {
            rule: RwSignal::new(Some(0)),
            ability: RwSignal::new(None),
            curve: RwSignal::new(CurveId::Ability(0)),
            point: RwSignal::new(0),
            drag: StoredValue::new(None),
            is_text: RwSignal::new(false),
        }
    }

    /// For another scenario.
    pub fn reset(self) {
        self.rule.set(Some(0));
        self.ability.set(None);
        self.curve.set(CurveId::Ability(0));
    }
}
