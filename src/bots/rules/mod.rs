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
