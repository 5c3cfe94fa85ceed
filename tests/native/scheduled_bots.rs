//! The scheduler in the arena.

use arbiter_arena::analysis::findings;
use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::session::Timeline;
use arbiter_arena::sim::{Metrics, Simulation};
use serde_json::{Value, json};

use crate::support::{Played, play, play_builtin, play_with, scenario};

const STRATEGIES: [&str; 6] =
    ["async_queue", "poll", "fire_and_forget", "barrier", "short_timeout", "batch_timeout"];

/// 100 bots on 4 workers, with 1 ms updates on every tick, for two seconds.
fn hundred(events: Value, settings: &[(&str, &str)]) -> Played {
    let bots = json!([{"name": "Bot", "class": "mage", "at": [0, 0], "count": 100, "spread": 30}]);
    let scene = json!({"bots": bots, "events": events, "settings": {"scheduler.task_ms": 1, "scheduler.tiers": false}});
    play_with(scene, 2.0, settings)
}

/// The bots of [`hundred`] whose turns come first and last.
fn first_and_last() -> [String; 2] {
    let played = hundred(json!([{"do": "order", "bot": "party", "idle": true}]), &[]);
    let turns: Vec<_> =
        played.events("request").take(100).map(|it| it["bot"].as_str().unwrap()).collect();
    [turns[0].into(), turns[99].into()]
}

fn first_hangs() -> Value {
    fault(&first_and_last()[0], "hang")
}

fn fault(bot: &str, kind: &str) -> Value {
    json!([{"do": "fault", "bot": bot, "kind": kind}])
}

fn under(strategy: &str, events: Value) -> Metrics {
    hundred(events, &[("scheduler.strategy", strategy)]).report.metrics
}

#[test]
fn the_async_queue_never_blocks_and_removes_only_the_hung_bot() {
    let played = hundred(first_hangs(), &[]);
    let metrics = &played.report.metrics;
    assert_eq!(
        (metrics.bot_updates, metrics.main_blocked_ms, metrics.workers_lost),
        (3960, 0.0, 1)
    );
    let removals: Vec<_> = played.events("removal").map(|it| (&it["bot"], &it["cause"])).collect();
    assert_eq!(removals, [(&json!(first_and_last()[0]), &json!("watchdog"))]);
    assert_eq!((played.report.units.len(), metrics.cleanup_delay_ms), (99, 500.0));
}

#[test]
fn without_the_guard_one_hung_bot_kills_the_pool_in_200_ms() {
    let played = hundred(first_hangs(), &[("pitfall.no_inflight_guard", "true")]);
    assert_eq!((played.report.metrics.bot_updates, played.report.metrics.workers_lost), (297, 4));
    // From the fifth tick on, nothing leaves the queue.
    let queued: Vec<_> = played.events("tick").map(|it| it["queued"].as_u64().unwrap()).collect();
    assert_eq!((queued[5] - queued[4], queued[4] < 200), (100, true));
}

#[test]
fn once_every_worker_hangs_each_blocking_strategy_waits_as_long_as_it_can() {
    let dead_pool =
        || (1..=4).map(|worker| json!({"do": "hang_worker", "worker": worker})).collect();
    let blocks = STRATEGIES
        .map(|it| under(it, dead_pool()))
        .map(|it| (it.longest_block_ms, it.main_blocked_ms / 40.0));
    assert_eq!(blocks, [0.0, 0.0, 0.0, 100_000.0, 5000.0, 25.0].map(|ms| (ms, ms)));
}

#[test]
fn a_healthy_pool_executes_everything_under_every_strategy() {
    let runs = STRATEGIES
        .map(|it| under(it, json!([])))
        .map(|it| (it.bot_updates, it.updates_observed, it.longest_block_ms));
    let (free, waiting) = ((4000, 4000, 0.0), (4000, 4000, 25.0));
    assert_eq!(runs, [free, free, (4000, 0, 0.0), waiting, waiting, waiting]);
}

