//! Two runs on one clock.

use super::{seek, session_at, session_of, state};
use crate::analysis::Divergence;
use crate::scenario::{Comparison, EventAction, Link, Pane, Point, Scenario};
use crate::session::{Session, Since, Version};
use crate::sim::Simulation;
use crate::world::PlacementStep;

fn beside(scenario: Scenario, rival: Scenario) -> Session {
    Session::comparing(scenario, Comparison::new(rival, Pane::Right))
}

fn teleport() -> [EventAction; 1] {
    [EventAction::teleport("Mage".into(), Point(-20.0, 12.0))]
}

#[test]
fn an_edit_in_the_past_forks_the_run_and_the_old_future_can_stand_beside_it() {
    let mut session = session_at(400);
    let old = state(&mut session);
    seek(&mut session, 100);
    session.act(&teleport(), Since::Now).unwrap();
    session.compare_with_old_future();
    seek(&mut session, 400);

    assert_eq!(session.in_pane(Pane::Left).unwrap().run().whole_state(), old);
    assert_ne!(state(&mut session), old);
    assert!(session.first_difference().is_some_and(|it| it.tick >= 100));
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
    let mut session = beside(scenario.clone(), scenario);
    let events = |session: &Session| {
        Pane::BOTH.map(|pane| session.in_pane(pane).unwrap().run().scenario.0.events.len())
    };
    seek(&mut session, 50);
    session.act(&teleport(), Since::Now).unwrap();
    seek(&mut session, 200);
    assert_eq!((events(&session), session.first_difference()), ([1, 1], None));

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
    let mut session = beside(scenario, direct);
    seek(&mut session, 100);
    let does = ["goes to (-19.0, -4.0) for Loot", "obeys Quest"].map(String::from);
    assert_eq!(
        session.first_difference(),
        Some(Divergence { tick: 4, unit: "Puppet".into(), does })
    );
}

/// Every unit's place, target and cast, by its name.
fn trace(run: &Simulation) -> Vec<String> {
    let world = &run.state.world;
    let name = |id| world.units.get(id).map(|it| it.name.clone());
    let mut lines: Vec<_> = (world.units.values())
        .map(|it| {
            let cast = it.cast.map(|cast| (cast.slot, name(cast.target)));
            format!("{} {:?} {:?} {cast:?}", it.name, it.at + 0.0, it.target.and_then(name))
        })
        .collect();
    lines.sort();
    lines
}

#[test]
fn the_first_difference_is_never_later_than_the_first_in_a_trace() {
    const TICKS: u32 = 200;
    let changes = [
        ("movement.mode", "direct"),
        ("movement.keep_out", "false"),
        ("scoring.mode", "ordered"),
        ("pitfall.elite_cap", "true"),
        ("perception.snapshot_ms", "400"),
        ("pitfall.no_seal", "true"),
    ];
    let (mut seen, mut decided) = (0, 0);
    for name in Scenario::builtin_names() {
        let own = Scenario::builtin(name).unwrap();
        if Simulation::new(own.clone()).state.world.units.len() > 60 {
            continue;
        }
        for (key, value) in changes {
            let mut rival = own.clone();
            rival.set(key, value).unwrap();
            let mut runs = [own.clone(), rival.clone()].map(Simulation::new);
            let traced = (0..TICKS).find(|_| {
                let differs = trace(&runs[0]) != trace(&runs[1]);
                runs.iter_mut().for_each(Simulation::step);
                differs
            });
            let Some(traced) = traced else { continue };
            let mut session = beside(own.clone(), rival);
            seek(&mut session, traced + 2);
            let Divergence { tick, does, .. } = session.first_difference().unwrap();
            assert!(
                tick <= traced && does[0] != does[1],
                "{name}, {key}: {tick}, {traced}, {does:?}"
            );
            *if tick == traced { &mut seen } else { &mut decided } += 1;
        }
    }
    assert!(seen > 5 && decided > 5, "{seen} and {decided}");
}

#[test]
fn routes_that_part_are_a_difference() {
    let own = Scenario::builtin("hazards").unwrap();
    let mut rival = own.clone();
    rival.set("movement.keep_out", "false").unwrap();
    let mut session = beside(own, rival);
    seek(&mut session, 40);
    assert_eq!(session.first_difference().map(|it| it.tick), Some(2));
}

#[test]
fn the_old_future_is_the_one_before_the_last_edit_whatever_that_did() {
    let mut session = session_at(400);
    seek(&mut session, 100);
    session.act(&teleport(), Since::Now).unwrap();
    let teleported = session.timeline.run().scenario.clone();
    session.edit(|document| document.events.clear()).unwrap();
    assert_eq!(session.old_future(), Some(&teleported));

    session.compare_with_old_future();
    assert_eq!(Pane::BOTH.map(|it| session.is_edited(it)), [false, true]);
    let link = Link::parse(&session.version().to_link().fragment()).unwrap();
    assert!(Version::from(link) == session.version());
}

#[test]
fn a_second_placement_at_one_moment_replaces_the_first_in_sight() {
    let mut session = session_of(serde_json::json!({
        "arena": {"width": 400, "height": 100},
        "bots": [{"name": "A", "at": [-100, 10], "brain": false}],
        "events": [{"do": "unload_cell", "at": [100, 10]}],
    }));
    seek(&mut session, 10);
    for y in [10.0, 12.0] {
        session.act(&[EventAction::teleport("A".into(), Point(100.0, y))], Since::Now).unwrap();
        seek(&mut session, 10);
    }
    let log = &session.timeline.run().state.world.placing.log;
    let steps: Vec<&PlacementStep> =
        log.iter().filter(|it| it.at_ms == 500).map(|it| &it.step).collect();
    assert!(format!("{steps:?}").contains("Replaced"), "{steps:?}");
}
