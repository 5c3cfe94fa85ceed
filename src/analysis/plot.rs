//! The watched bot's scores, health and inputs over time.

use std::collections::BTreeMap;

use super::Inspected;
use crate::sim::Simulation;
use crate::world::Slot;

/// Ticks between samples. Each choice adds one, so that a winner is shown with the scores that it beat.
const INTERVAL: u32 = 5;
/// About two hours' worth. Beyond that, the earliest go.
const MOST_SAMPLES: usize = 32_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub health: f32,
    pub resource: f32,
    /// By slot, each ability's score on its best target; 0 if it is ruled out.
    pub scores: Vec<f32>,
    /// The ability that was chosen on this tick.
    pub started: Option<Slot>,
    /// The readings of [`Input::plain`](crate::bots::Input::plain); none unless the bot is thinking.
    pub inputs: Vec<f32>,
}

#[derive(Debug, Default)]
pub struct Plot {
    /// By the tick on which the bot had the thought.
    samples: BTreeMap<u32, Sample>,
    /// Every tick before this one has been seen. Later ones may have been.
    end: u32,
}

impl Plot {
    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn samples(&self) -> &BTreeMap<u32, Sample> {
        &self.samples
    }

    /// Reads a run that has just made a tick.
    pub(crate) fn note(&mut self, run: &Simulation) {
        let tick = run.tick().saturating_sub(1);
        self.end += u32::from(self.end == tick);
        let Some(watched) = Inspected::of(run) else { return };
        let thought = Some(watched.thought).filter(|_| watched.is_thinking());
        // A watch that has only just begun knows nothing yet of a bot that is seldom updated.
        if thought.is_some_and(|it| it.scoring.is_none()) {
            return;
        }
        let is_fresh = watched.thought_age_ms().is_none();
        let started = thought.and_then(|it| {
            it.chosen.filter(|chosen| is_fresh && it.stance.casting != Some(chosen.slot))
        });
        if started.is_none() && !tick.is_multiple_of(INTERVAL) {
            return;
        }
        let mut scores = vec![0.0_f32; watched.kit().tactics.len()];
        if let Some((thought, (_, scorer))) = thought.and_then(|it| Some((it, it.scoring?))) {
            for appraisal in &thought.appraisals {
                let score = &mut scores[usize::from(appraisal.slot.0)];
                *score =
                    score.max(appraisal.outcome.map_or(0.0, |(_, values)| scorer.total(&values)));
            }
        }
        let sample = Sample {
            health: watched.unit.health_share(),
            resource: watched.unit.resource_share(),
            scores,
            started: started.map(|it| it.slot),
            inputs: thought.and_then(|it| it.inputs.clone()).unwrap_or_default(),
        };
        self.samples.insert(tick, sample);
        if self.samples.len() > MOST_SAMPLES {
            self.samples.pop_first();
        }
    }

    /// Forgets `tick` and all that follows, and the tick before, whose end an edit may have changed.
    pub(crate) fn truncate(&mut self, tick: u32) {
        self.end = self.end.min(tick.saturating_sub(1));
        self.samples.split_off(&tick.saturating_sub(1));
    }
}
