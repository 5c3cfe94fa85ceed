//! Effects that last: buffs, shields, slows, and damage or healing over time.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::UnitId;
use super::written::{is_default, is_one};
use crate::movement::make_room;
use crate::world::fields::{
    HEALTH_POINTS, Limit::Range, SHARE, TIME, UP_TO_100, add_to_schema, describe,
};

/// A cap that keeps damage finite, whatever a scenario stacks up.
const MOST_MULTIPLIER: f32 = 1e6;

/// Which spell an aura came from. A unit has at most one aura of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct AuraId(u32);

impl AuraId {
    pub(super) fn of(spell_name: &str) -> Self {
        Self(xxh64(spell_name.as_bytes(), 0) as u32)
    }
}

impl From<AuraId> for u32 {
    fn from(AuraId(hash): AuraId) -> Self {
        hash
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct AuraSpec {
    pub duration_ms: u32,
    /// A multiplier, as are the next two.
    #[serde(skip_serializing_if = "is_one")]
    pub damage_dealt: f32,
    #[serde(skip_serializing_if = "is_one")]
    pub damage_taken: f32,
    #[serde(skip_serializing_if = "is_one")]
    pub speed: f32,
    /// Health points of damage that it still soaks up.
    #[serde(skip_serializing_if = "is_default")]
    pub absorb: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub heal_per_s: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub damage_per_s: f32,
    /// Damage as a fraction of the victim's maximum health.
    #[serde(skip_serializing_if = "is_default")]
    pub share_per_s: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub control: Option<CrowdControl>,
    /// Each stack changes the multipliers by as much again.
    #[serde(skip_serializing_if = "is_one")]
    pub max_stacks: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub resists_dispel: bool,
    /// Any damage to its bearer ends it.
    #[serde(skip_serializing_if = "is_default")]
    pub breaks_on_damage: bool,
}

describe!(AuraSpec {
    duration_ms: "Lasts, s", TIME, Seconds;
    damage_dealt: "Damage dealt, times", UP_TO_100;
    damage_taken: "Damage taken, times", UP_TO_100;
    speed: "Speed, times", Range(0.0, 5.0);
    absorb: "Absorbs", HEALTH_POINTS;
    heal_per_s: "Healing a second", HEALTH_POINTS;
    damage_per_s: "Damage a second", HEALTH_POINTS;
    share_per_s: "Health lost a second, %", SHARE, Percent;
    control: "Control";
    max_stacks: "Most stacks", Range(1.0, 20.0);
    resists_dispel: "Resists a dispel";
    breaks_on_damage: "Breaks on damage";
});

/// A way of taking a unit's will from it. The earlier outranks the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CrowdControl {
    Stun,
    Fear,
    Confuse,
}

impl Default for AuraSpec {
    fn default() -> Self {
        Self {
            duration_ms: 0,
            damage_dealt: 1.0,
            damage_taken: 1.0,
            speed: 1.0,
            absorb: 0.0,
            heal_per_s: 0.0,
            damage_per_s: 0.0,
            share_per_s: 0.0,
            control: None,
            max_stacks: 1,
            resists_dispel: false,
            breaks_on_damage: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Aura {
    pub id: AuraId,
    pub caster: UnitId,
    /// Where its caster stood.
    pub from: Vec2,
    pub harmful: bool,
    pub ends_ms: u32,
    pub spec: AuraSpec,
    /// At least 1.
    pub stacks: u8,
}

/// The auras on one unit.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Auras(pub Vec<Aura>);

impl Aura {
    pub fn is_dispellable(&self) -> bool {
        self.harmful && !self.spec.resists_dispel
    }
}

impl Auras {
    pub fn add(&mut self, mut aura: Aura) {
        let held = self.0.iter().find(|held| held.id == aura.id).map_or(0, |held| held.stacks);
        aura.stacks = aura.stacks.saturating_add(held).min(aura.spec.max_stacks).max(1);
        self.0.retain(|held| held.id != aura.id);
        make_room(&mut self.0);
        self.0.push(aura);
    }

    /// One of the multipliers, over all auras.
    #[inline]
    pub fn product(&self, factor: impl Fn(&AuraSpec) -> f32) -> f32 {
        let stacked = |aura: &Aura| match aura.stacks {
            1 => factor(&aura.spec),
            stacks => (1.0 + (factor(&aura.spec) - 1.0) * f32::from(stacks)).max(0.0),
        };
        self.0.iter().fold(1.0, |product, aura| (product * stacked(aura)).min(MOST_MULTIPLIER))
    }

    /// The points of healing over time that are due in the next `seconds`.
    #[inline]
    pub fn healing_within(&self, seconds: f32, now_ms: u32) -> f32 {
        let left = |aura: &Aura| aura.ends_ms.saturating_sub(now_ms) as f32 / 1000.0;
        self.0.iter().map(|aura| aura.spec.heal_per_s * left(aura).min(seconds)).sum()
    }

    /// The strongest control, with where it was cast from.
    #[inline]
    pub fn control(&self) -> Option<(CrowdControl, Vec2)> {
        self.0.iter().filter_map(|aura| Some((aura.spec.control?, aura.from))).min_by_key(|it| it.0)
    }

    #[inline]
    pub fn is_controlled(&self) -> bool {
        self.0.iter().any(|aura| aura.spec.control.is_some())
    }

    /// When the last control wears off.
    #[inline]
    pub fn controlled_until_ms(&self) -> Option<u32> {
        self.0.iter().filter(|aura| aura.spec.control.is_some()).map(|aura| aura.ends_ms).max()
    }

    pub fn harmful_count(&self) -> usize {
        self.0.iter().filter(|aura| aura.harmful).count()
    }

    /// They go with the next tick's expiries, since a pulse may be walking the list.
    #[inline]
    pub fn break_on_damage(&mut self, now_ms: u32) {
        self.0
            .iter_mut()
            .filter(|aura| aura.spec.breaks_on_damage)
            .for_each(|aura| aura.ends_ms = now_ms);
    }

    /// Uses up shields, and returns the damage that gets through.
    pub fn absorb(&mut self, damage: f32) -> f32 {
        self.0.iter_mut().fold(damage, |left, aura| {
            let soaked = left.min(aura.spec.absorb);
            aura.spec.absorb -= soaked;
            left - soaked
        })
    }
}
