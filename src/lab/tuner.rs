//! Searches for weights that do better, by the cross-entropy method: try many at random round a
//! centre, and move the centre to the best few. Weights multiply, so it works on their logarithms.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Batch, Results};
use crate::scenario::{InputError, Measure, Scenario, Setting, SettingKind, SettingValue};
use crate::sorting::Sort;

const POPULATION: usize = 16;
const ELITE: usize = 4;
/// The first generation's spread, which is a factor of about 3 either way.
const FIRST_SPREAD: f64 = 1.1;
/// The share of its spread that a weight keeps from one generation to the next, whatever the elite say.
const INERTIA: f64 = 0.5;
/// A multiplier of zero has no logarithm.
const LEAST_MULTIPLIER: f64 = 0.05;
/// The seeds that a result is tested on lie this far beyond those that it was trained on.
const TEST_OFFSET: u64 = 100_000;

/// A search that is under way. Run each [`next_batch`](Self::next_batch), and hand it to [`learn`](Self::learn).
#[derive(Clone, Debug)]
pub struct Tuner {
    start: Batch,
    goal: Measure,
    axes: Vec<TunedAxis>,
    dice: Pcg32,
    /// The weights of the batch that is out. The first is the centre.
    candidates: Vec<Vec<f64>>,
    history: Vec<Generation>,
    /// Some candidate has beaten the start.
    has_gained: bool,
}

#[derive(Clone, Debug)]
struct TunedAxis {
    setting: &'static Setting,
    range: RangeInclusive<f64>,
    centre: f64,
    spread: f64,
}

/// The goal's mean on the training seeds, in one generation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// The goal's value with the weights as they were at first.
    pub start: f64,
    /// The goal's mean over all the candidates.
    pub mean: f64,
    /// The goal's value for the best candidate.
    pub best: f64,
}

impl Tuner {
    /// `start` gives the scenario, the training seeds and the length of a run. `groups` are keys of
    /// weights, or the starts of keys. Whether `metric` is to go up or down follows from what it is.
    pub fn new(
        mut start: Batch,
        metric: &str,
        groups: &[&str],
        seed: u64,
    ) -> Result<Self, InputError> {
        start.variants.truncate(1);
        let (settings, mut axes) = (start.variants[0].scenario.settings(), Vec::<TunedAxis>::new());
        for group in groups {
            for setting in Setting::group(group)? {
                let (SettingKind::Number(least, most), SettingValue::Number(value), true) =
                    (setting.kind(), settings.get(setting), setting.is_weight())
                else {
                    return Err(InputError::new(
                        setting.key(),
                        "only weights and multipliers can be tuned",
                    ));
                };
                let [least, value, most] =
                    [least, value, most].map(|it| libm::log(it.max(LEAST_MULTIPLIER)));
                axes.retain(|axis| axis.setting.key() != setting.key());
                axes.push(TunedAxis {
                    setting,
                    range: least..=most,
                    centre: value,
                    spread: FIRST_SPREAD,
                });
            }
        }
        if axes.is_empty() {
            return Err(InputError::new("weights", "choose some that may move"));
        }
        let (goal, dice) = (Measure::metric_named(metric)?, Pcg32::new(seed, 0));
        Ok(Self {
            start,
            goal,
            axes,
            dice,
            candidates: Vec::new(),
            history: Vec::new(),
            has_gained: false,
        })
    }

    /// A generation of candidates, against the start.
    pub fn next_batch(&mut self) -> Result<Batch, InputError> {
        self.candidates = vec![self.centre()];
        for _ in 1..POPULATION {
            let sample = self
                .axes
                .iter()
                .map(|axis| axis.clamp(axis.centre + axis.spread * normal(&mut self.dice)));
            self.candidates.push(sample.collect());
        }
        let mut batch = self.start.clone();
        for candidate in &self.candidates {
            batch.add("candidate", self.scenario_with(self.values_at(candidate))?)?;
        }
        Ok(batch)
    }

    /// Moves towards the best candidates of the last [`next_batch`](Self::next_batch).
    pub fn learn(&mut self, results: &Results) {
        let score = |variant| results.estimate(variant, self.goal).mean;
        // A few seeds give many candidates as many wins, and then the quicker has more to spare.
        let badness = |variant| {
            let delay = if self.goal == Measure::Won { time_to_win(results, variant) } else { 0 };
            (self.goal.badness(score(variant)), delay)
        };
        let mut ranked: Vec<_> = (1..).zip(&self.candidates).collect();
        ranked.order_by(|a, b| badness(a.0).partial_cmp(&badness(b.0)).unwrap_or(Ordering::Equal));
        let Some(elite) = ranked.get(..ELITE) else { return };
        for (index, axis) in self.axes.iter_mut().enumerate() {
            let values = || elite.iter().map(|(_, candidate)| candidate[index]);
            // Measured from the old centre, so that the spread stays wide for as long as the centre travels.
            let spread = (values().map(|it| (it - axis.centre) * (it - axis.centre)).sum::<f64>()
                / ELITE as f64)
                .sqrt();
            axis.spread = axis.spread * INERTIA + spread * (1.0 - INERTIA);
            axis.centre = values().sum::<f64>() / ELITE as f64;
        }
        let mean = ranked.iter().map(|it| score(it.0)).sum::<f64>() / ranked.len() as f64;
        self.has_gained |= badness(ranked[0].0) < badness(0);
        self.history.push(Generation { start: score(0), mean, best: score(ranked[0].0) });
    }

    /// One for each generation so far.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// The weights that it has come to; none, unless some candidate has beaten the start.
    pub fn values(&self) -> Vec<(&'static Setting, SettingValue)> {
        if self.has_gained { self.values_at(&self.centre()) } else { Vec::new() }
    }

    /// A batch of the weights found against the start, on so many seeds that the search has never seen.
    pub fn test_batch(&self, seeds: u64) -> Result<Batch, InputError> {
        let first = self.start.seeds.end().wrapping_add(TEST_OFFSET);
        let start = self.start.variants[0].scenario.clone();
        let mut batch = Batch::new(
            start,
            first..=first.saturating_add(seeds).saturating_sub(1),
            self.start.ticks,
        )?;
        batch.add("tuned", self.scenario_with(self.values())?)?;
        Ok(batch)
    }

    fn centre(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.centre).collect()
    }

    fn values_at(&self, point: &[f64]) -> Vec<(&'static Setting, SettingValue)> {
        self.axes
            .iter()
            .zip(point)
            .map(|(axis, &log)| (axis.setting, axis.setting.nearest(libm::exp(log))))
            .collect()
    }

    fn scenario_with(
        &self,
        values: Vec<(&'static Setting, SettingValue)>,
    ) -> Result<Scenario, InputError> {
        self.start.variants[0].scenario.with_for_whole_run(values)
    }
}

impl TunedAxis {
    fn clamp(&self, log: f64) -> f64 {
        log.clamp(*self.range.start(), *self.range.end())
    }
}

/// The milliseconds that a variant's wins took, added up.
fn time_to_win(results: &Results, variant: usize) -> u64 {
    let wins = results.runs(variant).iter().filter(|run| run.metrics.won > 0);
    wins.filter_map(|run| Some(u64::from(run.outcome?.at_ms))).sum()
}

/// Near enough to a normal deviate, and the same on every target.
fn normal(dice: &mut Pcg32) -> f64 {
    (0..12).map(|_| f64::from(dice.random::<f32>())).sum::<f64>() - 6.0
}
