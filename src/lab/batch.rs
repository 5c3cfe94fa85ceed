//! Variants of a scenario, each to be run on the same seeds.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Results;
use crate::scenario::{InputError, Scenario, Setting, SettingKind, SettingValue, limits};
use crate::sim::{FightOutcome, Metrics, Simulation};

/// A baseline, and whatever is to be set against it.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The baseline first.
    pub(crate) variants: Vec<Variant>,
    pub(crate) seeds: RangeInclusive<u64>,
    pub(crate) ticks: u32,
    /// A run ends as soon as somebody has won.
    pub(crate) stops_at_outcome: bool,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub label: String,
    pub scenario: Scenario,
    /// The one setting in which it differs from the baseline, if that is how it was made.
    pub change: Option<(String, SettingValue)>,
}

/// One run that is to be made.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) seed: u64,
    pub(crate) ticks: u32,
    pub(crate) stops_at_outcome: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The run's seed.
    pub seed: u64,
    /// Who won, if anyone did.
    pub outcome: Option<FightOutcome>,
    /// The run's totals.
    pub metrics: Metrics,
    /// What a replay of it has to end with.
    pub checksum: String,
}

impl Batch {
    /// Just the baseline.
    pub fn new(
        baseline: Scenario,
        seeds: RangeInclusive<u64>,
        ticks: u32,
    ) -> Result<Self, InputError> {
        if seeds.is_empty() || seeds.end() - seeds.start() >= limits::RUNS {
            return Err(InputError::new(
                "seeds",
                format!("it takes from 1 to the limit of {}", limits::RUNS),
            ));
        }
        let baseline = Variant { label: "baseline".into(), scenario: baseline, change: None };
        Ok(Self { variants: vec![baseline], seeds, ticks, stops_at_outcome: false })
    }

    /// Adds any scenario.
    pub fn add(&mut self, label: &str, scenario: Scenario) -> Result<(), InputError> {
        self.push(Variant { label: label.into(), scenario, change: None })
    }

    /// Adds the baseline with one setting, or one key of a brain, changed for the whole run.
    pub fn vary(&mut self, key: &str, value: impl Into<SettingValue>) -> Result<(), InputError> {
        let mut document = self.variants[0].scenario.0.clone();
        let (key, value) = document.admit(key, value.into())?;
        document.set_for_whole_run(&key, value.clone());
        let (label, scenario) = (format!("{key} = {value}"), document.into_scenario()?);
        self.push(Variant { label, scenario, change: Some((key, value)) })
    }

    /// For each setting whose key is or begins with `group`, adds the baseline with that setting
    /// halved and doubled, as far as its range goes, or with each of its other choices.
    pub fn vary_each(&mut self, group: &str) -> Result<(), InputError> {
        let settings = self.variants[0].scenario.settings();
        for setting in Setting::group(group)? {
            let present = settings.get(setting);
            let values: Vec<SettingValue> = match (setting.kind(), &present) {
                (
                    SettingKind::Whole(least, most) | SettingKind::Number(least, most),
                    &SettingValue::Number(number),
                ) => {
                    let doubled = if number > 0.0 { number * 2.0 } else { most / 10.0 };
                    [number / 2.0, doubled].map(|it| setting.nearest(it.clamp(least, most))).into()
                }
                (SettingKind::Choice(words), _) => words.iter().map(|&word| word.into()).collect(),
                _ => vec![true.into(), false.into()],
            };
            values
                .into_iter()
                .filter(|value| *value != present)
                .try_for_each(|value| self.vary(setting.key(), value))?;
        }
        Ok(())
    }

    /// Variant by variant, and within each seed by seed.
    pub fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.variants.iter().flat_map(|variant| {
            self.seeds.clone().map(|seed| Trial {
                scenario: &variant.scenario,
                seed,
                ticks: self.ticks,
                stops_at_outcome: self.stops_at_outcome,
            })
        })
    }

    /// # Panics
    ///
    /// Unless there is one run for each of the [`trials`](Self::trials), in their order.
    pub fn finish(self, runs: Vec<Run>) -> Results {
        assert!(
            self.trials().map(|it| it.seed).eq(runs.iter().map(|it| it.seed)),
            "these are not the batch's runs"
        );
        Results { batch: self, runs }
    }

    pub(crate) fn seed_count(&self) -> usize {
        (self.seeds.end() - self.seeds.start()) as usize + 1
    }

    fn push(&mut self, variant: Variant) -> Result<(), InputError> {
        let runs = (self.variants.len() as u64 + 1) * self.seed_count() as u64;
        if runs > limits::RUNS {
            return Err(InputError::new(
                "seeds",
                format!("{runs} runs or more are over the limit of {}", limits::RUNS),
            ));
        }
        self.variants.push(variant);
        Ok(())
    }
}

impl Trial<'_> {
    /// Makes the run. Its result depends on nothing but the trial.
    pub fn run(self) -> Run {
        let mut scenario = self.scenario.clone();
        scenario.set_seed(self.seed);
        let mut run = Simulation::new(scenario);
        let is_over = |run: &Simulation| self.stops_at_outcome && run.outcome().is_some();
        while run.tick() < self.ticks.min(limits::TICKS) && !is_over(&run) {
            run.step();
        }
        Run {
            seed: self.seed,
            outcome: run.outcome(),
            checksum: run.checksum(),
            metrics: run.state.metrics,
        }
    }
}

#[doc(hidden)]
impl Batch {
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    pub fn seeds(&self) -> &RangeInclusive<u64> {
        &self.seeds
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn stop_at_outcome(&mut self) {
        self.stops_at_outcome = true;
    }

    pub fn name_baseline(&mut self, label: String) {
        self.variants[0].label = label;
    }
}
