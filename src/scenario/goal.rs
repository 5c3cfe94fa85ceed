//! What a team has to do, in a scene that is not won by killing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::InputError;
use super::format::{Document, is_default};
use super::ranges::{Checked, check_fields};
use crate::world::fields::{Limit, TIME, add_to_schema, describe};
use crate::world::{Faction, Name};

/// What one team has to do. With a goal, killing the others wins nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a goal: an object with \"team\", and \"reach\" or \"survive_ms\""
)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct SceneGoal {
    /// The team whose goal it is. It has lost once all of its bots are dead.
    #[serde(default)]
    pub team: Faction,
    /// A marker. The team wins when one of its living bots comes within 2.5 yd of it.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<Name>,
    /// The time at which a team that has not reached the marker loses.
    #[serde(skip_serializing_if = "is_default")]
    pub by_ms: Option<u32>,
    /// Instead of a marker: the team wins by outliving this time.
    #[serde(skip_serializing_if = "is_default")]
    pub survive_ms: Option<u32>,
}

describe!(SceneGoal {
    team: "Goal's team";
    reach: "Marker to reach";
    by_ms: "Within, s", TIME, Seconds;
    survive_ms: "Survive for, s", TIME, Seconds;
});

impl SceneGoal {
    /// Yards from the marker.
    pub const REACH: f32 = 2.5;

    /// The time by which it is decided, if there is one.
    pub fn deadline_ms(&self) -> Option<u32> {
        self.by_ms.or(self.survive_ms)
    }

    pub(super) fn check(&self) -> Checked {
        match (&self.reach, self.by_ms, self.survive_ms) {
            (Some(_), _, None) | (None, None, Some(_)) => check_fields("goal", self, Limit::Nested),
            (None, Some(_), Some(_)) => {
                Err(InputError::new("goal.by_ms", "it goes only with \"reach\""))
            }
            _ => Err(InputError::new("goal", "give either \"reach\" or \"survive_ms\"")),
        }
    }
}

impl Document {
    /// The team that a brain from outside is given to, and whose wins are counted.
    pub fn driven_team(&self) -> Faction {
        self.goal.as_ref().map_or(Faction::Blue, |goal| goal.team)
    }
}
