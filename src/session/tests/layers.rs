//! Imported files, each in the place of the last.

use super::session_of;
use crate::scenario::{Conf, Layer};
use crate::session::Session;

fn import(session: &mut Session, layer: &mut Layer, lines: &[&str]) {
    let text: String = lines.iter().map(|it| format!("Playerbot.AI.Weighting.{it}\n")).collect();
    let (conf, before) = (Conf::from_bytes(text.as_bytes()).unwrap(), session.document().clone());
    let change = |document: &mut _| {
        layer.lift(document);
        document.set_all_for_whole_run(conf.values());
    };
    session.edit(change).unwrap();
    layer.cover(&before, session.document());
}

fn weights(session: &Session) -> String {
    let settings = &session.document().settings;
    let all: Vec<_> =
        settings.iter().map(|(key, value)| format!("{} {value}", &key[15..])).collect();
    all.join(", ")
}

#[test]
fn a_file_takes_the_place_of_the_last_and_uncovers_what_the_scenario_had() {
    let mut session = session_of(serde_json::json!({
        "settings": {"scoring.weight.damage": 99},
        "events": [{"at_ms": 500, "do": "set", "key": "scoring.weight.damage", "value": 77}],
    }));
    let (start, mut layer) = (session.document().clone(), Layer::default());
    import(&mut session, &mut layer, &["DamageWeight = 170", "SurvivalWeight = 260"]);
    import(&mut session, &mut layer, &["SurvivalWeight = 280"]);
    assert_eq!(
        (&weights(&session)[..], session.document().events.len()),
        ("damage 99, survival 280", 1)
    );

    // The first file's values are back, and are still no part of the scenario's own.
    session.undo();
    import(&mut session, &mut layer, &[]);
    assert!(*session.document() == start);

    import(&mut session, &mut layer, &["SurvivalWeight = 260"]);
    session.edit(|it| it.set_for_whole_run("scoring.weight.survival", 333.0.into())).unwrap();
    import(&mut session, &mut layer, &["ResourceWeight = 60"]);
    assert_eq!(weights(&session), "damage 99, resource 60, survival 333");
}
