//! Whom to attack. The scan finds the enemies, and target rules rank them; see `docs/targets.md`.

mod matcher;
mod rule;
mod targeting;

pub use matcher::{MatchWord, Matcher};
pub use rule::{TARGETS_SOURCE, TargetRank, TargetRule};
pub(super) use targeting::{Lookout, Targeting};
pub use targeting::{RankedTarget, TARGET_MARGIN};
