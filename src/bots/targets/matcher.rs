//! What a rule means by "their healer", "an add" or "Dragon".

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use strum::{Display, EnumString, VariantArray};

use crate::bots::nearby::AWARENESS;
use crate::bots::view::View;
use crate::bots::{Place, Relation};
use crate::scoring::Role;
use crate::world::{EnemyKind, Name, UnitKind, UnitSnapshot, name_hash};

/// A test of an enemy.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Matcher {
    Word(MatchWord),
    /// A unit, or all that one `count` has made.
    Named(Name),
    TargetOf {
        target_of: Box<Place>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, Serialize)]
#[derive(JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MatchWord {
    Any,
    Tank,
    Healer,
    Melee,
    Ranged,
    Boss,
    Elite,
    Caster,
    Normal,
    Dummy,
    /// It was summoned, or it fights beside the group's boss.
    Add,
    /// It is not fighting.
    Idle,
    /// It is stunned, feared or confused, or has an aura that breaks on damage.
    Controlled,
    /// It has a flag.
    Carrier,
}

impl From<&str> for Matcher {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Named(text.into()), Self::Word)
    }
}

impl<'de> Deserialize<'de> for Matcher {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if let Value::String(text) = &value {
            return Ok(text[..].into());
        }
        let wrong = || Error::custom("expected a word or a name in quotes, or {\"target_of\": …}");
        let fields = value.as_object().filter(|it| it.len() == 1).ok_or_else(wrong)?;
        match Place::deserialize(fields.get("target_of").ok_or_else(wrong)?.clone())
            .map_err(Error::custom)?
        {
            Place::At(_) => Err(Error::custom("a point has no target; give a unit")),
            // Each level would multiply the cost by the number of enemies.
            Place::Enemy { enemy: Self::TargetOf { .. } } => {
                Err(Error::custom("\"target_of\" cannot hold another"))
            }
            unit => Ok(Self::TargetOf { target_of: unit.into() }),
        }
    }
}

impl Matcher {
    pub(in crate::bots) fn fits(&self, view: &View<'_>, enemy: &UnitSnapshot) -> bool {
        match self {
            Self::Word(word) => word.fits(view, enemy),
            Self::Named(name) => {
                view.names.get(name) == Some(&enemy.id()) || enemy.crowd == Some(name_hash(name))
            }
            Self::TargetOf { .. } => self.nearest(view).is_some_and(|it| it.id() == enemy.id()),
        }
    }

    /// The nearest enemy that fits, be it in the bot's fight or not.
    pub(in crate::bots) fn nearest<'a>(&self, view: &'a View<'_>) -> Option<&'a UnitSnapshot> {
        if let Self::TargetOf { target_of } = self {
            let attacker = match **target_of {
                // Which tank is the nearest changes as the bot walks, and it would be led to and fro.
                Place::Relation(Relation::Tank) => {
                    view.snapshot.living(view.party.boss_tank.or(view.party.tank)?)
                }
                ref unit => unit.unit(view, None),
            };
            let victim = view.snapshot.living(attacker?.victim()?);
            return victim.filter(|it| it.contact.team != view.own.contact.team);
        }
        view.nearest(self.all(view))
    }

    /// Every enemy that fits, of those that the bot knows of. One may come twice.
    pub(in crate::bots) fn all<'a>(
        &self,
        view: &'a View<'_>,
    ) -> impl Iterator<Item = &'a UnitSnapshot> {
        let around = view.snapshot.hostiles_near(view.own, view.me.at, AWARENESS);
        view.foes().chain(around).filter(move |it| view.knows_of(it) && self.fits(view, it))
    }
}

impl MatchWord {
    fn fits(self, view: &View<'_>, enemy: &UnitSnapshot) -> bool {
        let plays = |role| enemy.role == Some(role) && enemy.owner.is_none();
        let is_a = |kind| enemy.kind == UnitKind::Enemy(kind);
        match self {
            Self::Any => true,
            Self::Tank => plays(Role::Tank),
            Self::Healer => plays(Role::Healer),
            Self::Melee => plays(Role::Melee),
            Self::Ranged => plays(Role::Ranged),
            Self::Boss => is_a(EnemyKind::Boss),
            Self::Elite => is_a(EnemyKind::Elite),
            Self::Caster => is_a(EnemyKind::Caster),
            Self::Normal => is_a(EnemyKind::Normal),
            Self::Dummy => is_a(EnemyKind::Dummy),
            Self::Add => {
                let is_lesser =
                    enemy.role.is_none() && !enemy.contact.boss && enemy.victim().is_some();
                enemy.is_summoned || is_lesser && view.party.boss_state.is_some()
            }
            Self::Idle => !enemy.contact.in_combat && enemy.victim().is_none(),
            Self::Controlled => enemy.controlled_until_ms.is_some() || enemy.is_fragile,
            Self::Carrier => view.snapshot.carriers().any(|id| id == enemy.id()),
        }
    }
}
