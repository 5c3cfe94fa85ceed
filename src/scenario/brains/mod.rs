//! Brains and classes, as a scenario carries them; see `docs/brains.md`.

mod check;
mod classes;
mod drafts;
mod editing;
mod file;
mod key;
mod own_classes;
mod scripts;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::format::{Document, is_default};
use super::json::as_key;
use super::{BotSpec, EntitySpec, EventAction, SettingValue};
use crate::bots::{AbilityOverride, GoalKind, Rule, TargetRule};
use crate::movement::NamedPriority;
use crate::world::Faction;
use crate::world::fields::Limit::{self, Nested};
use crate::world::fields::{add_to_schema, describe};
pub(super) use check::check_goal_amounts;
pub use drafts::{Draft, TextKind};
pub use editing::Bots;
pub use file::BrainFile;
pub use key::BrainKey;
pub use own_classes::TacticsHome;
pub use scripts::ScriptSpec;

/// How a bot decides, where that differs from the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a brain: an object with \"rules\", \"targets\", \"abilities\" or \"settings\""
)]
#[schemars(transform = add_to_schema::<Self>)]
#[doc(hidden)]
pub struct BrainSpec {
    /// What it is called, where its key cannot say so, such as "My DPS Brain".
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(schema_with = "crate::scenario::schema::brain_settings")]
    pub settings: BTreeMap<String, SettingValue>,
    /// By the name that the spell is known as, which once read is spelt as its class has it.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: BTreeMap<String, AbilityOverride>,
    /// The built-in sources that it keeps. Left out, it keeps all.
    #[serde(skip_serializing_if = "is_default")]
    pub sources: Option<Vec<NamedPriority>>,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
    /// They are tried in this order, and before the built-in ones.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Vec<TargetRule>,
}

describe!(BrainSpec {
    title: "Brain's name", Limit::Name;
    settings: "Own settings";
    abilities: "Abilities", Nested;
    sources: "Built-in sources";
    rules: "Movement rules";
    targets: "Target rules";
});

#[doc(hidden)]
impl BrainSpec {
    pub fn has_script(&self) -> bool {
        self.rules.iter().any(|rule| rule.go.way == GoalKind::Script)
    }
}

/// A bot's `brain`: `false`, `true` or a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum BrainChoice {
    /// Only orders move it.
    Puppet,
    #[default]
    Default,
    Named(String),
}

#[doc(hidden)]
impl BrainChoice {
    pub fn thinks(&self) -> bool {
        *self != Self::Puppet
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

impl Serialize for BrainChoice {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self.name() {
            Some(name) => output.serialize_str(name),
            None => output.serialize_bool(self.thinks()),
        }
    }
}

impl<'de> Deserialize<'de> for BrainChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::Bool(thinks) => Ok(if thinks { Self::Default } else { Self::Puppet }),
            Value::String(name) => Ok(Self::Named(name)),
            _ => Err(D::Error::custom("expected true, false or a brain's name in quotes")),
        }
    }
}

impl Document {
    /// What people call a brain.
    pub fn brain_title(&self, key: &str) -> String {
        let given = self.brains.get(key).and_then(|brain| brain.title.clone());
        given.unwrap_or_else(|| title_of(key))
    }

    /// The bots as they are written: in the scene, and in the events that place them.
    pub(super) fn written_bots(&mut self) -> impl Iterator<Item = &mut BotSpec> {
        let placed = self.events.iter_mut().filter_map(|event| match &mut event.action {
            EventAction::Place(EntitySpec::Bot(bot)) => Some(bot),
            _ => None,
        });
        self.bots.iter_mut().chain(placed)
    }

    /// The brain of the first bot in a team that has one of its own, with its name.
    pub fn brain_of_team(&self, team: Faction) -> Option<(&String, &BrainSpec)> {
        let mut bots = self.bots.iter().filter(|it| it.team == team);
        bots.find_map(|it| self.brains.get_key_value(it.brain.name()?))
    }

    /// Gives a brain to each bot that is picked, but for puppets.
    pub fn give_brain(&mut self, brain: &BrainChoice, is_picked: impl Fn(&BotSpec) -> bool) {
        let picked = self.written_bots().filter(|bot| bot.brain.thinks() && is_picked(bot));
        picked.for_each(|bot| bot.brain.clone_from(brain));
    }
}

/// The key of a brain or a class that has this title. Keys are joined by dots, so it has none.
fn key_of(title: &str) -> String {
    as_key(title.trim()).replace('.', "_")
}

/// "my_brain" as "My brain".
fn title_of(key: &str) -> String {
    let mut title = key.replace('_', " ");
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    title
}

/// By way of text, since an `f32` that goes straight into a `Value` turns 0.2 into 0.20000000298.
pub(super) fn as_typed<S: Serializer>(data: &impl Serialize, output: S) -> Result<S::Ok, S::Error> {
    let text = serde_json::to_string(data).map_err(S::Error::custom)?;
    serde_json::from_str::<Value>(&text).map_err(S::Error::custom)?.serialize(output)
}
