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

pub fn starvation(ruling: &Ruling<UnitId>, evidence: &Evidence<'_>) -> Option<FindingCause> {
    let unit = evidence.unit;
    let busy_until_ms = unit.cast.map_or(unit.gcd_ends_ms, |cast| cast.ends_ms);
    let idle_ms = unit.still_ms.min(evidence.now_ms().saturating_sub(busy_until_ms));
    if !is_defeat(ruling.verdict) || streak_ms(ruling, evidence).min(idle_ms) < STARVED_MS {
        return None;
    }
    let holder = rival(ruling, evidence)?;
    let cause = if evidence.bot.arbiter.rules.no_release && evidence.has_lost_target(&holder) {
        FindingCause::NeverReleased
    } else if evidence.bot.has_brain && holder.source == NamedPriority::Formation.into() {
        // Standing apart, or together, until a mark bursts is getting something done.
        return None;
    } else {
        FindingCause::Outranked
    };
    Some(cause(evidence.claim(&ruling.request), evidence.claim(&holder)))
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
