//! Movement rules as data: who goes where, and when. `sources/rule.rs` carries them out.

mod goal;
mod place;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Input};
use crate::scoring::Consideration;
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
    /// Once `when` has held, the rule stays on until all of these hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Vec<Condition>,
    /// Their product is its score. Of a bot's rules of one priority, only the best asks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub consider: Vec<Consideration<Input>>,
    pub go: RuleGoal,
}

describe!(Rule {
    name: "Rule's name", Limit::Name;
    priority: "Rule's priority";
    who: "Who";
    when: "When", Nested;
    until: "Until", Nested;
    consider: "Considers", Nested;
    go: "Goal", Nested;
});

impl Rule {
    /// An `until` that would keep it from flickering at the thresholds of its `when`, if it has any.
    pub fn steadying(&self) -> Vec<Condition> {
        let mut ends: Vec<_> = self.when.iter().filter_map(Condition::well_past).collect();
        // `when` ends as soon as any one of its conditions does.
        if ends.len() > 1 {
            ends = vec![Condition::Any(ends)];
        }
        ends
    }

    /// Whether it goes by something that changes from one moment to the next outside a fight.
    pub(super) fn is_watchful(&self) -> bool {
        !self.consider.is_empty() || self.when.iter().chain(&self.until).any(Condition::is_of_sight)
    }
}

/// Whether a rule's `who` takes in a bot that goes by these names.
pub(crate) fn takes_in(who: &[Name], names: &[Name]) -> bool {
    who.is_empty() || who.iter().any(|wanted| names.contains(wanted))
}
