//! Generated fights, and the changes to a file that must not change a fight's chances.
//! `./x figures` uses these too, on more seeds.

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::{Metrics, Simulation};
use rand::RngExt;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use serde_json::{Value, json};

const TICKS: u32 = 700;
const TANKS: [&str; 2] = ["paladin", "death_knight"];
const HEALERS: [&str; 2] = ["priest", "druid"];
const OTHERS: [&str; 6] = ["warrior", "rogue", "mage", "warlock", "hunter", "monk"];

type Change = fn(&mut Value);

pub const CHANGES: [(&str, Change); 5] = [
    ("turned", |scene| turn(scene)),
    ("mirrored", |scene| map_places(scene, |[x, y]| [x, -y])),
    ("moved", |scene| map_places(scene, |[x, y]| [x + 17.3, y - 11.1])),
    ("renamed", |scene| each_unit(scene, |it| it["name"] = format!("New {}", it["name"]).into())),
    ("reordered", |scene| lists(scene).for_each(|list| list.reverse())),
];

/// A boss, a pack or two teams, in turn. Every other scene has its units on whole yards, with no
/// spread, so that there are ties to break. The arena's edge is too far off to matter.
pub fn scene(number: u64) -> Value {
    let mut dice = Pcg32::new(number, 0);
    let spread = if number.is_multiple_of(2) { 0 } else { 2 };
    let mut pick = |from: &[&'static str]| from[dice.random_range(0..from.len() as u32) as usize];
    let classes = [pick(&TANKS), pick(&HEALERS), pick(&OTHERS), pick(&OTHERS)];
    let shape = pick(&["circle", "circle", "line", "cone"]);
    let extra = pick(&["spread", "stack", "knockback", "adds", "fear"]);
    let mut yards = |least: i32, most: i32| dice.random_range(least..=most);
    let places = [[-8, 0], [-yards(14, 20), yards(-5, 5)], [-12, 6], [-12, -6]];
    let team = |team: &'static str, side: i32, first: usize| {
        let bot = move |(number, (class, [x, y])): (usize, (&str, [i32; 2]))| {
            json!({"name": format!("{team} {number}"), "class": class, "team": team,
                "at": [x * side, y], "spread": spread})
        };
        classes.into_iter().zip(places).enumerate().skip(first).map(bot)
    };
    let mut scene = json!({
        "version": 1, "arena": {"width": 400, "height": 400}, "settings": {"bots.resurrect": false},
        "bots": team("blue", 1, 0).collect::<Value>(), "enemies": [], "markers": [], "walls": [],
    });
    let (x, half) = (yards(-3, 0), yards(2, 5));
    if yards(0, 1) == 1 {
        scene["walls"] =
            json!([{"from": [x, -half], "to": [x, half]}, {"from": [-9, 10], "to": [3, 13]}]);
    }
    match number % 3 {
        0 => {
            scene["enemies"] = json!([{"name": "Boss", "kind": "boss", "at": [5, 0],
                "max_health": yards(60, 70) * 100, "mechanics": [
                {"does": "hazard", "on": "target", "shape": shape, "with": {"every_ms": 4000,
                    "duration_ms": 30_000, "warn_ms": 800, "radius": yards(5, 9)}},
                {"does": extra}, {"does": "blast"},
                {"does": "enrage", "with": {"first_ms": 20_000, "factor": 8}},
            ]}]);
            scene["markers"] = json!([{"kind": "quest", "at": [5, 0]}]);
        }
        1 => {
            let enemy = |name, kind, at: [i32; 2]| {
                json!({"name": name, "kind": kind, "at": at,
                "spread": spread, "heroic": true, "max_health": 1900})
            };
            scene["enemies"] = json!([
                enemy("Ogre", "elite", [5, 5]),
                enemy("Troll", "elite", [5, -5]),
                enemy("Witch", "caster", [yards(8, 12), 3]),
                enemy("Wolf", "normal", [2, -8]),
            ]);
            scene["markers"] = json!([{"kind": "quest", "at": [5, 0]}]);
        }
        _ => {
            let first = yards(1, 2) as usize;
            scene["bots"] = team("blue", 1, first).chain(team("red", -1, first)).collect();
            if yards(0, 1) == 1 {
                let flag = |team, x| json!({"kind": "flag", "team": team, "at": [x, 0]});
                scene["markers"] = json!([flag("blue", -22), flag("red", 22)]);
            }
        }
    }
    scene
}

