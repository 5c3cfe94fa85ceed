//! How a bot decides: it scans for a target, asks each movement source what it wants, and scores
//! its abilities. The result is an intent, which reaches the world a tick later.

mod actions;
mod bot;
mod callouts;
mod inputs;
mod intent;
mod kit;
mod marks;
mod resting;
mod sources;
mod spots;
mod targeting;
mod thought;
mod tuning;
mod view;

#[cfg(feature = "unstable")]
pub use actions::{Branch, BranchKind, Condition, TreeWalk};
pub use actions::{FormulaInputs, Ineligible};
pub use bot::{Bot, TickContext, is_routine_move};
pub use callouts::Callouts;
pub use inputs::Input;
#[cfg(feature = "unstable")]
pub use inputs::{InputKind, InputUnit};
pub use intent::{Action, Candidate};
pub use kit::{Class, Kit};
#[cfg(feature = "unstable")]
pub use kit::{Tactic, Tier};
pub use sources::Wish;
pub use spots::SPOTS_SOURCE;
pub use thought::{Appraisal, Scan, Thought};
pub use tuning::{CallOrder, MovementMode, PerceptionMode, ScoringMode, TargetChoice, Tuning};
pub use view::Nearby;
