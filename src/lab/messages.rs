//! What a front end and its workers say to each other: an order for a run, and then that run, as JSON.

use serde::{Deserialize, Serialize};

use super::{Run, Trial};
use crate::scenario::Scenario;

#[derive(Serialize, Deserialize)]
struct RunOrder {
    scenario: String,
    seed: u64,
    ticks: u32,
    stops_at_outcome: bool,
}

impl Trial<'_> {
    pub fn to_order(self) -> String {
        let Self { scenario, seed, ticks, stops_at_outcome } = self;
        serde_json::to_string(&RunOrder {
            scenario: scenario.to_json(),
            seed,
            ticks,
            stops_at_outcome,
        })
        .expect("an order's keys are all strings")
    }
}

impl Run {
    /// A worker's answer. `None` if the order cannot be read.
    pub fn answer(order: &str) -> Option<String> {
        let RunOrder { scenario, seed, ticks, stops_at_outcome } =
            serde_json::from_str(order).ok()?;
        let run = Trial {
            scenario: &Scenario::from_json(&scenario).ok()?,
            seed,
            ticks,
            stops_at_outcome,
        }
        .run();
        serde_json::to_string(&run).ok()
    }

    pub fn from_answer(answer: &str) -> Option<Self> {
        serde_json::from_str(answer).ok()
    }
}
