//! The textbook cases: each goes right by default, and wrong with its one switch.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::{Metrics, Simulation};
use serde_json::{Value, json};

use crate::support::{play, play_builtin, play_with};

fn puppet_with(events: &[Value]) -> Value {
    json!({
        "bots": [{"name": "Bot", "class": "mage", "at": [0, 0], "brain": false}],
        "enemies": [{"name": "Post", "kind": "dummy", "at": [30, 0]}],
        "events": events,
    })
}

fn go(at_ms: u32, source: &str, priority: u8, to: [f64; 2]) -> Value {
    json!({"at_ms": at_ms, "do": "order", "bot": "Bot", "source": source, "priority": priority, "move_to": to})
}

#[test]
fn four_requests_in_150_ms_make_one_move() {
    let scene = puppet_with(&[
        go(0, "rotation", 180, [-14.9, 0.0]),
        go(50, "spec", 180, [-15.1, 0.0]),
        go(100, "strategy", 130, [12.0, 0.0]),
        go(150, "kiting", 175, [-10.0, 8.0]),
    ]);
    let arbitrated = play(scene.clone(), 5.0);
    assert_eq!(
        arbitrated.verdicts(),
        ["accepted", "duplicate", "lower_priority", "lower_priority"]
    );
    assert_eq!(arbitrated.report.metrics.move_commands, 1);
    arbitrated.assert_ends_at("Bot", [-14.9, 0.0]);

    let direct = play_with(scene, 5.0, &[("movement.mode", "direct")]);
    assert_eq!(direct.report.metrics.move_commands, 4);
    direct.assert_ends_at("Bot", [-10.0, 8.0]);
}

#[test]
fn an_interrupt_beats_kiting_unless_the_mode_comes_first() {
    let scene =
        puppet_with(&[go(0, "kiting", 175, [-20.0, 0.0]), go(500, "kick", 220, [15.0, 0.0])]);
    play(scene.clone(), 5.0).assert_ends_at("Bot", [15.0, 0.0]);
    play_with(scene, 5.0, &[("pitfall.mode_first", "true")]).assert_ends_at("Bot", [-20.0, 0.0]);
}

#[test]
fn a_chase_lets_go_of_a_dead_target_unless_nothing_releases() {
    let scene = puppet_with(&[
        json!({"do": "order", "bot": "Bot", "priority": 180, "chase": "Post"}),
        json!({"at_ms": 1000, "do": "kill", "unit": "Post"}),
        go(2000, "loot", 40, [0.0, 20.0]),
    ]);
    let released = play(scene.clone(), 6.0);
    assert_eq!(released.endings(), ["target_lost", "arrived"]);
    released.assert_ends_at("Bot", [0.0, 20.0]);

    let stuck = play_with(scene, 6.0, &[("pitfall.no_release", "true")]);
    assert_eq!(stuck.verdicts(), ["accepted", "lower_priority"]);
}

#[test]
fn duplicates_go_by_distance_unless_they_go_by_cell() {
    let verdicts = |first, second, pitfall| {
        let scene = puppet_with(&[go(0, "a", 180, first), go(50, "a", 180, second)]);
        play_with(scene, 0.1, &[("pitfall.grid_dedup", pitfall)]).verdicts()[1].to_owned()
    };
    assert_eq!(verdicts([4.9, 0.0], [5.1, 0.0], "false"), "duplicate");
    assert_eq!(verdicts([4.9, 0.0], [5.1, 0.0], "true"), "accepted");
    assert_eq!(verdicts([10.1, 10.1], [14.9, 14.9], "false"), "accepted");
    assert_eq!(verdicts([10.1, 10.1], [14.9, 14.9], "true"), "duplicate");
}

fn after_two_minutes(name: &str, seed: u64, key: &str, value: &str) -> Metrics {
    let mut scenario = Scenario::builtin(name).unwrap();
    scenario.set_seed(seed);
    scenario.set(key, value).unwrap();
    let mut run = Simulation::new(scenario);
    run.run(2400);
    run.report().metrics
}

#[test]
fn in_void_zone_bots_jitter_and_burn_only_under_direct_calls() {
    for seed in 1..=10 {
        let direct = after_two_minutes("void-zone", seed, "movement.mode", "direct");
        assert!(direct.jitter > 0 && direct.hazard_deaths > 0, "seed {seed}: {direct:?}");

        let arbiter = after_two_minutes("void-zone", seed, "movement.mode", "arbiter");
        assert_eq!((arbiter.jitter, arbiter.deaths, arbiter.kills), (0, 0, 1), "seed {seed}");
    }
}

#[test]
fn the_first_visit_shows_its_first_bot_dodging_within_seconds() {
    let played = play_builtin("void-zone", 4.0, &[]);
    assert!(played.won(&played.report.units[0].name, "boss_mechanic"));
}

#[test]
fn without_keep_out_zones_bots_walk_back_into_the_fire() {
    assert!(after_two_minutes("void-zone", 1, "movement.keep_out", "false").hazard_damage > 0.0);
    assert_eq!(after_two_minutes("void-zone", 1, "movement.keep_out", "true").hazard_damage, 0.0);
}

#[test]
fn the_arbiter_wins_the_four_fights_with_no_jitter_no_death_in_fire_and_no_missed_interrupt() {
    for name in ["void-zone", "mage-kiting", "dungeon", "raid"] {
        for seed in 1..=5 {
            let it = after_two_minutes(name, seed, "movement.mode", "arbiter");
            let outcome = (it.jitter, it.hazard_deaths, it.interrupts_missed, it.won);
            assert_eq!(outcome, (0, 0, 0, 1), "{name}, seed {seed}");
        }
    }
}

#[test]
fn the_hazards_of_those_fights_kill_bots_that_do_not_dodge() {
    for name in ["void-zone", "dungeon", "raid"] {
        assert!(
            after_two_minutes(name, 1, "movement.priority.boss_mechanic", "0").hazard_deaths > 0,
            "{name}"
        );
    }
}
