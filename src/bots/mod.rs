//! How a bot decides: it scans for a target, asks each movement source what it wants, and scores
//! its abilities. The result is an intent, which reaches the world a tick later.

mod actions;
mod bot;
mod intent;
mod kit;
mod marks;
mod sources;
mod targeting;
mod thought;
mod tuning;
mod view;

#[cfg(feature = "unstable")]
pub use actions::Condition;
pub use actions::{Ineligible, Inputs};
pub use bot::{Bot, TickContext};
pub use intent::{Action, Candidate};
pub use kit::{Class, Kit};
pub use sources::Wish;
pub use thought::{Appraisal, Scan, Thought};
pub use tuning::{MovementMode, ScoringMode, Tuning};
pub use view::Nearby;
