//! Damaged input, made from good input. A reader may refuse it, but what it accepts has to run.
//! `FUZZ_CASES=100000` makes a longer search.

use arbiter_arena::scenario::{Conf, Link, Profile, Scenario, Setting, SettingValue, Settings};
use arbiter_arena::sim::Simulation;
use arbiter_arena::teaching::Lesson;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::{pack, scenario, seeded};

const ODD_NUMBERS: [f64; 12] =
    [0.0, -0.0, -1.0, 1e-30, 0.001, 0.5, 1.0, 3.0, 255.0, 4000.0, 4_294_967_295.0, 1e300];
const SCRAPS: [&str; 16] =
    ["", "\"", "\\", ",", "[", "}", "/*", "#", "=", "\n", "%", "\0", "é", "-", "e99", "NaN"];

fn cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(300, |it| it.parse().unwrap())
}

/// Puts odd numbers in the place of some numbers, which leaves the text well formed.
fn with_odd_numbers(texts: Vec<String>) -> impl Strategy<Value = String> {
    let changes = prop::collection::vec((any::<Index>(), select(&ODD_NUMBERS)), 1..4);
    (select(texts), changes).prop_map(|(mut text, changes)| {
        for (place, number) in changes {
            let starts: Vec<_> = (1..text.len())
                .filter(|&at| {
                    b" [:".contains(&text.as_bytes()[at - 1])
                        && text.as_bytes()[at].is_ascii_digit()
                })
                .collect();
            let Some(&start) = starts.get(place.index(starts.len().max(1))) else { break };
            let length =
                text[start..].bytes().take_while(|it| b"0123456789.e".contains(it)).count();
            text.replace_range(start..start + length, &number.to_string());
        }
        text
    })
}

/// Half of the time, also puts scraps in the place of a few bytes.
fn torn(texts: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    let tears = prop::collection::vec((any::<Index>(), 0..6_usize, select(&SCRAPS)), 1..4);
    (texts, prop::option::of(tears)).prop_map(|(text, tears)| {
        let mut bytes = text.into_bytes();
        for (place, length, scrap) in tears.into_iter().flatten() {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), scrap.bytes());
        }
        bytes
    })
}

fn scenarios() -> Vec<String> {
    let small = Scenario::builtin_names()
        .into_iter()
        .map(|name| Scenario::builtin(name).unwrap().to_json());
    let fixture = include_str!("../fixtures/version-1.json").to_owned();
    small.filter(|text| !text.contains("\"repeat\"")).chain([fixture]).collect()
}

/// The solutions that have brains, and each class as a scenario's own, at close quarters.
fn scenarios_with_brains() -> Vec<String> {
    let solutions = Lesson::all().iter().map(|it| it.solution().to_json());
    let classes = std::fs::read_dir("www/classes").unwrap().map(|file| {
        let kits: Value =
            serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        let bots = json!([{"name": "Own", "class": "own", "at": [0, 0], "health": 0.3}]);
        let enemies = json!([{"name": "Boss", "kind": "caster", "at": [3, 0]}]);
        scenario(json!({"classes": {"own": [kits[0]]}, "bots": bots, "enemies": enemies})).to_json()
    });
    solutions.filter(|text| text.contains("\"rules\"")).chain(classes).collect()
}

/// JSON has no NaN, and writes `null` for it.
fn check_run(scenario: Scenario) {
    let mut run = Simulation::new(scenario);
    run.run(if run.report().units.len() > 100 { 2 } else { 80 });
    let report = serde_json::to_value(run.report()).unwrap();
    let units = report["units"].as_array().unwrap().iter();
    let figures = units.flat_map(|unit| [&unit["at"][0], &unit["at"][1], &unit["health"]]);
    assert!(
        figures.chain(report["metrics"].as_object().unwrap().values()).all(|it| *it != Value::Null),
        "{report}"
    );
}

fn check_settings(values: impl Iterator<Item = (&'static Setting, SettingValue)>) {
    let mut scenario = Scenario::builtin("void-zone").unwrap();
    values.for_each(|(setting, value)| scenario.set(setting.key(), value).unwrap());
    check_run(scenario);
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn a_scenario_is_refused_or_runs(bytes in torn(with_odd_numbers(scenarios()))) {
        Scenario::from_bytes(&bytes).into_iter().for_each(check_run);
    }

    #[test]
    fn a_brain_or_a_class_is_refused_or_runs(bytes in torn(with_odd_numbers(scenarios_with_brains()))) {
        Scenario::from_bytes(&bytes).into_iter().for_each(check_run);
    }

    #[test]
    fn a_link_is_refused_or_runs(
        bytes in torn(with_odd_numbers(scenarios())
            .prop_map(|it| pack(format!("{{\"tick\": 3, \"scenario\": {it}}}").as_bytes()))),
    ) {
        Link::parse(&String::from_utf8_lossy(&bytes)).into_iter().for_each(|link| check_run(link.scenario));
    }

    #[test]
    fn a_configuration_is_refused_or_runs(bytes in torn(with_odd_numbers(vec![Conf::write(&Settings::default())]))) {
        Conf::from_bytes(&bytes).iter().for_each(|conf| check_settings(conf.values()));
    }

    #[test]
    fn a_profile_is_refused_or_runs(bytes in torn(with_odd_numbers(Profile::builtins().map(|(_,
        it)| it.to_json()).collect()))) {
        Profile::from_bytes(&bytes).iter().for_each(|profile| check_settings(profile.values()));
    }
}
