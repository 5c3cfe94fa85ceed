//! What a boss can be built from without a generator: clocks, sequences, pools, stacks and a main tank.

use serde_json::{Value, json};

use crate::support::{Played, distance, play};

fn puppet(name: &str, at: [i32; 2]) -> Value {
    json!({"name": name, "at": at, "brain": false, "max_health": 1e6})
}

fn fight(bots: Value, mut boss: Value, seconds: f64) -> Played {
    (boss["name"], boss["kind"], boss["at"], boss["max_health"]) =
        (json!("Boss"), json!("boss"), json!([3, 0]), json!(1e7));
    play(json!({"bots": bots, "enemies": [boss]}), seconds)
}

fn loss(played: &Played, bot: &str) -> f64 {
    ((1.0 - played.unit(bot).health) * 100.0).round() / 100.0
}

#[test]
fn a_timed_phase_begins_by_the_fights_clock() {
    let blast = json!({"does": "blast", "phases": [2], "with": {"first_ms": 0, "cast_ms": 0}});
    let boss = json!({"phases": [{"after_ms": 4000}], "mechanics": [blast]});
    let losses = [3.9, 4.2]
        .map(|seconds| loss(&fight(json!([puppet("A", [0, 0])]), boss.clone(), seconds), "A"));
    assert_eq!(losses, [0.0, 0.3]);
}

#[test]
fn a_hazard_with_places_takes_them_in_turn_and_then_begins_again() {
    let with = json!({"first_ms": 0, "every_ms": 2000, "warn_ms": 0, "duration_ms": 1000,
        "damage_per_s": 0.1, "radius": 2});
    let boss =
        json!({"mechanics": [{"does": "hazard", "places": [[0, 0], [0, 10]], "with": with}]});
    let losses = [1.5, 3.5, 5.5].map(|seconds| {
        let played =
            fight(json!([puppet("A", [0, 0]), puppet("B", [0, 10])]), boss.clone(), seconds);
        ["A", "B"].map(|it| loss(&played, it))
    });
    assert_eq!(losses, [[0.1, 0.0], [0.1, 0.1], [0.2, 0.1]]);
}

#[test]
fn a_pool_bursts_on_the_others_and_then_burns_where_its_bearer_stood() {
    let with = json!({"first_ms": 0, "every_ms": 60_000, "warn_ms": 1000, "damage": 0.2,
        "duration_ms": 2000, "damage_per_s": 0.05});
    let boss = json!({"mechanics": [{"does": "pool", "on": "target", "with": with}]});
    let played =
        fight(json!([puppet("A", [0, 0]), puppet("B", [-4, 0]), puppet("C", [-9, 0])]), boss, 6.0);
    assert_eq!(["A", "B", "C"].map(|it| loss(&played, it)), [0.1, 0.3, 0.0]);
}

#[test]
fn a_debuff_stacks_up_to_its_limit_and_no_healer_removes_it() {
    let mechanics = json!([
        {"does": "debuff", "with": {"first_ms": 0, "every_ms": 1000, "factor": 2, "max_stacks": 3}},
        {"does": "bolt", "with": {"first_ms": 6000, "cast_ms": 0, "damage": 0.1, "danger": 0}},
    ]);
    let priest = json!({"name": "Priest", "class": "priest", "at": [-20, 0]});
    let played = fight(
        json!([puppet("A", [0, 0]), priest]),
        json!({"main_tank": "A", "mechanics": mechanics}),
        6.2,
    );
    assert_eq!(loss(&played, "A"), 0.4);
    assert!(played.actions("Priest").iter().all(|it| it.0 != "Purify"));
}

#[test]
fn a_boss_keeps_to_its_main_tank_whatever_the_threat_at_its_own_speed() {
    let bots = json!([{"name": "Rogue", "class": "rogue", "at": [0, 0]}, puppet("Bait", [-30, 0])]);
    let chase =
        |boss: Value| distance(fight(bots.clone(), boss, 4.0).unit("Boss").at, [3.0, 0.0]).round();
    assert_eq!(chase(json!({"mechanics": []})), 0.0);
    assert_eq!(chase(json!({"mechanics": [], "main_tank": "Bait", "speed": 3})), 12.0);
}

#[test]
fn a_wall_that_comes_and_goes_gives_cover_only_while_it_stands() {
    let blast = json!({"does": "blast", "with": {"first_ms": 1000, "every_ms": 2000, "cast_ms": 0, "damage": 0.1}});
    let scene = json!({
        "bots": [puppet("A", [0, 0]), puppet("B", [-10, 0])],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [3, 0], "mechanics": [blast]}],
        "walls": [{"from": [-5, -5], "to": [-5, 5], "during": {"from_ms": 2000, "to_ms": 4000, "every_ms": 4000}}],
    });
    assert_eq!(
        [2.0, 4.0, 6.0, 8.0].map(|it| loss(&play(scene.clone(), it), "B")),
        [0.1, 0.1, 0.2, 0.2]
    );
}
