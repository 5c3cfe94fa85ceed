//! What a bot's steps give away: jitter, and dodges that are undone.

use glam::Vec2;
use serde::Serialize;

use crate::movement::{NamedPriority, SourceId};
use crate::world::Snapshot;

/// A turn whose cosine is below this, so one of over 120°, is a reversal.
const REVERSAL_COS: f32 = -0.5;
/// Three reversals within this long are jitter.
const JITTER_WINDOW_MS: u32 = 1000;
/// A dodge can be undone for this long after its last step. It is well over the pause that follows.
const UNDOING_WINDOW_MS: u32 = 3000;

/// One bot's recent steps.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Gait {
    /// The direction of its last step, however long ago; zero before the first.
    heading: Vec2,
    /// The times of its last two reversals, the older first.
    reversals_ms: [Option<u32>; 2],
    /// The time of the last step of a dodge that has not been undone.
    dodged_ms: Option<u32>,
}

impl Gait {
    /// Notes a step, and says whether it was jitter.
    pub fn is_jitter(&mut self, step: Vec2, now_ms: u32) -> bool {
        let Some(heading) = step.try_normalize() else { return false };
        if std::mem::replace(&mut self.heading, heading).dot(heading) >= REVERSAL_COS {
            return false;
        }
        let [older, newer] = self.reversals_ms;
        self.reversals_ms = [newer, Some(now_ms)];
        older.is_some_and(|older_ms| now_ms - older_ms <= JITTER_WINDOW_MS)
    }

    /// Notes a step, and says whether another source has just led the bot back into a hazard that
    /// was there when it dodged, or deeper into it.
    pub fn undoes_dodge(
        &mut self,
        mover: Option<SourceId>,
        [from, to]: [Vec2; 2],
        snapshot: &Snapshot,
        now_ms: u32,
    ) -> bool {
        if from == to || mover == Some(SourceId::Forced) {
            return false;
        }
        if mover == Some(NamedPriority::BossMechanic.into()) {
            self.dodged_ms = Some(now_ms);
            return false;
        }
        let is_undone = |&mut dodged_ms: &mut u32| {
            now_ms - dodged_ms <= UNDOING_WINDOW_MS
                && snapshot.hazards_near(to, 0.0, now_ms).any(|hazard| {
                    let zone = hazard.alarm_zone(now_ms);
                    hazard.shows_ms < dodged_ms
                        && zone.clearance(to) < zone.clearance(from).min(0.0)
                })
        };
        self.dodged_ms.take_if(is_undone).is_some()
    }
}
