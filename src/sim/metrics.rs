//! The figures by which runs are compared.

use glam::Vec2;
use serde::Serialize;

use crate::movement::{Record, Verdict};
use crate::world::{Cause, Happening, UnitId, UnitKind};

/// A turn whose cosine is below this, so one of over 120°, is a reversal.
const REVERSAL_COS: f32 = -0.5;
/// Three reversals within this long are jitter.
const JITTER_WINDOW_MS: u32 = 1000;

/// Totals since the start of a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metrics {
    /// Bots that died, of any cause.
    pub deaths: u64,
    /// Bots whose last blow came from a hazard.
    pub hazard_deaths: u64,
    /// Health that bots lost to hazards, where 1 is one bot's whole health.
    pub hazard_damage: f64,
    /// Enemies that died.
    pub kills: u64,
    /// Casts that were interrupted.
    pub interrupts: u64,
    /// Movement requests and direct calls.
    pub requests: u64,
    /// Those of them that reached the motion layer.
    pub move_commands: u64,
    /// Reversals that were a bot's third within one second.
    pub jitter: u64,
    /// Updates in which a bot thought.
    pub bot_updates: u64,
}

impl Metrics {
    pub(super) fn count_happening(&mut self, happening: &Happening) {
        match *happening {
            Happening::Hurt { share, cause: Cause::Hazard } => {
                self.hazard_damage += share;
            }
            Happening::Died { kind: UnitKind::Bot(_), cause } => {
                self.deaths += 1;
                self.hazard_deaths += u64::from(cause == Cause::Hazard);
            }
            Happening::Died { kind: UnitKind::Enemy(_), .. } => self.kills += 1,
            Happening::Interrupted => self.interrupts += 1,
            Happening::Hurt { .. } | Happening::Landed { .. } => {}
        }
    }

    pub(super) fn count_record(&mut self, record: &Record<UnitId>) {
        if let Record::Ruled(ruling) = record {
            self.requests += 1;
            self.move_commands += u64::from(ruling.verdict == Verdict::Accepted);
        }
    }
}

/// One bot's recent steps, as far as jitter is concerned.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Gait {
    /// The direction of its last step, however long ago; zero before the first.
    heading: Vec2,
    /// The times of its last two reversals, the older first.
    reversals_ms: [Option<u32>; 2],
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
}
