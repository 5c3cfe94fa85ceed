//! What a front end and its workers say to each other: an order for a run, and then that run, as JSON.
//!
//! Writing and reading a scenario takes a tenth as long as a small fight. So each end does that once
//! for all the seeds of a variant.

use serde::{Deserialize, Serialize};

use super::{Batch, Run, Trial};
use crate::scenario::Scenario;

#[derive(Serialize, Deserialize)]
struct RunOrder {
    scenario: String,
    seed: u64,
    ticks: u32,
    stops_at_outcome: bool,
}

impl Batch {
    /// An order for each of the [`trials`](Self::trials), in their order.
    pub fn orders(&self) -> impl Iterator<Item = String> {
        self.variants.iter().flat_map(move |variant| {
            let scenario = variant.scenario.to_json();
            self.seeds.clone().map(move |seed| {
                let order = RunOrder {
                    scenario: scenario.clone(),
                    seed,
                    ticks: self.ticks,
                    stops_at_outcome: self.stops_at_outcome,
                };
                serde_json::to_string(&order).expect("an order's keys are all strings")
            })
        })
    }
}

/// A worker's end.
#[derive(Default)]
pub struct OrderTaker {
    /// The last order's scenario, as it came and as it was read.
    last_scenario: Option<(String, Scenario)>,
}

impl OrderTaker {
    /// Makes the run. `None` if the order cannot be read.
    pub fn answer(&mut self, order: &str) -> Option<String> {
        let RunOrder { scenario: text, seed, ticks, stops_at_outcome } =
            serde_json::from_str(order).ok()?;
        let scenario = match self.last_scenario.take() {
            Some((last_text, scenario)) if last_text == text => scenario,
            _ => Scenario::from_json(&text).ok()?,
        };
        let run = Trial { scenario: &scenario, seed, ticks, stops_at_outcome }.run();
        self.last_scenario = Some((text, scenario));
        serde_json::to_string(&run).ok()
    }
}

impl Run {
    pub fn from_answer(answer: &str) -> Option<Self> {
        serde_json::from_str(answer).ok()
    }
}
