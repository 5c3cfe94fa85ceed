//! The ways of saving a bot.

use serde::Serialize;
use strum::Display;

use crate::world::{Aim, Spell, SpellEffect, SpellSide};

/// A spell that lets more than this share of damage through is a buff, and no rescue.
const SOFTENED: f32 = 0.85;

/// A way of keeping a bot alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Rescue {
    /// A heal or a shield that can be given to another.
    Heal,
    /// A cooldown that softens blows, or with which a bot heals itself.
    Defensive,
    /// Stopping the cast that did the harm.
    Interrupt,
    /// Standing somewhere else.
    Dodge,
}

impl Rescue {
    pub(super) fn of(spell: &Spell) -> Option<Self> {
        let softens = |it: &SpellEffect| matches!(it, SpellEffect::Aura(aura) if aura.damage_taken <= SOFTENED);
        let is_own = spell.aim == Aim::Caster && spell.area.is_none();
        match spell.side() {
            SpellSide::Enemies => spell.has(SpellEffect::Interrupt).then_some(Self::Interrupt),
            SpellSide::Allies if spell.effects.iter().any(softens) => Some(Self::Defensive),
            SpellSide::Allies if is_own => spell.heals().then_some(Self::Defensive),
            SpellSide::Allies => spell.heals().then_some(Self::Heal),
        }
    }
}

/// Whether choosing this spell was also a way of saving somebody.
pub(super) fn is_protective(spell: &Spell) -> bool {
    let others = [
        SpellEffect::HealSelf(0.0),
        SpellEffect::Taunt,
        SpellEffect::Leap { yards: 0.0, speed: 0.0 },
    ];
    Rescue::of(spell).is_some() || spell.controls() || others.into_iter().any(|it| spell.has(it))
}
