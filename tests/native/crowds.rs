//! Crowds beyond the bounds of `docs/performance.md`, in which a bot knows only a part of what is near.

use arbiter_arena::scenario::limits;
use arbiter_arena::sim::Simulation;
use serde_json::{Value, json};

use crate::support::{distance, play, scenario};

fn hurt_count(scene: Value, seconds: f64) -> usize {
    play(scene, seconds).report.units.iter().filter(|it| it.health < 1.0).count()
}

#[test]
fn one_healer_looks_after_every_squad_of_its_group() {
    // There are four squads.
    for patient in ["Rogue 1", "Rogue 2", "Rogue 3", "Rogue 4", "Rogue 5", "Rogue 6"] {
        let scene = json!({
            "bots": [
                {"name": "Priest", "class": "priest", "at": [0, 0]},
                {"name": "Rogue", "class": "rogue", "at": [0, 0], "count": 150, "brain": false},
            ],
            "events": [{"do": "set_health", "unit": patient, "health": 0.3}],
        });
        let played = play(scene, 4.0);
        assert!(played.actions("Priest").iter().any(|it| it.1 == patient), "{patient}");
    }
}

#[test]
fn every_bot_of_a_large_group_joins_its_fight() {
    let scene = json!({
        "bots": [{"name": "Mage", "class": "mage", "at": [-10, 0], "count": 200}],
        "enemies": [{"name": "Ogre", "kind": "elite", "at": [5, 0], "max_health": 1e9}],
    });
    let played = play(scene, 6.0);
    for number in 1..=200 {
        let actions = played.actions(&format!("Mage {number}"));
        assert!(actions.iter().any(|it| it.1 == "Ogre"), "Mage {number}: {actions:?}");
    }
}

#[test]
fn two_crowded_teams_fight_to_a_finish() {
    let team = |name, x| {
        json!({"name": name, "group": name, "team": name, "class": "rogue",
        "at": [x, 0], "count": 150})
    };
    let mut run = Simulation::new(scenario(json!({"bots": [team("blue", -8), team("red", 8)]})));
    run.run(1800);
    assert!(run.outcome().is_some());
}

#[test]
fn a_bot_walks_out_from_under_a_heap_of_hazards() {
    let fire = |number: u32| json!({"at": [number % 20, number / 20], "radius": 5, "damage_per_s": 0.0001});
    let hazards: Vec<Value> = (0..400).map(fire).collect();
    let played = play(json!({"bots": [{"name": "A", "at": [8, 10]}], "hazards": hazards}), 10.0);
    let at = played.unit("A").at;
    let centre = |it: &Value| serde_json::from_value(it["at"].clone()).unwrap();
    assert!(hazards.iter().all(|it| distance(centre(it), at) > 5.0), "it ended at {at:?}");
}

#[test]
fn every_hazard_hurts_however_many_lie_at_one_place() {
    let loss_under = |count| {
        let hazards = vec![json!({"at": [0, 0], "damage_per_s": 0.001}); count];
        let bots = json!([{"name": "A", "at": [0, 0], "brain": false}]);
        1.0 - play(json!({"bots": bots, "hazards": hazards}), 1.0).unit("A").health
    };
    assert!((loss_under(300) / loss_under(10) - 30.0).abs() < 0.01);
}

#[test]
fn a_scene_whose_spells_or_hazards_would_hit_too_many_is_declined() {
    let crowd =
        |team| json!({"name": team, "team": team, "class": "mage", "at": [0, 0], "count": 3000});
    let fires = vec![json!({"at": [0, 0]}); 2000];
    for scene in [
        json!({"bots": [crowd("blue"), crowd("red")]}),
        json!({"bots": [crowd("blue")], "hazards": fires}),
    ] {
        assert!(Simulation::new(scenario(scene)).check_worst_load(limits::PAGE_LOAD).is_err());
    }
}

#[test]
fn a_volley_of_area_spells_is_declined_just_before_it_lands() {
    let crowd = |team| {
        json!({"name": team, "team": team, "class": "warrior", "role": "tank",
        "at": [0, 0], "count": 600})
    };
    let mut run = Simulation::new(scenario(json!({"bots": [crowd("blue"), crowd("red")]})));
    let is_declined = |_| {
        run.step();
        run.check_load(400_000).is_err()
    };
    let ticks: Vec<bool> = (0..40).map(is_declined).collect();
    assert!(ticks.contains(&true) && ticks.contains(&false), "{ticks:?}");
}

#[test]
fn one_hazard_hurts_a_whole_crowd() {
    let crowd = json!([{"name": "A", "at": [0, 0], "count": 300, "brain": false}]);
    assert_eq!(hurt_count(json!({"bots": crowd, "hazards": [{"at": [0, 0]}]}), 0.5), 300);
}

#[test]
fn the_page_plays_ten_thousand_in_one_spot() {
    let crowd = json!({"bots": [{"name": "A", "at": [0, 0], "count": 10_000}]});
    assert_eq!(Simulation::new(scenario(crowd)).check_load(limits::PAGE_LOAD), Ok(()));
}
