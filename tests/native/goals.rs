//! Scenes that are won by a goal, and not by killing.

use arbiter_arena::scenario::Scenario;
use serde_json::{Value, json};

use crate::support::play;

fn errand(goal: Value) -> Value {
    json!({
        "version": 1,
        "goal": goal,
        "brains": {"runner": {"sources": [], "rules": [{"name": "Run", "priority": 100,
            "go": {"to": "Gem"}}]}},
        "bots": [{"name": "Runner", "at": [0, 0], "brain": "runner"}],
        "enemies": [{"name": "Wolf", "at": [-50, 30]}],
        "markers": [{"name": "Gem", "kind": "waypoint", "at": [23.5, 0]}],
    })
}

/// The winner, and the nearest second.
fn outcome(scene: Value) -> Option<(String, u32)> {
    let outcome = play(scene, 8.0).report.outcome?;
    Some((outcome.winner.to_string(), (outcome.at_ms + 500) / 1000))
}

fn killing(unit: &str, mut scene: Value) -> Value {
    scene["events"] = json!([{"at_ms": 1000, "do": "kill", "unit": unit}]);
    scene
}

#[test]
fn a_marker_is_reached_in_time_or_the_goal_is_lost() {
    let by = |ms| errand(json!({"team": "blue", "reach": "Gem", "by_ms": ms}));
    assert_eq!(outcome(by(5000)), Some(("blue".into(), 3)));
    assert_eq!(outcome(by(2000)), Some(("enemies".into(), 2)));
    assert_eq!(outcome(killing("Runner", by(5000))), Some(("enemies".into(), 1)));
}

#[test]
fn a_time_is_outlived_and_killing_wins_nothing() {
    let scene = errand(json!({"team": "blue", "survive_ms": 6000}));
    assert_eq!(outcome(killing("Wolf", scene)), Some(("blue".into(), 6)));
}

#[test]
fn a_lost_goal_goes_to_the_other_team() {
    let mut scene = errand(json!({"team": "red", "reach": "Gem", "by_ms": 4000}));
    let idler = json!({"name": "Idler", "team": "red", "brain": false, "at": [-50, -30]});
    scene["bots"].as_array_mut().unwrap().push(idler);
    assert_eq!(outcome(scene), Some(("blue".into(), 4)));
}

#[test]
fn a_mistake_in_a_goal_has_its_place_and_cause() {
    for (goal, words) in [
        (json!({"team": "blue"}), "either"),
        (json!({"reach": "Gem", "survive_ms": 5}), "either"),
        (json!({"survive_ms": 5, "by_ms": 5}), "goal.by_ms"),
        (json!({"reach": "Gemm"}), "\"Gem\""),
    ] {
        let error = Scenario::from_json(&errand(goal).to_string()).unwrap_err().to_string();
        assert!(error.contains("goal") && error.contains(words), "{error}");
    }
}
