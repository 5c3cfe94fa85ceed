//! Who wins a fight, and that the bots' choices have a say in it.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::Simulation;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{play, play_with};

fn outcome(mut scene: Value, kills: &[&str]) -> (Value, u64) {
    let kill =
        |(second, unit): (u32, _)| json!({"at_ms": second * 1000, "do": "kill", "unit": unit});
    scene["events"] = (1..).zip(kills).map(kill).collect();
    let report = play(scene, 4.0).report;
    (json!(report.outcome), report.metrics.won)
}

fn won(winner: &str, at_ms: u32) -> (Value, u64) {
    (json!({"winner": winner, "at_ms": at_ms}), (winner == "blue").into())
}

#[test]
fn the_first_side_to_fall_whole_has_lost_for_good() {
    let scene = json!({
        "bots": [{"name": "A", "at": [-50, 0], "brain": false}, {"name": "B", "class": "hunter",
            "at": [-50, 9], "brain": false}],
        "enemies": [{"name": "Wolf", "at": [50, 0]}, {"name": "Post", "kind": "dummy", "at": [50, 9]}],
    });
    assert_eq!(outcome(scene.clone(), &["A", "Post"]), (Value::Null, 0));
    assert_eq!(outcome(scene.clone(), &["Wolf", "A", "B"]), won("blue", 1000));
    assert_eq!(outcome(scene, &["A", "B", "Wolf"]), won("enemies", 2000));
}

#[test]
fn between_teams_the_enemies_do_not_count() {
    let scene = json!({
        "bots": [{"name": "Blue", "at": [-50, 0], "brain": false}, {"name": "Red", "at": [0, 0],
            "team": "red", "brain": false}],
        "enemies": [{"name": "Wolf", "at": [50, 0]}],
    });
    assert_eq!(outcome(scene.clone(), &["Wolf", "Blue"]), won("red", 2000));
    assert_eq!(outcome(scene, &["Red"]), won("blue", 1000));
}

#[test]
fn the_third_capture_wins() {
    let scene = json!({"bots": [{"name": "Ada", "at": [0, 0]}], "markers": [{"kind": "flag", "at": [5, 0]}]});
    let [before, after] = [15.0, 30.0].map(|seconds| play(scene.clone(), seconds).report.metrics);
    assert_eq!([before, after].map(|it| (it.captures, it.won)), [(2, 0), (3, 1)]);
}

#[test]
fn an_enrage_stacks_and_an_exposed_enemy_takes_more() {
    let duel = |mechanics: Value| {
        let scene = json!({
            "bots": [{"name": "Bot", "at": [0, 0], "max_health": 900_000}],
            "enemies": [{"name": "Ogre", "kind": "elite", "at": [3, 0], "max_health": 900_000, "mechanics": mechanics}],
        });
        let played = play_with(scene, 9.0, &[("scoring.mode", "ordered")]);
        ["Bot", "Ogre"].map(|name| 1.0 - played.unit(name).health)
    };
    let usual = duel(json!([]));
    // Five swings, at 2, 3, 4, 5 and 6 times their strength.
    let enraged = duel(json!([{"does": "enrage", "with": {"first_ms": 0, "every_ms": 2000}}]));
    assert!((3.5..4.3).contains(&(enraged[0] / usual[0])), "{enraged:?}, {usual:?}");
    let exposed = duel(
        json!([{"does": "exposed", "with": {"first_ms": 0, "factor": 3, "duration_ms": 9000}}]),
    );
    assert!((2.5..3.1).contains(&(exposed[1] / usual[1])), "{exposed:?}, {usual:?}");
}

#[test]
fn a_cooldown_is_saved_for_the_opening_and_a_defensive_for_the_big_hit() {
    let scene = json!({
        "bots": [{"name": "Tank", "class": "warrior", "role": "tank", "at": [0, 0]}, {"name":
            "Priest", "class": "priest", "at": [-15, 0]}, {"name": "Warrior", "at": [0, 2]}],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [3, 0], "max_health": 900_000, "mechanics": [
            {"does": "exposed", "with": {"first_ms": 15_000, "every_ms": 60_000}},
            {"does": "bolt", "with": {"first_ms": 20_000, "every_ms": 60_000, "damage": 1, "danger": 0}},
        ]}],
    });
    for mode in ["utility", "ordered"] {
        let played = play_with(scene.clone(), 25.0, &[("scoring.mode", mode)]);
        let used_ms = |action: &str| {
            played.events("decision").find(|it| it["action"] == action).unwrap()["t_ms"]
                .as_u64()
                .unwrap()
        };
        assert!((11_000..17_000).contains(&used_ms("Avatar")), "{mode}");
        assert!((20_000..22_500).contains(&used_ms("Shield Wall")), "{mode}");
        assert_eq!(played.report.metrics.deaths, 0, "{mode}");
    }
}

#[test]
fn each_category_wins_fights_that_are_lost_without_it() {
    let wins = |name: &str, without: Option<&str>| {
        let mut fight = Scenario::builtin(name).unwrap();
        for (role, category) in
            ["tank", "healer", "melee", "ranged"].into_iter().zip(without.iter().cycle())
        {
            fight.set(&format!("scoring.role.{role}.{category}"), 0.0).unwrap();
        }
        let play = |seed| {
            let mut fight = fight.clone();
            fight.set_seed(seed);
            let mut run = Simulation::new(fight);
            while run.outcome().is_none() && run.tick() < 3600 {
                run.step();
            }
            run.report().metrics.won
        };
        (1..=24u64).into_par_iter().map(play).sum::<u64>()
    };
    let fights: [(&str, &[&str]); 2] = [
        ("dungeon-heroic", &["survival", "group_protection", "damage", "resource", "strategic"]),
        ("mage-kiting", &["positioning"]),
    ];
    for (name, categories) in fights {
        let usual = wins(name, None);
        for category in categories {
            assert!(wins(name, Some(category)) + 4 <= usual, "{name} without {category}");
        }
    }
}
