//! Update scheduling: bots think on worker threads, and the main thread decides how long to wait.
//!
//! The workers are simulated, in virtual time, so a run is exactly repeatable. Each tick the game
//! [submits](Scheduler::submit) the bots whose [`Tier`] is due, and calls
//! [`run_tick`](Scheduler::run_tick), which plays the pool forward under a [`Strategy`].
//!
//! ```
//! use arbiter_arena::scheduling::{Config, Fault, Job, Micros, Scheduler, Tier};
//!
//! let (mut scheduler, config) = (Scheduler::default(), Config::default());
//! let (sound, broken) = (scheduler.connect("sound"), scheduler.connect("broken"));
//! let job = Job::new(Tier::Urgent, Micros::from_ms(1.0));
//! for _ in 0..20 {
//!     scheduler.submit(sound, job, &config);
//!     scheduler.submit(broken, job.with_fault(Some(Fault::Hang)), &config);
//!     scheduler.run_tick(&config);
//! }
//! let counts = scheduler.counts();
//! assert_eq!((counts.executed, counts.removed, counts.blocked), (20, 1, Micros(0)));
//! ```

mod clock;
mod pool;
mod report;
mod scheduler;
mod strategy;
mod task;
mod tier;

pub use clock::Micros;
pub use pool::WorkerState;
pub use report::{Counts, Removal, RemovalCause, TickReport};
pub use scheduler::{Scheduler, SessionId, Submission};
pub use strategy::{Config, Strategy};
pub use task::{Fault, Job, Outcome, Run};
pub use tier::{Activity, Tier};
