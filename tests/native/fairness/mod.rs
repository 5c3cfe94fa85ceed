//! A result depends on the bots, and not on a scene's direction, place, names or order.

mod scenes;

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::Simulation;
use serde_json::{Value, json};

use crate::support::{distance, play, scenario};
use scenes::{CHANGES, gaps, gaps_in};

const MOST_ERRORS: f64 = 4.0;

fn case(name: &str) -> Value {
    let text = std::fs::read_to_string(format!("tests/fixtures/fair/{name}.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[track_caller]
fn assert_alike([a, b]: [&Value; 2], seeds: u64, seconds: u32) {
    let [a, b] = [a, b].map(|it| scenes::play(it, seeds, seconds * 20));
    for gap in gaps([&a, &b]) {
        assert!(gap.errors < MOST_ERRORS, "{} is {:?}", gap.figure, gap.means);
    }
}

/// Blue's wins are within luck of the other side's.
#[track_caller]
fn assert_even(scene: &Value, seeds: u64, seconds: u32) {
    let mut swapped = scene.clone();
    for entity in
        swapped.as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut).flatten()
    {
        if entity["class"].is_string() || entity["kind"] == "flag" {
            entity["team"] = json!(if entity["team"] == "red" { "blue" } else { "red" });
        }
    }
    assert_alike([scene, &swapped], seeds, seconds);
}

#[test]
fn no_change_of_direction_place_names_or_order_changes_a_generated_fight() {
    for number in 0..6 {
        for (change, gap) in gaps_in(number, 50) {
            assert!(gap.errors < MOST_ERRORS, "scene {number}, {change}: {gap:?}");
        }
    }
}

#[test]
fn a_boss_that_drops_fire_on_its_tank_is_as_hard_when_turned_or_moved() {
    assert_alike([&case("orientation"), &case("orientation-turned")], 80, 75);
    assert_alike([&case("translation"), &case("translation-moved")], 80, 75);
}

#[test]
fn duels_of_equals_and_the_mirror_match_are_even() {
    assert_even(&case("names"), 150, 30);
    assert_even(&case("file-order"), 150, 30);
    let mirror = Scenario::builtin("mirror").unwrap().to_json();
    assert_even(&serde_json::from_str(&mirror).unwrap(), 80, 90);
}

#[test]
fn the_heist_and_the_squads_go_alike_when_turned_or_mirrored() {
    for name in ["heist", "squad"] {
        let scene: Value =
            serde_json::from_str(&Scenario::builtin(name).unwrap().to_json()).unwrap();
        for (_, change) in &CHANGES[..2] {
            let mut changed = scene.clone();
            change(&mut changed);
            assert_alike([&scene, &changed], 100, 120);
        }
    }
}

#[test]
fn duellists_that_events_place_are_even_too() {
    let place = |bot: &Value| json!({"at_ms": 500, "do": "place", "bot": bot});
    let events: Value = case("file-order")["bots"].as_array().unwrap().iter().map(place).collect();
    let runs = scenes::play(&json!({"version": 1, "events": events}), 200, 600);
    assert!((70..=130).contains(&runs.iter().map(|it| it.won).sum::<u64>()));
}

#[test]
fn the_order_of_a_file_changes_no_fight_at_all() {
    for mut scene in (0..6).map(scenes::scene).chain([case("flag-runner")]) {
        let end = |scene: &Value| {
            let mut units = play(scene.clone(), 20.0).report.units;
            units.sort_by(|a, b| a.name.cmp(&b.name));
            units
        };
        let as_written = end(&scene);
        CHANGES[4].1(&mut scene);
        assert_eq!(end(&scene), as_written);
    }
}

#[test]
fn a_distant_bot_changes_nobodys_luck() {
    for (number, group) in (0..6).zip(["party", "strangers"].into_iter().cycle()) {
        let mut scene = scenes::scene(number);
        let alone = play(scene.clone(), 20.0).report.units;
        let far = json!({"name": "Far", "class": "priest", "group": group, "at": [-190, -173], "brain": false});
        scene["bots"].as_array_mut().unwrap().insert(0, far);
        assert_eq!(play(scene, 20.0).report.units[1..], alone, "scene {number}");
    }
}

#[test]
fn a_long_fight_wanders_in_no_one_direction_and_not_far() {
    let end = |seed| {
        let mut scenario = scenario(case("drift"));
        scenario.set_seed(seed);
        let mut run = Simulation::new(scenario);
        run.run(12_000);
        run.report().units[0].at
    };
    let ends: Vec<_> = (1..=20).map(end).collect();
    let centre = [0, 1].map(|axis| ends.iter().map(|it| it[axis]).sum::<f64>() / 20.0);
    let yards = ends.iter().map(|&it| distance(it, [0.0; 2])).sum::<f64>() / 20.0;
    assert!(distance(centre, [0.0; 2]) < 12.0 && yards < 40.0, "{centre:?}, {yards}");
}

#[test]
fn the_flag_is_run_by_the_bot_in_front_and_not_by_the_first_in_the_file() {
    let played = play(case("flag-runner"), 3.0);
    let runs =
        ["Blue priest", "Blue warlock", "Blue rogue"].map(|it| played.won(it, "pvp_flag_capture"));
    assert_eq!(runs, [false, false, true]);
}

#[test]
fn the_next_in_rank_runs_for_a_runner_that_is_dead() {
    let bots = json!([{"name": "Tank", "class": "paladin", "at": [-9, 0], "health": 0}, {"name":
        "Rogue", "class": "rogue", "at": [0, 0]}]);
    let played = play(json!({"bots": bots, "markers": [{"kind": "flag", "at": [10, 0]}]}), 6.0);
    assert_eq!(played.report.metrics.captures, 1);
}

#[test]
fn the_very_end_of_a_range_is_in_it_wherever_the_scene_stands() {
    for x in (0..40).map(|it| f64::from(it) * 0.7 - 12.4) {
        let scene = json!({
            "bots": [{"name": "Bot", "at": [x, 0], "brain": false}],
            "enemies": [{"name": "Boss", "kind": "boss", "at": [x + 25.0, 0]}],
            "hazards": [{"at": [x - 6.0, 0], "radius": 6, "warn_ms": 0}],
        });
        let played = play(scene, 0.2);
        assert!(played.unit("Boss").target.is_some() && played.unit("Bot").health < 1.0, "at {x}");
    }
}

#[test]
fn a_group_is_led_by_the_one_so_named_or_a_tank_or_the_toughest() {
    let leader = |bots: Value| {
        let played = play(json!({"bots": bots, "markers": [{"at": [40, 0]}]}), 3.0);
        ["A", "B"].into_iter().find(|it| played.won(it, "quest")).unwrap()
    };
    let bot = |name, class, max_health, leader| {
        json!({"name": name, "class": class, "at": [0, 0],
        "max_health": max_health, "leader": leader})
    };
    assert_eq!(leader(json!([bot("A", "rogue", 900, false), bot("B", "rogue", 901, false)])), "B");
    assert_eq!(leader(json!([bot("A", "rogue", 900, false), bot("B", "paladin", 9, false)])), "B");
    assert_eq!(leader(json!([bot("A", "paladin", 900, false), bot("B", "priest", 9, true)])), "B");
}

#[test]
fn a_blast_hits_everyone_in_it() {
    assert_eq!(play(case("area-cap"), 2.0).report.metrics.deaths, 100);
}

#[test]
fn a_spread_hurts_no_more_in_two_squads_than_in_one() {
    let [one, two] = [48, 49].map(|count| {
        let mut scene = case("squad-split");
        scene["bots"][0]["count"] = count.into();
        scenes::play(&scene, 30, 800).iter().map(|it| it.avoidable_damage).sum::<f64>()
    });
    assert!(two < one * 1.5, "{one} and {two}");
}
