//! Scripted sources: what is recorded, when the function is asked, and how a script ends.

use serde_json::{Value, json};

use crate::scenario::{EventAction, InputError, Scenario, ScriptSpec};
use crate::session::{Session, Since};
use crate::sim::Simulation;

fn scripted() -> Session {
    let mut session = Session::new(Scenario::builtin("void-zone").unwrap());
    let spec = r#"{"name": "Steer", "priority": 255, "bots": ["healer"]}"#;
    session.add_script(&ScriptSpec::from_json(spec).unwrap()).unwrap();
    session
}

/// Plays to a tick, a few at a time. Gives the times at which the script was asked, and its failures.
fn play(
    session: &mut Session,
    tick: u32,
    answer: impl Fn(&Value) -> Value,
) -> (Vec<u64>, Vec<InputError>) {
    let (mut asked, mut failures) = (Vec::new(), Vec::new());
    session.aim_at(tick);
    while !session.is_caught_up() {
        if let Some(mut recording) = session.start_recording() {
            let ask = |_: &_, bot: &Value| {
                asked.push(bot["t_ms"].as_u64().unwrap());
                Ok(Some(answer(bot)).filter(|it| !it.is_null()).map(|it| it.to_string()))
            };
            recording.advance(ask, |run| !run.tick().is_multiple_of(7));
            failures.extend(session.finish_recording(recording).into_iter().map(|it| it.1));
        }
        let recorded = session.recorded_until().unwrap_or(u32::MAX);
        session.timeline.catch_up(|run| run.tick() < recorded);
    }
    (asked, failures)
}

/// A place that drifts by 0.2 yd a tick.
fn drifting(bot: &Value) -> Value {
    json!({"to": [bot["t_ms"].as_f64().unwrap() * 0.004 - 20.0, 12.0]})
}

fn priest(session: &Session) -> Value {
    session.timeline.run().inspect("Priest").unwrap()
}

#[test]
fn answers_are_recorded_when_they_change_and_replay_without_the_function() {
    let mut session = scripted();
    let (asked, _) = play(&mut session, 160, drifting);
    assert!(asked.is_sorted_by(|a, b| a < b) && asked.len() > 100);
    let answers = session
        .document()
        .events
        .iter()
        .filter(|it| matches!(it.action, EventAction::Answer { .. }));
    assert!((40..=54).contains(&answers.count()));
    assert_eq!(priest(&session)["holder"], "Steer");
    assert!((priest(&session)["at"][1].as_f64().unwrap() - 12.0).abs() < 1.5);

    let checksum = session.timeline.run().checksum();
    for tick in [40, 160] {
        assert_eq!(play(&mut session, tick, drifting).0, [0; 0]);
    }
    let mut fresh =
        Simulation::new(Scenario::from_json(&session.timeline.run().scenario.to_json()).unwrap());
    fresh.run(160);
    assert_eq!([fresh.checksum(), session.timeline.run().checksum()], [checksum.clone(), checksum]);
}

#[test]
fn an_edit_of_the_past_has_its_ticks_asked_again_and_undo_ends_the_script() {
    let mut session = scripted();
    play(&mut session, 160, drifting);
    play(&mut session, 100, drifting);
    session
        .act(&[EventAction::SetHealth { unit: "Priest".into(), health: 0.9 }], Since::Now)
        .unwrap();
    let (asked, _) = play(&mut session, 160, |_| Value::Null);
    assert_eq!(asked.first(), Some(&5000));
    assert_eq!(session.document().events.last().map(|it| it.at_ms), Some(5000));

    session.undo();
    session.undo();
    assert_eq!(session.recorded_until(), None);
    assert_eq!(*session.timeline.run().scenario, Scenario::builtin("void-zone").unwrap());
}

#[test]
fn nonsense_drops_the_script_and_lets_its_bots_go() {
    let cases = [
        (json!({"to": "Preist"}), r#"did you mean "Priest"?"#),
        (json!({"too": [0, 0]}), "unknown field"),
        (json!({"to": [null, 0]}), "a place as [x, y]"),
        (json!({"to": [1e30, 0]}), "its answer.to[0]"),
        (json!({"script": true}), "no place to go"),
        (json!({}), "exactly one"),
    ];
    for (nonsense, cause) in cases {
        let mut session = scripted();
        let answer = |bot: &Value| {
            if bot["t_ms"].as_u64() < Some(2000) { drifting(bot) } else { nonsense.clone() }
        };
        let (asked, failures) = play(&mut session, 100, answer);
        assert!(matches!(&failures[..], [it] if it.to_string().contains(cause)), "{failures:?}");
        assert!(asked.last() < Some(&2600));
        assert_ne!(priest(&session)["holder"], "Steer");
    }
}
