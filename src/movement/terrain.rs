//! What movement needs to know about the game.

use glam::{Mat2, Vec2};

use super::{KeepOut, PathId, Scale};

/// The ground and the units on it. Distances are in yards.
pub trait Terrain<T> {
    /// Where a unit is, or `None` if it is dead or gone.
    fn locate(&self, unit: T) -> Option<Pose>;

    /// Whether there is room to stand at a place.
    fn can_stand(&self, at: Vec2) -> bool;

    /// Whether one place is in sight of another.
    fn can_see(&self, from: Vec2, to: Vec2) -> bool;

    /// Whether a unit fits along the whole straight line.
    fn can_walk(&self, from: Vec2, to: Vec2) -> bool;

    /// The waypoints after `from`, ending with `to`, of a path that stays out of `zones`.
    /// Asked only when the straight line will not do.
    fn find_path(&self, from: Vec2, to: Vec2, zones: &[KeepOut]) -> Option<Vec<Vec2>>;

    /// The places of a custom path.
    fn places(&self, _path: PathId) -> &[Vec2] {
        &[]
    }

    /// Stands in for the map's axes wherever a direction is arbitrary, as between two equally good
    /// places. Give each game a random turn, mirrored half of the time, and none is favoured.
    fn orientation(&self) -> Mat2 {
        Mat2::IDENTITY
    }
}

/// A unit's place and heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where it stands.
    pub at: Vec2,
    /// Where it looks; of length 1.
    pub facing: Vec2,
}

/// The unit that is being moved, as it is this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Where it stands.
    pub at: Vec2,
    /// Yards a second; 0 when rooted.
    pub speed: f32,
    /// What keeps it from walking.
    pub restraint: Restraint,
    pub(super) scale: Scale,
}

impl Body {
    /// A body that is free to move.
    pub fn new(at: Vec2, speed: f32) -> Self {
        Self { at, speed, restraint: Restraint::Free, scale: Scale::YARDS }
    }

    /// The same body in a game's own units, for a [`MotionMaster`](super::MotionMaster) that is used
    /// alone. An arbiter goes by its rules.
    #[must_use]
    pub fn in_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }
}

/// What keeps a body from walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restraint {
    /// Nothing.
    Free,
    /// A cast that needs standing still. An urgent movement goes ahead anyway.
    Casting,
    /// A stun or the like, which outranks every request.
    Controlled,
}

/// An endless plain with no other unit on it, for examples and tests. It knows no detours.
#[derive(Clone, Copy, Debug)]
pub struct OpenGround;

impl<T> Terrain<T> for OpenGround {
    fn locate(&self, _: T) -> Option<Pose> {
        None
    }

    fn can_stand(&self, _: Vec2) -> bool {
        true
    }

    fn can_see(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn can_walk(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn find_path(&self, _: Vec2, _: Vec2, _: &[KeepOut]) -> Option<Vec<Vec2>> {
        None
    }
}
