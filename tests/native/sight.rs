//! A cone of sight, walls, and a memory that fades.

use arbiter_arena::sim::Simulation;
use glam::Vec2;
use serde_json::{Value, json};

use crate::support::{distance, play, play_with, scenario};

/// A guard at the centre who looks east, and a puppet of the other team.
fn watch(at: [i32; 2], rules: Value) -> Value {
    json!({
        "classes": {"guard": [{"role": "melee", "title": "Guard", "scan_range": 20,
            "sight": {"angle": 90, "memory_ms": 3000}, "abilities": [],
            "body": {"max_health": 100, "speed": 4}}]},
        "brains": {"guard": {"sources": [], "rules": rules}},
        "bots": [
            {"name": "Guard", "class": "guard", "brain": "guard", "at": [0, 0], "facing": 0},
            {"name": "Thief", "class": "mage", "team": "red", "brain": false, "at": at},
        ],
        "walls": [{"from": [5, -3], "to": [5, -6]}],
    })
}

fn vanishing(mut scene: Value) -> Value {
    scene["events"] = json!([{"at_ms": 500, "do": "teleport", "unit": "Thief", "to": [-40, 30]}]);
    scene
}

#[test]
fn it_sees_within_its_range_inside_its_cone_and_short_of_a_wall() {
    let places = [
        ([19, 0], true),
        ([21, 0], false),
        ([10, 9], true),
        ([9, 10], false),
        ([-3, 0], false),
        ([12, -5], true),
        ([12, -10], false),
    ];
    for (at, is_seen) in places {
        let played = play(watch(at, json!([])), 1.0);
        assert_eq!(played.unit("Guard").target.is_some(), is_seen, "{at:?}");
    }
}

#[test]
fn facing_is_in_degrees() {
    let mut scene = watch([0, 10], json!([]));
    scene["bots"][0]["facing"] = 90.into();
    assert!(play(scene, 1.0).unit("Guard").target.is_some());
}

#[test]
fn it_walks_at_its_own_speed_to_the_last_place_until_it_forgets() {
    let search = json!([{"name": "Search", "priority": 100, "go": {"to": "last_seen"}}]);
    let played = play(vanishing(watch([19, 0], search.clone())), 8.0);
    let guard = played.unit("Guard");
    assert_eq!(guard.target, None);
    // It has half a second of sight and three of memory, at 4 yd a second.
    assert!(distance(guard.at, [14.0, 0.0]) < 1.0, "{:?}", guard.at);
    play(watch([-19, 0], search), 2.0).assert_ends_at("Guard", [0.0, 0.0]);
}

#[test]
fn sight_is_as_stale_as_the_snapshot() {
    let still_sees = |period_ms| {
        let mut scene = watch([19, 0], json!([]));
        scene["events"] =
            json!([{"do": "order", "bot": "Thief", "source": "quest", "move_to": [40, 0]}]);
        let played = play_with(scene, 1.5, &[("perception.snapshot_ms", period_ms)]);
        played.unit("Guard").target.is_some()
    };
    assert_eq!(["100", "3000"].map(still_sees), [false, true]);
}

#[test]
fn each_input_of_sight_reads_what_it_says() {
    let holds = |scene: &dyn Fn(Value) -> Value, when: Value| {
        let rule = json!([{"name": "Go", "priority": 100, "when": [when], "go": {"to": [3, 0]}}]);
        play(scene(rule), 3.0).unit("Guard").at[0] > 0.1
    };
    let (ahead, behind) = (|rule| watch([15, 0], rule), |rule| watch([-15, 0], rule));
    for when in [
        json!({"enemy_within": 16}),
        json!({"input": "sees_enemy", "above": 0.5}),
        json!({"input": "enemy_distance", "below": 16}),
        json!({"input": "enemy_last_seen", "below": 119}),
        json!({"input": "seen_by", "above": 0.5}),
    ] {
        assert!(holds(&ahead, when.clone()) && !holds(&behind, when.clone()), "{when}");
    }
    assert!(!holds(&ahead, json!({"input": "enemy_distance", "below": 14})));
    let searching = json!({"input": "enemy_last_seen", "above": 1});
    assert!(!holds(&ahead, searching.clone()) && holds(&|rule| vanishing(ahead(rule)), searching));
}

#[test]
fn a_cone_can_be_drawn_where_there_is_no_wall() {
    let mut scene = watch([15, 0], json!([]));
    scene["walls"] = json!([]);
    let mut run = Simulation::new(scenario(scene));
    run.run(5);
    assert_eq!(run.world().end_of_sight(Vec2::ZERO, Vec2::X), Vec2::X);
}
