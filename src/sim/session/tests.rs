//! A session is private to the crate, so its tests live here. They use only what the page uses.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Session, Since};
use crate::movement::NamedPriority;
use crate::scenario::{
    Action, BotSpec, Goal, HazardSpec, Order, Point, PrioritySpec, Scenario, Thing,
};
use crate::sim::Simulation;

fn session_at(tick: u32) -> Session {
    let mut session = Session::new(Scenario::builtin("void-zone").unwrap());
    session.timeline.seek(tick);
    session
}

fn checksum(session: &mut Session) -> String {
    session.timeline.catch_up(|_| true);
    session.timeline.run().checksum()
}

fn teleport(x: f64) -> [Action; 1] {
    [Action::Teleport { unit: "Mage".into(), to: Point(x, 0.0) }]
}

fn mage(session: &Session) -> &BotSpec {
    session.document().bots.iter().find(|bot| *bot.name == *"Mage").unwrap()
}

#[test]
fn an_edit_changes_the_scene_at_tick_0_and_is_an_event_later() {
    let mut session = session_at(0);
    session.act(teleport(3.0), Since::Now).unwrap();
    assert_eq!((mage(&session).at, session.document().events.len()), (Point(3.0, 0.0), 0));

    session.timeline.seek(40);
    session.act(teleport(4.0), Since::Now).unwrap();
    session.act(teleport(5.0), Since::Now).unwrap();
    let events = &session.document().events;
    assert_eq!((events.len(), events[0].at_ms, &events[0].action), (1, 2000, &teleport(5.0)[0]));

    session.act(teleport(6.0), Since::Start).unwrap();
    assert_eq!((mage(&session).at, session.document().events.len()), (Point(6.0, 0.0), 0));
}

#[test]
fn a_gesture_is_one_step_to_undo() {
    let mut session = session_at(130);
    let before = checksum(&mut session);
    session.begin_gesture();
    (1..5).for_each(|x| session.act(teleport(x.into()), Since::Now).unwrap());
    session.end_gesture();
    let after = checksum(&mut session);
    assert_ne!(before, after);

    session.undo();
    assert_eq!((checksum(&mut session), session.can_undo()), (before, false));
    session.redo();
    assert_eq!((checksum(&mut session), session.can_redo()), (after, false));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut session = session_at(0);
    let before = session.document().clone();
    assert!(session.act(teleport(999.0), Since::Now).is_err());
    assert_eq!((session.document(), session.can_undo()), (&before, false));
}

#[test]
fn removing_a_bot_from_the_start_takes_its_events_along() {
    let mut session = session_at(40);
    session.act(teleport(4.0), Since::Now).unwrap();
    session.act([Action::Remove { name: "Mage".into() }], Since::Start).unwrap();
    assert_eq!((session.document().bots.len(), session.document().events.len()), (3, 0));
}

#[derive(Clone, Debug)]
enum Command {
    Seek(u32),
    Act(Box<Action>, Since),
    Watch(Option<&'static str>),
    Undo,
    Redo,
}

fn any_command() -> impl Strategy<Value = Command> {
    let name = || prop::sample::select(vec!["Mage", "Priest", "Guest"]);
    let point = || (-20.0..20.0, -15.0..15.0).prop_map(|(x, y)| Point(x, y));
    let action = prop_oneof![
        (name(), point()).prop_map(|(unit, to)| Action::Teleport { unit: unit.into(), to }),
        (name(), point()).prop_map(|(name, at)| Action::Place(Thing::Bot(BotSpec::new(
            name.into(),
            "mage",
            at
        )))),
        point().prop_map(|at| Action::Place(Thing::Hazard(HazardSpec::new("Fire".into(), at)))),
        name().prop_map(|name| Action::Remove { name: name.into() }),
        (name(), any::<Option<u8>>()).prop_map(|(bot, priority)| {
            Action::SetPriority { bot: bot.into(), source: NamedPriority::BossMechanic, priority }
        }),
        (name(), point()).prop_map(|(bot, to)| Action::Order(Order::new(
            bot.into(),
            PrioritySpec::Number(200),
            Goal::MoveTo(to)
        ))),
        any::<bool>()
            .prop_map(|is_on| Action::Set { key: "movement.keep_out".into(), value: is_on.into() }),
    ];
    let since = prop_oneof![3 => Just(Since::Now), 1 => Just(Since::Start)];
    prop_oneof![
        3 => prop_oneof![0..900_u32, (0..9_u32).prop_map(|hundreds| hundreds * 100)].prop_map(Command::Seek),
        5 => (action, since).prop_map(|(action, since)| Command::Act(Box::new(action), since)),
        2 => prop::option::of(name()).prop_map(Command::Watch),
        1 => Just(Command::Undo),
        1 => Just(Command::Redo),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_done_the_run_on_show_equals_a_fresh_unwatched_one(commands in prop::collection::vec(any_command(), 1..14)) {
        let mut session = session_at(0);
        for command in commands {
            match command {
                Command::Seek(tick) => session.timeline.seek(tick),
                // One about the guest is refused while there is no guest.
                Command::Act(action, since) => _ = session.act([*action], since),
                Command::Watch(bot) => session.timeline.watch(bot.map(Into::into)),
                Command::Undo => session.undo(),
                Command::Redo => session.redo(),
            }
            let mut fresh = Simulation::new(session.timeline.run().scenario.clone());
            fresh.run(session.timeline.goal());
            prop_assert_eq!(checksum(&mut session), fresh.checksum());
        }
    }
}
