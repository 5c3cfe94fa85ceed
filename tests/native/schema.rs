//! The JSON Schema of scenario files, held against the files that ship and against the reader.

use std::fs;
use std::path::PathBuf;

use arbiter_arena::scenario::{Scenario, Setting, json_schema};
use serde_json::{Value, json};

const UNKNOWN: &str = "zzzz";

struct Schema {
    source: Value,
    compiled: boon::Schemas,
    root: boon::SchemaIndex,
}

impl Schema {
    fn new() -> Self {
        let source: Value = serde_json::from_str(&json_schema()).unwrap();
        let (mut compiled, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("scenario.json", source.clone()).unwrap();
        let root = compiler.compile("scenario.json", &mut compiled).unwrap();
        Self { source, compiled, root }
    }

    fn takes(&self, scenario: &Value) -> bool {
        self.compiled.validate(scenario, self.root).is_ok()
    }

    fn assert_valid(&self, scenario: &Value) {
        if let Err(error) = self.compiled.validate(scenario, self.root) {
            panic!("{:.300}: {error:#}", scenario.to_string());
        }
    }

    fn assert_refused(&self, scenario: &Value) {
        assert!(!self.takes(scenario), "the schema takes {scenario}");
        assert!(!reader_takes(scenario), "the reader takes {scenario}");
    }

    fn assert_agreed(&self, scenario: &Value) {
        assert_eq!(self.takes(scenario), reader_takes(scenario), "{scenario}");
    }

    fn fields_of(&self, definition: &str) -> &serde_json::Map<String, Value> {
        let fields = self.source["definitions"][definition]["properties"].as_object();
        fields.unwrap_or_else(|| panic!("{definition} has no fields"))
    }
}

fn reader_takes(scenario: &Value) -> bool {
    Scenario::from_json(&scenario.to_string()).is_ok()
}

fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

// Each of these makes a scenario round one of its parts.

fn scene(fields: Value) -> Value {
    with(json!({"version": 1, "bots": [{"name": "Ada", "at": [0, 0]}]}), fields)
}

fn bot(fields: Value) -> Value {
    scene(json!({"bots": [with(json!({"name": "Ada", "at": [0, 0]}), fields)]}))
}

fn enemy(fields: Value) -> Value {
    scene(json!({"enemies": [with(json!({"name": "Ogre", "at": [9, 0]}), fields)]}))
}

fn hazard(fields: Value) -> Value {
    scene(json!({"hazards": [with(json!({"at": [0, 0]}), fields)]}))
}

fn mechanic(fields: Value) -> Value {
    enemy(json!({"mechanics": [with(json!({"does": "hazard"}), fields)]}))
}

fn rule(fields: Value) -> Value {
    let rule = json!({"name": "Go", "priority": 200, "go": {"to": "tank"}});
    scene(json!({"brains": {"mine": {"rules": [with(rule, fields)]}}}))
}

fn kit(fields: Value) -> Value {
    let kit = json!({
        "role": "melee", "title": "Own", "scan_range": 20, "body": {"max_health": 900}, "abilities": []
    });
    scene(json!({"classes": {"own": [with(kit, fields)]}}))
}

fn ability(fields: Value) -> Value {
    let spell = json!({"name": "Poke", "aim": "enemy", "effects": []});
    kit(
        json!({"abilities": [with(json!({"spell": spell, "tier": "rotation", "score": {}}), fields)]}),
    )
}

fn spell(fields: Value) -> Value {
    ability(json!({"spell": with(json!({"name": "Poke", "aim": "enemy", "effects": []}), fields)}))
}

fn event(fields: Value) -> Value {
    scene(json!({"events": [fields]}))
}

fn order(fields: Value) -> Value {
    event(with(json!({"do": "order", "bot": "Ada"}), fields))
}

fn settings(fields: Value) -> Value {
    scene(json!({"settings": fields}))
}

fn assignment(fields: Value) -> Value {
    let plain = json!({"seconds": 1, "seeds": [1], "goal": {"deaths": {"at_most": 0}}});
    scene(json!({"assignment": with(plain, fields)}))
}

type Wrap = fn(Value) -> Value;

/// By its name in the schema: how to put an object with some more fields into a scenario.
const OBJECTS: &[(&str, Wrap)] = &[
    ("Arena", |it| scene(json!({"arena": it}))),
    ("Repeat", |it| scene(json!({"repeat": it}))),
    ("BotSpec", bot),
    ("EnemySpec", enemy),
    ("HazardSpec", hazard),
    ("BodySpec", |it| bot(json!({"body": it}))),
    ("SphereSpec", |it| bot(json!({"body": {"spheres": [with(json!({"radius": 1}), it)]}}))),
    ("Mechanic", mechanic),
    ("Phase", |it| enemy(json!({"phases": [with(json!({"below": 0.5}), it)]}))),
    ("Rule", rule),
    ("KitSpec", kit),
    ("AbilitySpec", ability),
    ("EvaluatorSpec", |it| ability(json!({"score": {"damage": it}}))),
    ("Spell", spell),
    ("AuraSpec", |it| spell(json!({"effects": [{"aura": it}]}))),
    ("Assignment", assignment),
];

fn read(path: impl Into<PathBuf>) -> Value {
    serde_json::from_str(&fs::read_to_string(path.into()).unwrap()).unwrap()
}

fn files_in(folder: &str) -> Vec<Value> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_data = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "json") && !path.ends_with("course.json")
    };
    let files: Vec<_> = paths.filter(is_data).map(read).collect();
    assert!(!files.is_empty(), "{folder}");
    files
}

