//! Every class, in every role.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{distance, play, play_with};

pub const CLASSES: [&str; 13] = [
    "warrior",
    "paladin",
    "hunter",
    "rogue",
    "priest",
    "death_knight",
    "shaman",
    "mage",
    "warlock",
    "monk",
    "druid",
    "demon_hunter",
    "evoker",
];

pub fn roles(class: &str) -> Vec<Value> {
    kits(class).iter().map(|kit| kit["role"].clone()).collect()
}

fn kits(class: &str) -> Vec<Value> {
    serde_json::from_str(&std::fs::read_to_string(format!("www/classes/{class}.json")).unwrap())
        .unwrap()
}

#[test]
fn each_kit_wins_a_duel_without_jitter_in_both_scoring_modes() {
    for (class, kit) in
        CLASSES.into_iter().flat_map(|class| kits(class).into_iter().map(move |kit| (class, kit)))
    {
        for (seed, mode) in [(1, "utility"), (2, "utility"), (3, "ordered")] {
            let duel = json!({
                "seed": seed,
                "bots": [{"name": "Bot", "class": class, "role": kit["role"], "at": [0, 0]}],
                "enemies": [{"name": "Wolf", "at": [13, 0], "spread": 4}],
            });
            let metrics = play_with(duel, 45.0, &[("scoring.mode", mode)]).report.metrics;
            assert_eq!(
                (metrics.kills, metrics.deaths, metrics.jitter),
                (1, 0, 0),
                "{}, {mode}",
                kit["title"]
            );
        }
    }
}

#[test]
fn each_kit_has_five_abilities_that_differ_in_more_than_their_numbers() {
    for kit in CLASSES.into_iter().flat_map(kits) {
        let character = |ability: &Value| {
            let spell = &ability["spell"];
            let outline = json!([
                spell["aim"],
                spell["area"],
                spell["effects"],
                spell["cast_ms"].is_null(),
                ability["when"],
                ability["consider"]
            ]);
            outline.to_string().replace(|it: char| it.is_ascii_digit() || it == '.', "")
        };
        let different: BTreeSet<String> =
            kit["abilities"].as_array().unwrap().iter().map(character).collect();
        assert!(different.len() >= 5, "{}", kit["title"]);
    }
}

#[test]
fn a_warrior_charges_through_the_arbiter_but_not_into_fire() {
    let mut scene = json!({"bots": [{"name": "Bot", "at": [0, 0]}], "enemies": [{"name": "Post",
        "kind": "dummy", "at": [20, 0]}]});
    let played = play(scene.clone(), 0.6);
    assert!(played.won("Bot", "combat_ai") && distance(played.unit("Bot").at, [20.0, 0.0]) <= 5.0);

    scene["hazards"] = json!([{"at": [10, 0], "radius": 3}]);
    let played = play(scene, 5.0);
    assert_eq!(played.report.metrics.hazard_damage, 0.0);
    assert!(played.unit("Post").health < 1.0);
}

#[test]
fn a_hunters_pet_comes_and_goes_with_it() {
    let scene = json!({"bots": [{"name": "Ada", "class": "hunter", "at": [0, 0]}],
        "events": [{"at_ms": 500, "do": "remove", "name": "Ada"}]});
    assert!(play(scene.clone(), 0.2).unit("Ada's wolf").alive);
    assert_eq!(play(scene, 1.0).report.units, []);
}
