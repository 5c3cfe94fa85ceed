//! Movement rules as data: who goes where, and when. `sources/rule.rs` carries them out.

mod goal;
mod place;

use serde::{Deserialize, Serialize};

use super::Condition;
use crate::world::{Name, is_default};
pub use goal::{Go, Way};
pub use place::{Place, Relation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a rule: an object with \"name\", \"priority\" and \"go\""
)]
pub struct Rule {
    pub name: Name,
    pub priority: u8,
    /// Roles, classes, groups or bots. Empty means everyone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Vec<Name>,
    /// All of them have to hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Condition>,
    pub go: Go,
}

impl Rule {
    /// Every place that it names, in its conditions and in its goal.
    pub fn for_each_place(&mut self, mut visit: impl FnMut(&mut Place)) {
        let mut waiting: Vec<_> = self.when.iter_mut().collect();
        while let Some(condition) = waiting.pop() {
            match condition {
                Condition::TargetOf(unit) => visit(unit),
                Condition::Any(options) => waiting.extend(options),
                Condition::Not(inner) => waiting.push(inner),
                _ => {}
            }
        }
        self.go.places_mut().for_each(visit);
    }

    /// Whether `who` takes in a bot that has these names: its role, its class, its group and its own.
    pub fn is_for(&self, names: [&str; 4]) -> bool {
        self.who.is_empty() || self.who.iter().any(|it| names.contains(&&it[..]))
    }
}
