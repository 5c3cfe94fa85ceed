//! The built-in `swarm`, at any size.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::Simulation;

/// After 15 s, by when every party is fighting and has dodged.
pub fn swarm(bots: u32) -> Simulation {
    let file = include_str!("../../www/scenarios/swarm.json")
        .replace("\"count\": 200", &format!("\"count\": {}", bots / 5));
    let mut run = Simulation::new(Scenario::from_json(&file).expect("it is built in"));
    run.run(300);
    run
}
