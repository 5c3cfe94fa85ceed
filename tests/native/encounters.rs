//! Hazard shapes, mechanics, phases and contexts.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{play, play_builtin, play_with};

/// Which of these places a hazard at the origin has hurt after `seconds`.
fn hurt(mut hazard: Value, places: &[[i32; 2]], seconds: f64) -> Vec<bool> {
    hazard["at"] = json!([0, 0]);
    let bots: Vec<_> = places
        .iter()
        .map(|at| json!({"name": format!("{at:?}"), "at": at, "brain": false}))
        .collect();
    let played = play(json!({"bots": bots, "hazards": [hazard]}), seconds);
    played.report.units.iter().map(|unit| unit.health < 1.0).collect()
}

fn party_against(boss: Value) -> Value {
    let mut enemy = json!({"name": "Boss", "kind": "boss", "at": [10, 0], "max_health": 900_000});
    enemy.as_object_mut().unwrap().extend(boss.as_object().unwrap().clone());
    json!({
        "bots": [
            {"name": "Tank", "class": "paladin", "at": [5, 0], "max_health": 90_000},
            {"name": "Rogue", "class": "rogue", "at": [2, 2], "count": 2, "spread": 2},
            {"name": "Warlock", "class": "warlock", "at": [-12, 0], "count": 3, "spread": 9},
        ],
        "enemies": [enemy],
    })
}

#[test]
fn each_shape_hurts_where_it_is() {
    let cone = json!({"shape": "cone", "radius": 10, "direction": 90, "angle": 90});
    assert_eq!(
        hurt(cone, &[[0, 9], [4, 5], [5, 4], [0, 11], [0, -2]], 0.1),
        [true, true, false, false, false]
    );
    let line = json!({"shape": "line", "radius": 20, "width": 3});
    assert_eq!(hurt(line, &[[19, 1], [10, 2], [-2, 0]], 0.1), [true, false, false]);
    let ring = json!({"shape": "ring", "radius": 10, "width": 3});
    assert_eq!(hurt(ring, &[[0, 0], [6, 0], [0, 8], [11, 0]], 0.1), [false, false, true, false]);
    assert_eq!(
        hurt(json!({"radius": 2, "speed": 5}), &[[11, 0], [13, 0], [5, 3]], 2.0),
        [true, false, false]
    );
    assert_eq!(hurt(json!({"radius": 2, "grow_per_s": 2}), &[[0, 5], [0, 7]], 2.0), [true, false]);
}

#[test]
fn a_bot_gets_out_of_the_way_of_each_shape_in_time() {
    let hazards = [
        json!({"shape": "cone", "at": [-9, 0], "radius": 25}),
        json!({"shape": "line", "at": [-9, 0], "radius": 40}),
        json!({"shape": "ring", "at": [-9, 0], "radius": 11}),
        json!({"at": [-30, 0], "radius": 5, "speed": 6}),
        json!({"at": [-9, 0], "radius": 1, "grow_per_s": 1.5}),
        json!({"shape": "cone", "at": [-30, 0], "radius": 9, "speed": 4}),
    ];
    for mut hazard in hazards {
        hazard["warn_ms"] = 1500.into();
        let metrics =
            play(json!({"bots": [{"name": "Bot", "at": [0, 0]}], "hazards": [hazard]}), 15.0)
                .report
                .metrics;
        assert_eq!((metrics.hazard_damage, metrics.jitter), (0.0, 0), "{hazard}");
    }
}

#[test]
fn bots_spread_and_stack_and_pay_for_it_when_formation_ranks_last() {
    let last = [("movement.priority.formation", "0")];
    let spread = party_against(
        json!({"mechanics": [{"does": "spread", "with": {"count": 6, "radius": 5, "every_ms": 900_000}}]}),
    );
    let avoidable =
        |settings| play_with(spread.clone(), 10.0, settings).report.metrics.avoidable_damage;
    assert!(avoidable(&[]) == 0.0 && avoidable(&last) > 0.0);

    let stack = party_against(
        json!({"mechanics": [{"does": "stack", "with": {"damage": 3.5, "every_ms": 900_000}}]}),
    );
    let deaths = |settings| play_with(stack.clone(), 10.0, settings).report.metrics.deaths;
    assert!(deaths(&[]) == 0 && deaths(&last) > 0);
}

#[test]
fn a_phase_starts_its_mechanics_and_overrides_weights() {
    let mut scene = party_against(json!({
        "phases": [{"below": 0.5, "weights": {"damage": 450}}],
        "mechanics": [{"does": "adds", "kind": "caster", "phases": [2], "with": {"count": 3, "first_ms": 1000}}],
    }));
    scene["events"] = json!([{"at_ms": 10_000, "do": "set_health", "unit": "Boss", "health": 0.5}]);
    let [before, after] = [10.9, 14.0].map(|seconds| play(scene.clone(), seconds));
    assert_eq!([before.report.units.len(), after.report.units.len()], [7, 10]);

    let bolts = after
        .events("decision")
        .filter(|it| it["bot"] == "Warlock 1")
        .flat_map(|it| it["candidates"].as_array().unwrap());
    let totals: Vec<f64> = bolts
        .filter(|it| it["action"] == "Shadow Bolt")
        .map(|it| it["total"].as_f64().unwrap())
        .collect();
    assert!(totals[totals.len() - 1] > totals[1] * 2.0, "{totals:?}");
}

#[test]
fn a_cast_that_a_ready_bot_lets_through_counts_as_missed() {
    let mut scene = json!({
        "bots": [{"name": "Bot", "class": "rogue", "at": [0, 0]}],
        "enemies": [{"name": "Witch", "kind": "caster", "at": [9, 0], "max_health": 9000,
            "mechanics": [{"does": "blast", "with": {"first_ms": 200}}]}],
    });
    let outcome = |scene: &Value| {
        let metrics = play(scene.clone(), 4.0).report.metrics;
        (metrics.interrupts, metrics.interrupts_missed)
    };
    assert_eq!(outcome(&scene), (1, 0));
    scene["events"] = json!([{"do": "order", "bot": "Bot", "priority": 255, "idle": true}]);
    assert_eq!(outcome(&scene), (0, 1));
}

#[test]
fn the_built_ins_cover_all_eight_contexts_by_detection() {
    let expected: [(&str, f64, &[&str]); 7] = [
        ("quest", 10.0, &["solo"]),
        ("hazards", 30.0, &["group"]),
        ("dungeon", 40.0, &["dungeon_boss", "dungeon_trash"]),
        ("raid", 5.0, &["raid_normal"]),
        ("raid-heroic", 5.0, &["raid_heroic", "raid_normal"]),
        ("arena", 5.0, &["pvp_arena"]),
        ("battleground", 7.0, &["pvp_battleground"]),
    ];
    for (name, seconds, contexts) in expected {
        let played = play_builtin(name, seconds, &[]);
        let seen: BTreeSet<&str> =
            played.events("decision").map(|it| it["context"].as_str().unwrap()).collect();
        assert_eq!(seen.into_iter().collect::<Vec<_>>(), contexts, "{name}");
    }
}
