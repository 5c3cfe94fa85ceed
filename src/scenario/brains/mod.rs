//! Brains and classes, as a scenario carries them; see `docs/brains.md`.

mod check;
mod classes;
#[cfg(feature = "unstable")]
mod drafts;
#[cfg(feature = "unstable")]
mod editing;
mod figures;
mod file;
mod key;
#[cfg(feature = "unstable")]
mod scripts;

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::format::{Document, is_default};
use super::{Action, BotSpec, SettingValue, Thing};
use crate::bots::{AbilityOverride, Rule};
use crate::world::Faction;
pub(super) use check::check_goal_amounts;
pub use file::BrainFile;
pub use key::BrainKey;
#[cfg(feature = "unstable")]
pub use {
    check::Vocabulary,
    drafts::{Draft, TextKind},
    editing::Bots,
    scripts::ScriptSpec,
};

/// How a bot decides, where that differs from the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a brain: an object with \"rules\", \"abilities\" or \"settings\""
)]
pub struct BrainSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub settings: BTreeMap<String, SettingValue>,
    /// By the spell's name, which once read is spelt as its class has it.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: BTreeMap<String, AbilityOverride>,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
}

/// A bot's `brain`: `false`, `true` or a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BrainChoice {
    /// Only orders move it.
    Puppet,
    #[default]
    Default,
    Named(String),
}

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
    /// The bots as they are written: in the scene, and in the events that place them.
    pub(super) fn written_bots(&mut self) -> impl Iterator<Item = &mut BotSpec> {
        let placed = self.events.iter_mut().filter_map(|event| match &mut event.action {
            Action::Place(Thing::Bot(bot)) => Some(bot),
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

/// By way of text, since an `f32` that goes straight into a `Value` turns 0.2 into 0.20000000298.
pub(super) fn as_typed<S: Serializer>(data: &impl Serialize, output: S) -> Result<S::Ok, S::Error> {
    let text = serde_json::to_string(data).map_err(S::Error::custom)?;
    serde_json::from_str::<Value>(&text).map_err(S::Error::custom)?.serialize(output)
}
