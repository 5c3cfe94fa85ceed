//! Work on a brain: whom it is measured against, and how its earlier versions did.

use std::sync::Arc;

use arbiter_arena::lab::Estimate;
use arbiter_arena::scenario::{BrainFile, BrainSpec, Scenario};
use arbiter_arena::world::Faction;

#[derive(Default)]
pub struct Workbench {
    /// The id of the work that the rest is about.
    pub(super) work: String,
    /// `None` is the default brain.
    pub(super) opponent: Option<BrainFile>,
    /// The oldest first.
    pub(super) attempts: Vec<BrainAttempt>,
}

/// A version of a brain that has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct BrainAttempt {
    /// From 1, for each team.
    pub number: usize,
    /// What was changed to get there.
    pub change: String,
    pub brain: BrainSpec,
    pub successes: Estimate,
    pub(super) team: Faction,
    /// The scene in which it was played, without the brain.
    pub(super) setting: Arc<Scenario>,
}
