//! Acting on a stale target: one that has died or left since the bot last looked.

use super::lag::Lag;
use super::{Evidence, FindingCause};
use crate::sim::State;
use crate::world::TICK_MS;

/// With the usual snapshot, news of a death takes up to 150 ms. That much is the design's price.
const TOO_OLD_MS: u32 = 300;

pub fn examine(evidence: &Evidence<'_>) -> Option<FindingCause> {
    let State { world, snapshot, settings, .. } = evidence.state;
    let pursuit = evidence.bot.arbiter.active().filter(|_| evidence.bot.arbiter.rules.no_release);
    if let Some(request) = pursuit.filter(|it| evidence.has_lost_target(it)) {
        return Some(FindingCause::DeadQuarry(evidence.source(request.source)));
    }
    // Nothing says when a removed unit left, but it was there for the snapshot.
    let target = world.units.get(evidence.signs.stale_target?);
    let gone_ms = target.map_or(snapshot.taken_ms, |it| Some(it.death?.at_ms))?;
    let age_ms = world.now_ms.saturating_sub(gone_ms);
    let snapshot_ms = settings.tuning.view_interval_ms();
    match age_ms {
        ..TOO_OLD_MS => None,
        // An intent is applied on the tick after the one that made it.
        _ if age_ms <= snapshot_ms + TICK_MS => Some(FindingCause::OldSnapshot(snapshot_ms)),
        _ => Lag::of(evidence).map(FindingCause::LateUpdate),
    }
}
