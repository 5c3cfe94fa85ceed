//! Plays a scenario that is written as JSON, and keeps everything that happened.

use std::path::{Path, PathBuf};

use arbiter_arena::scenario::Scenario;
use arbiter_arena::sim::{Report, Simulation, Trace, UnitReport};
use base64::Engine as _;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub struct Played {
    pub report: Report,
    pub trace: Vec<Value>,
}

/// Property tests get the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn scenario(mut json: Value) -> Scenario {
    json["version"] = 1.into();
    Scenario::from_json(&json.to_string()).unwrap()
}

pub fn play(json: Value, seconds: f64) -> Played {
    play_with(json, seconds, &[])
}

pub fn play_with(json: Value, seconds: f64, settings: &[(&str, &str)]) -> Played {
    record(scenario(json), seconds, settings)
}

pub fn play_builtin(name: &str, seconds: f64, settings: &[(&str, &str)]) -> Played {
    record(Scenario::builtin(name).unwrap(), seconds, settings)
}

fn record(mut scenario: Scenario, seconds: f64, settings: &[(&str, &str)]) -> Played {
    for &(key, value) in settings {
        scenario.set(key, value).unwrap();
    }
    let (mut run, mut trace) = (Simulation::new(scenario), Vec::new());
    let traces = [
        Trace::Requests,
        Trace::Endings,
        Trace::Decisions,
        Trace::Units,
        Trace::Server,
        Trace::Placements,
    ];
    for _ in 0..(seconds * 20.0).round() as u32 {
        run.step_traced(&traces, |event| trace.push(serde_json::to_value(event).unwrap()));
    }
    Played { report: run.report(), trace }
}

impl Played {
    pub fn unit(&self, name: &str) -> &UnitReport {
        self.report.units.iter().find(|unit| unit.name == name).unwrap()
    }

    pub fn events(&self, kind: &str) -> impl Iterator<Item = &Value> {
        // Idle takes the movement whenever nobody has it, which would clutter every list.
        self.trace.iter().filter(move |event| event["event"] == kind && event["source"] != "idle")
    }

    pub fn verdicts(&self) -> Vec<&str> {
        self.events("request").map(|event| event["verdict"].as_str().unwrap()).collect()
    }

    pub fn endings(&self) -> Vec<&str> {
        self.events("ending").map(|event| event["ending"].as_str().unwrap()).collect()
    }

    /// The actions that a bot started, with their targets.
    pub fn actions(&self, bot: &str) -> Vec<(&str, &str)> {
        let own = self.events("decision").filter(|event| event["bot"] == bot);
        own.map(|it| (it["action"].as_str().unwrap(), it["target"].as_str().unwrap())).collect()
    }

    /// Whether a source ever got to move a bot.
    pub fn won(&self, bot: &str, source: &str) -> bool {
        self.trace
            .iter()
            .any(|it| it["bot"] == bot && it["source"] == source && it["verdict"] == "accepted")
    }

    /// Where a unit stood after each tick.
    pub fn path(&self, name: &str) -> Vec<[f64; 2]> {
        let own = self.events("unit").filter(|event| event["name"] == name);
        own.map(|event| serde_json::from_value(event["at"].clone()).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_ends_at(&self, name: &str, place: [f64; 2]) {
        let at = self.unit(name).at;
        assert!(distance(at, place) < 0.02, "{name} ended at {at:?}, not {place:?}");
    }
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// A link's fragment, with any bytes inside it.
pub fn pack(json: &[u8]) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(json, 1);
    format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(deflated))
}

/// The JSON in a link.
pub fn unpack(link: &str) -> Value {
    let packed = link.trim().rsplit('.').next().unwrap();
    let deflated = base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(packed).unwrap();
    serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap()).unwrap()
}

/// The unit vector at an angle in radians.
pub fn direction(angle: f32) -> glam::Vec2 {
    glam::Vec2::new(libm::cosf(angle), libm::sinf(angle))
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The files with an extension in a folder, and in the folders in it.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_in(path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            files.push(path);
        }
    }
    files
}
