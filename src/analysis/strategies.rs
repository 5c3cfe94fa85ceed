//! One scenario under each of the six scheduling strategies.

use strum::VariantArray;

use crate::scenario::Scenario;
use crate::scheduling::Strategy;

/// The scenario six times over, differing in nothing but `scheduler.strategy`, which holds for the whole run.
pub fn under_each_strategy(scenario: &Scenario) -> impl Iterator<Item = (Strategy, Scenario)> {
    Strategy::VARIANTS.iter().map(|&strategy| {
        let mut document = scenario.0.clone();
        document.set_for_whole_run("scheduler.strategy", strategy.to_string()[..].into());
        (strategy, document.into_scenario().expect("every strategy is a valid setting"))
    })
}
