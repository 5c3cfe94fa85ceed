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

mod appearance;
mod arithmetic;
mod chronicle;
mod divergence;
mod findings;
mod inspected;
mod moment;
mod server_log;
mod source;
mod source_log;
mod strategies;
pub(crate) mod why;
pub(crate) mod words;

pub(crate) use arithmetic::{Arithmetic, Line};
pub(crate) use chronicle::{Chronicle, Holder, Lane};
pub(crate) use divergence::Divergence;
pub use findings::{Finding, FindingKind, findings};
pub(crate) use inspected::Inspected;
pub(crate) use moment::Moment;
pub(crate) use server_log::{LoggedTick, ServerLog, Stint, Work};
pub(crate) use source::Source;
pub(crate) use source_log::SourceLog;
pub use strategies::under_each_strategy;
