//! What the tests of a party's sense share: scenes that are quick to write, and questions to a trace.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Played, distance, play};

pub const TOUGH: u32 = 10_000_000;

/// `kit` is a class, or a class and a role, as in "warrior tank".
pub fn bot(name: &str, kit: &str, at: [i32; 2]) -> Value {
    let (class, role) =
        kit.split_once(' ').map_or((kit, None), |(class, role)| (class, Some(role)));
    json!({"name": name, "class": class, "role": role, "at": at})
}

pub fn with(mut thing: Value, more: Value) -> Value {
    thing.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    thing
}

/// Tank, Healer, Melee, Caster 1 and Caster 2, with the tank at `x`.
pub fn party([tank, healer, melee, first, second]: [&str; 5], x: i32) -> Value {
    json!([
        bot("Tank", tank, [x, 0]),
        bot("Healer", healer, [x - 12, 0]),
        bot("Melee", melee, [x - 3, 3]),
        bot("Caster 1", first, [x - 10, -5]),
        bot("Caster 2", second, [x - 10, 5]),
    ])
}

pub const USUAL: [&str; 5] = ["warrior tank", "priest", "rogue", "mage", "warlock"];
pub const OTHER: [&str; 5] =
    ["druid tank", "shaman healer", "monk melee", "evoker ranged", "priest ranged"];

/// Plays each scene on seeds 1 to 5. Deaths are final, unless a scene has settings of its own.
pub fn on_five_seeds(scenes: &[Value], seconds: f64, check: impl Fn(&Played) -> bool + Sync) {
    let runs: Vec<_> =
        (0..scenes.len()).flat_map(|index| (1..=5).map(move |seed| (index, seed))).collect();
    let fails = |&(index, seed): &(usize, u64)| {
        let scene = with(
            json!({"seed": seed, "settings": {"bots.resurrect": false}}),
            scenes[index].clone(),
        );
        !check(&play(scene, seconds))
    };
    let failed: Vec<_> = runs.into_par_iter().filter(fails).collect();
    assert_eq!(failed, [], "these scenes fail on these seeds");
}

/// A unit at the end of a tick.
pub struct Seen<'a> {
    pub name: &'a str,
    pub at: [f64; 2],
    pub health: f64,
    pub target: Option<&'a str>,
}

/// The living at the end of a tick.
pub struct Moment<'a> {
    pub seconds: f64,
    pub units: Vec<Seen<'a>>,
}

impl Played {
    pub fn moments(&self) -> Vec<Moment<'_>> {
        let rows: Vec<&Value> = self.events("unit").filter(|it| it["alive"] == true).collect();
        let ticks = rows.chunk_by(|a, b| a["t_ms"] == b["t_ms"]);
        ticks
            .map(|rows| Moment {
                seconds: rows[0]["t_ms"].as_f64().unwrap() / 1000.0,
                units: rows.iter().map(|it| Seen::of(it)).collect(),
            })
            .collect()
    }

    /// The first second at which something holds; infinity if it never does.
    pub fn first(&self, holds: impl Fn(&Moment<'_>) -> bool) -> f64 {
        self.moments().into_iter().find(holds).map_or(f64::INFINITY, |it| it.seconds)
    }

    /// For how many seconds something holds in all.
    pub fn time_with(&self, holds: impl Fn(&Moment<'_>) -> bool) -> f64 {
        self.moments().into_iter().filter(holds).count() as f64 / 20.0
    }
}

impl<'a> Seen<'a> {
    fn of(row: &'a Value) -> Self {
        Self {
            name: row["name"].as_str().unwrap(),
            at: [0, 1].map(|axis| row["at"][axis].as_f64().unwrap()),
            health: row["health"].as_f64().unwrap(),
            target: row["target"].as_str(),
        }
    }
}

impl Moment<'_> {
    /// Those whose names begin with `start`.
    pub fn all(&self, start: &str) -> impl Iterator<Item = &Seen<'_>> {
        self.units.iter().filter(move |it| it.name.starts_with(start))
    }

    pub fn has(&self, start: &str) -> bool {
        self.all(start).next().is_some()
    }

    pub fn is_awake(&self, start: &str) -> bool {
        self.all(start).any(|it| it.target.is_some())
    }

    pub fn target_of(&self, name: &str) -> Option<&str> {
        self.all(name).next()?.target
    }

    /// 0 if one of the two is dead.
    pub fn gap(&self, one: &str, other: &str) -> f64 {
        self.all(one).next().zip(self.all(other).next()).map_or(0.0, |(a, b)| distance(a.at, b.at))
    }
}
