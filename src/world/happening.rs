//! What the world reports of a tick. Metrics, the referee and the analysis all read this.

use serde::Serialize;

use super::{AuraId, Faction, Slot, Spell, UnitId, World};

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Landed {
        caster: UnitId,
        slot: Slot,
        target: UnitId,
    },
    Hurt {
        unit: UnitId,
        points: f64,
        cause: DamageCause,
        origin: Origin,
    },
    Healed {
        unit: UnitId,
        points: f64,
        wasted: f64,
        origin: Origin,
    },
    /// A bot spent mana on an attack.
    SpentMana(f32),
    Interrupted {
        by: UnitId,
        caster: UnitId,
        slot: Slot,
    },
    /// A cast landed although a bot could have stopped it.
    MissedInterrupt,
    Died {
        unit: UnitId,
        cause: DamageCause,
    },
    /// A bot reached a quest, loot or a lever.
    Reached,
    /// This team carried a flag home.
    Captured(Faction),
}

/// The kind of harm, which decides what protects against it and which metric counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageCause {
    Attack(UnitId),
    /// A cast that could have been interrupted.
    Cast(UnitId),
    Hazard,
    Spread,
    Stack,
    /// An event in the scenario.
    Script,
}

/// The very thing that hurt or healed, so that it can be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Origin {
    Swing(UnitId),
    Spell(UnitId, AuraId),
    /// One tick of what a spell does over time.
    Aura(UnitId, AuraId),
    /// An index into the world's hazards, good until the events that close the tick.
    Hazard(usize),
}

impl Origin {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Swing(unit) | Self::Spell(unit, _) | Self::Aura(unit, _) => Some(unit),
            Self::Hazard(_) => None,
        }
    }
}

impl World {
    /// `None` also once its caster has gone, or has lost the spell.
    pub fn spell_of(&self, origin: Origin) -> Option<&Spell> {
        let (Origin::Spell(caster, id) | Origin::Aura(caster, id)) = origin else { return None };
        self.units.get(caster)?.archetype.spells.iter().find(|spell| spell.id().aura_id == id)
    }
}
