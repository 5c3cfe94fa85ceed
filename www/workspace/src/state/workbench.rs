//! Work on a brain: whom it is measured against, and how its earlier versions did.

use arbiter_arena::scenario::{BrainSpec, Document, EntityId};
use arbiter_arena::world::Faction;
use serde::{Deserialize, Serialize};

/// One for each piece of work. It is kept in the tab's store, so that it outlasts a reload.
#[derive(Default, Serialize, Deserialize)]
pub struct Workbench {
    /// The id of the work that the rest is about.
    pub(super) work: String,
    /// A name and a brain. `None` is the default brain.
    pub(super) opponent: Option<(String, BrainSpec)>,
    /// The oldest first.
    pub(super) attempts: Vec<BrainAttempt>,
    /// The names that its brains know the scene's units and markers by.
    pub(super) roster: Vec<EntityId>,
}

impl Workbench {
    /// These brains lie outside the scene, so a rename, or the undoing of one, has not reached them.
    pub(super) fn follow_renames(&mut self, document: &Document) {
        let roster = document.roster();
        if roster != self.roster {
            let opponent = self.opponent.iter_mut().map(|(_, brain)| brain);
            for brain in self.attempts.iter_mut().map(|it| &mut it.brain).chain(opponent) {
                document.update_names_in(brain, &self.roster);
            }
            self.roster = roster;
        }
    }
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
    /// One for each setting that it has been played in, the newest last. Such as "won 62% (46% to 77%)".
    pub(super) results: Vec<(TrialSetting, String)>,
}

/// What a brain was played in. Results can be compared only if they have the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TrialSetting {
    /// A hash of the scene without the brain, of how many bots it drove, and of the engine's revision.
    pub scene: String,
    /// The name of the other team's brain, if the opponent drove it.
    pub rival: Option<String>,
}
