//! What a scheduler tells its game: about one tick, and in total.

use super::{Micros, Run};

/// What happened from the start of one tick to the start of the next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TickReport<Bot> {
    /// When the tick began.
    pub began: Micros,
    /// How long the main thread waited, and so how late the next tick is.
    pub blocked: Micros,
    /// Tasks in the queue once this tick's had been submitted.
    pub queued: usize,
    /// The updates that began. This is when their bots look at the world.
    pub started: Vec<Run>,
    /// The tasks that ended, in order. This is when their results reach the world, observed or not.
    pub ended: Vec<Run>,
    /// The bots whose sessions were closed.
    pub removed: Vec<Removal<Bot>>,
}

/// A bot that the scheduler has given up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Removal<Bot> {
    /// Which.
    pub bot: Bot,
    /// Why.
    pub cause: RemovalCause,
}

/// Why a bot was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum RemovalCause {
    /// The bot's update threw.
    Error,
    /// The bot went offline.
    Disconnected,
    /// The bot's update ran for too long.
    Watchdog,
}

/// Totals since the start. Every submitted update is executed, threw, disconnected, orphaned or in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Counts {
    /// Updates that entered the queue.
    pub submitted: u64,
    /// Turns that were skipped, because the bot had an update in flight or the queue was full.
    pub skipped: u64,
    /// Updates whose result reached the world.
    pub executed: u64,
    /// The updates that the main thread heard of.
    pub observed: u64,
    /// Updates that ended in an error.
    pub threw: u64,
    /// The errors that the main thread heard of.
    pub errors_seen: u64,
    /// Updates that found their bot offline.
    pub disconnected: u64,
    /// Updates that outlived their session.
    pub orphaned: u64,
    /// Waits that the main thread gave up.
    pub timeouts: u64,
    /// Sessions that the scheduler closed.
    pub removed: u64,
    /// All the main thread's waiting.
    pub blocked: Micros,
    /// The main thread's longest wait in one tick.
    pub longest_block: Micros,
    /// The longest time from a failure, or the start of a hung update, to its bot's removal.
    pub longest_cleanup: Micros,
}

impl<Bot> Default for TickReport<Bot> {
    fn default() -> Self {
        let (started, ended, removed) = Default::default();
        Self { began: Micros(0), blocked: Micros(0), queued: 0, started, ended, removed }
    }
}
