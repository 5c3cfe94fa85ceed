//! What an ability does, as data. Bots and enemies share the format; see `docs/classes.md`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::aura::AuraId;
use super::{MELEE_RANGE, SpellEffect, is_default};
use crate::world::fields::Limit::{Nested, Range};
use crate::world::fields::{FieldError, Limit, Limited, TIME, UP_TO_100, add_to_schema, describe};

/// A spell's place in its owner's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Slot(pub u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Spell {
    pub name: SpellName,
    /// The name by which rules, curves and effects know it, if it has been renamed since.
    #[serde(skip_serializing_if = "is_default")]
    pub known_as: Option<SpellName>,
    pub aim: Aim,
    /// Yards.
    #[serde(default = "melee_range")]
    pub range: f32,
    /// 0 is instant. Anything longer needs standing still.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast_ms: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cooldown_ms: u32,
    /// Paid when the spell lands, out of a pool of 100.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: f32,
    /// Usable during the global cooldown, and starts none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_gcd: bool,
    /// The harm of letting the cast land, from 1 to 10. With 0 it cannot be interrupted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub danger: u8,
    /// Spreads the effects from the target to everyone near it.
    #[serde(skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    pub effects: Vec<SpellEffect>,
}

describe!(Spell {
    name: "Ability's name", Limit::Name;
    known_as: "Known as", Limit::Name;
    aim: "Aimed at";
    range: "Range, yd", UP_TO_100;
    cast_ms: "Cast time, s", Range(0.0, 60_000.0), Seconds;
    cooldown_ms: "Cooldown, s", TIME, Seconds;
    cost: "Cost", UP_TO_100;
    off_gcd: "No global cooldown";
    danger: "Danger", Range(0.0, 10.0);
    area: "Area", Nested;
    effects: "Effects", Nested;
});

/// A spell's name with the id made from it, so that a tick never has to read the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
#[schemars(inline)]
pub struct SpellName {
    pub text: String,
    pub aura_id: AuraId,
}

impl From<String> for SpellName {
    fn from(text: String) -> Self {
        Self { aura_id: AuraId::of(&text), text }
    }
}

impl Limited for SpellName {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        self.text.check(limit)
    }
}

impl From<SpellName> for String {
    fn from(name: SpellName) -> Self {
        name.text
    }
}

/// Whom a spell is cast on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Aim {
    #[serde(rename = "self")]
    #[strum(serialize = "self")]
    Caster,
    Ally,
    /// An ally that is dead.
    Fallen,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Area {
    /// Yards.
    pub radius: f32,
    pub hits: SpellSide,
}

describe!(Area {
    radius: "Area, yd", UP_TO_100;
    hits: "Hits";
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpellSide {
    Allies,
    Enemies,
}

impl Spell {
    /// An instant spell of melee range, which costs nothing.
    pub fn new(name: &str, aim: Aim, effects: Vec<SpellEffect>) -> Self {
        Self {
            name: name.to_owned().into(),
            known_as: None,
            aim,
            range: melee_range(),
            cast_ms: 0,
            cooldown_ms: 0,
            cost: 0.0,
            off_gcd: false,
            danger: 0,
            area: None,
            effects,
        }
    }

    /// What references to it say. A new name does not change it.
    #[inline]
    pub fn id(&self) -> &SpellName {
        self.known_as.as_ref().unwrap_or(&self.name)
    }

    /// Whether it has an effect of this kind, whatever its figures.
    #[inline]
    pub fn has(&self, effect: SpellEffect) -> bool {
        self.effects
            .iter()
            .any(|own| std::mem::discriminant(own) == std::mem::discriminant(&effect))
    }

    pub fn leaves_aura(&self) -> bool {
        self.effects.iter().any(|it| matches!(it, SpellEffect::Aura(_)))
    }

    pub fn heals(&self) -> bool {
        self.effects.iter().any(|effect| match effect {
            SpellEffect::Heal(_) => true,
            SpellEffect::Aura(aura) => aura.heal_per_s > 0.0 || aura.absorb > 0.0,
            _ => false,
        })
    }

    /// The points that it heals on one unit, at once and in the next `seconds`.
    pub fn healing_within(&self, seconds: f32) -> f32 {
        let points = |effect: &SpellEffect| match *effect {
            SpellEffect::Heal(points) => points,
            SpellEffect::Aura(it) => it.heal_per_s * seconds.min(it.duration_ms as f32 / 1000.0),
            _ => 0.0,
        };
        self.effects.iter().map(points).sum()
    }

    /// The share of its victim's health that an enemy's spell takes, before any multiplier.
    pub fn harm(&self) -> f32 {
        let share =
            |it: &SpellEffect| if let SpellEffect::DamageShare(share) = *it { share } else { 0.0 };
        self.effects.iter().map(share).sum()
    }

    /// Whether it deals damage, at once or over time.
    pub fn hurts(&self) -> bool {
        self.effects.iter().any(|effect| match effect {
            SpellEffect::Damage(_)
            | SpellEffect::DamagePerCharge(_)
            | SpellEffect::DamageShare(_) => true,
            SpellEffect::Aura(aura) => aura.damage_per_s > 0.0 || aura.share_per_s > 0.0,
            _ => false,
        })
    }

    /// Whether it can land on a unit that is alive, or on one that is not.
    pub fn suits(&self, is_alive: bool) -> bool {
        is_alive != (self.aim == Aim::Fallen)
    }

    /// Whether it stuns, frightens or confuses.
    pub fn controls(&self) -> bool {
        self.effects
            .iter()
            .any(|it| matches!(it, SpellEffect::Aura(aura) if aura.control.is_some()))
    }

    /// The side that the spell's effects land on.
    pub fn side(&self) -> SpellSide {
        let aimed_at = if self.aim == Aim::Enemy { SpellSide::Enemies } else { SpellSide::Allies };
        self.area.map_or(aimed_at, |area| area.hits)
    }
}

fn melee_range() -> f32 {
    MELEE_RANGE
}
