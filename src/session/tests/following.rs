//! The feed, the plot and the recaps are the same however the timeline got to them.

use crate::analysis::{FeedKind, deaths};
use crate::scenario::{EventAction, Scenario};
use crate::session::{Session, Since, Timeline};

const END: u32 = 700;

fn burning() -> Scenario {
    let mut scenario = Scenario::builtin("void-zone").unwrap();
    scenario.set("movement.mode", "direct").unwrap();
    scenario
}

#[test]
fn after_seeks_a_change_of_bot_and_an_edit_they_are_those_of_a_straight_run() {
    let mut session = Session::new(burning());
    session.watch(Some("Mage"));
    session.timeline.seek(500);
    session.watch(Some("Priest"));
    session.timeline.seek(90);
    let mend = EventAction::Set { key: "movement.mode".into(), value: "arbiter".into() };
    session.act(&[mend], Since::Now).unwrap();
    session.timeline.seek(300);
    session.timeline.look_ahead(END, |_| true);

    let mut straight = Timeline::narrated(session.timeline.run().scenario().clone());
    straight.watch(Some("Priest"));
    straight.seek(END);
    assert!(straight.plot().samples().values().any(|it| it.started.is_some()));
    assert_eq!(session.timeline.plot().samples(), straight.plot().samples());
    assert_eq!(session.timeline.chronicle().feed.lines(), straight.chronicle().feed.lines());
}

#[test]
fn each_death_in_the_feed_has_the_recap_that_the_command_gives() {
    let mut timeline = Timeline::narrated(burning());
    let minute = 1200;
    timeline.seek(minute);
    let recap = |line: &crate::analysis::FeedLine| timeline.recap(line.unit.as_ref()?, line.tick);
    let recaps: Vec<_> = timeline.chronicle().feed.deaths().filter_map(recap).collect();
    assert!(recaps.len() > 1);
    assert_eq!(recaps, deaths(burning(), minute));
}

#[test]
fn the_tallies_add_up_to_the_metrics_at_the_outcome_and_then_stand() {
    let mut timeline = Timeline::narrated(Scenario::builtin("void-zone").unwrap());
    timeline.seek(2000);
    let tick = timeline.chronicle().feed.outcome_tick().unwrap();
    let total = |timeline: &Timeline| {
        let players = timeline.run().world().units().iter().filter(|(_, it)| it.is_player());
        let tallies =
            players.map(|(id, _)| timeline.analysed().commentary.as_ref().unwrap().tally(id));
        tallies.fold([0.0; 2], |[damage, healing], it| [damage + it.damage, healing + it.healing])
    };
    let [damage, healing] = total(&timeline);
    let metrics = timeline.seek(tick).metrics();
    assert!(
        (damage - metrics.damage_dealt).abs() < 0.01 && (healing - metrics.healing).abs() < 0.01
    );
    assert_eq!(timeline.chronicle().feed.up_to(tick).last().unwrap().kind, FeedKind::Outcome);
}
