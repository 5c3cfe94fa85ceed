//! Everything that is known of the watched bot.

use super::source_log::SourceLogs;
use super::words;
use crate::bots::{Bot, Thought, Tuning, Wish};
use crate::movement::{Request, SourceId};
use crate::sim::Simulation;
use crate::world::{Aim, Slot, Unit, UnitId};

/// The watched bot, and the run that it is in.
pub struct Inspected<'a> {
    pub run: &'a Simulation,
    pub id: UnitId,
    pub unit: &'a Unit,
    pub bot: &'a Bot,
    pub thought: &'a Thought,
    pub sources: &'a SourceLogs,
}

impl Inspected<'_> {
    pub fn now_ms(&self) -> u32 {
        self.run.state.world.now_ms
    }

    pub fn tuning(&self) -> &Tuning {
        &self.run.state.settings.tuning
    }

    pub fn name_of(&self, id: UnitId) -> &str {
        self.run.state.world.units.get(id).map_or("a unit that is gone", |unit| &unit.name)
    }

    /// Whether it scans and scores, which puppets and the dead do not.
    pub fn is_thinking(&self) -> bool {
        self.bot.has_brain && self.unit.is_alive()
    }

    /// The request that has the movement, whether it was accepted or called directly.
    pub fn holder(&self) -> Option<&Request<UnitId>> {
        self.bot.arbiter.active().or(self.bot.arbiter.running().map(|it| it.request()))
    }

    /// What one of its own sources said in the last update.
    pub fn wish(&self, source: SourceId) -> Option<Wish> {
        let mut wishes = self.thought.wishes.iter().filter(|_| self.bot.has_brain);
        wishes.find(|&&(name, _)| source == name.into()).map(|&(_, wish)| wish)
    }

    /// What a request is for: in its source's words, or else as the bare movement.
    pub fn purpose(&self, request: &Request<UnitId>) -> String {
        match self.wish(request.source) {
            Some(Wish::Move(_, reason) | Wish::Hold(_, reason)) => reason.to_string(),
            _ => words::movement(&request.movement, self.run),
        }
    }

    /// An ability with its target, unless it can only be used on oneself.
    pub fn action_name(&self, slot: Slot, target: Option<UnitId>, joint: &str) -> String {
        let spell = self.unit.spell(slot);
        match target.filter(|_| spell.aim != Aim::Caster) {
            Some(target) => format!("{} {joint} {}", spell.name.text, self.name_of(target)),
            None => spell.name.text.clone(),
        }
    }
}
