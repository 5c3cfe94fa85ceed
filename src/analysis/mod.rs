//! Reading a run: what each bot did, why, and what went wrong. It works from what the engine
//! recorded while deciding, and never changes a run.
//!
//! ```
//! use arbiter_arena::analysis::{FindingKind, findings};
//! use arbiter_arena::scenario::Scenario;
//!
//! let found = findings(Scenario::builtin("pitfall-mode-first")?, 100);
//! assert_eq!((found[0].kind, found[0].cause), (FindingKind::PriorityInversion, "mode_first"));
//! # Ok::<(), arbiter_arena::scenario::InputError>(())
//! ```

#[doc(hidden)]
mod analysed_run;
mod appearance;
#[doc(hidden)]
mod arithmetic;
#[doc(hidden)]
mod chronicle;
#[doc(hidden)]
mod commentary;
mod deaths;
#[doc(hidden)]
mod divergence;
#[doc(hidden)]
mod feed;
mod findings;
mod glance;
mod histogram;
#[doc(hidden)]
mod inspected;
#[doc(hidden)]
mod names;
#[doc(hidden)]
mod plot;
mod rescue;
mod revisions;
#[doc(hidden)]
mod rules;
#[doc(hidden)]
mod server_log;
#[doc(hidden)]
mod source;
#[doc(hidden)]
mod source_log;
mod spells;
mod strategies;
#[doc(hidden)]
pub mod what_if;
#[doc(hidden)]
pub mod why;
#[doc(hidden)]
pub mod words;

#[doc(hidden)]
pub use analysed_run::AnalysedRun;
#[doc(hidden)]
pub use arithmetic::{Arithmetic, Factor, Line};
#[doc(hidden)]
pub use chronicle::Chronicle;
#[doc(hidden)]
pub use chronicle::Lane;
#[doc(hidden)]
pub use chronicle::{CastRecord, MovementHolder};
#[doc(hidden)]
pub use commentary::{Commentary, Contribution, verdict};
pub(crate) use deaths::DeathRecorder;
pub use deaths::{Blow, DeathRecap, MissedChance, deaths};
#[doc(hidden)]
pub use deaths::{RECAP_MS, RescueSearch};
#[doc(hidden)]
pub use divergence::Divergence;
#[doc(hidden)]
pub use feed::{Feed, FeedKind, FeedLine};
#[doc(hidden)]
pub use findings::Diagnosis;
pub use findings::{Finding, FindingKind, findings};
#[doc(hidden)]
pub use histogram::Histogram;
#[doc(hidden)]
pub use inspected::Inspected;
#[doc(hidden)]
pub use plot::{Plot, Sample};
pub use rescue::Rescue;
#[doc(hidden)]
pub use server_log::ServerLog;
#[doc(hidden)]
pub use server_log::{LoggedTick, ServerWork, Stint};
#[doc(hidden)]
pub use source::Source;
#[doc(hidden)]
pub use source_log::SourceLog;
pub use strategies::under_each_strategy;
pub use what_if::TriedRemedy;
