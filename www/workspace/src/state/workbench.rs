//! Work on a brain: whom it is measured against, and how its earlier versions did.

use arbiter_arena::scenario::BrainSpec;
use arbiter_arena::world::Faction;
use serde::{Deserialize, Serialize};

/// It is kept in the tab's store, so that it outlasts a reload.
#[derive(Default, Serialize, Deserialize)]
pub struct Workbench {
    /// The id of the work that the rest is about.
    pub(super) work: String,
    /// A name and a brain. `None` is the default brain.
    pub(super) opponent: Option<(String, BrainSpec)>,
    /// The oldest first.
    pub(super) attempts: Vec<BrainAttempt>,
}

/// A version of a brain that has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrainAttempt {
    /// From 1, for each team.
    pub number: usize,
    /// What was changed to get there.
    pub change: String,
    pub brain: BrainSpec,
    pub(super) team: Faction,
    /// Whether it is the one of its team that was played last, and so the start of the next.
    pub(super) is_latest: bool,
    /// One for each rival that it has met, the newest last. Such as "won 62% (46% to 77%)".
    pub(super) results: Vec<(TrialSetting, String)>,
}

/// What a brain was played in. Results can be compared only if they have the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TrialSetting {
    /// A hash of the scene without the brain, and of the engine's revision.
    pub scene: String,
    /// The name of the other team's brain, if the opponent drove it.
    pub rival: Option<String>,
}