/// By a right angle.
pub fn turn(scene: &mut Value) {
    map_places(scene, |[x, y]| [-y, x]);
    let arena = &mut scene["arena"];
    (arena["width"], arena["height"]) = (arena["height"].clone(), arena["width"].clone());
}

fn lists(scene: &mut Value) -> impl Iterator<Item = &mut Vec<Value>> {
    scene.as_object_mut().into_iter().flatten().filter_map(|(_, it)| it.as_array_mut())
}

fn each_unit(scene: &mut Value, change: impl Fn(&mut Value)) {
    lists(scene).flatten().filter(|it| it["name"].is_string()).for_each(change);
}

fn map_places(scene: &mut Value, map: impl Fn([f64; 2]) -> [f64; 2]) {
    let shift = |place: &mut Value| {
        if let Ok(point) = serde_json::from_value(place.clone()) {
            *place = json!(map(point));
        }
    };
    for entity in lists(scene).flatten() {
        for key in ["at", "from", "to"] {
            entity.get_mut(key).into_iter().for_each(shift);
        }
        if let Some(degrees) = entity["facing"].as_f64() {
            let (sine, cosine) = libm::sincos(degrees.to_radians());
            let ([x, y], [x0, y0]) = (map([cosine, sine]), map([0.0; 2]));
            entity["facing"] = json!(libm::atan2(y - y0, x - x0).to_degrees().rem_euclid(360.0));
        }
    }
    let brains = scene.get_mut("brains").and_then(Value::as_object_mut).into_iter().flatten();
    for rule in brains.filter_map(|(_, it)| it.get_mut("rules")?.as_array_mut()).flatten() {
        for place in rule["go"].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
            shift(place);
            place.as_array_mut().into_iter().flatten().for_each(shift);
        }
    }
}

/// Each run ends with its outcome, or after `ticks`.
pub fn play(scene: &Value, seeds: u64, ticks: u32) -> Vec<Metrics> {
    let scenario = Scenario::from_json(&scene.to_string()).expect("a changed scene is valid");
    let run = |seed| {
        let mut scenario = scenario.clone();
        scenario.set_seed(seed);
        let mut run = Simulation::new(scenario);
        while run.tick() < ticks && run.outcome().is_none() {
            run.step();
        }
        run.report().metrics
    };
    (1..=seeds).into_par_iter().map(run).collect()
}

/// How one figure differs between two versions of a scene.
#[derive(Debug)]
pub struct Gap {
    pub figure: &'static str,
    pub means: [f64; 2],
    /// The difference, in its standard errors. Luck alone passes 4 about once in 16,000 times.
    pub errors: f64,
}

pub fn gaps(runs: [&[Metrics]; 2]) -> [Gap; 4] {
    let gap = |figure, read: fn(&Metrics) -> f64| {
        let count = runs[0].len() as f64;
        let means = runs.map(|it| it.iter().map(read).sum::<f64>() / count);
        let difference = means[0] - means[1];
        let pairs = runs[0].iter().zip(runs[1]).map(|(a, b)| read(a) - read(b) - difference);
        let error = (pairs.map(|it| it * it).sum::<f64>() / (count - 1.0) / count).sqrt();
        // The floor is for sums that differ only by rounding.
        Gap { figure, means, errors: difference.abs() / error.max(1e-3) }
    };
    [
        gap("won", |it| it.won as f64),
        gap("deaths", |it| it.deaths as f64),
        gap("damage_dealt", |it| it.damage_dealt),
        gap("avoidable_damage", |it| it.avoidable_damage),
    ]
}

/// Every gap that a change makes in one generated scene.
pub fn gaps_in(number: u64, seeds: u64) -> Vec<(&'static str, Gap)> {
    let as_written = play(&scene(number), seeds, TICKS);
    let after = |(name, change): (&'static str, Change)| {
        let mut changed = scene(number);
        change(&mut changed);
        gaps([&as_written, &play(&changed, seeds, TICKS)]).map(|gap| (name, gap))
    };
    CHANGES.into_iter().flat_map(after).collect()
}
