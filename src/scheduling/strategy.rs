//! The six ways in which the main thread can treat the updates that it has handed out.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Micros;

/// What the main thread does once it has submitted a tick's updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Strategy {
    /// Goes on. Workers report results and failures through queues, which it drains each tick.
    #[default]
    AsyncQueue,
    /// Waits for each update in turn, and tries again several times before it gives up on one.
    Barrier,
    /// Goes on, and never learns what happened. A failed update queues its own bot's removal.
    FireAndForget,
    /// Goes on, and on each later tick collects the updates that have finished.
    Poll,
    /// Waits for each update in turn, but only briefly.
    ShortTimeout,
    /// Waits for all the updates together, up to one deadline.
    BatchTimeout,
}

/// How a scheduler is set up. It may change from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// What the main thread does.
    pub strategy: Strategy,
    /// Threads in the pool, the hung ones included.
    pub workers: u32,
    /// The queue serves higher tiers first, rather than in order of arrival.
    pub by_tier: bool,
    /// What the update of a bot with [`Fault::Slow`](super::Fault::Slow) takes longer.
    pub slow_ms: u32,
    /// How often the barrier waits for one update.
    pub barrier_retries: u32,
    /// How long it waits each time.
    pub barrier_timeout_ms: u32,
    /// How long [`Strategy::ShortTimeout`] waits for one update.
    pub short_timeout_ms: u32,
    /// How long [`Strategy::BatchTimeout`] waits for all of them.
    pub batch_timeout_ms: u32,
    /// A bot whose update has been running for this long is removed, if the strategy has a watchdog.
    pub watchdog_ms: u32,
    /// The pitfall: a bot is submitted again while its last update is still in flight.
    pub no_inflight_guard: bool,
}

/// How long a blocking strategy waits.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    ForEach(Micros),
    ForAll(Micros),
}

impl Strategy {
    /// Whether the main thread hears of every update, whenever it ends. Only then can it also tell
    /// that one has not ended, so these are the strategies with a watchdog.
    pub fn keeps_track(self) -> bool {
        matches!(self, Self::AsyncQueue | Self::Poll)
    }

    /// Whether a failure that the main thread did not wait for is lost, so that its bot stays.
    pub fn loses_failures(self) -> bool {
        matches!(self, Self::ShortTimeout | Self::BatchTimeout)
    }
}

impl Config {
    pub(super) fn patience(&self) -> Option<Patience> {
        let barrier_ms = f64::from(self.barrier_retries) * f64::from(self.barrier_timeout_ms);
        match self.strategy {
            Strategy::Barrier => Some(Patience::ForEach(Micros::from_ms(barrier_ms))),
            Strategy::ShortTimeout => {
                Some(Patience::ForEach(Micros::from_ms(self.short_timeout_ms)))
            }
            Strategy::BatchTimeout => {
                Some(Patience::ForAll(Micros::from_ms(self.batch_timeout_ms)))
            }
            Strategy::AsyncQueue | Strategy::FireAndForget | Strategy::Poll => None,
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            strategy: Strategy::AsyncQueue,
            workers: 4,
            by_tier: true,
            slow_ms: 400,
            barrier_retries: 10,
            barrier_timeout_ms: 100,
            short_timeout_ms: 50,
            batch_timeout_ms: 25,
            watchdog_ms: 500,
            no_inflight_guard: false,
        }
    }
}
