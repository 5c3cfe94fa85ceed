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

#[cfg(feature = "unstable")]
mod appearance;
#[cfg(feature = "unstable")]
mod arithmetic;
mod chronicle;
#[cfg(feature = "unstable")]
mod commentary;
mod deaths;
#[cfg(feature = "unstable")]
mod divergence;
#[cfg(feature = "unstable")]
mod feed;
mod findings;
mod glance;
#[cfg(feature = "unstable")]
mod histogram;
#[cfg(feature = "unstable")]
mod inspected;
mod moment;
mod names;
#[cfg(feature = "unstable")]
mod plot;
mod rescue;
#[cfg(feature = "unstable")]
mod rules;
mod server_log;
mod source;
mod source_log;
#[cfg(feature = "unstable")]
mod spells;
mod strategies;
#[cfg(feature = "unstable")]
pub mod why;
#[cfg(feature = "unstable")]
pub mod words;

#[cfg(feature = "unstable")]
pub use arithmetic::{Arithmetic, Factor, Line};
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use chronicle::Chronicle;
#[cfg(feature = "unstable")]
pub use chronicle::Lane;
#[cfg(feature = "unstable")]
pub use chronicle::{Cast, Holder};
#[cfg(feature = "unstable")]
pub use commentary::{Commentary, Tally, verdict};
#[cfg(feature = "unstable")]
pub use deaths::RECAP_MS;
#[cfg(feature = "unstable")]
pub(crate) use deaths::Recorder;
pub use deaths::{Blow, DeathRecap, MissedChance, deaths};
#[cfg(feature = "unstable")]
pub use divergence::Divergence;
#[cfg(feature = "unstable")]
pub use feed::{Feed, FeedKind, FeedLine};
pub use findings::{Finding, FindingKind, findings};
#[cfg(feature = "unstable")]
pub use histogram::Histogram;
#[cfg(feature = "unstable")]
pub use inspected::Inspected;
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use moment::Moment;
#[cfg(feature = "unstable")]
pub use plot::{Plot, Sample};
pub use rescue::Rescue;
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) use server_log::ServerLog;
#[cfg(feature = "unstable")]
pub use server_log::{LoggedTick, Stint, Work};
#[cfg(feature = "unstable")]
pub use source::Source;
#[cfg(feature = "unstable")]
pub use source_log::SourceLog;
pub use strategies::under_each_strategy;
