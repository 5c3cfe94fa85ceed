//! Encounters as data: what an enemy does and in which phase. Scenarios and `www/enemies.json` share
//! this format; see `docs/encounters.md`. Its defaults are frozen with the scenario format.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::{Display, EnumString, VariantArray};

use super::aura::{AuraSpec, CrowdControl};
use super::marks::MarkKind;
use super::mechanic_param::{MechanicParam, parameters_schema};
use super::spell::Area;
use super::{Aim, EnemyKind, HazardGeometry, ShapeKind, Spell, SpellEffect, SpellSide};
use crate::scoring::Category;
use crate::world::fields::{
    COORDINATE, LONGEST_MS, Limit, Limit::Range, SHARE, TIME, add_to_schema, describe,
};

/// An enrage lasts as long as any run.
const ENRAGE_MS: u32 = LONGEST_MS;

const ENTRY_ID: Limit = Range(1.0, 1e6);

/// One thing that an enemy does again and again. A field that is left out has its kind's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a mechanic: an object with \"does\"")]
#[schemars(transform = add_to_schema::<Self>, transform = limit_parameters_by_kind)]
pub struct Mechanic {
    /// How edits refer to it. Left out, it is its position in the list, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    pub does: MechanicKind,
    /// Shown while it is cast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name by which rules know it, if it has been renamed since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_as: Option<String>,
    /// Whom it is aimed at. Left out, it is the target for a bolt or a debuff, and otherwise
    /// anyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<MechanicTarget>,
    /// Numbered from 1. Empty means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<u8>,
    /// For a hazard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<ShapeKind>,
    /// For adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<EnemyKind>,
    /// Where a hazard appears, whoever stands there: each use takes the next, round and round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<[f64; 2]>,
    #[serde(default, rename = "with", skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(schema_with = "parameters_schema")]
    pub params: BTreeMap<MechanicParam, f64>,
}

describe!(Mechanic {
    id: "Id", ENTRY_ID;
    does: "Does";
    name: "Called", Limit::Name;
    known_as: "Known as", Limit::Name;
    on: "Aimed at";
    phases: "Phases";
    shape: "Shape";
    kind: "Kind of add";
    places: "Places", COORDINATE;
    params: "Parameters";
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MechanicKind {
    #[default]
    Hazard,
    /// An interruptible cast that hurts everyone near.
    Blast,
    /// An interruptible cast that hurts one bot.
    Bolt,
    Poison,
    Spread,
    Stack,
    /// A mark that leaves a hazard where its bearer stands.
    Pool,
    /// The victim takes more damage, and again more with each use. No dispel removes it.
    Debuff,
    Adds,
    Knockback,
    Stun,
    Fear,
    Confuse,
    /// The enemy hits harder, and again harder each time.
    Enrage,
    /// The enemy takes more damage for a while.
    Exposed,
}

/// Whom a mechanic is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MechanicTarget {
    Random,
    /// Whoever it is attacking.
    Target,
    /// Anyone but its target, at random.
    Other,
    #[serde(rename = "self")]
    #[strum(serialize = "self")]
    Itself,
}

/// A stretch of a fight. Once the phase before it has begun, it begins when the enemy's health
/// falls to `below`, or else at `after_ms`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a phase: an object with \"below\" or \"after_ms\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Phase {
    /// How edits refer to the phase. Left out, it is its position in the list, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub below: Option<f64>,
    /// Since the enemy's fight began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_ms: Option<u32>,
    /// The time for major cooldowns.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub burn: bool,
    /// Base weights for the bots that fight it, in place of the settings'.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<Category, f64>,
}

describe!(Phase {
    id: "Id", ENTRY_ID;
    below: "Begins at health, %", SHARE, Percent;
    after_ms: "Or into the fight, s", TIME, Seconds;
    burn: "Burn phase";
    weights: "Weights";
});

