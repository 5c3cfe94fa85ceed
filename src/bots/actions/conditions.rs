//! The yes-or-no tests of an ability's `when` and `list_when`, and of a rule's `when`.

use schemars::{JsonSchema, Schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::bots::inputs::AbilityOnTarget;
use crate::bots::{Input, InputDescription, InputUnit, Place};
use crate::world::fields::{COORDINATE, FieldError, Limit, Limited, check_field};
use crate::world::{SpellName, TimeWindow};

/// A control may be followed by another this long before it ends.
const CHAIN_MS: u32 = 1000;
/// A unit stands still once it has taken no step for this long.
const STANDING_MS: u32 = 500;

/// Something that has to hold before an ability is used, or for a rule to move its bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "snake_case")]
#[schemars(transform = allow_threshold)]
pub enum Condition {
    InCombat,
    /// Somebody is attacking the bot's group, or its own target is in a fight.
    GroupInCombat,
    /// The group is resting, or waiting for a member.
    Resting,
    /// The bot is its group's leader.
    Leads,
    /// The bot is neither in a fight nor on its way to one.
    BetweenFights,
    Moving,
    HasProc,
    NoTank,
    /// An enemy is attacking this bot although its group has a tank.
    DrawingAttacks,
    ChargesAtLeast(u8),
    /// An enemy is within this many yards.
    EnemyWithin(f32),
    /// A melee enemy that is after this bot is within this many yards.
    AttackerWithin(f32),
    TargetIsLoose,
    TargetChasesMe,
    /// The target is an enemy that will wake when this bot comes nearer.
    TargetIsAsleep,
    /// The target is feared or confused, or has an aura that breaks on damage.
    TargetIsSidelined,
    TargetStandsStill,
    /// The target is an enemy, and is attacking another bot.
    TargetAttacksAlly,
    /// The target lacks this ability's own aura, and no ally is about to give it.
    AuraMissing,
    TargetHasDebuff,
    /// The target is not a boss, and is free of control or about to be.
    TargetCanBeControlled,
    /// An enemy in the fight is casting this spell.
    EnemyCasts(SpellName),
    HasAura(SpellName),
    HasMark(SpellName),
    /// This unit is attacking the bot, or casting on it.
    TargetOf(Place),
    /// Of the time since the fight began.
    During(TimeWindow),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    #[serde(skip)]
    Below {
        input: Input,
        below: f32,
    },
    #[serde(skip)]
    Above {
        input: Input,
        above: f32,
    },
}

/// How a file writes [`Condition::Below`] and [`Condition::Above`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ThresholdSpec {
    input: Input,
    #[serde(skip_serializing_if = "Option::is_none")]
    below: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<f32>,
}

// Serde's own `untagged` would say only that nothing fits, and not what is wrong.
impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if ["input", "below", "above"].iter().all(|key| value.get(key).is_none()) {
            return Self::deserialize(value).map_err(Error::custom);
        }
        match ThresholdSpec::deserialize(value).map_err(Error::custom)? {
            ThresholdSpec { input, below: Some(below), above: None } => {
                Ok(Self::Below { input, below })
            }
            ThresholdSpec { input, below: None, above: Some(above) } => {
                Ok(Self::Above { input, above })
            }
            _ => Err(Error::custom("give either \"below\" or \"above\"")),
        }
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (input, below, above) = match self.clone() {
            Self::Below { input, below } => (input, Some(below), None),
            Self::Above { input, above } => (input, None, Some(above)),
            _ => return Self::serialize(self, serializer),
        };
        ThresholdSpec { input, below, above }.serialize(serializer)
    }
}

/// The derived schema leaves out the two variants that serde skips.
fn allow_threshold(condition: &mut Schema) {
    let threshold = |side: &str| {
        json!({
            "type": "object",
            "additionalProperties": false,
            "required": ["input", side],
            "properties": {"input": {"$ref": "#/definitions/Input"}, side: {"type": "number"}},
        })
    };
    if let Some(Value::Array(kinds)) = condition.get_mut("oneOf") {
        kinds.extend(["below", "above"].map(threshold));
    }
}

impl Limited for Condition {
    fn check(&self, limit: Limit) -> Result<(), FieldError> {
        match self {
            Self::EnemyWithin(yards) => check_field("enemy_within", yards, COORDINATE),
            Self::AttackerWithin(yards) => check_field("attacker_within", yards, COORDINATE),
            Self::TargetOf(unit) => check_field("target_of", unit, COORDINATE),
            Self::Below { below, .. } => check_field("below", below, COORDINATE),
            Self::Above { above, .. } => check_field("above", above, COORDINATE),
            Self::During(window) => check_field("during", window, limit),
            Self::Any(options) => check_field("any", options, limit),
            Self::Not(inner) => check_field("not", inner, limit),
            _ => Ok(()),
        }
    }
}

impl Condition {
    /// The conditions that it is made of.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Any(options) => options,
            Self::Not(inner) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    pub fn is_of_sight(&self) -> bool {
        match self {
            Self::Below { input, .. } | Self::Above { input, .. } => input.is_of_sight(),
            Self::EnemyWithin(_) => true,
            _ => self.parts().iter().any(Self::is_of_sight),
        }
    }

