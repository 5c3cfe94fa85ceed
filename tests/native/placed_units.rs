//! Placement in the arena.

use serde_json::{Value, json};

use crate::support::{Played, distance, play, play_builtin};

/// The cell round (40, 30) is unloaded until 2 s, and a teleport into it is given at 0.5 s.
fn waiting(teleport: Value, meanwhile: Value) -> Played {
    let mut teleport = teleport;
    (teleport["at_ms"], teleport["do"], teleport["unit"], teleport["to"]) =
        (500.into(), "teleport".into(), "Scout".into(), json!([40, 30]));
    let mut events = vec![
        json!({"do": "unload_cell", "at": [40, 30]}),
        teleport,
        json!({"at_ms": 2000, "do": "load_cell", "at": [25, 25]}),
    ];
    events.extend(meanwhile.as_array().unwrap().iter().cloned().map(|mut event| {
        event["at_ms"] = 1000.into();
        event
    }));
    let walls = json!([{"from": [41, 20], "to": [41, 39]}]);
    play(
        json!({"bots": [{"name": "Scout", "at": [0, 0], "brain": false}], "walls": walls, "events": events}),
        3.0,
    )
}

/// The steps after the scene has been built.
fn steps(played: &Played) -> String {
    let later = played.events("placement").filter(|it| it["t_ms"] != 0);
    later.map(|it| it["step"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn change(what: &str) -> Value {
    json!([{"do": "change", "unit": "Scout", "what": what}])
}

#[test]
fn a_teleport_into_an_unloaded_cell_happens_when_the_cell_loads() {
    let played = waiting(json!({}), json!([]));
    assert_eq!(steps(&played), "accepted prepared sealed deferred committed");
    assert_eq!(played.path("Scout")[38..40], [[0.0, 0.0], [40.0, 30.0]]);
}

#[test]
fn a_unit_that_grows_while_it_waits_is_placed_with_its_new_body() {
    let played =
        waiting(json!({}), json!([{"do": "set_body", "unit": "Scout", "body": {"scale": 5}}]));
    assert_eq!(
        steps(&played),
        "accepted prepared sealed deferred changed refused prepared sealed committed"
    );
    let slid = distance(played.unit("Scout").at, [40.0, 30.0]);
    assert!((1.2..1.6).contains(&slid), "{slid}");
}

#[test]
fn a_wait_ends_with_the_unit_or_its_session() {
    let gone = [
        json!([{"do": "remove", "name": "Scout"}]),
        json!([{"do": "fault", "bot": "Scout", "kind": "disconnect"}]),
    ];
    for meanwhile in [change("entity"), change("session")].into_iter().chain(gone) {
        let steps = steps(&waiting(json!({}), meanwhile));
        assert!(steps.ends_with("cancelled refused"), "{steps}");
    }
}

#[test]
fn a_legacy_teleport_needs_a_seal_only_after_a_change() {
    assert_eq!(
        steps(&waiting(json!({"legacy": true}), json!([]))),
        "accepted hand_made deferred committed"
    );
    let changed = waiting(json!({"legacy": true}), change("velocity"));
    assert_eq!(
        steps(&changed),
        "accepted hand_made deferred changed promoted refused prepared sealed committed"
    );
    let replaced = waiting(
        json!({"legacy": true}),
        json!([{"do": "teleport", "unit": "Scout", "to": [30, 30], "legacy": true}]),
    );
    assert!(steps(&replaced).ends_with("refused committed"));
    replaced.assert_ends_at("Scout", [30.0, 30.0]);
}

#[test]
fn a_spawn_waits_for_its_setup_and_then_for_its_cell() {
    let played = play(
        json!({
            "bots": [{"name": "Hunter", "class": "hunter", "at": [5, 5], "body": {"setup": "unavailable"}}],
            "events": [
                {"do": "unload_cell", "at": [5, 5]},
                {"at_ms": 500, "do": "set_body", "unit": "Hunter", "body": {}},
                {"at_ms": 1000, "do": "load_cell", "at": [5, 5]},
            ],
        }),
        2.0,
    );
    assert_eq!(
        (played.events("unit").next().unwrap()["t_ms"].as_u64(), played.report.units.len()),
        (Some(1000), 2)
    );
}

#[test]
fn the_dead_rise_only_once_their_cell_is_loaded() {
    let played = play(
        json!({
            "bots": [{"name": "Scout", "at": [5, 5], "health": 0, "brain": false}],
            "events": [
                {"do": "unload_cell", "at": [5, 5]},
                {"at_ms": 500, "do": "set_health", "unit": "Scout", "health": 1},
                {"at_ms": 1000, "do": "load_cell", "at": [5, 5]},
            ],
        }),
        2.0,
    );
    assert_eq!(played.events("unit").find(|it| it["alive"] == true).unwrap()["t_ms"], 1000);
}

#[test]
fn every_unit_of_a_raid_and_every_ghost_comes_by_a_commit() {
    let commits =
        |played: &Played| played.events("placement").filter(|it| it["step"] == "committed").count();
    let raid = play_builtin("raid", 60.0, &[]);
    assert!(raid.report.units.iter().any(|unit| unit.name.contains("add")));
    assert_eq!(commits(&raid), raid.report.units.len());

    let fallen =
        play(json!({"bots": [{"name": "Mage", "class": "mage", "at": [5, 5], "health": 0}]}), 60.0);
    assert_eq!((fallen.unit("Mage").alive, commits(&fallen)), (true, 3));
}

#[test]
fn a_body_that_fits_nowhere_stays_where_it_was() {
    let drop_on_wall = |scale: f64| {
        play(
            json!({
                "bots": [{"name": "Giant", "at": [-40, 0], "brain": false, "body": {"scale": scale}}],
                "walls": [{"from": [0, -40], "to": [0, 40]}],
                "events": [{"at_ms": 500, "do": "teleport", "unit": "Giant", "to": [0.1, 0]}],
            }),
            1.0,
        )
    };
    let last_step = |played: &Played| {
        played.events("placement").last().unwrap()["text"].as_str().unwrap().to_owned()
    };
    let [slid, scattered, failed] = [-3.0, 12.0, 40.0].map(drop_on_wall);
    assert!(
        last_step(&slid).contains("sliding") && (1.45..1.75).contains(&slid.unit("Giant").at[0])
    );
    assert!(
        last_step(&scattered).contains("scattered") && scattered.unit("Giant").at[0].abs() > 4.9
    );
    assert_eq!(last_step(&failed), "Failed, as there is no room: a wall is in the way");
    failed.assert_ends_at("Giant", [-40.0, 0.0]);
}