#[test]
fn the_batch_timeout_loses_results_and_not_updates() {
    let metrics = under("batch_timeout", first_hangs());
    assert_eq!(
        (metrics.bot_updates, metrics.updates_observed, metrics.longest_block_ms),
        // The three workers that are left get through 75 updates by each deadline.
        (3960, 39 * 75, 25.0)
    );
}

#[test]
fn a_failed_bot_is_removed_only_if_word_of_it_gets_through() {
    let seen_and_removed = |kind| {
        let events = json!([first_hangs()[0], fault(&first_and_last()[1], kind)[0]]);
        STRATEGIES.map(|it| under(it, events.clone())).map(|it| (it.errors_seen, it.bots_removed))
    };
    assert_eq!(seen_and_removed("throw"), [(1, 2), (1, 2), (0, 1), (1, 1), (1, 1), (0, 0)]);
    assert_eq!(seen_and_removed("disconnect"), [(0, 2), (0, 2), (0, 1), (0, 1), (0, 1), (0, 0)]);
}

#[test]
fn a_bot_that_is_placed_again_is_not_removed_for_its_old_hang() {
    let again = json!({"at_ms": 200, "do": "place", "bot": {"name": "Bot 1", "at": [0, 0]}});
    let metrics = under("async_queue", json!([fault("Bot 1", "hang")[0], again]));
    assert_eq!((metrics.bots_removed, metrics.workers_lost), (0, 1));
}

#[test]
fn a_removed_bot_takes_its_pet_along_and_a_puppet_can_be_removed_too() {
    let bots = json!([{"name": "Hunter", "class": "hunter", "at": [0, 0]}, {"name": "Puppet",
        "at": [5, 0], "brain": false}]);
    let events = json!([fault("Hunter", "throw")[0], fault("Puppet", "disconnect")[0]]);
    assert_eq!(play(json!({"bots": bots, "events": events}), 1.0).report.units, []);
}

#[test]
fn a_late_update_is_a_late_dodge_until_the_bot_is_cured() {
    let scene = |events: Value| {
        json!({
            "bots": [{"name": "Priest", "class": "priest", "at": [0, 0]}],
            "hazards": [{"at": [0, 0], "start_ms": 2000, "warn_ms": 1200}],
            "events": events,
            "settings": {"scheduler.slow_ms": 1500, "scheduler.watchdog_ms": 5000},
        })
    };
    let slow = fault("Priest", "slow");
    let late = play(scene(slow.clone()), 8.0).report.metrics;
    let cured = play(scene(json!([slow[0], {"at_ms": 100, "do": "cure", "bot": "Priest"}])), 8.0)
        .report
        .metrics;
    assert!(late.reaction_ms > 1500.0 && late.hazard_damage > 0.1, "{late:?}");
    assert!(cured.reaction_ms <= 150.0 && cured.hazard_damage == 0.0, "{cured:?}");
    assert!(
        findings(scenario(scene(slow)), 160)
            .iter()
            .any(|it| it.text.contains("its own updates are slow, by 1500 ms"))
    );
}

#[test]
fn a_strategy_changes_nothing_in_the_arena_while_every_update_is_on_time() {
    let units = STRATEGIES
        .map(|it| play_builtin("void-zone", 10.0, &[("scheduler.strategy", it)]).report.units);
    assert!(units.iter().all(|it| *it == units[0]));
}

#[test]
fn rewinding_and_links_work_with_faults_and_waiting_placements() {
    for name in ["server", "placement", "pitfall-no-inflight-guard", "pitfall-no-seal"] {
        let mut straight = Simulation::new(Scenario::builtin(name).unwrap());
        let mut timeline =
            Timeline::new(Link::parse(&straight.link().fragment()).unwrap().scenario);
        timeline.seek(300);
        for tick in (0..220).step_by(11) {
            assert_eq!(timeline.seek(tick).checksum(), straight.checksum(), "{name} at {tick}");
            timeline.seek(300);
            straight.run(11);
        }
    }
}
