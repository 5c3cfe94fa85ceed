//! What passes between the steps, and why a step may be refused.

use super::{Authority, Mover, Obstacle};

/// Operations are numbered as they are accepted, and no number is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct OperationId(pub(super) u64);

/// Says which operation a mover was made for, and after how many changes. Values play no part: a
/// velocity that goes from 1 to 2 and back has changed twice. Being numbers, it survives a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Command {
    pub(super) mover: Mover,
    pub(super) seal: Option<Seal>,
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The unit has no operation that is still to be committed.
    NoOperation,
    /// The command is for an operation that another has replaced.
    Replaced,
    /// This has changed since the command was prepared.
    Stale(Authority),
    /// The operation has been sealed again since.
    Superseded,
    /// The operation needs a seal, and the command has none.
    Unsealed,
    /// Preparing may be tried again later.
    SetupUnavailable,
    /// The resolution is not about the setup that the unit names.
    WrongSetup,
    /// The position is not finite, or not in its cell.
    BadPosition,
    /// A sphere that would be used, or a step height, is not finite.
    BadBody,
    /// The search is not finite, or is over its limits.
    BadSearch,
    /// There was no room, for this reason at the place itself. It ends the operation.
    NoRoom(Obstacle),
}

impl std::error::Error for Refusal {}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NoOperation => write!(out, "its operation is over"),
            Self::Replaced => write!(out, "a newer position has replaced its operation"),
            Self::Stale(cause) => write!(
                out,
                "the unit's {} has changed since it was prepared",
                cause.to_string().replace('_', " ")
            ),
            Self::Superseded => write!(out, "a newer command has been sealed"),
            Self::Unsealed => write!(out, "it has no seal"),
            Self::SetupUnavailable => write!(out, "the unit's setup has not been loaded yet"),
            Self::WrongSetup => write!(out, "the setup is not the unit's own"),
            Self::BadPosition => write!(out, "the position is not valid"),
            Self::BadBody => write!(out, "the body is not valid"),
            Self::BadSearch => write!(out, "the search is not valid"),
            Self::NoRoom(cause) => write!(out, "there is no room: {cause}"),
        }
    }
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

    /// The command's seal's operation and generation, to look at. No seal can be made from them.
    pub fn seal(&self) -> Option<(OperationId, u64)> {
        self.seal.map(|seal| (seal.operation, seal.generation))
    }
}

impl std::fmt::Display for OperationId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
