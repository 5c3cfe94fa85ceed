//! The sources beyond plain combat, and the switches that every source has.

use std::collections::BTreeSet;

use arbiter_arena::movement::NamedPriority;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::{distance, play, play_builtin, play_with};

fn with_ada(rest: Value) -> Value {
    let mut scene = json!({"bots": [{"name": "Ada", "at": [0, 0]}]});
    scene.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    scene
}

#[test]
fn each_of_the_19_priorities_has_a_source_that_gets_to_move_a_bot() {
    let wall_dropped = with_ada(
        json!({"events": [{"at_ms": 100, "do": "place", "wall": {"from": [0.1, -5], "to": [0.1, 5]}}]}),
    );
    let builtins = [
        ("dungeon", 40.0),
        ("quest", 90.0),
        ("raid", 10.0),
        ("mage-kiting", 20.0),
        ("battleground", 30.0),
    ];
    let runs =
        builtins.into_iter().map(|(name, seconds)| play_builtin(name, seconds, &[])).chain([
            play(wall_dropped, 4.0),
            play_builtin("pitfall-mode-first", 10.0, &[("pitfall.mode_first", "false")]),
        ]);
    let mut missing: BTreeSet<String> =
        NamedPriority::VARIANTS.iter().map(ToString::to_string).collect();
    for played in runs {
        for accepted in played.trace.iter().filter(|it| it["verdict"] == "accepted") {
            missing.remove(accepted["source"].as_str().unwrap());
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn a_dead_bot_runs_back_from_the_graveyard_and_rises_outside_the_fire() {
    let scene = with_ada(json!({
        "markers": [{"kind": "graveyard", "at": [-50, 30]}],
        "hazards": [{"at": [0, 0], "radius": 9, "damage_per_s": 50}],
    }));
    let played = play(scene.clone(), 30.0);
    assert!(played.path("Ada").iter().any(|&at| distance(at, [-50.0, 30.0]) < 0.5));
    assert!(
        played.unit("Ada").alive
            && (9.0..15.0).contains(&distance(played.unit("Ada").at, [0.0, 0.0]))
    );
    assert_eq!(played.report.metrics.deaths, 1);
    assert!(!play_with(scene, 130.0, &[("bots.resurrect", "false")]).unit("Ada").alive);
}

#[test]
fn a_bot_that_cannot_get_back_still_rises_within_two_minutes() {
    let walled_off = json!({"markers": [{"kind": "graveyard", "at": [-50, 0]}],
        "walls": [{"from": [-45, -40], "to": [-45, 40]}]});
    for rest in [walled_off, json!({"arena": {"width": 9000, "height": 9000}})] {
        let mut scene = with_ada(rest);
        scene["events"] = json!([{"do": "kill", "unit": "Ada"}]);
        assert!(play(scene, 120.0).unit("Ada").alive);
    }
}

#[test]
fn a_nearly_dead_bot_runs_from_its_attacker() {
    let scene = json!({"bots": [{"name": "Ada", "class": "warrior", "at": [0, 0],
        "health": 0.09}], "enemies": [{"name": "Wolf", "at": [6, 0]}]});
    let played = play(scene, 1.5);
    assert!(played.won("Ada", "emergency_defensive") && played.unit("Ada").at[0] < -5.0);
}

#[test]
fn a_leader_pulls_the_lever_and_does_its_quests_in_order() {
    let played = play(
        with_ada(json!({
            "walls": [{"name": "Gate", "from": [20, -40], "to": [20, 40]}],
            "markers": [{"at": [30, 0]}, {"at": [10, 0]}, {"kind": "lever", "at": [0, 9], "opens": "Gate"}],
        })),
        20.0,
    );
    assert_eq!(played.report.metrics.objectives, 3);
    assert!(distance(played.unit("Ada").at, [10.0, 0.0]) < 2.0);
}

#[test]
fn standing_bots_seldom_share_a_spot_even_in_a_raid() {
    let pairs = (1..=5).map(overlaps_in_raid).sum::<usize>() as f64 / (5.0 * 500.0);
    assert!(pairs < 3.0, "of 190 pairs, {pairs} overlap at a time");
}

/// Each pair of bodies that overlap, on each of 500 ticks.
fn overlaps_in_raid(seed: u64) -> usize {
    let mut raid: Value =
        serde_json::from_str(include_str!("../../www/scenarios/raid.json")).unwrap();
    raid["seed"] = seed.into();
    let played = play(raid, 25.0);
    let bots = played
        .report
        .units
        .iter()
        .filter(|it| !it.name.contains("Tyrant") && !it.name.contains("wolf"));
    let paths: Vec<_> = bots.map(|unit| played.path(&unit.name)).collect();
    let pairs =
        paths.iter().enumerate().flat_map(|(index, a)| paths[..index].iter().map(move |b| (a, b)));
    let together =
        pairs.map(|(a, b)| a.iter().zip(b).filter(|(a, b)| distance(**a, **b) < 0.78).count());
    together.sum()
}

#[test]
fn a_melee_bot_draws_a_caster_out_of_the_fire() {
    let scene = with_ada(json!({"enemies": [{"name": "Witch", "kind": "caster", "at": [15, 0]}],
            "hazards": [{"at": [15, 0], "radius": 9}]}));
    let metrics = play(scene, 40.0).report.metrics;
    assert_eq!((metrics.kills, metrics.deaths, metrics.hazard_damage), (1, 0, 0.0));
}

#[test]
fn a_flag_beside_its_base_is_no_cause_of_jitter() {
    let metrics =
        play(with_ada(json!({"markers": [{"kind": "flag", "at": [3.5, 0]}]})), 25.0).report.metrics;
    assert_eq!((metrics.captures, metrics.jitter), (3, 0));
}

#[test]
fn idle_stays_out_of_the_gaps_in_a_repeating_order() {
    let scene = with_ada(
        json!({"events": [{"do": "order", "bot": "Ada", "move_to": [1, 0], "every_ms": 900}]}),
    );
    assert!(
        !play_with(scene, 20.0, &[("scheduler.tiers", "false")])
            .trace
            .iter()
            .any(|it| it["source"] == "idle")
    );
}

#[test]
fn a_flag_is_carried_home() {
    let flags =
        json!([{"kind": "flag", "at": [20, 0]}, {"kind": "flag", "at": [-20, 0], "team": "blue"}]);
    let played = play(with_ada(json!({"markers": flags})), 10.0);
    assert_eq!(played.report.metrics.captures, 1);
}

#[test]
fn a_named_leader_is_followed_instead_of_the_tank() {
    let scene = json!({
        "bots": [{"name": "Tank", "class": "paladin", "at": [0, 0]}, {"name": "Guide", "at": [30,
            0], "leader": true, "brain": false}],
    });
    assert!(distance(play(scene, 8.0).unit("Tank").at, [30.0, 0.0]) < 7.0);
}

#[test]
fn one_source_that_bypasses_the_arbiter_brings_the_jitter_back() {
    let jitter = |on| {
        play_builtin("void-zone", 10.0, &[("movement.bypass.combat_movement_strategy", on)])
            .report
            .metrics
            .jitter
    };
    assert!(jitter("false") == 0 && jitter("true") > 0);
}

#[test]
fn a_throttled_source_asks_less_often_and_keeps_its_movement() {
    let scene = with_ada(json!({"markers": [{"at": [55, 0]}]}));
    let played = play_with(
        scene,
        7.0,
        &[("scheduler.tiers", "false"), ("movement.throttle_ms.quest", "2000")],
    );
    let times: Vec<_> = played.events("request").map(|it| it["t_ms"].clone()).collect();
    assert_eq!(
        (times, played.endings()),
        (vec![json!(50), json!(2050), json!(4050), json!(6050)], vec![])
    );
}
