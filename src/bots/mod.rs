//! How a bot decides: it scans for a target, asks each movement source what it wants, and scores
//! its abilities. The result is an intent, which reaches the world a tick later.

mod actions;
mod bot;
mod brain;
mod callouts;
mod class;
mod inputs;
mod intent;
mod kit;
mod marks;
mod nearby;
mod request_stats;
mod resting;
mod rules;
mod seeing;
mod sources;
mod spots;
mod targets;
mod thought;
mod tuning;
mod view;

pub use actions::{Branch, BranchKind, TreeWalk};
pub use actions::{Condition, FormulaInputs, Ineligible};
pub use bot::{Bot, TickContext, is_routine_move};
pub use brain::{Brain, RuleSource, is_kept};
pub use callouts::Callouts;
pub use class::{AbilityOverride, AbilitySpec, Class, EvaluatorSpec, KitSpec};
pub use inputs::InputKind;
pub use inputs::{Input, InputDescription, InputUnit};
pub use intent::{Candidate, ChosenAction};
pub use kit::Kit;
pub use kit::{AbilityTier, Tactic};
pub(crate) use rules::takes_in;
pub use rules::{GoalKind, Place, Relation, Rule, RuleGoal};
pub use seeing::Glimpse;
pub use sources::{Reason, Wish};
pub use spots::{Leaning, SPOTS_SOURCE, SpotInput, Survey};
pub use spots::{SpotInputKind, WeighedSpot};
pub use targets::{
    MatchWord, Matcher, RankedTarget, TARGET_MARGIN, TARGETS_SOURCE, TargetRank, TargetRule,
};
pub use thought::{Appraisal, Probe, Probed, RuleScore, ScanRecord, Thought};
pub use tuning::{CallOrder, MovementMode, PerceptionMode, ScoringMode, TargetChoice, Tuning};