#[test]
fn every_scenario_class_and_brain_that_ships_is_valid() {
    let schema = Schema::new();
    let released =
        ["version-1.json", "0.2.0/scenario.json"].map(|it| read(format!("tests/fixtures/{it}")));
    for scenario in [files_in("www/scenarios"), files_in("www/lessons"), released.into()].concat() {
        schema.assert_valid(&scenario);
    }
    for class in files_in("www/classes") {
        schema.assert_valid(&scene(json!({"classes": {"own": class}})));
    }
    let course = read("www/lessons/course.json");
    for brain in course.as_array().unwrap().iter().filter_map(|lesson| lesson.get("brain")) {
        schema.assert_valid(&scene(json!({"brains": {"mine": brain}})));
    }
    schema.assert_valid(&json!({"$schema": "scenario.schema.json", "version": 1}));
}

#[test]
fn bad_scenarios_are_refused_by_both_the_schema_and_the_reader() {
    let schema = Schema::new();
    let good = order(json!({"move_to": [1, 1], "idle": false}));
    assert!(schema.takes(&good) && reader_takes(&good));
    let unknown_input = json!([{"input": UNKNOWN, "curve": [[0, 1]]}]);
    for bad in [
        json!({}),
        json!({"version": 2}),
        scene(json!({UNKNOWN: 1})),
        scene(json!({"bots": [{"name": "Ada"}]})),
        bot(json!({"name": " "})),
        bot(json!({"name": "Two\nlines"})),
        bot(json!({"name": "a".repeat(81)})),
        bot(json!({"at": [0, 0, 0]})),
        bot(json!({"count": 1.5})),
        bot(json!({"team": UNKNOWN})),
        bot(json!({"priorities": {"kiting": 256}})),
        bot(json!({"priorities": {UNKNOWN: 1}})),
        bot(json!({"body": {"spheres": []}})),
        ability(json!({"consider": unknown_input})),
        rule(json!({"go": {"best_spot": "self", "consider": unknown_input}})),
        rule(json!({"when": [UNKNOWN]})),
        spell(json!({"effects": [UNKNOWN]})),
        event(json!({"at_ms": 0})),
        event(json!({"at_ms": -1, "do": "kill", "unit": "Ada"})),
        event(json!({"do": "kill"})),
        event(json!({"do": "kill", "unit": "Ada", UNKNOWN: 1})),
        event(json!({"do": "hang_worker", "worker": 0})),
        event(json!({"do": "place"})),
        event(json!({"do": "place", "hazard": {"at": [0, 0]}, "marker": {"at": [0, 0]}})),
        event(json!({"do": "set", "key": UNKNOWN, "value": 1})),
        order(json!({})),
        order(json!({"idle": false})),
        order(json!({"idle": true, "move_to": [1, 1]})),
        order(json!({"path": []})),
        settings(json!({"movement.priority.zzzz": 1})),
        settings(json!({"movement.mode": UNKNOWN})),
        assignment(json!({"goal": {}})),
        assignment(json!({"goal": {UNKNOWN: {"at_most": 0}}})),
        assignment(json!({"goal": {"deaths": {"at_most": 1, "at_least": 0}}})),
        assignment(json!({"allow": ["scoring.wei"]})),
    ] {
        schema.assert_refused(&bad);
    }
}

#[test]
fn every_setting_is_valid_at_its_default_in_an_event_and_in_an_assignment() {
    let schema = Schema::new();
    for setting in Setting::all() {
        let (key, value) = (setting.key(), setting.default_value());
        schema.assert_valid(&settings(json!({key: value})));
        schema.assert_valid(&event(json!({"do": "set", "key": key, "value": value})));
        let mut groups: Vec<_> = key.match_indices('.').map(|(end, _)| &key[..end]).collect();
        groups.push(key);
        schema.assert_valid(&assignment(json!({"allow": groups})));
    }
}

#[test]
fn each_mechanic_takes_the_parameters_that_the_reader_lets_it() {
    let schema = Schema::new();
    let params = schema.fields_of("Mechanic")["with"]["properties"].as_object().unwrap();
    for does in <arbiter_arena::world::MechanicKind as strum::VariantArray>::VARIANTS {
        for (param, limits) in params {
            schema.assert_agreed(&mechanic(
                json!({"does": does, "with": {param: limits["minimum"]}}),
            ));
        }
    }
}

#[test]
fn an_unknown_field_and_a_number_just_past_its_limits_are_refused() {
    let (schema, mut numbers) = (Schema::new(), 0);
    let objects = OBJECTS.iter().map(|&(name, wrap)| (schema.fields_of(name), wrap));
    let setting_keys = schema.source["properties"]["settings"]["properties"].as_object().unwrap();
    for (fields, wrap) in objects.chain([(setting_keys, settings as Wrap)]) {
        schema.assert_agreed(&wrap(json!({})));
        schema.assert_refused(&wrap(json!({UNKNOWN: 1})));
        for (key, field) in fields {
            let (Some(least), Some(most)) = (field["minimum"].as_f64(), field["maximum"].as_f64())
            else {
                continue;
            };
            schema.assert_agreed(&wrap(json!({key: field["minimum"]})));
            let is_whole = field["type"].to_string().contains("integer");
            // A class's numbers have seven digits.
            let outside = if is_whole {
                [json!(least as i64 - 1), json!(most as i64 + 1)]
            } else {
                [json!(least - 0.01), json!(most + f64::max(0.01, most * 1e-6))]
            };
            for number in outside {
                schema.assert_refused(&wrap(json!({key: number})));
            }
            numbers += 1;
        }
    }
    assert!(numbers > 100, "{numbers}");
}
