//! What a source asks for.

use glam::Vec2;

use super::{MotionPriority, NamedPriority, Priority, SourceId};

/// One source's wish to move the bot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Request<T> {
    /// Who asks.
    pub source: SourceId,
    /// How much it matters.
    pub priority: Priority,
    /// Where to go.
    pub movement: Movement<T>,
    /// How long the request holds unless a duplicate renews it. `None` sets no limit.
    pub lease_ms: Option<u32>,
    /// When false, only a higher priority of [`Priority::CRITICAL`] or more takes over.
    pub allow_interrupt: bool,
}

impl<T> Request<T> {
    /// A request that may be interrupted and has no lease.
    pub fn new(source: SourceId, priority: Priority, movement: Movement<T>) -> Self {
        Self { source, priority, movement, lease_ms: None, allow_interrupt: true }
    }

    /// A request from one of the ladder's sources, at its standard priority.
    pub fn named(name: NamedPriority, movement: Movement<T>) -> Self {
        Self::new(name.into(), name.priority(), movement)
    }
}

/// A kind of movement with its payload. Distances are in yards; an angle is in radians from the
/// way that the target faces, so π is behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Movement<T> {
    /// Go to a place, and end there.
    Point {
        /// The place.
        to: Vec2,
        /// Yards a second, in place of the body's own speed.
        speed: Option<f32>,
    },
    /// Get within range and sight of a unit, and stay so.
    Chase {
        /// The unit.
        target: T,
        /// The farthest distance that will do.
        range: f32,
        /// The side to stand on, if it matters.
        angle: Option<f32>,
    },
    /// Keep up with a unit.
    Follow {
        /// The unit.
        target: T,
        /// How far from it to stand.
        distance: f32,
        /// The side to stand on, if it matters.
        angle: Option<f32>,
        /// End on first catching up.
        once: bool,
    },
    /// Stand still.
    Idle,
    /// Leap to a place in a straight line.
    Jump {
        /// The place.
        to: Vec2,
        /// Yards a second.
        speed: f32,
    },
    /// Rush at a unit in a straight line, at 42 yd/s.
    Charge {
        /// The unit.
        target: T,
    },
    /// Be thrown away from a place, for as long as it takes to fall. A wall cuts it short.
    Knockback {
        /// The place.
        from: Vec2,
        /// Yards a second along the ground.
        speed_xy: f32,
        /// Yards a second upwards.
        speed_z: f32,
    },
    /// Walk through the game's own list of places, in order.
    Path(PathId),
}

/// A list of places that the [`Terrain`](super::Terrain) holds. Equal paths should share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct PathId(pub u32);

impl<T: Copy> Movement<T> {
    /// Go to `to` at the body's own speed.
    pub fn point(to: Vec2) -> Self {
        Self::Point { to, speed: None }
    }

    /// Stay within `range` of `target`, on any side.
    pub fn chase(target: T, range: f32) -> Self {
        Self::Chase { target, range, angle: None }
    }

    /// The unit that this movement depends on.
    #[inline]
    pub fn target(&self) -> Option<T> {
        match *self {
            Self::Chase { target, .. } | Self::Follow { target, .. } | Self::Charge { target } => {
                Some(target)
            }
            _ => None,
        }
    }

    /// Where the motion layer puts it: flight goes over walking, which resumes afterwards.
    pub fn motion_priority(&self) -> MotionPriority {
        match self {
            Self::Jump { .. } | Self::Charge { .. } | Self::Knockback { .. } => {
                MotionPriority::Highest
            }
            _ => MotionPriority::Normal,
        }
    }
}
