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
#[doc(hidden)]
mod console;
#[doc(hidden)]
mod contest;
#[doc(hidden)]
mod corrections;
mod estimate;
#[doc(hidden)]
mod learner;
mod least_change;
#[doc(hidden)]
mod messages;
mod quantiles;
mod results;
mod spreadsheet;
#[doc(hidden)]
mod suggestions;
mod tournament;
mod tuner;

pub use batch::{Batch, Run, Trial};
#[doc(hidden)]
pub use console::{ConsoleCommand, Log, complete};
#[doc(hidden)]
pub use contest::{Contest, ContestPurpose, Lead};
#[doc(hidden)]
pub use corrections::{Correction, Teaching};
pub use estimate::Estimate;
#[doc(hidden)]
pub use estimate::format_number;
#[doc(hidden)]
pub use learner::Standing;
#[doc(hidden)]
pub use messages::{OrderTaker, rerun_orders};
pub use results::{Effect, Results};
pub use spreadsheet::as_spreadsheet_text;
#[doc(hidden)]
pub use spreadsheet::to_csv;
#[doc(hidden)]
pub use suggestions::{Suggestion, Suggestions};
pub use tournament::{Entry, Placing, Rejection, Standings, Tournament};
#[doc(hidden)]
pub use tournament::{Fight, PlacingVerdict};
pub use tuner::{Generation, Tuner};

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
