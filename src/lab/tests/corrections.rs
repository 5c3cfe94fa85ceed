//! A correction that is called agreed is one that the bot then follows.

use std::cell::Cell;

use crate::lab::{Correction, Standing, Teaching};
use crate::session::Session;
use crate::session::tests::why_not::{Fight, for_random_moments};
use crate::session::tests::{seek, session_at};
use crate::sim::{Simulation, Trace};

/// The corrections that would change the watched bot's next decision, each with its ability's name.
fn possible(session: &Session) -> Vec<(Correction, String)> {
    let next = session.timeline.analysed().next();
    let Some(watched) = next.inspect() else { return Vec::new() };
    let chosen = watched.thought.chosen.map(|it| it.slot);
    let others = watched.unit.spells().filter(|(slot, _)| chosen.is_some_and(|it| it != *slot));
    let corrections = others.filter_map(|(slot, spell)| {
        Some((Correction::new(&watched, slot, None)?, spell.name.text.clone()))
    });
    corrections.collect()
}

fn teach(session: &Session, corrections: &[Correction]) -> Teaching {
    let first = corrections.iter().map(|it| it.tick).min().unwrap();
    Teaching::of(&session.timeline.run_before(first), corrections)
}

/// Whether, in a fresh run, the bot goes on casting the ability or starts it next. A target that
/// steps out of reach for a moment may delay that by a few ticks.
fn is_started(
    session: &Session,
    teaching: &Teaching,
    correction: &Correction,
    ability: &str,
) -> bool {
    let mut document = session.document().clone();
    teaching.apply(&mut document);
    let mut run = Simulation::new(document.into_scenario().unwrap());
    run.run(correction.tick);
    let bot = correction.bot_in(&run);
    let cast = |run: &Simulation| {
        let unit = &run.state.world.units[run.state.world.find(&bot).unwrap()];
        unit.cast.map(|cast| (unit.spell(cast.slot).name.text.clone(), cast.ends_ms))
    };
    if cast(&run)
        .is_some_and(|(name, ends_ms)| name == ability && ends_ms <= run.state.world.now_ms)
    {
        return true;
    }
    run.step();
    let mut last = cast(&run).map(|it| it.0);
    for _ in 0..5 {
        let mut has_started = false;
        run.step_traced(&[Trace::Decisions], |event| {
            let event = serde_json::to_value(event).unwrap();
            if event["bot"] == *bot {
                last = event["action"].as_str().map(String::from);
                has_started = true;
            }
        });
        if has_started || last.as_deref() == Some(ability) {
            break;
        }
    }
    last.as_deref() == Some(ability)
}

#[test]
fn of_fifty_random_corrections_that_are_agreed_the_replay_makes_all() {
    const FIGHTS: [Fight; 4] = [
        ("void-zone", None),
        ("dungeon", None),
        ("arena", None),
        ("void-zone", Some(("scoring.curve", "server"))),
    ];
    let (agreed, refused) = (Cell::new(0), Cell::new(0));
    for_random_moments(&FIGHTS, 20..400, 200, |session| {
        for (correction, ability) in possible(session).into_iter().take(2) {
            let teaching = teach(session, std::slice::from_ref(&correction));
            let is_agreed = teaching.standings == [Standing::Met];
            assert!(
                !is_agreed || is_started(session, &teaching, &correction, &ability),
                "{}",
                correction.text
            );
            let count = if is_agreed { &agreed } else { &refused };
            count.set(count.get() + 1);
        }
    });
    assert!(agreed.get() >= 50, "{agreed:?}, {refused:?}");
}

#[test]
fn corrections_that_are_applied_one_by_one_all_hold_and_one_from_a_lost_future_says_so() {
    let mut session = session_at(0);
    session.watch(Some("Priest"));
    let next_after = |session: &mut Session, first: u32| {
        (first..900).find_map(|tick| {
            seek(session, tick);
            let is_agreed = |(it, _): &(Correction, _)| {
                teach(session, std::slice::from_ref(it)).standings == [Standing::Met]
            };
            possible(session).into_iter().find(is_agreed).map(|(it, _)| it)
        })
    };
    let first = next_after(&mut session, 100).unwrap();
    let lost = next_after(&mut session, 400).unwrap();
    let teaching = teach(&session, std::slice::from_ref(&first));
    assert_eq!(teaching.tick, first.tick);
    session.edit(|document| teaching.apply(document)).unwrap();

    let second = next_after(&mut session, first.tick + 60).unwrap();
    let teaching = teach(&session, &[first.clone(), second.clone(), lost]);
    assert_eq!(teaching.tick, second.tick);
    assert_eq!(teaching.standings[0], Standing::Met);
    assert_eq!(teaching.standings[2], Standing::Unreached);
}

#[test]
fn a_cast_that_is_agreed_to_is_carried_through() {
    let mut session = session_at(0);
    session.watch(Some("Mage"));
    let mut standings = Vec::new();
    for tick in 0..900 {
        seek(&mut session, tick);
        let run = session.timeline.run();
        let mage = &run.state.world.units[run.state.world.find("Mage").unwrap()];
        let Some(cast) = mage.cast else { continue };
        let name = &mage.spell(cast.slot).name.text;
        for (correction, _) in possible(&session).into_iter().filter(|it| it.1 == *name) {
            let teaching = teach(&session, &[correction]);
            let mut document = session.document().clone();
            teaching.apply(&mut document);
            let mut taught = Simulation::new(document.into_scenario().unwrap());
            taught.run(cast.ends_ms / 50 - 1);
            let later = taught.state.world.units[taught.state.world.find("Mage").unwrap()].cast;
            let is_kept = later.is_some_and(|it| it.started_ms == cast.started_ms);
            assert!(is_kept || teaching.standings != [Standing::Met], "at tick {tick}");
            standings.extend(teaching.standings);
        }
    }
    assert!(!standings.is_empty());
}
