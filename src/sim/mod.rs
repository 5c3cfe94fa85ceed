//! Running a scenario: the tick, and what can be learned from it.
//!
//! ```
//! use arbiter_arena::scenario::Scenario;
//! use arbiter_arena::sim::Simulation;
//!
//! let mut run = Simulation::new(Scenario::builtin("void-zone")?);
//! run.run(200);
//! let report = run.report();
//! assert_eq!((report.ticks, report.metrics.deaths), (200, 0));
//! # Ok::<(), arbiter_arena::scenario::InputError>(())
//! ```

mod brains;
mod digest;
mod edits;
mod events;
mod gait;
mod inspection;
mod journal;
mod load;
#[doc(hidden)]
mod locks;
mod metrics;
mod orders;
mod outcome;
mod placed;
mod report;
mod server;
mod simulation;
mod spawning;
#[doc(hidden)]
mod state;
mod trace;
#[doc(hidden)]
mod views;
mod watch;

pub(crate) use journal::{Decision, Journal};
#[doc(hidden)]
pub use locks::{Cell, LockHolder, Standoff};
pub use metrics::Metrics;
#[doc(hidden)]
pub use outcome::CAPTURES_TO_WIN;
pub use outcome::{FightOutcome, Winner};
pub use report::{Report, UnitReport};
pub use simulation::Simulation;
#[doc(hidden)]
pub use state::State;
pub use trace::{Trace, TraceCandidate, TraceEvent};
#[doc(hidden)]
pub use views::{Belief, BotView, Units, WorldView};

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 1000 / crate::world::TICK_MS;
