//! Request spam. Asking on every tick is normal, since a duplicate costs little. It is spam once
//! the requests reach the motion layer, or overflow the queue.

use super::{Evidence, FindingCause};
use crate::bots::is_routine_move;
use crate::movement::{Ruling, SourceId, Verdict};
use crate::world::UnitId;

/// This many move commands from one source…
const TOO_MANY: u32 = 10;
/// …within this long.
const WINDOW_MS: u32 = 1000;

/// Each source whose window is open, with when that began, and its move commands since.
#[derive(Clone, Debug, Default)]
pub struct Commands(Vec<(SourceId, u32, u32)>);

impl Commands {
    pub fn examine(
        &mut self,
        ruling: &Ruling<UnitId>,
        evidence: &Evidence<'_>,
    ) -> Option<FindingCause> {
        let source = ruling.request.source;
        let is_cleared = || {
            evidence.state.settings.tuning.clear
                && evidence.rulings().any(|it| is_routine_move(&it.request))
        };
        let cause = match ruling.verdict {
            Verdict::QueueFull => FindingCause::FullQueue,
            Verdict::Accepted if self.count(source, ruling.at_ms) < TOO_MANY => return None,
            Verdict::Accepted if ruling.direct => FindingCause::DirectRepeats,
            Verdict::Accepted if is_cleared() => FindingCause::ClearedRepeats,
            Verdict::Accepted => FindingCause::NearRepeats,
            _ => return None,
        };
        Some(cause(evidence.source(source)))
    }

    fn count(&mut self, source: SourceId, now_ms: u32) -> u32 {
        self.0.retain(|&(_, began_ms, _)| now_ms - began_ms < WINDOW_MS);
        if let Some((.., count)) = self.0.iter_mut().find(|it| it.0 == source) {
            *count += 1;
            return *count;
        }
        self.0.push((source, now_ms, 1));
        1
    }
}
