//! One thing that a spell does, as data. `effects.rs` carries it out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::aura::AuraSpec;
use super::fields::Limit::{Nested, Range};
use super::fields::{
    Described, FieldError, FieldInfo, HEALTH_POINTS, Limit, Limited, SHARE, UP_TO_100,
    add_to_schema,
};
use super::{EnemyKind, HazardGeometry, MarkKind};

/// Amounts are in health points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub enum SpellEffect {
    // On each unit that is hit:
    Damage(f32),
    DamagePerCharge(f32),
    Heal(f32),
    Aura(AuraSpec),
    Interrupt,
    Taunt,
    /// Removes the oldest harmful aura that can be removed.
    Dispel,
    /// Brings the dead back, with this share of their health.
    Raise(f32),
    Knockback {
        speed_xy: f32,
        speed_z: f32,
    },
    // Made from an enemy's mechanics:
    #[serde(skip)]
    DamageShare(f32),
    #[serde(skip)]
    Hazard {
        form: HazardGeometry,
        warn_ms: u32,
        duration_ms: u32,
        damage_per_s: f32,
    },
    #[serde(skip)]
    Mark {
        kind: MarkKind,
        radius: f32,
        warn_ms: u32,
        damage: f32,
    },
    #[serde(skip)]
    Summon(EnemyKind),
    // On the caster, once:
    Resource(f32),
    GainCharge,
    SpendCharges,
    ProcChance(f32),
    SpendProc,
    HalveThreat,
    HealSelf(f32),
    /// Gives back this share of health and of mana. It counts as no healing.
    Recover(f32),
    // Left to the bot's arbiter:
    /// Covers an escape of up to `yards` at `speed` yards a second.
    Leap {
        yards: f32,
        speed: f32,
    },
    Charge,
}

impl SpellEffect {
    const DAMAGE: FieldInfo = FieldInfo::new("damage", "Damage").within(HEALTH_POINTS);
    const DAMAGE_PER_CHARGE: FieldInfo =
        FieldInfo::new("damage_per_charge", "Damage a charge").within(HEALTH_POINTS);
    const HEAL: FieldInfo = FieldInfo::new("heal", "Healing").within(HEALTH_POINTS);
    const HEAL_SELF: FieldInfo = FieldInfo::new("heal_self", "Own healing").within(HEALTH_POINTS);
    const AURA: FieldInfo = FieldInfo::new("aura", "Lasting effect").within(Nested);
    const RAISE: FieldInfo = FieldInfo::new("raise", "Share of health").within(Range(0.01, 1.0));
    const RESOURCE: FieldInfo = FieldInfo::new("resource", "Resource").within(Range(-100.0, 100.0));
    const PROC_CHANCE: FieldInfo = FieldInfo::new("proc_chance", "Chance").within(SHARE);
    const RECOVER: FieldInfo = FieldInfo::new("recover", "Share given back").within(SHARE);
    const SPEED_XY: FieldInfo = FieldInfo::new("speed_xy", "Speed along, yd/s").within(UP_TO_100);
    const SPEED_Z: FieldInfo = FieldInfo::new("speed_z", "Speed upwards, yd/s").within(UP_TO_100);
    const YARDS: FieldInfo = FieldInfo::new("yards", "Distance, yd").within(Range(1.0, 100.0));
    const SPEED: FieldInfo = FieldInfo::new("speed", "Speed, yd/s").within(Range(1.0, 1000.0));
}

impl Described for SpellEffect {
    const FIELDS: &'static [FieldInfo] = &[
        Self::DAMAGE,
        Self::DAMAGE_PER_CHARGE,
        Self::HEAL,
        Self::HEAL_SELF,
        Self::AURA,
        Self::RAISE,
        Self::RESOURCE,
        Self::PROC_CHANCE,
        Self::RECOVER,
        Self::SPEED_XY,
        Self::SPEED_Z,
        Self::YARDS,
        Self::SPEED,
    ];
}

impl Limited for SpellEffect {
    fn check(&self, _: Limit) -> Result<(), FieldError> {
        match self {
            Self::Damage(points) => Self::DAMAGE.check(points),
            Self::DamagePerCharge(points) => Self::DAMAGE_PER_CHARGE.check(points),
            Self::Heal(points) => Self::HEAL.check(points),
            Self::HealSelf(points) => Self::HEAL_SELF.check(points),
            Self::Aura(aura) => Self::AURA.check(aura),
            Self::Raise(share) => Self::RAISE.check(share),
            Self::Resource(amount) => Self::RESOURCE.check(amount),
            Self::ProcChance(chance) => Self::PROC_CHANCE.check(chance),
            Self::Recover(share) => Self::RECOVER.check(share),
            Self::Knockback { speed_xy, speed_z } => {
                let checked = Self::SPEED_XY.check(speed_xy).and(Self::SPEED_Z.check(speed_z));
                checked.map_err(|error| error.under(".knockback"))
            }
            Self::Leap { yards, speed } => {
                let checked = Self::YARDS.check(yards).and(Self::SPEED.check(speed));
                checked.map_err(|error| error.under(".leap"))
            }
            Self::Interrupt
            | Self::Taunt
            | Self::Dispel
            | Self::GainCharge
            | Self::SpendCharges
            | Self::SpendProc
            | Self::HalveThreat
            | Self::Charge => Ok(()),
            // A mechanic's own parameters have been checked.
            Self::DamageShare(_) | Self::Hazard { .. } | Self::Mark { .. } | Self::Summon(_) => {
                Ok(())
            }
        }
    }
}
