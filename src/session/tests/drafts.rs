//! Brains and classes as text, and a student's edits of a brain that the opposition has too.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::scenario::{Draft, Scenario, TextKind};
use crate::session::Session;

fn rule(name: &str, priority: u8) -> Value {
    json!({"name": name, "priority": priority, "go": {"to": "tank"}})
}

fn duel(brain: Value) -> Session {
    let scenario = json!({
        "version": 1,
        "brains": {"shared": brain},
        "bots": [
            {"name": "Blue", "class": "priest", "at": [-9, 0], "brain": "shared"},
            {"name": "Red", "team": "red", "at": [9, 0], "brain": "shared"},
        ],
        "assignment": {"seconds": 1, "seeds": [1], "goal": {"deaths": {"at_most": 0}}, "allow": ["brains"]},
    });
    Session::new(Scenario::from_json(&scenario.to_string()).expect("it is valid"))
}

fn text_of(session: &Session, kind: TextKind) -> String {
    let bot = session.document().bot("Blue", 0).expect("it is there");
    session.document().text_of(kind, &bot).expect("it has one")
}

/// The text as it is now, with one part typed over.
fn draft(session: &Session, kind: TextKind, [old, new]: [&str; 2]) -> Draft {
    let base = text_of(session, kind);
    assert!(base.contains(old), "{base}");
    Draft { kind, text: base.replacen(old, new, 1), base }
}

fn apply(session: &mut Session, draft: &Draft) {
    session.try_edit(|it| it.apply_draft(draft, "Blue", 0)).expect("it fits");
}

#[test]
fn an_old_draft_brings_what_was_typed_and_keeps_what_has_changed_since() {
    let mut session =
        duel(json!({"rules": [rule("Typed", 10), rule("Gone", 20), rule("Raised", 30)]}));
    let old = draft(&session, TextKind::Brain, ["\"priority\":10", "\"priority\":11"]);
    let since = json!({
        "version": 1, "name": "Renamed", "settings": {"scoring.weight.damage": 99},
        "rules": [rule("Typed", 10), rule("Raised", 31), rule("Added", 40)],
    });
    apply(&mut session, &Draft { text: since.to_string(), ..old.clone() });
    apply(&mut session, &old);
    let brain = &session.document().brains["renamed"];
    let rules: Vec<_> = brain.rules.iter().map(|it| (&it.name[..], it.priority)).collect();
    assert_eq!(rules, [("Typed", 11), ("Raised", 31), ("Added", 40)]);
    assert_eq!(brain.settings.len(), 1);
}

#[test]
fn an_old_draft_keeps_a_condition_that_has_been_added_since_or_says_that_it_cannot() {
    let when = |list| json!({"rules": [{"name": "Run", "priority": 9, "when": list, "go": {"to": "tank"}}]});
    let mut session = duel(when(json!([{"enemy_within": 10}])));
    let old = draft(&session, TextKind::Brain, [":10", ":12"]);
    let added = draft(&session, TextKind::Brain, [":10}", ":10},\"moving\""]);
    apply(&mut session, &added);
    apply(&mut session, &old);
    let both = duel(when(json!([{"enemy_within": 12}, "moving"])));
    assert_eq!(session.document().brains, both.document().brains);

    let other = Draft { text: old.text.replace(":12", ":14"), ..old };
    assert!(session.try_edit(|it| it.apply_draft(&other, "Blue", 0)).is_err());
}

#[test]
fn an_old_draft_of_a_class_keeps_an_ability_that_has_been_renamed_since() {
    let mut session = duel(json!({}));
    session.edit(|it| it.copy_class_of("Blue", 0)).expect("it fits");
    let old = draft(&session, TextKind::Class, ["\"title\": \"", "\"title\": \"Typed "]);
    let since = draft(&session, TextKind::Class, ["\"Smite\"", "\"Sunbeam\""]);
    apply(&mut session, &since);
    apply(&mut session, &old);
    let text = text_of(&session, TextKind::Class);
    assert!(
        text.contains("Typed ") && text.contains("Sunbeam") && !text.contains("Smite"),
        "{text}"
    );
}

#[test]
fn a_student_changes_a_copy_of_a_brain_that_the_opposition_has_too() {
    let mut session = duel(json!({"rules": [rule("Stay", 10)]}));
    session.task = Some(Arc::clone(session.timeline.run().scenario()));
    let refusal = session.edit(|it| it.amend_brain_of("Blue", 0, |brain| brain.rules.clear()));
    assert!(refusal.expect_err("it is shared").cause.contains("the opposition's brains"));

    let edit = session.edit(|it| {
        it.stop_sharing_brain_of("Blue", 0);
        it.amend_brain_of("Blue", 0, |brain| brain.rules[0].priority = 200);
    });
    edit.expect("it is the student's own");
    let priority = |brain: &str| session.document().brains[brain].rules[0].priority;
    assert_eq!([priority("mine"), priority("shared")], [200, 10]);
}
