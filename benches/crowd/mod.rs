//! The built-in `swarm`, at any size.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::Simulation;

/// By then every party is fighting and has dodged.
pub const WARM_TICKS: u32 = 300;

pub fn scenario(bots: u32) -> Scenario {
    let file = include_str!("../../www/scenarios/swarm.json")
        .replace("\"count\": 200", &format!("\"count\": {}", bots / 5));
    Scenario::from_json(&file).expect("it is built in")
}

/// After [`WARM_TICKS`].
pub fn swarm(bots: u32) -> Simulation {
    let mut run = Simulation::new(scenario(bots));
    run.run(WARM_TICKS);
    run
}
