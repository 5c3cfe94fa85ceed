//! One scenario on many seeds.

use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::sim::{Metrics, Simulation, TICKS_PER_SECOND};
use rayon::prelude::*;
use serde_json::Value;

use crate::Seeds;

pub const SECONDS: u32 = 180;

pub struct Runs(pub Vec<Metrics>);

impl Runs {
    pub fn of(
        fight: &Scenario,
        settings: &[(&str, &str)],
        seeds: &Seeds,
        seconds: u32,
    ) -> Result<Self, InputError> {
        let mut fight = fight.clone();
        settings.iter().try_for_each(|&(key, value)| fight.set(key, value))?;
        let play = |seed| {
            let mut scenario = fight.clone();
            scenario.set_seed(seed);
            let mut run = Simulation::new(scenario);
            run.run(seconds * TICKS_PER_SECOND);
            run.report().metrics
        };
        Ok(Self(seeds.clone().into_par_iter().map(play).collect()))
    }

    pub fn count(&self, read: fn(&Metrics) -> u64) -> u64 {
        self.0.iter().map(read).sum()
    }

    pub fn sum(&self, read: fn(&Metrics) -> f64) -> f64 {
        self.0.iter().map(read).sum()
    }
}

pub fn as_json(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_json()).expect("a scenario writes JSON")
}
