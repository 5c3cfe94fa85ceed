//! Jitter: the engine counts it, and this says who was steering.

use super::{Evidence, FindingCause};
use crate::movement::SourceId;

/// A source that moved the bot longer ago had no part in this jitter.
const INVOLVED_MS: u32 = 1000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Movers {
    /// The last two sources that moved the bot, the later first, each with the time of its last step.
    last: [Option<(SourceId, u32)>; 2],
    jittered_ms: Option<u32>,
}

impl Movers {
    pub fn examine(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let (mover, now_ms) = (evidence.mover()?, evidence.now_ms());
        if self.last[0].is_some_and(|(last, _)| last != mover) {
            self.last[1] = self.last[0];
        }
        self.last[0] = Some((mover, now_ms));
        // A confused bot staggers by design.
        if !evidence.signs.has_jittered || mover == SourceId::Forced {
            return None;
        }
        // In a brawl, a bot whose targets keep dying may well turn round three times. It is a fault if it goes on.
        self.jittered_ms.replace(now_ms).filter(|&last_ms| now_ms - last_ms <= INVOLVED_MS)?;
        let rival = self.last[1]
            .filter(|&(it, at_ms)| it != SourceId::Forced && now_ms - at_ms <= INVOLVED_MS);
        let Some((rival, _)) = rival else {
            return Some(FindingCause::Indecision(evidence.source(mover)));
        };
        let pair = [mover.min(rival), mover.max(rival)].map(|it| evidence.source(it));
        let is_direct = evidence.sources.is_direct(mover) || evidence.sources.is_direct(rival);
        let flickering = [[mover, rival], [rival, mover]]
            .into_iter()
            .find(|&[rule, other]| flickers(rule, other, evidence));
        Some(match flickering {
            _ if is_direct => FindingCause::TugOfWar(pair),
            Some(both) => FindingCause::Flickers(both.map(|it| evidence.source(it))),
            None => FindingCause::TakingTurns(pair),
        })
    }
}

/// Whether a source is a rule with a threshold and no `until`, which `other` cannot outrank. The other
/// can then have had the bot only while the rule was off.
fn flickers(source: SourceId, other: SourceId, evidence: &Evidence<'_>) -> bool {
    let rival = evidence.sources.get(other).map(|log| log.last.request.priority);
    evidence.bot.rules().any(|(id, priority, rule)| {
        id == source
            && Some(priority) >= rival
            && rule.until.is_empty()
            && !rule.steadying().is_empty()
    })
}
