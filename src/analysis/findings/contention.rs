//! Priority inversion and starvation: two ways of losing the movement that should not happen.

use super::{Evidence, FindingCause};
use crate::analysis::source_log::is_defeat;
use crate::movement::{Movement, NamedPriority, Request, Ruling, SourceId, Verdict};
use crate::world::UnitId;

/// Waiting this long for something uninterruptible is more than letting a leap land.
const BLOCKED_MS: u32 = 1500;
/// A source is starved once it has been refused for this long, while the bot did nothing at all.
/// Losing to a source that gets something done is only the ladder at work.
const STARVED_MS: u32 = 5000;

pub fn inversion(ruling: &Ruling<UnitId>, evidence: &Evidence<'_>) -> Option<FindingCause> {
    let holder = rival(ruling, evidence).filter(|it| it.priority < ruling.request.priority)?;
    let cause = match ruling.verdict {
        Verdict::LowerPriority if evidence.bot.arbiter.rules.mode_first => FindingCause::ModeFirst,
        Verdict::Accepted if evidence.sources.is_direct(holder.source) => FindingCause::LastCall,
        Verdict::Uninterruptible if streak_ms(ruling, evidence) >= BLOCKED_MS => {
            FindingCause::Uninterruptible
        }
        _ => return None,
    };
    Some(cause(evidence.claim(&ruling.request), evidence.claim(&holder)))
}

/// `held_ms` is when the bot was last casting, stunned, rooted or otherwise not free to act.
pub fn starvation(
    ruling: &Ruling<UnitId>,
    evidence: &Evidence<'_>,
    held_ms: u32,
) -> Option<FindingCause> {
    let holder = rival(ruling, evidence).filter(|_| is_defeat(ruling.verdict))?;
    let (unit, refused_ms) = (evidence.unit, streak_ms(ruling, evidence));
    let busy_until_ms = unit.gcd_ends_ms.max(held_ms);
    let idle_ms = unit.still_ms.min(evidence.now_ms().saturating_sub(busy_until_ms));
    // Standing apart, or together, until a mark bursts is getting something done.
    let has_reason_to_stand =
        evidence.bot.has_brain && holder.source == NamedPriority::Formation.into();
    let cause = if is_abandoned(&holder, evidence) && refused_ms >= BLOCKED_MS {
        FindingCause::NeverReleased
    } else if refused_ms.min(idle_ms) >= STARVED_MS && !has_reason_to_stand {
        FindingCause::Outranked
    } else {
        return None;
    };
    Some(cause(evidence.claim(&ruling.request), evidence.claim(&holder)))
}

/// Whether an arbiter that releases requests would have ended this one.
fn is_abandoned(request: &Request<UnitId>, evidence: &Evidence<'_>) -> bool {
    let silent_ms =
        evidence.sources.get(request.source).map_or(0, |log| evidence.now_ms() - log.last.at_ms);
    evidence.bot.arbiter.rules.no_release
        && (evidence.has_lost_target(request)
            || request.lease_ms.is_some_and(|lease_ms| silent_ms > lease_ms))
}

/// The other source's request that has the movement. One that only asks to stand loses nothing.
fn rival(ruling: &Ruling<UnitId>, evidence: &Evidence<'_>) -> Option<Request<UnitId>> {
    let is_other =
        |it: &Request<UnitId>| ![ruling.request.source, SourceId::Forced].contains(&it.source);
    evidence.running.filter(|it| is_other(it) && ruling.request.movement != Movement::Idle)
}

/// For how long the source has been getting this verdict.
fn streak_ms(ruling: &Ruling<UnitId>, evidence: &Evidence<'_>) -> u32 {
    let log = evidence.sources.get(ruling.request.source);
    let log = log.filter(|log| log.last.verdict == ruling.verdict);
    log.map_or(0, |log| ruling.at_ms.saturating_sub(log.streak_began_ms))
}
