//! Two runs on one clock.

use super::{checksum, seek, session_at};
use crate::analysis::Divergence;
use crate::scenario::{Action, Pane, Point, Scenario};
use crate::session::{Session, Since};

fn first_difference(session: &Session) -> Option<Divergence> {
    Divergence::between(Pane::BOTH.map(|pane| session.in_pane(pane).unwrap().chronicle()))
}

fn teleport() -> [Action; 1] {
    [Action::teleport("Mage".into(), Point(-20.0, 12.0))]
}

#[test]
fn an_edit_in_the_past_forks_the_run_and_the_old_future_can_stand_beside_it() {
    let mut session = session_at(400);
    let old = checksum(&mut session);
    seek(&mut session, 100);
    session.act(&teleport(), Since::Now).unwrap();
    session.compare_with(session.old_future().cloned());
    seek(&mut session, 400);

    assert_eq!(session.in_pane(Pane::Left).unwrap().run().checksum(), old);
    assert_ne!(checksum(&mut session), old);
    assert!(first_difference(&session).is_some_and(|it| it.tick >= 100));
}

#[test]
fn an_edit_at_the_latest_tick_leaves_no_old_future() {
    let mut session = session_at(100);
    session.act(&teleport(), Since::Now).unwrap();
    assert!(session.old_future().is_none());
}

#[test]
fn an_edit_goes_to_both_runs_or_to_the_one_in_focus() {
    let scenario = Scenario::builtin("void-zone").unwrap();
    let mut session = Session::comparing(scenario.clone(), Pane::Right, scenario);
    let events = |session: &Session| {
        Pane::BOTH.map(|pane| session.in_pane(pane).unwrap().run().scenario.0.events.len())
    };
    seek(&mut session, 50);
    session.act(&teleport(), Since::Now).unwrap();
    seek(&mut session, 200);
    assert_eq!((events(&session), first_difference(&session)), ([1, 1], None));

    session.edits_both = false;
    session.focus(Pane::Left);
    session.act(&teleport(), Since::Now).unwrap();
    assert_eq!(events(&session), [2, 1]);
    session.edit(|document| document.seed = 9).unwrap();
    assert_eq!(session.in_pane(Pane::Right).unwrap().run().scenario.0.seed, 9);
}

#[test]
fn the_first_difference_names_the_tick_the_bot_and_both_decisions() {
    let scenario = Scenario::builtin("tug-of-war").unwrap();
    let mut direct = scenario.clone();
    direct.set("movement.mode", "direct").unwrap();
    let mut session = Session::comparing(scenario, Pane::Right, direct);
    seek(&mut session, 100);
    let does = ["goes to (-19.0, -4.0) for Loot", "obeys Quest"].map(String::from);
    assert_eq!(
        first_difference(&session),
        Some(Divergence { tick: 4, bot: "Puppet".into(), does })
    );
}
