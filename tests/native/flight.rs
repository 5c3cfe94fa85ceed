//! Jumps, charges, knockbacks and custom paths; and movement that a bot has no say in.

use serde_json::{Value, json};

use crate::support::{Played, distance, play};

fn stage(orders: &[Value]) -> Value {
    let event = |(turn, order): (u32, &Value)| {
        let mut event = json!({"at_ms": turn * 50, "do": "order", "bot": "Bot"});
        event.as_object_mut().unwrap().extend(order.as_object().unwrap().clone());
        event
    };
    json!({
        "bots": [{"name": "Bot", "at": [0, 0], "brain": false}],
        "enemies": [{"name": "Post", "kind": "dummy", "at": [24, 0]}, {"name": "Pole", "kind": "dummy", "at": [0, 24]}],
        "events": (0..).zip(orders).map(event).collect::<Vec<_>>(),
    })
}

fn under(mechanic: &str, seconds: f64) -> Played {
    let mut scene = stage(&[json!({"move_to": [0, -30], "every_ms": 250, "until_ms": 3000})]);
    let mechanics = json!([{"does": mechanic, "with": {"first_ms": 500, "every_ms": 900_000}}]);
    scene["enemies"] =
        json!([{"name": "Witch", "kind": "caster", "at": [-3, -3.5], "mechanics": mechanics}]);
    play(scene, seconds)
}

#[test]
fn each_flight_has_its_own_speed_and_end() {
    play(stage(&[json!({"jump_to": [0, 15], "speed": 30})]), 0.5)
        .assert_ends_at("Bot", [0.0, 15.0]);
    play(stage(&[json!({"charge": "Post"})]), 0.25).assert_ends_at("Bot", [10.5, 0.0]);
    play(stage(&[json!({"charge": "Post"})]), 1.0).assert_ends_at("Bot", [21.0, 0.0]);
    // 2 × 8 / 19.29 × 15 yards.
    let knockback = json!({"knockback_from": [0, 5], "speed": 15, "speed_z": 8});
    play(stage(&[knockback]), 2.0).assert_ends_at("Bot", [0.0, -12.44]);
}

#[test]
fn each_kind_has_its_own_idea_of_the_same() {
    let cases = [
        (
            json!({"jump_to": [0, 15]}),
            json!({"jump_to": [0, 15.2]}),
            json!({"jump_to": [0, 15], "speed": 9}),
        ),
        (json!({"charge": "Post"}), json!({"charge": "Post"}), json!({"charge": "Pole"})),
        (
            json!({"path": [[5, 0], [5, 5]]}),
            json!({"path": [[5.2, 0], [5, 5]]}),
            json!({"path": [[0, 5], [5, 5]]}),
        ),
        (json!({"move_to": [0, 15]}), json!({"move_to": [0, 15]}), json!({"jump_to": [0, 15]})),
    ];
    for (first, same, other) in cases {
        assert_eq!(
            play(stage(&[first, same, other]), 0.2).verdicts(),
            ["accepted", "duplicate", "accepted"]
        );
    }
    let mut twice =
        stage(&[json!({"knockback_from": [0, 5]}), json!({"knockback_from": [0, 5.1]})]);
    twice["events"][1]["at_ms"] = 0.into();
    assert_eq!(play(twice, 0.1).verdicts(), ["accepted", "duplicate"]);
}

#[test]
fn a_path_visits_its_places_in_order() {
    let played = play(stage(&[json!({"path": [[7, 0], [7, 7], [0, 7]]})]), 4.0);
    let path = played.path("Bot");
    assert!(distance(path[19], [7.0, 0.0]) < 0.4 && distance(path[39], [7.0, 7.0]) < 0.8);
    played.assert_ends_at("Bot", [0.0, 7.0]);
    assert_eq!(played.endings(), ["arrived"]);
}

#[test]
fn a_wall_refuses_a_jump_and_stops_a_knockback_which_outranks_everything() {
    let mut scene = stage(&[
        json!({"jump_to": [9, 0]}),
        json!({"knockback_from": [-1, 0]}),
        json!({"priority": 255, "idle": true}),
    ]);
    scene["walls"] = json!([{"from": [4, -9], "to": [4, 9]}]);
    let played = play(scene, 2.0);
    assert_eq!(played.verdicts(), ["unreachable", "accepted", "controlled"]);
    assert!((2.5..3.4).contains(&played.unit("Bot").at[0]));
}

#[test]
fn fear_runs_28_to_43_yards_from_its_source() {
    let mut scene = stage(&[]);
    let mechanics = json!([{"does": "fear", "with": {"first_ms": 0, "every_ms": 900_000, "duration_ms": 9000}}]);
    scene["enemies"] =
        json!([{"name": "Witch", "kind": "caster", "at": [-3, 0], "mechanics": mechanics}]);
    for seed in 1..=10 {
        scene["seed"] = seed.into();
        let at = play(scene.clone(), 8.0).unit("Bot").at;
        assert!((27.9..=43.1).contains(&distance(at, [-3.0, 0.0])), "{at:?}");
    }
}

#[test]
fn a_forced_move_refuses_requests_and_the_walk_resumes_afterwards() {
    for mechanic in ["fear", "confuse", "knockback"] {
        let played = under(mechanic, 15.0);
        assert!(played.verdicts().contains(&"controlled"), "{mechanic}");
        assert!(played.path("Bot").iter().any(|at| at[0].abs() > 0.5), "{mechanic}");
        played.assert_ends_at("Bot", [0.0, -30.0]);
        assert_eq!(played.endings(), ["arrived"], "{mechanic}");
    }
}
