//! Jitter: the engine counts it, and this says who was steering.

use super::{Evidence, FindingCause};
use crate::movement::SourceId;

/// A source that moved the bot longer ago had no part in this jitter.
const INVOLVED_MS: u32 = 1000;

/// The last two sources that moved the bot, the later first, each with the time of its last step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movers([Option<(SourceId, u32)>; 2]);

impl Movers {
    pub fn examine(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let (mover, now_ms) = (evidence.mover()?, evidence.now_ms());
        if self.0[0].is_some_and(|(last, _)| last != mover) {
            self.0[1] = self.0[0];
        }
        self.0[0] = Some((mover, now_ms));
        // A confused bot staggers by design.
        if !evidence.signs.has_jittered || mover == SourceId::Forced {
            return None;
        }
        let rival = self.0[1]
            .filter(|&(it, at_ms)| it != SourceId::Forced && now_ms - at_ms <= INVOLVED_MS);
        let Some((rival, _)) = rival else {
            return Some(FindingCause::Indecision(evidence.source(mover)));
        };
        let pair = [mover.min(rival), mover.max(rival)].map(|it| evidence.source(it));
        let is_direct = evidence.sources.is_direct(mover) || evidence.sources.is_direct(rival);
        Some(if is_direct { FindingCause::TugOfWar(pair) } else { FindingCause::TakingTurns(pair) })
    }
}