impl MechanicKind {
    /// The figures that it takes, with their defaults.
    pub fn params(self) -> impl Iterator<Item = (MechanicParam, f64)> {
        use MechanicParam::*;
        let own: &[_] = match self {
            Self::Hazard => &[
                (WarnMs, 1500.0),
                (DurationMs, 8000.0),
                (DamagePerS, 0.25),
                (Radius, 6.0),
                (Width, 4.0),
                (Angle, 60.0),
                (Speed, 0.0),
                (GrowPerS, 0.0),
                (Count, 1.0),
            ],
            Self::Blast => &[(CastMs, 3000.0), (Damage, 0.3), (Danger, 9.0), (Radius, 45.0)],
            Self::Bolt => &[(CastMs, 2500.0), (Damage, 0.1), (Danger, 5.0)],
            Self::Poison => &[(DurationMs, 8000.0), (DamagePerS, 0.03), (Count, 1.0)],
            Self::Spread => &[(WarnMs, 5000.0), (Damage, 0.3), (Radius, 6.0), (Count, 1.0)],
            Self::Stack => &[(WarnMs, 6000.0), (Damage, 1.5), (Radius, 6.0)],
            Self::Pool => &[
                (WarnMs, 5000.0),
                (Damage, 0.0),
                (Radius, 6.0),
                (DurationMs, 30_000.0),
                (DamagePerS, 0.25),
                (Count, 1.0),
            ],
            Self::Debuff => &[(DurationMs, 15_000.0), (Factor, 1.25), (MaxStacks, 10.0)],
            Self::Adds => &[(Count, 2.0)],
            Self::Knockback => &[(Radius, 10.0), (Speed, 12.0)],
            Self::Stun | Self::Fear | Self::Confuse => &[(DurationMs, 3000.0), (Count, 1.0)],
            Self::Enrage => &[(Factor, 2.0)],
            Self::Exposed => &[(DurationMs, 8000.0), (Factor, 2.0)],
        };
        let first_ms = if self == Self::Enrage { 120_000.0 } else { 3000.0 };
        [(FirstMs, first_ms), (EveryMs, 10_000.0)].into_iter().chain(own.iter().copied())
    }
}

fn limit_parameters_by_kind(mechanic: &mut Schema) {
    let limit = |kind: &MechanicKind| {
        let taken: Vec<MechanicParam> = kind.params().map(|(parameter, _)| parameter).collect();
        json!({
            "if": {"properties": {"does": {"const": kind}}},
            "then": {"properties": {"with": {"propertyNames": {"enum": taken}}}},
        })
    };
    mechanic.insert("allOf".into(), MechanicKind::VARIANTS.iter().map(limit).collect());
}

impl Phase {
    pub(super) fn is_due(&self, health: f32, fight_ms: Option<u32>) -> bool {
        self.below.is_some_and(|below| f64::from(health) <= below)
            || self.after_ms.zip(fight_ms).is_some_and(|(after_ms, ms)| ms >= after_ms)
    }
}

impl Mechanic {
    /// What references to it say.
    pub fn spell_id(&self) -> String {
        self.known_as.clone().unwrap_or_else(|| self.title())
    }

    /// 1 for a figure that its kind does not take, which suits `Count`.
    #[inline]
    pub fn param(&self, param: MechanicParam) -> f64 {
        let default = || self.does.params().find(|&(it, _)| it == param).map(|(_, value)| value);
        self.params.get(&param).copied().or_else(default).map_or(1.0, f64::abs)
    }

