//! What passes between the steps, and why a step may be refused.

use serde::Serialize;

use super::{Authority, Mover, Obstacle};

/// Operations are numbered as they are accepted, and no number is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct OperationId(pub(super) u64);

/// Says which operation a mover was made for, and after how many changes. Values play no part: a
/// velocity that goes from 1 to 2 and back has changed twice. Being numbers, it survives a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Seal {
    pub operation: OperationId,
    pub generation: u64,
}

/// A checked mover, which only [`Placer::prepare`](super::Placer::prepare) can make, and only
/// [`Placer::seal`](super::Placer::seal) can use up.
#[derive(Debug)]
pub struct Prepared<Entity> {
    pub(super) entity: Entity,
    pub(super) mover: Mover,
    pub(super) made_at: Seal,
}

/// An order to place a unit. It has no position, since the operation keeps that, and what it
/// holds cannot be changed under its seal:
///
/// ```compile_fail,E0616
/// fn enlarge(command: &mut arbiter_arena::placement::Command) {
///     command.mover.scale = 2.0;
/// }
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Command {
    pub(super) mover: Mover,
    pub(super) seal: Option<Seal>,
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The unit has no operation that is still to be committed.
    #[error("its operation is over")]
    NoOperation,
    /// The command is for an operation that another has replaced.
    #[error("a newer position has replaced its operation")]
    Replaced,
    /// This has changed since the command was prepared.
    #[error("the unit's {} has changed since it was prepared", .0.to_string().replace('_', " "))]
    Stale(Authority),
    /// The operation has been sealed again since.
    #[error("a newer command has been sealed")]
    Superseded,
    /// The operation needs a seal, and the command has none.
    #[error("it has no seal")]
    Unsealed,
    /// Preparing may be tried again later.
    #[error("the unit's setup has not been loaded yet")]
    SetupUnavailable,
    /// The resolution is not about the setup that the unit names.
    #[error("the setup is not the unit's own")]
    WrongSetup,
    /// The position is not finite, or not in its cell.
    #[error("the position is not valid")]
    BadPosition,
    /// A sphere that would be used, or a step height, is not finite.
    #[error("the body is not valid")]
    BadBody,
    /// The search is not finite, or is over its limits.
    #[error("the search is not valid")]
    BadSearch,
    /// There was no room, for this reason at the place itself. It ends the operation.
    #[error("there is no room: {0}")]
    NoRoom(Obstacle),
}

impl<Entity> Prepared<Entity> {
    /// What would be placed.
    pub fn mover(&self) -> &Mover {
        &self.mover
    }
}

impl Command {
    /// A command without a seal. Only a legacy operation takes one.
    pub fn by_hand(mover: Mover) -> Self {
        Self { mover, seal: None }
    }

    /// What it would place.
    pub fn mover(&self) -> &Mover {
        &self.mover
    }

    /// Its seal's operation and generation, to look at. No seal can be made from them.
    pub fn seal(&self) -> Option<(OperationId, u64)> {
        self.seal.map(|seal| (seal.operation, seal.generation))
    }
}

impl std::fmt::Display for OperationId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
