//! A bot skips the sources and abilities that cannot change its mind, unless it is watched. So a run
//! in which all are watched shows what skipping would have cost.

use slotmap::SecondaryMap;

use crate::movement::{NamedPriority, SourceId};
use crate::scenario::Scenario;
use crate::sim::Simulation;

const TICKS_BETWEEN_CHECKS: u32 = 100;

/// Returns the run in which nothing was skipped.
pub fn assert_skipping_changes_nothing(scenario: Scenario, ticks: u32) -> Simulation {
    let mut skipping = Simulation::new(scenario);
    let mut thorough = skipping.clone();
    thorough.thoughts = Some(SecondaryMap::new());
    while skipping.tick() < ticks {
        skipping.run(TICKS_BETWEEN_CHECKS);
        thorough.run(TICKS_BETWEEN_CHECKS);
        assert_eq!(
            (skipping.checksum(), skipping.whole_state()),
            (thorough.checksum(), thorough.whole_state()),
            "{} at tick {}",
            skipping.scenario.title(),
            skipping.tick()
        );
    }
    thorough
}

#[test]
fn skipping_changes_no_built_in_fight() {
    for name in Scenario::builtin_names().into_iter().filter(|name| *name != "swarm") {
        assert_skipping_changes_nothing(Scenario::builtin(name).unwrap(), 900);
    }
}

#[test]
fn skipping_changes_no_fight_under_other_mechanisms() {
    let changes =
        [("scheduler.tiers", "false"), ("movement.mode", "direct"), ("scoring.mode", "ordered")];
    for name in ["dungeon", "arena", "quest"] {
        for (key, value) in changes {
            let mut scenario = Scenario::builtin(name).unwrap();
            scenario.set(key, value).unwrap();
            assert_skipping_changes_nothing(scenario, 900);
        }
    }
}

#[test]
fn a_watched_bot_asks_every_source_from_the_top_rung_down() {
    let run = assert_skipping_changes_nothing(Scenario::builtin("void-zone").unwrap(), 100);
    let thoughts = run.thoughts.unwrap();
    assert_eq!(thoughts.len(), 4);
    for thought in thoughts.values() {
        let rung = |it: &(SourceId, _)| match it.0 {
            SourceId::Named(name) => name.priority(),
            other => panic!("{other:?} is on no rung"),
        };
        let asked: Vec<_> = thought.wishes.iter().map(rung).collect();
        assert_eq!(asked.len(), <NamedPriority as enum_map::Enum>::LENGTH);
        assert!(asked.is_sorted_by(|a, b| a > b), "{asked:?}");
    }
}
