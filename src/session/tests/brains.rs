//! Editing brains and classes, as the page does it.

use serde_json::json;

use super::{seek, session_at, session_of};
use crate::analysis::Histogram;
use crate::bots::Input;
use crate::scenario::{Bots, BrainChoice, EventAction, TacticsHome};
use crate::session::{Session, Since};
use crate::world::Slot;

fn brains(session: &Session) -> Vec<Option<&str>> {
    session.document().bots.iter().map(|it| it.brain.name()).collect()
}

fn hiding() -> Session {
    let rule =
        json!({"name": "Hide", "priority": 230, "who": ["Mage"], "go": {"hide_from": "Ogre"}});
    session_of(json!({
        "brains": {"mine": {"rules": [rule]}},
        "bots": [{"name": "Mage", "class": "mage", "at": [-6, 8], "brain": "mine"}],
        "enemies": [{"name": "Ogre", "kind": "dummy", "at": [12, 0], "max_health": 2000}],
        "walls": [{"from": [-12, -5], "to": [-12, 5]}],
    }))
}

#[test]
fn the_first_change_makes_a_brain_for_the_team_which_holds_only_what_differs() {
    let mut session = session_at(200);
    let amend = |session: &mut Session, consider: &Vec<_>| {
        session
            .edit(|it| {
                it.amend_ability_of("Priest", 10_000, "Flash Heal", TacticsHome::Brain, |it| {
                    it.consider.clone_from(consider)
                })
            })
            .unwrap();
    };
    let usual = session.document().class("priest").unwrap()[0].abilities[7].consider.clone();
    amend(&mut session, &Vec::new());
    assert!(
        brains(&session).iter().all(|it| *it == Some("mine"))
            && session.document().events.is_empty()
    );
    assert_eq!(
        json!(session.document().brains),
        json!({"mine": {"abilities": {"Flash Heal": {"consider": []}}}})
    );
    amend(&mut session, &usual);
    assert_eq!(json!(session.document().brains), json!({"mine": {}}));

    let priest = session.document().bot("Priest", 0).unwrap();
    session
        .edit(|it| it.hand_out_brain(&BrainChoice::Default, &priest, Bots::One, 10_000))
        .unwrap();
    assert_eq!(brains(&session).iter().flatten().count(), brains(&session).len() - 1);
    session.edit(|it| it.remove_brain("mine")).unwrap();
    assert_eq!(session.document(), session_at(0).document());
}

#[test]
fn a_copied_class_fights_the_same_until_its_spell_is_changed() {
    let mut session = session_at(400);
    let checksum = |session: &mut Session| session.timeline.seek(400).checksum();
    let original = checksum(&mut session);
    session.edit(|it| it.copy_class_of("Mage", 20_000)).unwrap();
    assert_eq!(
        (&session.document().bot("Mage", 0).unwrap().class[..], checksum(&mut session)),
        ("my_mage", original.clone())
    );
    session
        .edit(|it| {
            it.amend_ability_of("Mage", 0, "Arcane Blast", TacticsHome::Brain, |it| {
                it.spell.cast_ms = 0
            })
        })
        .unwrap();
    assert!(session.document().brains.is_empty() && checksum(&mut session) != original);
}

#[test]
fn a_rule_follows_a_renaming_and_what_it_names_cannot_be_deleted() {
    let mut session = hiding();
    for (old, new) in [("Ogre", "Troll"), ("Mage", "Ada")] {
        session.try_edit(|it| it.rename(&old.into(), &new.into())).unwrap();
    }
    let rule = json!(session.document().brains["mine"].rules[0]);
    assert_eq!((&rule["who"], &rule["go"]), (&json!(["Ada"]), &json!({"hide_from": "Troll"})));
    let error =
        session.act(&[EventAction::Remove { name: "Troll".into() }], Since::Start).unwrap_err();
    assert_eq!(error.facts().rule.as_deref(), Some("Hide"));
}

#[test]
fn an_event_that_sets_a_rule_follows_its_brain_and_gives_way_to_an_edit() {
    let mut session = hiding();
    seek(&mut session, 20);
    session
        .act(
            &[EventAction::Set { key: "brain.mine.rule.hide.priority".into(), value: 90.0.into() }],
            Since::Now,
        )
        .unwrap();
    session.try_edit(|it| it.rename_brain("mine", "My Own")).unwrap();
    assert_eq!(json!(session.document().events[0])["key"], "brain.my_own.rule.Hide.priority");
    session.edit(|it| it.amend_brain_of("Mage", 0, |it| it.rules[0].priority = 200)).unwrap();
    assert!(session.document().events.is_empty());
}

#[test]
fn a_rules_spots_are_on_record_however_late_the_watch_began_and_multiply_out() {
    let mut session = hiding();
    seek(&mut session, 200);
    session.watch(Some("Mage"));
    seek(&mut session, 200);
    let watched = session.timeline.analysed().inspect().unwrap();
    let survey = watched.survey().unwrap();
    assert!(survey.chosen.unwrap().distance(watched.unit.at) < 1.0);
    assert!(
        survey.spots.iter().any(|it| it.score == 0.0)
            && survey.spots.iter().any(|it| it.score > 0.5)
    );
    for spot in &survey.spots {
        let responses = survey
            .considerations
            .iter()
            .zip(&spot.readings)
            .map(|(it, &reading)| it.curve.at(reading));
        assert!((responses.product::<f32>() - spot.score).abs() < 1e-6);
    }
}

#[test]
fn a_histogram_has_the_values_of_the_whole_fight() {
    let mut session = hiding();
    session.edit(|it| it.remove_brain("mine")).unwrap();
    let scenario = session.timeline.run().scenario().clone();
    let mut histogram = Histogram::new(
        scenario,
        "Mage".into(),
        crate::bots::Probed::Ability(Slot(12)),
        Input::TargetHealth,
        1200,
    );
    assert!(!histogram.advance(|run| run.tick() < 100) && histogram.advance(|_| true));
    let values = histogram.values;
    assert!(
        values.is_sorted_by(|a, b| a >= b) && values[0] > 0.7 && values[values.len() - 1] < 0.2,
        "{values:?}"
    );
}
