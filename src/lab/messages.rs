//! What a front end and its workers say to each other: an order for a run, and then that run, as JSON.
//!
//! Writing and reading a scenario takes a tenth as long as a small fight. So each end does that once
//! for all the seeds of a variant.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Batch, Trial};
use crate::analysis::what_if::{Rerun, RerunKind};
use crate::scenario::Scenario;

#[derive(Serialize, Deserialize)]
struct RunOrder {
    scenario: String,
    seed: u64,
    ticks: u32,
    purpose: OrderPurpose,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum OrderPurpose {
    /// Answered by a [`Run`](super::Run).
    Trial { stops_at_outcome: bool },
    /// Answered by an [`Observation`](crate::analysis::what_if::Observation).
    Rerun(RerunKind),
}

impl RunOrder {
    fn write(scenario: &str, seed: u64, ticks: u32, purpose: OrderPurpose) -> String {
        let order = Self { scenario: scenario.into(), seed, ticks, purpose };
        serde_json::to_string(&order).expect("an order's keys are all strings")
    }
}

impl Batch {
    /// An order for each of the [`trials`](Self::trials), in their order.
    pub fn orders(&self) -> impl Iterator<Item = String> {
        let purpose = OrderPurpose::Trial { stops_at_outcome: self.stops_at_outcome };
        self.variants.iter().flat_map(move |variant| {
            let scenario = variant.scenario.to_json();
            self.seeds
                .clone()
                .map(move |seed| RunOrder::write(&scenario, seed, self.ticks, purpose))
        })
    }
}

/// An order for each rerun, in their order.
pub fn rerun_orders(reruns: &[Rerun]) -> impl Iterator<Item = String> {
    reruns.chunk_by(|a, b| Arc::ptr_eq(&a.scenario, &b.scenario)).flat_map(|alike| {
        let scenario = alike[0].scenario.to_json();
        alike.iter().map(move |it| {
            RunOrder::write(&scenario, it.seed, it.ticks, OrderPurpose::Rerun(it.kind))
        })
    })
}

/// A worker's end.
#[derive(Default)]
pub struct OrderTaker {
    /// The last order's scenario, as it came and as it was read.
    last_scenario: Option<(String, Arc<Scenario>)>,
}

impl OrderTaker {
    /// Makes the run. `None` if the order cannot be read.
    pub fn answer(&mut self, order: &str) -> Option<String> {
        let RunOrder { scenario: text, seed, ticks, purpose } = serde_json::from_str(order).ok()?;
        let scenario = match self.last_scenario.take() {
            Some((last_text, scenario)) if last_text == text => scenario,
            _ => Scenario::from_json(&text).ok()?.into(),
        };
        self.last_scenario = Some((text, Arc::clone(&scenario)));
        match purpose {
            OrderPurpose::Trial { stops_at_outcome } => serde_json::to_string(
                &Trial { scenario: &scenario, seed, ticks, stops_at_outcome }.run(),
            ),
            OrderPurpose::Rerun(kind) => {
                serde_json::to_string(&Rerun { scenario, seed, ticks, kind }.run())
            }
        }
        .ok()
    }
}
