//! The table of inputs: the numbers that a bot can know, from itself or from the snapshot.

mod forecast;
mod reading;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, VariantArray};

use super::Matcher;
use crate::scoring::{Consideration, Context};
use crate::world::SpellName;
use crate::world::fields::{COORDINATE, FieldError, Limit, Limited, check_field};
pub(super) use reading::AbilityOnTarget;

/// The most that an input in yards, or in seconds, reads. It also stands for "none" and "never".
const FAR: f32 = 60.0;
const LONG: f32 = 120.0;

/// [`InputKind::describe`] says what each is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, EnumDiscriminants, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum_discriminants(name(InputKind), derive(Display, strum::EnumString, VariantArray))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum Input {
    Health,
    HealthExpected,
    DamageExpected,
    Resource,
    ManaToSpare,
    Fitness,
    Charges,
    Threat,
    Attackers,
    AttackerDistance,
    Moving,
    AllyDistance,
    OwnStacks(SpellName),
    TargetHealth,
    TargetHealthHealed,
    TargetHealthExpected,
    TargetDamageExpected,
    TargetAttacksExpected,
    HealsOnTheWay,
    HealUse,
    HealWaste,
    TargetDistance,
    TargetDebuffs,
    TargetIsTank,
    TargetIsBoss,
    TargetIsLoose,
    TargetChasesMe,
    TargetIs(Matcher),
    Stacks(SpellName),
    VictimStacks(SpellName),
    CastProgress,
    CastDanger,
    EnemiesNear,
    EnemyLifetime,
    SeesEnemy,
    EnemyDistance,
    EnemyLastSeen,
    SeenBy,
    HasTank,
    WoundedAllies,
    LowestAllyHealth,
    FightTime,
    Phase,
    BigHitIn,
    ExposedIn,
    EnrageIn,
    Context(Context),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum InputUnit {
    /// 1 is the whole.
    Share,
    Number,
    Yards,
    Seconds,
    Degrees,
    #[strum(to_string = "1 or 0")]
    Switch,
}

pub struct InputDescription {
    pub unit: InputUnit,
    /// A reading is kept within this.
    pub range: [f32; 2],
    pub help: &'static str,
}

impl InputKind {
    /// "The target" is the unit that an ability is being scored for, and "the enemy" is the one that
    /// the bot is attacking.
    #[rustfmt::skip]
    #[inline]
    pub fn describe(self) -> InputDescription {
        use InputUnit::{Number, Seconds, Share, Switch, Yards};
        let (unit, least, most, help) = match self {
            Self::Health => (Share, 0.0, 1.0, "The bot's health."),
            Self::HealthExpected => (Share, -1.0, 1.0, "The bot's health, less the damage that it expects."),
            Self::DamageExpected => (Share, 0.0, 2.0, "What the bot expects to lose: to attacks \
                and hazards in the next 3 s, and as its share of a stack that has been marked."),
            Self::Resource => (Share, 0.0, 1.0, "The bot's mana, rage or energy."),
            Self::ManaToSpare => (Share, -1.0, 1.0, "The bot's share of resource minus the boss's \
                share of health. Below 0, the bot will run out before the boss dies. Without a \
                boss, 0.5 is subtracted."),
            Self::Fitness => (Share, 0.0, 1.0, "The lower of the bot's health and its mana."),
            Self::Charges => (Number, 0.0, 4.0, "The charges that the bot has built up."),
            Self::Threat => (Share, 0.0, 2.0,
                "The bot's threat on the enemy, where 1 is that of whoever the enemy attacks."),
            Self::Attackers => (Number, 0.0, 10.0, "The enemies that are attacking the bot."),
            Self::AttackerDistance => (Yards, 0.0, FAR,
                "The distance to the nearest melee enemy that is after the bot."),
            Self::Moving => (Switch, 0.0, 1.0, "Whether the bot is walking."),
            Self::AllyDistance => (Yards, 0.0, FAR, "The distance to the nearest ally."),
            Self::OwnStacks => (Number, 0.0, 20.0, "The stacks of a named aura on the bot."),
            Self::TargetHealth => (Share, 0.0, 1.0, "The target's health."),
            Self::TargetHealthHealed => (Share, 0.0, 1.0, "The target's health once the heals on the way have landed."),
            Self::TargetHealthExpected => (Share, -1.0, 1.0, "The target's health with the heals \
                on the way, less the damage that it can expect."),
            Self::TargetDamageExpected => (Share, 0.0, 2.0, "What the target can expect to lose: \
                to attacks in the next 3 s, and as its share of a stack that has been marked."),
            Self::TargetAttacksExpected => (Share, 0.0, 2.0, "What the target can expect to lose \
                in 3 s to blows and to casts that cannot be stopped. Only these are lessened by \
                armour and shields."),
            Self::HealsOnTheWay => (Share, 0.0, 1.0, "The target's healing over the next 3 s: \
                from auras, and from what allies are casting or have just chosen."),
            Self::HealUse => (Number, 0.0, 10.0, "The fraction of this heal that would restore \
                health. For an area heal, the fractions of all the allies are added up."),
            Self::HealWaste => (Share, 0.0, 1.0, "The fraction of all that this heal gives, to one \
                ally or to many, that would be wasted on full health."),
            Self::TargetDistance => (Yards, 0.0, FAR, "The distance to the target."),
            Self::TargetDebuffs => (Number, 0.0, 5.0, "The harmful auras on the target that a dispel would remove."),
            Self::TargetIsTank => (Switch, 0.0, 1.0, "Whether the target is a tank."),
            Self::TargetIsBoss => (Switch, 0.0, 1.0, "Whether the target is a boss."),
            Self::TargetIsLoose => (Switch, 0.0, 1.0,
                "Whether the target is an enemy that is attacking someone other than a tank."),
            Self::TargetChasesMe => (Switch, 0.0, 1.0, "Whether the target is a melee enemy that is after the bot."),
            Self::TargetIs => (Switch, 0.0, 1.0, "Whether the target is an enemy that fits a match."),
            Self::VictimStacks => (Number, 0.0, 20.0, "The stacks of a named aura on whoever the target is attacking."),
            Self::Stacks => (Number, 0.0, 20.0, "The stacks of a named aura on the target. Only \
                its six newest auras are looked at."),
            Self::CastProgress => (Share, 0.0, 1.0, "How far along the target's cast is."),
            Self::CastDanger => (Number, 0.0, 10.0, "The danger of the target's cast."),
            Self::EnemiesNear => (Number, 0.0, 10.0,
                "The enemies in the fight within 8 yd of the target, itself included."),
            Self::EnemyLifetime => (Seconds, 0.0, LONG,
                "How long the enemy will last, at the rate at which it is losing health; 0 without an enemy."),
            Self::SeesEnemy => (Switch, 0.0, 1.0, "Whether the bot sees an enemy."),
            Self::EnemyDistance => (Yards, 0.0, FAR, "The distance to the nearest enemy that the bot sees."),
            Self::EnemyLastSeen => (Seconds, 0.0, LONG,
                "The time since the bot last saw an enemy; 120 once it has forgotten."),
            Self::SeenBy => (Number, 0.0, 10.0, "How many of the enemies that the bot sees have it in their sight."),
            Self::HasTank => (Switch, 0.0, 1.0, "Whether the group has a living tank."),
            Self::WoundedAllies => (Number, 0.0, 20.0,
                "The allies that will be below 75% once the heals on the way have landed."),
            Self::LowestAllyHealth => (Share, 0.0, 1.0, "The health of the most wounded in the group."),
            Self::FightTime => (Seconds, 0.0, 600.0, "The time since the fight began; 0 outside one."),
            Self::Phase => (Number, 0.0, 33.0, "The boss's phase, from 1; 0 without a boss."),
            Self::BigHitIn => (Seconds, 0.0, LONG, "The time until the boss finishes a cast that \
                cannot be interrupted and costs a bot 40% of its health or more."),
            Self::ExposedIn => (Seconds, 0.0, LONG, "The time until the boss takes extra damage; 0 while it does."),
            Self::EnrageIn => (Seconds, 0.0, LONG, "The time until the boss enrages; 0 once it has."),
            Self::Context => (Switch, 0.0, 1.0, "Whether this is the named kind of fight."),
        };
        InputDescription { unit, range: [least, most], help }
    }
}