    /// Phase 0 is the time before the fight.
    pub fn is_used_in(&self, phase: u8) -> bool {
        phase > 0 && (self.phases.is_empty() || self.phases.contains(&phase))
    }

    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.does.to_string())
    }

    pub fn victim(&self) -> MechanicTarget {
        match self.does {
            MechanicKind::Blast
            | MechanicKind::Adds
            | MechanicKind::Knockback
            | MechanicKind::Enrage
            | MechanicKind::Exposed => MechanicTarget::Itself,
            MechanicKind::Hazard if !self.places.is_empty() => MechanicTarget::Itself,
            MechanicKind::Hazard => self.on.unwrap_or(MechanicTarget::Random),
            MechanicKind::Bolt | MechanicKind::Debuff => {
                self.on.filter(|&on| on != MechanicTarget::Itself).unwrap_or(MechanicTarget::Target)
            }
            _ => {
                self.on.filter(|&on| on != MechanicTarget::Itself).unwrap_or(MechanicTarget::Random)
            }
        }
    }

    pub(super) fn spell(&self) -> Spell {
        use MechanicParam::*;
        let (number, ms) = (|it| self.param(it) as f32, |it| self.param(it) as u32);
        let lasting = AuraSpec { duration_ms: ms(DurationMs), ..AuraSpec::default() };
        let control = |control| SpellEffect::Aura(AuraSpec { control: Some(control), ..lasting });
        let mark = |kind| SpellEffect::Mark {
            kind,
            radius: number(Radius),
            warn_ms: ms(WarnMs),
            damage: number(Damage),
        };
        let effect = match self.does {
            MechanicKind::Hazard => SpellEffect::Hazard {
                form: HazardGeometry {
                    shape: self.shape.unwrap_or_default(),
                    radius: number(Radius),
                    width: number(Width),
                    angle: number(Angle),
                    speed: number(Speed),
                    grow_per_s: number(GrowPerS),
                },
                warn_ms: ms(WarnMs),
                duration_ms: ms(DurationMs),
                damage_per_s: number(DamagePerS),
            },
            MechanicKind::Blast | MechanicKind::Bolt => SpellEffect::DamageShare(number(Damage)),
            MechanicKind::Poison => {
                SpellEffect::Aura(AuraSpec { share_per_s: number(DamagePerS), ..lasting })
            }
            MechanicKind::Spread => mark(MarkKind::Spread),
            MechanicKind::Stack => mark(MarkKind::Stack),
            MechanicKind::Pool => mark(MarkKind::Pool {
                duration_ms: ms(DurationMs),
                damage_per_s: number(DamagePerS),
            }),
            MechanicKind::Debuff => SpellEffect::Aura(AuraSpec {
                damage_taken: number(Factor),
                max_stacks: ms(MaxStacks) as u8,
                resists_dispel: true,
                ..lasting
            }),
            MechanicKind::Adds => SpellEffect::Summon(self.kind.unwrap_or_default()),
            MechanicKind::Knockback => {
                SpellEffect::Knockback { speed_xy: number(Speed), speed_z: 7.0 }
            }
            MechanicKind::Stun => control(CrowdControl::Stun),
            MechanicKind::Fear => control(CrowdControl::Fear),
            MechanicKind::Confuse => control(CrowdControl::Confuse),
            MechanicKind::Enrage => SpellEffect::Aura(AuraSpec {
                duration_ms: ENRAGE_MS,
                damage_dealt: number(Factor),
                max_stacks: u8::MAX,
                ..lasting
            }),
            MechanicKind::Exposed => {
                SpellEffect::Aura(AuraSpec { damage_taken: number(Factor), ..lasting })
            }
        };
        let is_cast = matches!(self.does, MechanicKind::Blast | MechanicKind::Bolt);
        let is_area = matches!(self.does, MechanicKind::Blast | MechanicKind::Knockback);
        Spell {
            name: self.title().into(),
            known_as: self.known_as.clone().map(Into::into),
            aim: if self.victim() == MechanicTarget::Itself { Aim::Caster } else { Aim::Enemy },
            range: if self.does == MechanicKind::Bolt { 25.0 } else { 60.0 },
            cast_ms: if is_cast { ms(CastMs) } else { 0 },
            cooldown_ms: ms(EveryMs),
            cost: 0.0,
            off_gcd: !is_cast,
            danger: if is_cast { ms(Danger) as u8 } else { 0 },
            area: is_area.then(|| Area { radius: number(Radius), hits: SpellSide::Enemies }),
            effects: vec![effect],
        }
    }
}
