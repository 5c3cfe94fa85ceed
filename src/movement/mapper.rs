//! Translates the 256 priorities into the few levels that a server's motion layer knows.

use strum::Display;

use super::Priority;

/// Where a [`Priority`] lands in the motion layer's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// The stretch of the ladder that holds the priority.
    pub band: Band,
    /// The motion layer's own, coarser priority.
    pub priority: MotionPriority,
    /// The motion layer compares this before `priority`, which is why the mapping loses order.
    pub mode: MotionMode,
    /// Whether the movement is a fallback or a task.
    pub slot: MotionSlot,
}

impl From<Priority> for Mapping {
    fn from(value: Priority) -> Self {
        use MotionPriority::{Highest, None, Normal};
        let (band, priority, mode) = match value.0 {
            240.. => (Band::Critical, Highest, MotionMode::Override),
            200.. => (Band::VeryHigh, Highest, MotionMode::Default),
            150.. => (Band::High, Normal, MotionMode::Override),
            100.. => (Band::Medium, Normal, MotionMode::Default),
            50.. => (Band::Low, Normal, MotionMode::Default),
            _ => (Band::Minimal, None, MotionMode::Default),
        };
        let slot = if priority == None { MotionSlot::Default } else { MotionSlot::Active };
        Self { band, priority, mode, slot }
    }
}

/// A stretch of the priority ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Band {
    /// 0–49: nothing better to do.
    Minimal,
    /// 50–99: travel outside combat.
    Low,
    /// 100–149: tactics.
    Medium,
    /// 150–199: combat positions.
    High,
    /// 200–239: must be completed.
    VeryHigh,
    /// 240–255: life or death.
    Critical,
}

/// The motion layer's three priorities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[strum(serialize_all = "snake_case")]
pub enum MotionPriority {
    /// Runs only when nothing else does.
    None,
    /// Point, chase and follow.
    Normal,
    /// Movement that the unit has no say in, such as a knockback.
    Highest,
}

/// The motion layer's two modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[strum(serialize_all = "snake_case")]
pub enum MotionMode {
    /// Ordinary movement.
    Default,
    /// Beats ordinary movement of any priority.
    Override,
}

/// The motion layer's two places for a movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "snake_case")]
pub enum MotionSlot {
    /// One fallback, used while the active set is empty.
    Default,
    /// The set of movements that are running or suspended.
    Active,
}
