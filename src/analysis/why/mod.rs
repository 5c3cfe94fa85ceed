//! Why a bot does what it does, and why not something else; see `docs/why.md`.
//!
//! Every answer is read from the watched bot's record. A "what if" goes through the engine's own
//! chooser or a copy of the run, so there is no second set of rules to disagree with the first.

mod action;
mod movement;
mod priority_search;
mod target;
mod weight_search;

pub use action::{why_action, why_not_action};
pub use movement::{why_movement, why_not_source};
pub use target::{TargetAdvice, scan_reason, why_not_target, why_target};

use super::Inspected;
use crate::scenario::EventAction;

/// The answer to "why not?".
#[derive(Clone, Debug, PartialEq)]
pub struct WhyNot {
    pub text: String,
    pub next: Option<Next>,
}

/// What can be done about it.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// Made on `tick`, this one change turns the decision round, which shows on `shows_at`.
    Try { tick: u32, change: Box<EventAction>, shows_at: u32 },
    /// A brain holds from the start, so with this rule the fight goes another way from some earlier tick.
    AddTargetRule(TargetAdvice),
    /// The question has a better answer on this later tick.
    AskAt(u32),
}

/// What the bot is doing with its feet and its hands, in two or three sentences.
pub fn summary(watched: &Inspected<'_>) -> String {
    let sentences = [Some(movement::in_brief(watched)), action::in_brief(watched)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl From<String> for WhyNot {
    fn from(text: String) -> Self {
        Self { text, next: None }
    }
}
