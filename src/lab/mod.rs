//! Finding out what settings do, and finding better ones; see `docs/lab.md`.
//!
//! Nothing here starts a thread. A [`Batch`] lists its [`Trial`]s, and whoever has it runs them
//! wherever it likes.
//!
//! ```
//! use arbiter_arena::lab::Batch;
//! use arbiter_arena::scenario::Scenario;
//!
//! let mut batch = Batch::new(Scenario::builtin("tug-of-war")?, 1..=10, 200)?;
//! batch.vary("movement.mode", "direct")?;
//! let runs = batch.trials().map(|trial| trial.run()).collect();
//! let jitter = batch.finish(runs).difference(1, "jitter")?;
//! assert!(jitter.is_clear() && jitter.mean > 0.0);
//! # Ok::<(), arbiter_arena::scenario::InputError>(())
//! ```

mod batch;
mod console;
mod corrections;
mod estimate;
mod learner;
mod least_change;
mod results;
mod spreadsheet;
mod tuner;

pub use batch::{Batch, Run, Trial};
pub(crate) use console::{Command, Log, complete};
pub(crate) use corrections::{Correction, Teaching};
pub use estimate::Estimate;
pub(crate) use estimate::figure;
pub(crate) use learner::Standing;
pub use results::{Effect, Results};
pub use spreadsheet::as_spreadsheet_text;
pub use tuner::{Generation, Tuner};

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