    /// A condition that holds once this one has not merely stopped holding, but is well past its
    /// threshold. `None` if it has no threshold.
    pub fn well_past(&self) -> Option<Self> {
        const YARDS: f32 = 5.0;
        let past = |input: &Input, threshold: f32, way: f32| {
            let InputDescription { unit, range: [least, most], .. } = input.describe();
            let gap = match unit {
                InputUnit::Share => 0.2,
                InputUnit::Yards | InputUnit::Degrees => YARDS,
                InputUnit::Seconds | InputUnit::Number => 1.0,
                InputUnit::Switch => return None,
            };
            Some(((threshold + way * gap) * 100.0).round() / 100.0)
                .filter(|it| least < *it && *it < most)
        };
        Some(match *self {
            Self::Below { ref input, below } => {
                Self::Above { input: input.clone(), above: past(input, below, 1.0)? }
            }
            Self::Above { ref input, above } => {
                Self::Below { input: input.clone(), below: past(input, above, -1.0)? }
            }
            Self::EnemyWithin(yards) => Self::Not(Self::EnemyWithin(yards + YARDS).into()),
            Self::AttackerWithin(yards) => Self::Not(Self::AttackerWithin(yards + YARDS).into()),
            _ => return None,
        })
    }

    /// For a rule, the target is the bot's enemy. Without one, nothing holds of the target.
    pub(in crate::bots) fn holds_for_rule(&self, subject: AbilityOnTarget<'_>) -> bool {
        match self {
            Self::Any(options) => options.iter().any(|it| it.holds_for_rule(subject)),
            Self::Not(inner) => !inner.holds_for_rule(subject),
            // A rule may want to keep clear of another team before there is any fight.
            Self::EnemyWithin(yards) => {
                let view = subject.view;
                self.holds(subject)
                    || view
                        .seen_enemies()
                        .any(|it| it.role.is_some() && view.distance(it) <= *yards)
            }
            _ => !self.lacks_its_target(subject) && self.holds(subject),
        }
    }

    pub(in crate::bots) fn lacks_its_target(&self, subject: AbilityOnTarget<'_>) -> bool {
        let is_of_target = match self {
            Self::Below { input, .. } | Self::Above { input, .. } => input.is_of_target(),
            Self::TargetHasDebuff
            | Self::TargetCanBeControlled
            | Self::AuraMissing
            | Self::TargetIsSidelined
            | Self::TargetStandsStill => true,
            _ => false,
        };
        is_of_target && subject.view.target.is_none()
    }

    pub(in crate::bots) fn holds(&self, subject: AbilityOnTarget<'_>) -> bool {
        let AbilityOnTarget { view, spell, target } = subject;
        let me = view.me;
        match *self {
            Self::InCombat => view.is_in_combat(),
            Self::GroupInCombat => {
                view.party.attacker.is_some() || view.target.is_some_and(|it| it.contact.in_combat)
            }
            Self::Resting => view.is_resting,
            Self::Leads => view.is_leader(),
            Self::BetweenFights => !view.is_busy() && !view.is_in_combat(),
            Self::Moving => view.is_moving(),
            Self::HasProc => me.has_proc(view.now_ms),
            Self::NoTank => view.party.tank.is_none(),
            Self::DrawingAttacks => {
                view.party.tank.is_some() && view.foes().any(|foe| foe.victim() == Some(view.id))
            }
            Self::ChargesAtLeast(count) => me.charges >= count,
            Self::EnemyWithin(yards) => view.foes().any(|foe| view.distance(foe) <= yards),
            Self::AttackerWithin(yards) => view.pursuers().any(|foe| view.distance(foe) <= yards),
            Self::TargetIsLoose => view.is_loose(target),
            Self::TargetChasesMe => view.is_pursued_by(target),
            Self::TargetIsAsleep => {
                target.aggro_range > 0.0
                    && (view.distance(target) > target.aggro_range || !view.can_see(target))
            }
            Self::TargetIsSidelined => target.is_sidelined,
            Self::TargetStandsStill => target.still_ms >= STANDING_MS,
            Self::TargetAttacksAlly => view.attacks_ally(target),
            Self::AuraMissing => {
                let aura = spell.id().aura_id;
                target.stacks(aura) == 0 && view.callouts_on(target).all(|it| it.aura != Some(aura))
            }
            Self::TargetHasDebuff => target.debuffs > 0,
            Self::TargetCanBeControlled => {
                !target.contact.boss
                    && target.controlled_until_ms.is_none_or(|it| it <= view.now_ms + CHAIN_MS)
            }
            Self::EnemyCasts(ref name) => view.caster_of(name).is_some(),
            Self::HasAura(ref name) => me.auras.0.iter().any(|it| it.id == name.aura_id),
            Self::HasMark(ref name) => {
                view.snapshot.marks.iter().any(|it| it.bearer == view.id && it.is_of(name.aura_id))
            }
            Self::TargetOf(ref unit) => unit.unit(view, None).is_some_and(|it| {
                it.victim() == Some(view.id) || it.cast.is_some_and(|it| it.target == view.id)
            }),
            Self::During(window) => view.fight_ms.is_some_and(|ms| window.contains(ms)),
            Self::Not(ref inner) => !inner.holds(subject),
            Self::Any(ref options) => options.iter().any(|it| it.holds(subject)),
            Self::Below { ref input, below } => subject.read(input) < below,
            Self::Above { ref input, above } => subject.read(input) > above,
        }
    }
}
