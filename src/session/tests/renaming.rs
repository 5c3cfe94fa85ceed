//! A new name changes the label alone.

use proptest::prelude::*;
use serde_json::json;

use super::{bodies, seeded, session_of};
use crate::scenario::{InputError, Scenario};
use crate::session::Session;

/// The fight has a name of every origin: written, counted, placed by an event, and mentioned in one.
fn fight(tiles: Option<u32>) -> Session {
    session_of(json!({
        "repeat": tiles.map(|count| json!({"count": count, "spacing": 90})),
        "bots": [
            {"name": "Tank", "at": [-10, 0], "explores": true},
            {"name": "Hunter", "class": "hunter", "at": [-22, -4], "spread": 3},
            {"name": "Mage", "class": "mage", "at": [-20, 8], "count": 2},
        ],
        "enemies": [
            {"name": "Boss", "kind": "boss", "at": [5, 0], "mechanics": [{"does": "adds"}, {"does": "fear"}]},
            {"name": "Ghoul", "at": [0, 9], "count": 2},
        ],
        "walls": [{"name": "Gate", "from": [-5, 3], "to": [-5, 20]}],
        "markers": [{"name": "Lever", "kind": "lever", "at": [-10, 0], "opens": "Gate"}],
        "events": [
            {"at_ms": 1000, "do": "teleport", "unit": "Hunter's wolf", "to": [0, -9]},
            {"at_ms": 2000, "do": "place", "bot": {"name": "Mage 1", "class": "priest", "at": [-9, 9]}},
            {"at_ms": 3000, "do": "place", "enemy": {"name": "Rat", "at": [-9, -9], "count": 2}},
            {"at_ms": 3000, "do": "place", "bot": {"name": "Guest", "class": "rogue", "at": [0, -5]}},
            {"at_ms": 4000, "do": "order", "bot": "Guest", "chase": "Rat 2"},
            {"at_ms": 5000, "do": "edit", "name": "Ghoul 1", "set": {"kind": "elite"}},
        ],
    }))
}

fn rename(session: &mut Session, old: &str, new: &str) -> Result<(), InputError> {
    session.try_edit(|document| document.rename(&old.into(), &new.into()))
}

#[test]
fn a_taken_name_is_refused() {
    let mut session = fight(None);
    for taken in ["Hunter", "Mage 2", "Hunter's wolf", "Guest", "Gate", ""] {
        assert!(rename(&mut session, "Tank", taken).is_err(), "{taken}");
    }
    assert!(!session.history.can_undo());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn new_names_leave_every_place_and_health_as_it_was(
        tiles in prop::option::of(1..3_u32),
        names in prop::sample::subsequence(
            vec!["Tank", "Hunter", "Mage 1", "Mage 2", "Boss", "Ghoul 1", "Rat 2", "Guest", "Gate", "Lever"],
            1..5,
        ),
    ) {
        let mut session = fight(tiles);
        let (start, expected) = (session.timeline.run().scenario.clone(), bodies(&mut session, 300));
        for name in &names {
            rename(&mut session, name, "Halfway").unwrap();
            rename(&mut session, "Halfway", &format!("New {name}")).unwrap();
            prop_assert!(session.document().entity(name, 9000).is_none());
            let new = format!("New {name}");
            prop_assert!(session.document().entity(&new, 9000).is_some());
        }
        prop_assert_eq!(bodies(&mut session, 300), expected);
        let renamed = session.timeline.run().scenario.clone();
        prop_assert_eq!(&Scenario::from_json(&renamed.to_json()).unwrap(), &*renamed);

        names.iter().for_each(|name| rename(&mut session, &format!("New {name}"), name).unwrap());
        prop_assert_eq!(&session.timeline.run().scenario, &start);
    }
}
