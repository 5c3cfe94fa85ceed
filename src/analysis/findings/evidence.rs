//! What the detectors get to see of one bot on one tick.

use glam::Vec2;

use crate::analysis::source::{Claim, Source};
use crate::analysis::source_log::SourceLogs;
use crate::bots::Bot;
use crate::movement::{Record, Request, Ruling, SourceId, Verdict};
use crate::sim::{Decision, Journal, State};
use crate::world::{Unit, UnitId};

pub struct Evidence<'a> {
    pub state: &'a State,
    pub journal: &'a Journal,
    pub id: UnitId,
    pub unit: &'a Unit,
    pub bot: &'a Bot,
    /// This tick's records, which `sources` already includes.
    pub records: &'a [(UnitId, Record<UnitId>)],
    pub sources: &'a SourceLogs,
    pub signs: Signs,
    pub was_at: Vec2,
    /// The request that has the movement after this tick's step, and the one that had it before.
    pub running: Option<Request<UnitId>>,
    pub was_running: Option<Request<UnitId>>,
}

/// What the journal says of the bot, beside its requests.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    pub has_jittered: bool,
    pub is_burnt: bool,
    pub stale_target: Option<UnitId>,
    /// The index, among the journal's, of the action that it has started.
    pub decision: Option<usize>,
}

impl Evidence<'_> {
    pub fn now_ms(&self) -> u32 {
        self.state.world.now_ms
    }

    pub fn rulings(&self) -> impl Iterator<Item = &Ruling<UnitId>> {
        self.records.iter().filter_map(|(_, record)| match record {
            Record::Ruled(ruling) => Some(ruling),
            _ => None,
        })
    }

    pub fn decision(&self) -> Option<&Decision> {
        self.journal.decisions.get(self.signs.decision?)
    }

    /// The source behind this tick's step, if there was one. Its request may have ended with it.
    pub fn mover(&self) -> Option<SourceId> {
        if self.unit.at == self.was_at {
            return None;
        }
        let accepted = || self.rulings().filter(|it| it.verdict == Verdict::Accepted).last();
        let request = self.running.or_else(|| Some(accepted()?.request)).or(self.was_running)?;
        Some(request.source)
    }

    /// Whether a request is after a unit that is dead or gone.
    pub fn has_lost_target(&self, request: &Request<UnitId>) -> bool {
        let is_alive = |id| self.state.world.units.get(id).is_some_and(Unit::is_alive);
        request.movement.target().is_some_and(|id| !is_alive(id))
    }

    pub fn source(&self, source: SourceId) -> Source {
        Source::of(source, self.state)
    }

    pub fn claim(&self, request: &Request<UnitId>) -> Claim {
        Claim::of(request, self.state)
    }
}
