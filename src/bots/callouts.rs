//! What the members of a group have said that they are about to do. A snapshot shows a choice only
//! once it has been carried out, so without this, four healers would all pick the same wound.

use serde::Serialize;
use slotmap::SecondaryMap;

use super::Candidate;
use super::view::View;
use crate::movement::make_room;
use crate::world::crowds::MOST_INVOLVED;
use crate::world::{
    AuraId, HORIZON_S, Slot, Snapshot, Spell, SpellEffect, SpellSide, TICK_MS, UnitId, UnitSnapshot,
};

/// A choice is carried out on the next tick, and shows in a snapshot that is taken after that.
const UNSEEN_MS: u32 = 2 * TICK_MS;
/// A cast that starts within this long of a callout is the one that was meant.
const START_MS: u32 = 500;

/// For each unit, the callouts that concern it, the oldest first. A bot has one at most for each slot.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Callouts(SecondaryMap<UnitId, Vec<Callout>>);

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Callout {
    by: UnitId,
    slot: Slot,
    at_ms: u32,
    /// Points, within [`HORIZON_S`].
    pub healing: f32,
    pub aura: Option<AuraId>,
    pub job: Option<PartyJob>,
}

/// Something that needs doing to a unit only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum PartyJob {
    Dispel,
    Taunt,
    Control,
    Raise,
}

impl PartyJob {
    pub fn of(spell: &Spell) -> Option<Self> {
        let job = |effect: &SpellEffect| match effect {
            SpellEffect::Dispel => Some(Self::Dispel),
            SpellEffect::Taunt => Some(Self::Taunt),
            SpellEffect::Aura(aura) if aura.control.is_some() => Some(Self::Control),
            SpellEffect::Raise(_) => Some(Self::Raise),
            _ => None,
        };
        spell.effects.iter().find_map(job).filter(|_| spell.area.is_none())
    }
}

impl Callout {
    /// Whether its result has yet to show in the snapshot.
    fn is_pending(&self, snapshot: &Snapshot) -> bool {
        let cast = || snapshot.get(self.by)?.cast.filter(|it| it.slot == self.slot);
        snapshot.taken_ms.is_none_or(|taken_ms| taken_ms < self.at_ms + UNSEEN_MS)
            || cast().is_some_and(|it| it.started_ms <= self.at_ms + START_MS)
    }
}

impl Callouts {
    pub(super) fn add(&mut self, unit: UnitId, callout: Callout, snapshot: &Snapshot) {
        let Some(entry) = self.0.entry(unit) else { return };
        let all = entry.or_default();
        all.retain(|it| (it.by, it.slot) != (callout.by, callout.slot) && it.is_pending(snapshot));
        all.drain(..all.len().saturating_sub(MOST_INVOLVED - 1));
        make_room(all);
        all.push(callout);
    }
}

impl View<'_> {
    /// What allies are about to do to a unit. A bot that is casting on it hears only of those who
    /// came first, or two casters would each give way to the other.
    pub(super) fn callouts_on(&self, unit: &UnitSnapshot) -> impl Iterator<Item = &Callout> {
        let own_cast = self.me.cast.map(|cast| (self.id, cast.slot));
        let all = self.callouts.0.get(unit.id()).into_iter().flatten();
        let pending = all.filter(|it| it.is_pending(self.snapshot));
        let is_ally =
            |id| self.snapshot.get(id).is_some_and(|it| it.contact.group == self.me.group);
        pending
            .take_while(move |it| Some((it.by, it.slot)) != own_cast)
            .filter(move |it| it.by != self.id && is_ally(it.by))
    }

    /// What the bot says of a choice, and of which units. `None` if no ally would care.
    pub(super) fn call_out(&self, choice: Candidate, units: &mut Vec<UnitId>) -> Option<Callout> {
        let (spell, target) = (self.me.spell(choice.slot), self.snapshot.get(choice.target)?);
        let (healing, job) = (spell.healing_within(HORIZON_S), PartyJob::of(spell));
        let leaves_aura = spell.leaves_aura();
        units.clear();
        match spell.side() {
            SpellSide::Allies => units.extend(self.allies_hit(spell, target).map(UnitSnapshot::id)),
            SpellSide::Enemies => units.push(target.id()),
        }
        let (aura, at_ms) = (leaves_aura.then_some(spell.id().aura_id), self.now_ms);
        (healing > 0.0 || leaves_aura || job.is_some()).then_some(Callout {
            by: self.id,
            slot: choice.slot,
            at_ms,
            healing,
            aura,
            job,
        })
    }
}
