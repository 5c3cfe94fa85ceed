//! What the arbiter says about requests.

use enum_map::Enum;
use strum::Display;

use super::{Priority, Request};

/// The answer to a request. Every request gets exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The request now moves the bot.
    Accepted,
    /// The same thing is under way, waiting, or has just been done.
    Duplicate,
    /// The active request or this tick's winner outranks it.
    LowerPriority,
    /// Another request of the same priority keeps the movement.
    EqualPriority,
    /// The active request may not be interrupted by it.
    Uninterruptible,
    /// The queue was full, and this was its weakest request.
    QueueFull,
    /// The request was withdrawn before its turn.
    Cancelled,
    /// No path leads there, or its target is gone.
    Unreachable,
    /// The bot is not in control of its own movement.
    Controlled,
}

/// Why an accepted request stopped moving the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The bot got there.
    Arrived,
    /// Another source took over. The request is dropped, not suspended.
    Preempted,
    /// The request's own source asked for something else.
    Replaced,
    /// The request's source withdrew it.
    Cancelled,
    /// The unit that it chased or followed died or left.
    TargetLost,
    /// The request made no progress for a second.
    Stalled,
    /// The request's lease ran out.
    Expired,
    /// The bot died.
    Died,
}

/// A request with its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Ruling<T> {
    /// When the verdict was given.
    pub at_ms: u32,
    /// What was asked.
    pub request: Request<T>,
    /// The answer.
    pub verdict: Verdict,
    /// The priority that held the movement once the verdict was given.
    pub holder: Option<Priority>,
    /// The request went straight to the motion layer, so nothing judged it.
    pub direct: bool,
}

/// Something that happened in an arbiter, for logs and debuggers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Record<T> {
    /// A request got its verdict.
    Ruled(Ruling<T>),
    /// The active request ended.
    #[non_exhaustive]
    Ended {
        /// When.
        at_ms: u32,
        /// The request.
        request: Request<T>,
        /// Why.
        ending: Ending,
    },
}
