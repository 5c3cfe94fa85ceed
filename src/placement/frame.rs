//! What the server has said about a unit, and the ways in which that can change.

use glam::Vec3;
use strum::{Display, VariantArray};

use super::{Position, Search};

/// All that a placement is made from. It is captured whole when the operation is accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Frame {
    /// Where the unit is to go.
    pub position: Position,
    /// Yards a second.
    pub velocity: Vec3,
    /// The object's physics state.
    pub state: PhysicsState,
    /// The object's body.
    pub description: Description,
    /// How far to look if the place is blocked.
    pub search: Search,
}

/// Names a body's shape, which has to be loaded from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SetupId(pub u32);

/// What a unit says about its own body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Description {
    /// The object's shape, if it has one.
    pub setup: Option<SetupId>,
    /// The scale in its physics description.
    pub physics_scale: Option<f32>,
    /// The scale with which it was spawned.
    pub spawn_scale: Option<f32>,
}

/// A unit's physics state. Only some of it has a say in a placement; see [`Flags`](super::Flags).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the bits of a server's state word, by their own names")]
pub struct PhysicsState {
    pub player: bool,
    pub player_killer: bool,
    pub player_killer_lite: bool,
    pub impenetrable: bool,
    pub ethereal: bool,
    pub missile: bool,
    pub no_draw: bool,
    pub contact: bool,
    pub on_walkable: bool,
    pub path_clipped: bool,
    pub free_rotate: bool,
    pub edge_slide: bool,
}

/// One of the things whose change makes a command stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum Authority {
    /// Which unit this is: its id may be given to another.
    Entity,
    /// The connection over which it came.
    Session,
    /// The object's velocity.
    Velocity,
    /// The object's state as the server sent it.
    WireState,
    /// The object's state after local changes, such as being hidden.
    FinalState,
    /// The object's body.
    Description,
    /// The object's creation, which a server may repeat.
    Create,
}

/// News about a unit. A new position is not among it, since that is a new operation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the new value of the `Authority` of the same name")]
pub enum Change {
    Entity,
    Session,
    Velocity(Vec3),
    WireState(PhysicsState),
    FinalState(PhysicsState),
    Description(Description),
    Create,
}

impl Frame {
    /// A unit at rest, with no body of its own, and the usual search.
    pub fn new(position: Position) -> Self {
        let (velocity, state, description, search) = Default::default();
        Self { position, velocity, state, description, search }
    }

    /// Takes the new value, and says whose it is.
    pub(super) fn apply(&mut self, change: Change) -> Authority {
        match change {
            Change::Velocity(velocity) => self.velocity = velocity,
            Change::WireState(state) | Change::FinalState(state) => self.state = state,
            Change::Description(description) => self.description = description,
            Change::Entity | Change::Session | Change::Create => {}
        }
        change.authority()
    }
}

impl Change {
    /// What it changes.
    pub fn authority(&self) -> Authority {
        match self {
            Self::Entity => Authority::Entity,
            Self::Session => Authority::Session,
            Self::Velocity(_) => Authority::Velocity,
            Self::WireState(_) => Authority::WireState,
            Self::FinalState(_) => Authority::FinalState,
            Self::Description(_) => Authority::Description,
            Self::Create => Authority::Create,
        }
    }
}

impl Description {
    /// A scale that is given counts, even if it is zero or negative.
    pub fn scale(&self) -> f32 {
        self.physics_scale.or(self.spawn_scale).unwrap_or(1.0)
    }
}
