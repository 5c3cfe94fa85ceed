//! The fuller record that is kept for one bot. It only listens, so it never changes a run.

use std::collections::{BTreeMap, VecDeque};

use super::journal::Journal;
use super::state::State;
use crate::bots::Thought;
use crate::movement::{Ending, Priority, Record, Ruling, SourceId};
use crate::world::{Name, UnitId};

/// The lane forgets its oldest span beyond this many.
const LANE_SPANS: usize = 1200;

#[derive(Clone, Debug)]
pub struct Watch {
    pub name: Name,
    pub thought: Thought,
    pub sources: BTreeMap<SourceId, SourceLog>,
    /// Who held the movement from each time on, oldest first.
    pub lane: VecDeque<(u32, Holder)>,
}

/// How one source's requests have fared.
#[derive(Clone, Copy, Debug)]
pub struct SourceLog {
    pub last: Ruling<UnitId>,
    /// How many in a row have had that verdict.
    pub streak: u32,
    /// How its last accepted request ended, and when.
    pub ending: Option<(Ending, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Nobody,
    Source(SourceId, Priority),
    Dead,
}

impl Watch {
    pub(super) fn new(name: Name) -> Self {
        Self { name, thought: Thought::default(), sources: BTreeMap::new(), lane: VecDeque::new() }
    }

    /// Takes in the tick that has just run.
    pub(super) fn follow(&mut self, state: &State, journal: &Journal) {
        let Some(id) = state.world.find(&self.name) else { return };
        let Some(bot) = state.bots.get(id) else { return };
        for (_, record) in journal.movement.iter().filter(|(owner, _)| *owner == id) {
            self.note(record);
        }
        let running = bot.arbiter.running().map(|generator| generator.request());
        let unit = &state.world.units[id];
        let holder = match running.or(bot.arbiter.active()) {
            _ if !unit.is_alive() && !unit.is_ghost() => Holder::Dead,
            Some(request) => Holder::Source(request.source, request.priority),
            None => Holder::Nobody,
        };
        if self.lane.back().is_none_or(|&(_, last)| last != holder) {
            if self.lane.len() == LANE_SPANS {
                self.lane.pop_front();
            }
            self.lane.push_back((state.world.now_ms, holder));
        }
    }

    fn note(&mut self, record: &Record<UnitId>) {
        match *record {
            Record::Ruled(ruling) => {
                let fresh = SourceLog { last: ruling, streak: 0, ending: None };
                let log = self.sources.entry(ruling.request.source).or_insert(fresh);
                let goes_on =
                    log.last.verdict == ruling.verdict && ruling.at_ms - log.last.at_ms <= 1000;
                (log.last, log.streak) = (ruling, if goes_on { log.streak + 1 } else { 1 });
            }
            Record::Ended { at_ms, request, ending } => {
                if let Some(log) = self.sources.get_mut(&request.source) {
                    log.ending = Some((ending, at_ms));
                }
            }
        }
    }
}
