//! The `edit` event, ids and aliases, as a file has them.

use arbiter_arena::scenario::Scenario;
use serde_json::{Value, json};

use crate::support::play;

fn fight(events: &Value) -> Value {
    json!({
        "version": 1,
        "bots": [{"name": "Tank", "at": [-10, 0]}, {"name": "Hunter", "class": "hunter", "at": [-20, 0]}],
        "enemies": [{"name": "Boss", "kind": "boss", "at": [5, 0]}],
        "hazards": [{"name": "Fire", "at": [-30, 9], "speed": 1}],
        "markers": [{"name": "Lever", "kind": "lever", "at": [50, 30]}],
        "events": events,
    })
}

fn edit(at_ms: u32, name: &str, set: Value) -> Value {
    json!({"at_ms": at_ms, "do": "edit", "name": name, "set": set})
}

#[test]
fn edits_that_bear_on_nothing_leave_the_fight_as_it_was() {
    let events = json!([
        edit(3000, "Boss", json!({"loot": true, "mechanics": {"2": {"name": "Doom"}}})),
        edit(4100, "Hunter", json!({"level": 61, "explores": true})),
        edit(7000, "Fire", json!({"width": 9})),
        edit(11_000, "Boss", json!({"loot": null, "phases": {"1": {"id": 1, "below": 0.01}}})),
    ]);
    let units = |events| play(fight(events), 30.0).report.units;
    assert_eq!(units(&events), units(&json!([])));
}

#[test]
fn a_bot_that_becomes_a_puppet_stops() {
    let played = play(fight(&json!([edit(300, "Tank", json!({"brain": false}))])), 1.0);
    let path = played.path("Tank");
    assert!(path[6] != path[0] && path[7..].iter().all(|at| *at == path[6]), "{path:?}");
}

#[test]
fn a_bad_edit_names_the_place_and_the_cause() {
    let cases = [
        ("Boss", json!({"lot": true}), r#"events[0].set: lot: unknown field"#),
        (
            "Boss",
            json!({"at": [0, 0]}),
            r#"events[0].set: at: an edit cannot change it; use "teleport""#,
        ),
        ("Boss", json!({"name": "Bob"}), "name: it cannot change during a run"),
        (
            "Boss",
            json!({"mechanics": [{"does": "adds"}]}),
            "mechanics: give an object whose keys are ids",
        ),
        ("Boss", json!({"mechanics": {"4": {"id": 5, "does": "adds"}}}), "has another id"),
        ("Boss", json!({"mechanics": {"1": 7}}), "mechanics[0]"),
        ("Boss", json!({"mechanics": {"1": {"phases": [2]}}}), "mechanics[0].phases: 2 is outside"),
        ("Tank", json!({"role": "healer"}), "events[0].set.role"),
        ("Tank", json!({"phases": {"1": {}}}), "unknown field"),
        ("Fire", json!({"radius": 0}), "events[0].set.radius: 0 is outside"),
        ("Fire", json!({"at": null}), "missing field `at`"),
        ("Lever", json!({"opens": "Boss"}), "no wall called"),
        ("Hunter's wolf", json!({}), "edited through its owner"),
        ("Bos", json!({}), r#"did you mean "Boss""#),
    ];
    for (name, set, expected) in cases {
        let text = fight(&json!([edit(50, name, set)])).to_string();
        let message = Scenario::from_json(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_id_and_an_alias_keep_a_unit_s_luck_under_another_name() {
    let scene = |bot: Value, aliases: Value| {
        let ghouls = json!([{"name": "Ghoul", "at": [5, 0], "count": 3}]);
        play(json!({"bots": [bot], "enemies": ghouls, "aliases": aliases}), 10.0)
    };
    let plain = scene(json!({"name": "Ada", "at": [0, 0]}), json!([]));
    let renamed = scene(
        json!({"name": "Bo", "id": "Ada", "at": [0, 0]}),
        json!([{"of": "Ghoul 2", "name": "Imp"}]),
    );
    assert_eq!(
        [renamed.path("Bo"), renamed.path("Imp")],
        [plain.path("Ada"), plain.path("Ghoul 2")]
    );
    assert_eq!(renamed.report.metrics, plain.report.metrics);
    assert_ne!(
        scene(json!({"name": "Bo", "at": [0, 0]}), json!([])).report.metrics,
        plain.report.metrics
    );
}
