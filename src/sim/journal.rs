//! The compact record of the last tick, for every bot. Traces and the page read this.

use std::ops::Range;

use crate::bots::{Candidate, ChosenAction};
use crate::movement::Record;
use crate::scoring::Context;
use crate::world::{Happening, UnitId};

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// Bot by bot, in the order of `State::bots`.
    pub movement: Vec<(UnitId, Record<UnitId>)>,
    pub decisions: Vec<Decision>,
    pub happenings: Vec<Happening>,
    /// The bots whose step counted as jitter.
    pub jitters: Vec<UnitId>,
    /// The bots whose intent was aimed at a unit that is dead or gone, each with that unit.
    pub stale_targets: Vec<(UnitId, UnitId)>,
    /// The candidates of all this tick's decisions, concatenated.
    candidates: Vec<Candidate>,
}

/// An action that a bot started.
#[derive(Clone, Debug)]
pub struct Decision {
    pub at_ms: u32,
    pub bot: UnitId,
    pub choice: Candidate,
    pub context: Context,
    candidates: Range<usize>,
}

impl Journal {
    /// The memory that a copy takes, in bytes.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.movement[..])
            + size_of_val(&self.decisions[..])
            + size_of_val(&self.happenings[..])
            + size_of_val(&self.candidates[..])
    }

    pub(super) fn clear(&mut self) {
        self.movement.clear();
        self.decisions.clear();
        self.happenings.clear();
        self.jitters.clear();
        self.stale_targets.clear();
        self.candidates.clear();
    }

    pub(super) fn note_decision(
        &mut self,
        at_ms: u32,
        bot: UnitId,
        action: ChosenAction,
        rivals: &[Candidate],
    ) {
        let start = self.candidates.len();
        self.candidates.extend_from_slice(rivals);
        self.decisions.push(Decision {
            at_ms,
            bot,
            choice: action.choice,
            context: action.context,
            candidates: start..self.candidates.len(),
        });
    }

    pub fn candidates(&self, decision: &Decision) -> &[Candidate] {
        &self.candidates[decision.candidates.clone()]
    }
}
