//! Live scans: waits and deadlocks follow from who locks what, and snapshots have neither.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::{Metrics, Simulation};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::{play_with, seeded};

const LIVE: [(&str, &str); 2] = [("perception.mode", "live"), ("scheduler.tiers", "false")];

/// Idle bots, which scan both sides of the border at x = 0, and a puppet that walks from `from` to `to`.
fn crossing(bots: u32, [from, to]: [i32; 2], settings: &[(&str, &str)]) -> Metrics {
    let watcher = |it| json!({"name": format!("Mage {it}"), "class": "mage", "group": format!("{it}"), "at": [10, 16]});
    let mut all: Vec<_> = (0..bots).map(watcher).collect();
    all.push(json!({"name": "Walker", "brain": false, "at": [from, 16]}));
    let events = json!([{"do": "order", "bot": "Walker", "move_to": [to, 16]}]);
    play_with(json!({"bots": all, "events": events}), 2.0, settings).report.metrics
}

#[test]
fn only_a_step_against_the_order_of_the_scans_deadlocks() {
    let [along, against, within] = [[-3, 3], [3, -3], [9, 3]].map(|walk| crossing(60, walk, &LIVE));
    assert_eq!([along.deadlocks, against.deadlocks, within.deadlocks], [0, 1, 0]);
    assert!(against.longest_block_ms >= 1000.0 && along.longest_block_ms < 5.0);
}

#[test]
fn a_deadlock_lasts_until_the_timeout() {
    let settings = [LIVE[0], LIVE[1], ("perception.lock_timeout_ms", "250")];
    let longest = crossing(60, [3, -3], &settings).longest_block_ms;
    assert!((250.0..255.0).contains(&longest), "{longest}");
}

#[test]
fn waits_grow_with_the_crowd_and_snapshots_have_none() {
    let waits = |bots, settings| {
        let crowd = json!({"bots": [{"name": "Mage", "class": "mage", "at": [0, 0], "count": bots, "spread": 20}]});
        let wait = |seed: u64| {
            let mut crowd = crowd.clone();
            crowd["seed"] = seed.into();
            let metrics = play_with(crowd, 1.0, settings).report.metrics;
            metrics.main_blocked_ms - metrics.deadlocks as f64 * 1000.0
        };
        (1..=5).map(wait).sum::<f64>()
    };
    let [few, many] = [40, 160].map(|bots| waits(bots, &LIVE[..]));
    assert!(few > 0.0 && many > 2.0 * few, "{few}, {many}");
    assert_eq!(waits(160, &LIVE[1..]), 0.0);
}

#[test]
fn in_its_first_minute_the_built_in_blocks_for_seconds_and_with_snapshots_never() {
    let [live, snapshot] = ["live", "snapshot"].map(|mode| {
        let mut scenario = Scenario::builtin("live-scan").unwrap();
        scenario.set("perception.mode", mode).unwrap();
        let mut run = Simulation::new(scenario);
        run.run(1200);
        run.report().metrics.main_blocked_ms
    });
    assert!(live > 2000.0 && snapshot == 0.0, "{live}, {snapshot}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_tick_ends_and_every_deadlock_costs_its_timeout(
        seed in 0..1000_u64,
        workers in 1..17_u32,
        timeout_ms in 1..2000_u32,
        strategy in select(vec!["async_queue", "barrier", "batch_timeout"]),
    ) {
        let mut scenario = Scenario::builtin("live-scan").unwrap();
        scenario.set_seed(seed);
        scenario.set("scheduler.workers", f64::from(workers)).unwrap();
        scenario.set("perception.lock_timeout_ms", f64::from(timeout_ms)).unwrap();
        scenario.set("scheduler.strategy", strategy).unwrap();
        let mut run = Simulation::new(scenario);
        run.run(100);
        let metrics = run.report().metrics;
        prop_assert!(metrics.main_blocked_ms >= metrics.deadlocks as f64 * f64::from(timeout_ms));
        prop_assert_eq!(metrics.bots_removed, 0);
    }
}
