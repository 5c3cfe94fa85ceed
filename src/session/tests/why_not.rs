//! Each remedy that "why not?" offers is made as an edit, as its button would, and has to work.

use std::cell::Cell;
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{seeded, seek};
use crate::analysis::Inspected;
use crate::analysis::why::{self, Next, TargetAdvice};
use crate::movement::{Record, SourceId, Verdict};
use crate::scenario::{EventAction, PrioritySpec, Scenario, Setting, SettingKind, SettingValue};
use crate::session::{Session, Since};
use crate::sim::Simulation;
use crate::world::{Slot, TICK_MS};

pub type Fight = (&'static str, Option<(&'static str, &'static str)>);

/// Calls `check` for random bots on random stretches of these fights, once for each tick.
pub fn for_random_moments(
    fights: &'static [Fight],
    ticks: Range<u32>,
    cases: u32,
    check: impl Fn(&mut Session),
) {
    let moments = (prop::sample::select(fights), 1..1000_u64, any::<prop::sample::Index>(), ticks);
    let outcome =
        TestRunner::new(seeded(cases)).run(&moments, |((name, setting), seed, bot, first)| {
            let mut scenario = Scenario::builtin(name).unwrap();
            scenario.set_seed(seed);
            if let Some((key, value)) = setting {
                scenario.set(key, value).unwrap();
            }
            let bot = bot.get(&scenario.0.bots).name.clone();
            let mut session = Session::new(scenario);
            session.watch(Some(&bot));
            for tick in first..first + 30 {
                seek(&mut session, tick);
                check(&mut session);
            }
            Ok(())
        });
    outcome.unwrap();
}

/// What `look` sees once a change has been made on a tick. The session is then put back.
pub fn with_change<T>(
    session: &mut Session,
    tick: u32,
    change: EventAction,
    look: impl Fn(&Session) -> T,
) -> T {
    with_change_at(session, tick, change, tick, look)
}

/// The same, with the look taken on a later tick.
pub fn with_change_at<T>(
    session: &mut Session,
    tick: u32,
    change: EventAction,
    looks_at: u32,
    look: impl Fn(&Session) -> T,
) -> T {
    let (present, version) = (session.timeline.goal(), session.version());
    seek(session, tick);
    session.act(&[change], Since::Now).unwrap();
    seek(session, looks_at);
    let seen = look(session);
    if session.version() != version {
        session.undo();
    }
    seek(session, present);
    seen
}

pub fn chosen(session: &Session) -> Option<Slot> {
    Some(session.timeline.analysed().next().inspect()?.thought.chosen?.slot)
}

/// Whether, with the rule, the bot has the enemy as its target on the tick that the advice gives.
pub fn is_picked_with(session: &Session, advice: &TargetAdvice, enemy: &str) -> bool {
    let (mut document, present) = (session.document().clone(), session.timeline.goal());
    advice.apply(&mut document, present * TICK_MS);
    let mut run = Simulation::new(document.into_scenario().unwrap());
    advice.shows_at(run.scenario.clone(), present).is_some_and(|tick| {
        run.run(tick + 1);
        let world = &run.state.world;
        tick <= present
            && run.state.bots[world.find(&advice.bot).unwrap()].target() == world.find(enemy)
    })
}

fn set(key: &str, value: f64) -> EventAction {
    EventAction::Set { key: key.into(), value: value.into() }
}

#[test]
fn the_offered_weight_flips_the_choice_and_one_step_less_does_not() {
    const FIGHTS: [Fight; 6] = [
        ("dungeon", None),
        ("void-zone", None),
        ("arena", None),
        ("dungeon", Some(("scoring.curve", "server"))),
        ("void-zone", Some(("scoring.curve", "diminishing"))),
        ("void-zone", Some(("pitfall.early_cutoff", "true"))),
    ];
    let (remedies, refusals) = (Cell::new(0), Cell::new(0));
    for_random_moments(&FIGHTS, 20..600, 300, |session| {
        let next = session.timeline.analysed().next();
        let Some(watched) = next.inspect() else { return };
        for (slot, _) in watched.unit.spells() {
            let answer = why::why_not_action(&watched, slot, None);
            let tick = watched.thought.at_ms / TICK_MS;
            let mut wins = |change| with_change(session, tick, change, chosen) == Some(slot);
            if let Some(Next::Try { change, .. }) = answer.next {
                let EventAction::Set { key, value: SettingValue::Number(to) } = &*change else {
                    panic!("{change:?}")
                };
                let SettingValue::Number(from) =
                    next.run.state.settings.get(Setting::find(key).unwrap())
                else {
                    panic!("{key}")
                };
                let step = if key.starts_with("scoring.weight.") { 1.0 } else { 0.01 };
                assert!(wins(set(key, *to)), "{}", answer.text);
                assert!(!wins(set(key, to - step * (to - from).signum())), "{}", answer.text);
                remedies.set(remedies.get() + 1);
            } else if answer.text.contains("No change of a single weight")
                && tick.is_multiple_of(10)
            {
                for weight in
                    Setting::all().iter().filter(|it| it.key().starts_with("scoring.weight."))
                {
                    let SettingKind::Number(least, most) = weight.kind() else {
                        panic!("{}", weight.key())
                    };
                    assert!(
                        ![least, most].into_iter().any(|it| wins(set(weight.key(), it))),
                        "{}",
                        answer.text
                    );
                }
                refusals.set(refusals.get() + 1);
            }
        }
    });
    assert!(remedies.get() > 100 && refusals.get() > 10, "{remedies:?}, {refusals:?}");
}

/// Whether the source has been accepted by the time that it is first heard, `delay` ticks on or later.
pub fn is_accepted(session: &Session, source: SourceId, delay: u32) -> bool {
    let mut run = session.timeline.run().clone();
    let bot = run.state.world.find(session.timeline.watched().unwrap()).unwrap();
    let mut hearings = (0..60).filter_map(|ticks| {
        run.step();
        let verdicts = run.journal.movement.iter().filter_map(|(id, record)| match record {
            Record::Ruled(ruling) if (*id, ruling.request.source) == (bot, source) => {
                Some(ruling.verdict)
            }
            _ => None,
        });
        let has_won = verdicts.map(|it| it == Verdict::Accepted).max()?;
        (has_won || ticks >= delay).then_some(has_won)
    });
    hearings.next() == Some(true)
}

fn number_in(change: &mut EventAction) -> Option<&mut u8> {
    match change {
        EventAction::SetPriority { priority, .. } => priority.as_mut(),
        EventAction::Order(order) => match &mut order.priority {
            Some(PrioritySpec::Number(number)) => Some(number),
            _ => None,
        },
        _ => None,
    }
}

#[test]
fn the_offered_priority_wins_the_movement_and_one_point_less_does_not() {
    const FIGHTS: [Fight; 7] = [
        ("void-zone", None),
        ("void-zone", Some(("movement.priority.boss_mechanic", "100"))),
        ("void-zone", Some(("pitfall.mode_first", "true"))),
        ("mage-kiting", None),
        ("pitfall-mode-first", None),
        ("pitfall-no-release", None),
        ("tug-of-war", None),
    ];
    let remedies = Cell::new(0);
    for_random_moments(&FIGHTS, 10..200, 60, |session| {
        let (before, next) = (session.timeline.run().clone(), session.timeline.analysed().next());
        let Some(watched) = next.inspect() else { return };
        for request in watched.sources.all().map(|log| log.last.request) {
            let answer = why::why_not_source(&before, &watched, request.source);
            let Some(Next::Try { tick, change, shows_at }) = answer.next else { continue };
            let says_refused = with_change_at(session, tick, *change.clone(), shows_at, |it| {
                let next = it.timeline.analysed().next();
                why::why_not_source(it.timeline.run(), &next.inspect().unwrap(), request.source)
                    .text
                    .contains("refused")
            });
            assert!(!says_refused, "{}", answer.text);
            let delay = u32::from(matches!(*change, EventAction::SetPriority { .. }));
            let mut wins = |change| {
                with_change(session, tick, change, |it| is_accepted(it, request.source, delay))
            };
            assert!(wins(*change.clone()), "{}", answer.text);

            let mut smaller = *change;
            let number = number_in(&mut smaller).unwrap();
            if *number != request.priority.0 {
                *number = if *number > request.priority.0 { *number - 1 } else { *number + 1 };
                assert!(!wins(smaller), "{}", answer.text);
                remedies.set(remedies.get() + 1);
            }
        }
    });
    assert!(remedies.get() > 100, "{remedies:?}");
}

#[test]
fn an_answer_about_a_target_picks_it_on_the_tick_that_it_names() {
    const FIGHTS: [Fight; 4] = [
        ("dungeon", None),
        ("mirror", None),
        ("pitfall-elite-cap", None),
        ("raid", Some(("perception.target", "nearest"))),
    ];
    let (remedies, rules) = (Cell::new(0), Cell::new(0));
    for_random_moments(&FIGHTS, 20..400, 30, |session| {
        let (present, next) = (session.timeline.goal(), session.timeline.analysed().next());
        let Some(watched) = next.inspect().filter(|_| present.is_multiple_of(15)) else { return };
        for enemy in next.run.state.world.units.keys() {
            let answer =
                why::why_not_target(&|tick| session.timeline.run_at(tick), &watched, enemy);
            let picks = |it: &Session| {
                it.timeline.analysed().next().run.state.bots[watched.id].target() == Some(enemy)
            };
            let is_true = match answer.next {
                Some(Next::Try { tick, change, shows_at }) => {
                    remedies.set(remedies.get() + 1);
                    with_change_at(session, tick, *change, shows_at, picks)
                }
                Some(Next::AskAt(tick)) => {
                    session.timeline.run_at(tick + 1).state.bots[watched.id].target() == Some(enemy)
                }
                Some(Next::AddTargetRule(advice)) => {
                    rules.set(rules.get() + 1);
                    is_picked_with(session, &advice, &next.run.state.world.units[enemy].name)
                }
                None => true,
            };
            assert!(is_true, "{}", answer.text);
        }
    });
    assert!(remedies.get() >= 5 && rules.get() >= 20, "{remedies:?}, {rules:?}");
}

#[test]
fn the_next_choice_is_one() {
    let offers = Cell::new(0);
    for_random_moments(&[("void-zone", None), ("dungeon", None)], 20..400, 12, |session| {
        let next = session.timeline.analysed().next();
        let Some(watched) = next.inspect() else { return };
        for (slot, _) in watched.unit.spells() {
            let Some(Next::AskAt(tick)) = why::why_not_action(&watched, slot, None).next else {
                continue;
            };
            let later = session.timeline.run_at(tick + 1);
            assert!(Inspected::of(&later).unwrap().thought.chosen.is_some());
            offers.set(offers.get() + 1);
        }
    });
    assert!(offers.get() > 20, "{offers:?}");
}
