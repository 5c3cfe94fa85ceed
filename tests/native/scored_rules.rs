//! Rules that compete by score, `until`, and a brain's choice of sources.

use arbiter_arena::analysis::findings;
use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::sim::Simulation;
use serde_json::{Value, json};

use crate::support::{Played, play, play_with, scenario};

/// A bot that has nothing but these rules.
fn walker(rules: Value) -> Value {
    json!({
        "brains": {"mine": {"sources": [], "rules": rules}},
        "bots": [{"name": "Bot", "class": "mage", "at": [0, 0], "brain": "mine"}],
    })
}

fn scored(name: &str, x: i32, score: f64) -> Value {
    json!({"name": name, "priority": 100, "go": {"to": [x, 0]},
        "consider": [{"input": "health", "curve": [[0, score]]}]})
}

fn heading(played: &Played) -> f64 {
    played.unit("Bot").at[0].round().clamp(-1.0, 1.0)
}

#[test]
fn of_one_priority_only_the_best_score_asks() {
    for (west, east, way) in [(0.7, 0.6, -1.0), (0.3, 0.35, 1.0), (0.0, 0.0, 0.0)] {
        let played =
            play(walker(json!([scored("West", -30, west), scored("East", 30, east)])), 2.0);
        assert_eq!(heading(&played), way);
        assert!(played.verdicts().iter().all(|it| ["accepted", "duplicate"].contains(it)));
    }
}

#[test]
fn a_priority_beats_any_score_and_a_rule_without_curves_scores_one() {
    let mut higher = scored("West", -30, 0.01);
    higher["priority"] = 101.into();
    assert_eq!(heading(&play(walker(json!([scored("East", 30, 1.0), higher])), 2.0)), -1.0);
    let plain = json!({"name": "West", "priority": 100, "go": {"to": [-30, 0]}});
    assert_eq!(heading(&play(walker(json!([scored("East", 30, 0.95), plain])), 2.0)), -1.0);
}

#[test]
fn a_rule_with_nowhere_to_go_leaves_its_priority_to_the_next() {
    let mut hide = scored("Hide", 0, 1.0);
    hide["go"] = json!({"hide_from": [9, 9]});
    assert_eq!(heading(&play(walker(json!([hide, scored("East", 30, 0.2)])), 2.0)), 1.0);
}

#[test]
fn the_running_rule_stays_until_another_leads_by_the_margin() {
    let mut rising = scored("West", -50, 0.0);
    rising["consider"] = json!([{"input": "health", "curve": [[0.5, 0.58], [1, 0.4]]}]);
    let mut scene = walker(json!([scored("East", 50, 0.5), rising]));
    scene["events"] = json!([{"at_ms": 500, "do": "set_health", "unit": "Bot", "health": 0.3}]);
    assert_eq!(heading(&play(scene.clone(), 4.0)), 1.0);
    assert_eq!(heading(&play_with(scene, 4.0, &[("scoring.rule_margin", "0.05")])), -1.0);
}

#[test]
fn a_rule_that_flickers_is_found_and_the_offered_until_cures_it() {
    let scene = scenario(json!({
        "brains": {"shy": {"rules": [{"name": "Back", "priority": 200,
            "when": [{"input": "target_distance", "below": 7}], "go": {"to": "Camp"}}]}},
        "bots": [{"name": "Bot", "class": "paladin", "role": "melee", "at": [-14, 0], "brain": "shy"}],
        "enemies": [{"name": "Post", "kind": "dummy", "at": [-5, 0]}],
        "markers": [{"name": "Camp", "kind": "waypoint", "at": [-45, 0]}],
    }));
    let jitter = |scene: Scenario| {
        let mut run = Simulation::new(scene);
        run.run(400);
        run.report().metrics.jitter
    };
    let found = findings(scene.clone(), 400).into_iter().find(|it| it.cause == "flickers").unwrap();
    assert!(found.text.contains("until"), "{}", found.text);
    let mut cured = scene.document().clone();
    found.remedy.unwrap().remedy.apply(&mut cured);
    assert!(jitter(scene) > 50);
    assert_eq!(jitter(cured.into_scenario().unwrap()), 0);
}

#[test]
fn a_brain_has_only_the_sources_that_it_keeps() {
    let burn = |sources: Value| {
        let mut scene = walker(json!([]));
        scene["brains"]["mine"]["sources"] = sources;
        scene["hazards"] = json!([{"at": [1, 0], "warn_ms": 2000}]);
        play(scene, 4.0).report.metrics.hazard_damage > 0.0
    };
    let kept = [json!(null), json!(["boss_mechanic"]), json!(["kiting"]), json!([])];
    assert_eq!(kept.map(burn), [false, false, true, true]);
}

#[test]
fn scores_until_sight_and_a_goal_survive_a_link() {
    let scene = scenario(json!({
        "goal": {"team": "blue", "reach": "Gem", "by_ms": 60_000},
        "brains": {"thief": {"sources": [], "rules": [
            {"name": "Steal", "priority": 100, "go": {"to": "Gem"},
                "consider": [{"input": "seen_by", "curve": [[0, 0.8], [1, 0.2]]}]},
            {"name": "Hide", "priority": 100, "go": {"hide_from": {"enemy": "any"}},
                "consider": [{"input": "enemy_distance", "curve": [[6, 1], [20, 0]]}]},
            {"name": "Flee", "priority": 200, "when": [{"input": "health", "below": 0.3}],
                "until": [{"input": "health", "above": 0.8}], "go": {"to": "Door"}},
        ]}},
        "bots": [{"name": "Thief", "class": "rogue", "at": [0, 0], "facing": 90, "health": 0.2,
            "brain": "thief"}],
        "markers": [{"name": "Gem", "kind": "waypoint", "at": [30, 0]},
            {"name": "Door", "kind": "waypoint", "at": [-10, 0]}],
    }));
    assert_eq!(Link::parse(&Link::new(scene.clone()).fragment()).unwrap().scenario, scene);
    let played = play(serde_json::from_str(&scene.to_json()).unwrap(), 60.0);
    let path = played.path("Thief");
    assert!(path[40][0] < -7.0, "it flees first");
    assert_eq!(played.report.metrics.won, 1, "and steals once it has recovered");
}
