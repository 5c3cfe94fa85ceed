//! Acting on a stale target: one that has died or left since the bot last looked.

use super::{Cause, Evidence};
use crate::sim::State;
use crate::world::UnitId;

/// With the usual snapshot, news of a death takes up to 150 ms. That much is the design's price.
const TOO_OLD_MS: u32 = 300;

pub fn examine(evidence: &Evidence<'_>) -> Option<Cause> {
    let State { world, snapshot, settings, .. } = evidence.state;
    // Nothing says when a removed unit left, but it was there for the snapshot.
    let is_long_gone = |id: UnitId| {
        let died_ms = world.units.get(id).map_or(snapshot.taken_ms, |it| Some(it.death?.at_ms));
        died_ms.is_some_and(|at_ms| world.now_ms.saturating_sub(at_ms) >= TOO_OLD_MS)
    };
    let pursuit = evidence.bot.arbiter.active().filter(|it| evidence.has_lost_target(it));
    match pursuit {
        Some(request) if evidence.bot.arbiter.rules.no_release => {
            Some(Cause::DeadQuarry(evidence.source(request.source)))
        }
        _ => (evidence.signs.stale_target.filter(|&id| is_long_gone(id)))
            .map(|_| Cause::OldSnapshot(settings.tuning.snapshot_ms)),
    }
}
