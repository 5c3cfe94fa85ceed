//! Edits, undo and redo.

use proptest::prelude::*;

use super::{seeded, seek, session_at, state};
use crate::analysis::Divergence;
use crate::movement::NamedPriority;
use crate::scenario::{
    BotSpec, EntitySpec, EventAction, HazardSpec, Order, OrderGoal, Pane, Point, PrioritySpec,
};
use crate::session::{Session, Since, Timeline};
use crate::sim::Simulation;

fn teleport(x: f64) -> [EventAction; 1] {
    [EventAction::teleport("Mage".into(), Point(x, 0.0))]
}

fn mage(session: &Session) -> &BotSpec {
    session.document().bots.iter().find(|bot| *bot.name == *"Mage").unwrap()
}

#[test]
fn an_edit_changes_the_scene_at_tick_0_and_is_an_event_later() {
    let mut session = session_at(0);
    session.act(&teleport(3.0), Since::Now).unwrap();
    assert_eq!((mage(&session).at, session.document().events.len()), (Point(3.0, 0.0), 0));

    seek(&mut session, 40);
    session.act(&teleport(4.0), Since::Now).unwrap();
    session.act(&teleport(5.0), Since::Now).unwrap();
    let events = &session.document().events;
    assert_eq!((events.len(), events[0].at_ms, &events[0].action), (1, 2000, &teleport(5.0)[0]));

    session.act(&teleport(6.0), Since::Start).unwrap();
    assert_eq!((mage(&session).at, session.document().events.len()), (Point(6.0, 0.0), 0));
}

#[test]
fn a_gesture_is_one_step_to_undo() {
    let mut session = session_at(130);
    let before = state(&mut session);
    session.history.begin_gesture();
    (1..5).for_each(|x| session.act(&teleport(x.into()), Since::Now).unwrap());
    session.history.end_gesture();
    let after = state(&mut session);
    assert_ne!(before, after);

    session.undo();
    assert_eq!((state(&mut session), session.history.can_undo()), (before, false));
    session.redo();
    assert_eq!((state(&mut session), session.history.can_redo()), (after, false));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut session = session_at(0);
    let before = session.document().clone();
    assert!(session.act(&teleport(999.0), Since::Now).is_err());
    assert_eq!((session.document(), session.history.can_undo()), (&before, false));
}

#[test]
fn removing_a_bot_from_the_start_takes_its_events_along() {
    let mut session = session_at(40);
    session.act(&teleport(4.0), Since::Now).unwrap();
    session.act(&[EventAction::Remove { name: "Mage".into() }], Since::Start).unwrap();
    assert_eq!((session.document().bots.len(), session.document().events.len()), (3, 0));
}

#[derive(Clone, Debug)]
enum Command {
    Seek(u32),
    Act(Box<EventAction>, Since),
    Watch(Option<&'static str>),
    LookAhead(u32),
    Compare,
    Focus(Pane),
    Undo,
    Redo,
}

fn any_command() -> impl Strategy<Value = Command> {
    let name = || prop::sample::select(vec!["Mage", "Priest", "Guest"]);
    let point = || (-20.0..20.0, -15.0..15.0).prop_map(|(x, y)| Point(x, y));
    let action =
        prop_oneof![
            (name(), point()).prop_map(|(unit, to)| EventAction::teleport(unit.into(), to)),
            (name(), point()).prop_map(|(name, at)| EventAction::Place(EntitySpec::Bot(
                BotSpec::new(name.into(), "mage", at)
            ))),
            point().prop_map(|at| EventAction::Place(EntitySpec::Hazard(HazardSpec::new(
                "Fire".into(),
                at
            )))),
            name().prop_map(|name| EventAction::Remove { name: name.into() }),
            (name(), any::<Option<u8>>()).prop_map(|(bot, priority)| {
                EventAction::SetPriority {
                    bot: bot.into(),
                    source: NamedPriority::BossMechanic,
                    priority,
                }
            }),
            (name(), point()).prop_map(|(bot, to)| EventAction::Order(Order::new(
                bot.into(),
                PrioritySpec::Number(200),
                OrderGoal::MoveTo(to)
            ))),
            any::<bool>().prop_map(|is_on| EventAction::Set {
                key: "movement.keep_out".into(),
                value: is_on.into()
            }),
        ];
    let since = prop_oneof![3 => Just(Since::Now), 1 => Just(Since::Start)];
    prop_oneof![
        3 => prop_oneof![0..900_u32, (0..9_u32).prop_map(|hundreds| hundreds * 100)].prop_map(Command::Seek),
        5 => (action, since).prop_map(|(action, since)| Command::Act(Box::new(action), since)),
        2 => prop::option::of(name()).prop_map(Command::Watch),
        2 => (0..900_u32).prop_map(Command::LookAhead),
        1 => Just(Command::Compare),
        1 => prop::sample::select(&Pane::BOTH[..]).prop_map(Command::Focus),
        1 => Just(Command::Undo),
        1 => Just(Command::Redo),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_done_each_run_and_its_chronicle_equal_a_fresh_unwatched_one(
        commands in prop::collection::vec(any_command(), 1..14),
    ) {
        let mut session = session_at(0);
        for command in commands {
            match command {
                Command::Seek(tick) => session.aim_at(tick),
                // One about the guest is refused while there is no guest.
                Command::Act(action, since) => drop(session.act(&[*action], since)),
                Command::Watch(bot) => session.watch(bot),
                Command::LookAhead(tick) => session.timeline.look_ahead(tick, |_| true),
                Command::Compare => session.compare_with_old_future(),
                Command::Focus(pane) => session.focus(pane),
                Command::Undo => session.undo(),
                Command::Redo => session.redo(),
            }
            let goal = session.timeline.goal();
            for (_, timeline) in session.timelines_mut() {
                timeline.catch_up(|_| true);
                let mut fresh = Simulation::new(timeline.run().scenario.clone());
                fresh.run(goal);
                prop_assert_eq!(timeline.run().whole_state(), fresh.whole_state());

                let mut straight = Timeline::narrated(timeline.run().scenario.clone());
                straight.seek(timeline.chronicle().end());
                prop_assert_eq!(timeline.chronicle().findings(), straight.chronicle().findings());
                prop_assert_eq!(Divergence::between([timeline.chronicle(), straight.chronicle()],
                    |tick| [timeline.run_at(tick), straight.run_at(tick)]), None);
            }
        }
    }
}
