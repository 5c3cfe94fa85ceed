//! A target rule: which enemies get which priority, for whom, and when.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use enum_map::EnumMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::Matcher;
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::rules::takes_in;
use crate::bots::view::View;
use crate::bots::{Condition, Input};
use crate::scoring::{Consideration, Role};
use crate::world::fields::Limit::{self, Nested};
use crate::world::fields::{add_to_schema, describe};
use crate::world::{Name, UnitSnapshot, is_default, read_json};

pub const TARGETS_SOURCE: &str = include_str!("../../../www/targets.json");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a target rule: an object with \"name\", \"match\" and \"priority\""
)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct TargetRule {
    pub name: Name,
    /// Roles, classes, groups or bots. Empty means everyone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Vec<Name>,
    /// All of them have to hold. "The target" is the enemy that is being ranked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Condition>,
    #[serde(rename = "match")]
    pub matcher: Matcher,
    pub priority: TargetRank,
    /// Their product decides between enemies of one priority.
    #[serde(default, skip_serializing_if = "is_default")]
    pub consider: Vec<Consideration<Input>>,
}

describe!(TargetRule {
    name: "Target rule's name", Limit::Name;
    who: "Who";
    when: "When", Nested;
    priority: "Target's priority";
    consider: "Considers", Nested;
    .. matcher
});

/// The later outranks the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetRank {
    Never,
    At(u8),
}

impl TargetRank {
    pub const HIGHEST: u8 = 100;
}

impl TargetRule {
    /// In the order in which they are tried, after a brain's own.
    pub fn built_in() -> &'static [Arc<Self>] {
        static RULES: LazyLock<Vec<Arc<TargetRule>>> = LazyLock::new(|| {
            let rules: Vec<TargetRule> =
                read_json(TARGETS_SOURCE).expect("www/targets.json is valid");
            rules.into_iter().map(Arc::new).collect()
        });
        &RULES
    }

    /// Their `who` names only roles.
    fn built_in_for(role: Role) -> &'static [Arc<Self>] {
        static BY_ROLE: LazyLock<EnumMap<Role, Vec<Arc<TargetRule>>>> = LazyLock::new(|| {
            let is_for =
                |rule: &TargetRule, role: Role| takes_in(&rule.who, &[role.to_string().into()]);
            EnumMap::from_fn(|role| {
                TargetRule::built_in().iter().filter(|it| is_for(it, role)).cloned().collect()
            })
        });
        &BY_ROLE[role]
    }

    fn fits(&self, view: &View<'_>, enemy: &UnitSnapshot) -> bool {
        let subject = AbilityOnTarget::of_rule(view, enemy);
        self.matcher.fits(view, enemy) && self.when.iter().all(|it| it.holds(subject))
    }
}

impl<'a> View<'a> {
    /// The first rule that fits an enemy.
    pub(super) fn target_rule_for(&self, enemy: &UnitSnapshot) -> Option<&'a Arc<TargetRule>> {
        let mut rules = self.target_rules.iter().chain(TargetRule::built_in_for(self.kit.role));
        rules.find(|rule| rule.fits(self, enemy))
    }

    /// Whether the bot's own brain has it leave an enemy alone.
    #[inline]
    pub(in crate::bots) fn is_forbidden(&self, enemy: &UnitSnapshot) -> bool {
        let rule = self.target_rules.iter().find(|rule| rule.fits(self, enemy));
        rule.is_some_and(|rule| rule.priority == TargetRank::Never)
    }
}

impl fmt::Display for TargetRank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Never => out.write_str("never"),
            Self::At(priority) => priority.fmt(out),
        }
    }
}

impl Serialize for TargetRank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Never => serializer.collect_str(self),
            Self::At(priority) => serializer.serialize_u8(priority),
        }
    }
}

impl<'de> Deserialize<'de> for TargetRank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match (1..=Self::HIGHEST).find(|&it| value.as_f64() == Some(it.into())) {
            Some(priority) => Ok(Self::At(priority)),
            None if value == "never" => Ok(Self::Never),
            None => Err(Error::custom(format!(
                "give a whole number from 1 to {}, or \"never\"",
                Self::HIGHEST
            ))),
        }
    }
}

impl JsonSchema for TargetRank {
    fn schema_name() -> Cow<'static, str> {
        "TargetRank".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "integer", "minimum": 1, "maximum": Self::HIGHEST}, {"const": "never"}]})
    }
}