impl Limited for Input {
    fn check(&self, _: Limit) -> Result<(), FieldError> {
        Ok(())
    }
}

impl<I: Limited> Limited for Consideration<I> {
    fn check(&self, _: Limit) -> Result<(), FieldError> {
        check_field("input", &self.input, COORDINATE)?;
        check_field("curve", &self.curve.span(), COORDINATE)
    }
}

impl Input {
    /// The inputs that take no argument, in the table's order.
    pub fn plain() -> &'static [Self] {
        static PLAIN: LazyLock<Vec<Input>> = LazyLock::new(|| {
            let named = |kind: &InputKind| serde_json::from_value(kind.to_string().into()).ok();
            InputKind::VARIANTS.iter().filter_map(named).collect()
        });
        &PLAIN
    }

    pub fn describe(&self) -> InputDescription {
        InputKind::from(self).describe()
    }

    /// The aura that it counts, if any.
    pub fn aura_mut(&mut self) -> Option<&mut SpellName> {
        match self {
            Self::Stacks(aura) | Self::OwnStacks(aura) | Self::VictimStacks(aura) => Some(aura),
            _ => None,
        }
    }

    pub fn is_of_sight(&self) -> bool {
        matches!(self, Self::SeesEnemy | Self::EnemyDistance | Self::EnemyLastSeen | Self::SeenBy)
    }

    pub fn is_of_target(&self) -> bool {
        use InputKind::*;
        matches!(
            self.into(),
            TargetHealth
                | TargetHealthHealed
                | TargetHealthExpected
                | TargetDamageExpected
                | TargetAttacksExpected
                | HealsOnTheWay
                | HealUse
                | HealWaste
                | TargetDistance
                | TargetDebuffs
                | TargetIsTank
                | TargetIsBoss
                | TargetIsLoose
                | TargetChasesMe
                | TargetIs
                | Stacks
                | VictimStacks
                | CastProgress
                | CastDanger
                | EnemiesNear
                | EnemyLifetime
        )
    }
}

#[cfg(test)]
#[test]
fn the_manual_lists_every_input_as_the_table_has_it() {
    let manual = include_str!("../../../docs/brains.md");
    for kind in InputKind::VARIANTS {
        let InputDescription { unit, range: [least, most], help } = kind.describe();
        let row = format!("| `{kind}` | {unit} | {least} to {most} | {help} |");
        assert!(manual.contains(&row), "docs/brains.md lacks\n{row}");
    }
}
