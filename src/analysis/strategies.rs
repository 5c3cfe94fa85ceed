//! One scenario under each of the six scheduling strategies.

use strum::VariantArray;

use crate::scenario::{Scenario, Setting};
use crate::scheduling::Strategy;

/// The scenario six times over, differing in nothing but `scheduler.strategy`, which holds for the whole run.
pub fn under_each_strategy(scenario: &Scenario) -> impl Iterator<Item = (Strategy, Scenario)> {
    Strategy::VARIANTS.iter().map(|&strategy| {
        let setting = Setting::find("scheduler.strategy");
        let variant = setting
            .and_then(|it| scenario.with_for_whole_run([(it, strategy.to_string()[..].into())]));
        (strategy, variant.expect("every strategy is a valid setting"))
    })
}
