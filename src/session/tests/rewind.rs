//! Going back to any tick gives just what playing straight there gives.

use serde_json::json;

use super::{seek, session_at, session_of, state};
use crate::analysis::why;
use crate::scenario::{EventAction, Scenario};
use crate::session::{Since, Timeline};
use crate::sim::{Simulation, State};

const TICKS: u32 = 960;

/// The dungeon, with a setting that changes in mid-fight.
fn fight() -> Scenario {
    let mut document = Scenario::builtin("dungeon").unwrap().0;
    document
        .record(EventAction::Set { key: "movement.mode".into(), value: "direct".into() }, 38_000);
    document.into_scenario().unwrap()
}

/// Plays the fight, lets `plant` tamper with each checkpoint, and steps back through every tick.
fn wrong_ticks(plant: impl Fn(&mut State, &State)) -> Vec<u32> {
    let mut straight = Simulation::new(fight());
    let start = straight.state.clone();
    let mut states = vec![straight.whole_state()];
    states.extend((0..TICKS).map(|_| {
        straight.step();
        straight.whole_state()
    }));
    let mut timeline = Timeline::narrated(fight());
    timeline.seek(TICKS);
    timeline.checkpoints.each_mut().for_each(|analysed| plant(&mut analysed.run.state, &start));
    (0..=TICKS)
        .rev()
        .filter(|&tick| timeline.seek(tick).whole_state() != states[tick as usize])
        .collect()
}

#[test]
fn every_tick_of_a_fight_comes_back_with_the_straight_runs_state() {
    assert_eq!(wrong_ticks(|_, _| {}), [0; 0]);
}

#[test]
fn a_checkpoint_that_forgets_any_part_of_the_state_is_caught() {
    type Fault = fn(&mut State, &State);
    let faults: [(&str, Fault); 4] = [
        ("cooldowns", |state, _| state.world.units.values_mut().for_each(|it| it.ready_ms.fill(0))),
        ("settings", |state, start| state.settings = start.settings.clone()),
        ("hazards", |state, _| state.world.hazards.clear()),
        ("arbiters", |state, start| {
            state
                .bots
                .iter_mut()
                .for_each(|(id, bot)| bot.arbiter = start.bots[id].arbiter.clone());
        }),
    ];
    for (part, fault) in faults {
        assert!(!wrong_ticks(fault).is_empty(), "losing the {part} went unnoticed");
    }
}

#[test]
fn watching_any_bot_and_questioning_it_changes_no_state() {
    let (mut plain, mut timeline) = (Simulation::new(fight()), Timeline::narrated(fight()));
    let bots: Vec<_> = fight().0.bots.iter().map(|bot| bot.name.clone()).collect();
    for tick in 1..=TICKS {
        timeline.watch(bots.get(tick as usize / 7 % (bots.len() + 1)).map(|name| &name[..]));
        timeline.seek(tick);
        if let Some(watched) = timeline.analysed().next().inspect() {
            let sentences =
                [why::why_movement, why::why_action, why::why_target].map(|ask| ask(&watched));
            assert!(sentences.iter().all(|it| it.contains(&*watched.unit.name)), "{sentences:?}");
        }
        plain.step();
        assert_eq!(timeline.run().whole_state(), plain.whole_state(), "at tick {tick}");
    }
}

#[test]
fn a_bot_is_explained_alike_whenever_it_was_selected() {
    let explain = |timeline: &Timeline| {
        let watched = timeline.analysed().inspect().unwrap();
        [why::why_movement, why::why_action, why::why_target].map(|ask| ask(&watched))
    };
    let (mut all_along, mut late) = (Timeline::narrated(fight()), Timeline::narrated(fight()));
    all_along.watch(Some("Mage"));
    for tick in (1..TICKS).step_by(37) {
        late.watch(None);
        late.seek(tick);
        late.watch(Some("Mage"));
        late.seek(tick);
        all_along.seek(tick);
        assert_eq!(explain(&late), explain(&all_along), "at tick {tick}");
    }
}

#[test]
fn the_checkpoints_of_a_crowd_thin_out_and_still_work() {
    let crowd = r#"{"version": 1, "bots": [{"name": "A", "at": [0, 0], "count": 3000, "spread": 30, "brain": false}]}"#;
    let mut timeline = Timeline::narrated(Scenario::from_json(crowd).unwrap());
    let early = timeline.seek(130).whole_state();
    timeline.seek(400);
    let kept: Vec<_> = timeline.checkpoints.each_mut().map(|it| it.run.tick()).collect();
    assert_eq!(kept, Vec::from_iter((40..=400).step_by(40)));
    assert_eq!(timeline.seek(130).whole_state(), early);
}

#[test]
fn repeating_orders_count_towards_the_budget() {
    let order = |number| {
        json!({"do": "order", "bot": "A", "source": format!("s{number}"),
        "idle": true, "every_ms": 500})
    };
    let events: Vec<_> = (0..5000).map(order).collect();
    let mut session = session_of(json!({"bots": [{"name": "A", "at": [0, 0]}], "events": events}));
    session.timeline.seek(20);
    assert_footprint_is_close(&session.timeline);
}

#[test]
fn a_run_that_stops_in_the_middle_of_ticks_is_the_same_whatever_comes_next() {
    let (mut whole, mut halved) = (session_at(0), session_at(0));
    let kill = [EventAction::Kill { unit: "Mage".into() }];
    for tick in 1..=200 {
        halved.aim_at(tick);
        halved.timeline.catch_up_by_halves(|| true, |_| true);
        assert!(!halved.is_caught_up());
        whole.timeline.seek(tick);
        for session in [&mut whole, &mut halved] {
            match tick {
                60 => session.act(&kill, Since::Now).unwrap(),
                90 => session.watch(Some("Priest")),
                120 => {
                    session.timeline.seek(tick - 1);
                }
                _ => {}
            }
        }
        assert_eq!(state(&mut halved), state(&mut whole), "at tick {tick}");
        [&mut whole, &mut halved].into_iter().for_each(|it| seek(it, tick));
    }
    let chronicles = [whole, halved].map(|it| format!("{:?}", it.timeline.chronicle()));
    assert!(chronicles[0] == chronicles[1]);
}

#[test]
fn a_fighting_crowd_counts_towards_the_budget() {
    let mut timeline = Timeline::narrated(Scenario::builtin("swarm").unwrap());
    timeline.seek(60);
    assert_footprint_is_close(&timeline);
}

fn assert_footprint_is_close(timeline: &Timeline) {
    let analysed = timeline.analysed();
    let held =
        allocation_counter::measure(|| std::mem::forget(analysed.clone())).bytes_total as usize;
    assert!(
        (held..2 * held).contains(&analysed.footprint()),
        "{held} and {}",
        analysed.footprint()
    );
}
