//! Movement rules as data: who goes where, and when. `sources/rule.rs` carries them out.

mod goal;
mod place;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Condition;
use crate::world::fields::Limit::{self, Nested};
use crate::world::fields::{add_to_schema, describe};
use crate::world::{Name, is_default};
pub use goal::{GoalKind, RuleGoal};
pub use place::{Place, Relation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a rule: an object with \"name\", \"priority\" and \"go\""
)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct Rule {
    pub name: Name,
    pub priority: u8,
    /// Roles, classes, groups or bots. Empty means everyone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Vec<Name>,
    /// All of them have to hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Condition>,
    pub go: RuleGoal,
}

describe!(Rule {
    name: "Rule's name", Limit::Name;
    priority: "Rule's priority";
    who: "Who";
    when: "When", Nested;
    go: "Goal", Nested;
});

/// Whether a rule's `who` takes in a bot that goes by these names.
pub(crate) fn takes_in(who: &[Name], names: &[Name]) -> bool {
    who.is_empty() || who.iter().any(|wanted| names.contains(wanted))
}
