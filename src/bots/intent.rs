//! What an update hands back. It is plain data, so it can wait in a queue until it is applied.

use glam::Vec2;
use serde::Serialize;
use smallvec::SmallVec;

use crate::movement::{KeepOut, Request, SourceId};
use crate::scoring::Context;
use crate::world::{Slot, UnitId};

/// The intent's lists are emptied and filled again, never dropped, so that thinking allocates nothing.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Intent {
    /// The intent has been decided, by an update that a worker has yet to finish.
    pub is_decided: bool,
    /// The intent has come back from the worker, and has yet to be applied.
    pub is_pending: bool,
    pub target: Option<UnitId>,
    /// A ghost has reached its spot.
    pub rises: bool,
    /// The sources' calls, one each at most.
    pub calls: SmallVec<[(SourceId, Call); 2]>,
    pub zones: Vec<KeepOut>,
    /// The place of the quest that it has set out for.
    pub quest: Option<Vec2>,
    /// The units that it has told its group that the action is for.
    pub called: Vec<UnitId>,
    pub action: Option<ChosenAction>,
    /// Every action that could have been started in its place, and itself.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) enum Call {
    Request(Request<UnitId>),
    Cancel,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct ChosenAction {
    pub choice: Candidate,
    pub context: Context,
    /// The request of an ability that moves its user.
    pub(super) dash: Option<Request<UnitId>>,
}

/// An eligible ability on one target, with its score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Candidate {
    pub slot: Slot,
    pub target: UnitId,
    pub total: f32,
}
