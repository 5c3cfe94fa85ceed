//! The scheduler by itself.

use std::collections::BTreeSet;

use arbiter_arena::scheduling::{
    Config, Fault, Job, Micros, Outcome, RemovalCause, Scheduler, SessionId, Strategy as Way,
    Submission, Tier,
};
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::seeded;

fn job(tier: Tier, ms: f64) -> Job {
    Job::new(tier, Micros::from_ms(ms))
}

fn one_worker() -> Config {
    let mut config = Config::default();
    config.workers = 1;
    config
}

#[test]
fn higher_tiers_are_served_first_unless_that_is_turned_off() {
    let order = |by_tier| {
        let (mut scheduler, mut config) = (Scheduler::default(), one_worker());
        config.by_tier = by_tier;
        for tier in [Tier::Idle, Tier::Urgent, Tier::Active] {
            let session = scheduler.connect(());
            scheduler.submit(session, job(tier, 1.0), &config);
        }
        scheduler.run_tick(&config).started.iter().map(|run| run.tier()).collect::<Vec<_>>()
    };
    assert_eq!(order(true), [Tier::Urgent, Tier::Active, Tier::Idle]);
    assert_eq!(order(false), [Tier::Idle, Tier::Urgent, Tier::Active]);
}

#[test]
fn skipped_turns_are_carried_over_into_the_next_update() {
    let (mut scheduler, config) = (Scheduler::default(), one_worker());
    let session = scheduler.connect(());
    let mut covered = Vec::new();
    for _ in 0..7 {
        scheduler.submit(session, job(Tier::Urgent, 120.0), &config);
        covered.extend(scheduler.run_tick(&config).started.iter().map(|run| run.elapsed().ms()));
    }
    assert_eq!((covered, scheduler.counts().skipped), (vec![0.0, 150.0, 150.0], 4));
}

#[test]
fn the_watchdog_times_an_update_from_its_start_and_not_from_its_submission() {
    let (mut scheduler, config) = (Scheduler::default(), one_worker());
    for (bot, ms) in [400.0, 400.0, 400.0, 700.0].into_iter().enumerate() {
        let session = scheduler.connect(bot);
        scheduler.submit(session, job(Tier::Urgent, ms), &config);
    }
    let removals = (1..=60).filter_map(|tick| {
        scheduler.run_tick(&config).removed.first().map(|it| (tick * 50, it.bot, it.cause))
    });
    assert_eq!(removals.collect::<Vec<_>>(), [(1700, 3, RemovalCause::Watchdog)]);
}

#[test]
fn a_wait_begins_with_this_ticks_tasks_so_only_those_after_a_slow_one_go_unseen() {
    let (mut scheduler, mut config) = (Scheduler::default(), Config::default());
    config.strategy = Way::BatchTimeout;
    let [hung, before, slow, after] = [(); 4].map(|()| scheduler.connect(()));
    scheduler.submit(hung, job(Tier::Urgent, 1.0).with_fault(Some(Fault::Hang)), &config);
    scheduler.run_tick(&config);
    for (session, ms) in [(before, 1.0), (slow, 30.0), (after, 1.0)] {
        scheduler.submit(session, job(Tier::Urgent, ms), &config);
    }
    scheduler.run_tick(&config);
    assert_eq!((scheduler.counts().executed, scheduler.counts().observed), (3, 1));
}

#[test]
fn the_queue_of_a_dead_pool_stops_growing() {
    let (mut scheduler, mut config) = (Scheduler::default(), one_worker());
    config.no_inflight_guard = true;
    scheduler.hang_worker(0, &config);
    let session = scheduler.connect(());
    let queued = (0..70_000).filter(|_| {
        scheduler.submit(session, job(Tier::Urgent, 1.0), &config) == Submission::Queued
    });
    assert_eq!(queued.count(), 65_536);
}

#[derive(Clone, Debug)]
enum Turn {
    Tick,
    Break(usize, Fault),
    Reconnect(usize),
    HangWorker(u32),
    Switch(Way),
    Resize(u32),
}

const BOTS: usize = 6;

fn any_turns() -> impl Strategy<Value = Vec<Turn>> {
    let turn = prop_oneof![
        30 => Just(Turn::Tick),
        4 => (0..BOTS, prop::sample::select(Fault::VARIANTS)).prop_map(|(bot, fault)| Turn::Break(bot, fault)),
        4 => (0..BOTS).prop_map(Turn::Reconnect),
        1 => (0..5_u32).prop_map(Turn::HangWorker),
        2 => prop::sample::select(Way::VARIANTS).prop_map(Turn::Switch),
        2 => (1..9_u32).prop_map(Turn::Resize),
    ];
    prop::collection::vec(turn, 1..120)
}

/// Plays the turns. After each tick, `check` sees the scheduler, the ticks so far, and the
/// removals of bots whose present session never had a fault nor lost its worker.
fn play(
    turns: &[Turn],
    cost_ms: f64,
    has_guard: bool,
    check: impl Fn(&Scheduler<usize>, u64, usize),
) {
    let (mut scheduler, mut config, mut ticks) = (Scheduler::default(), Config::default(), 0);
    config.no_inflight_guard = !has_guard;
    let mut bots: Vec<(SessionId, Option<Fault>)> =
        (0..BOTS).map(|bot| (scheduler.connect(bot), None)).collect();
    let mut stranded = BTreeSet::new();
    for turn in turns {
        match *turn {
            Turn::Break(bot, fault) => bots[bot].1 = Some(fault),
            Turn::Reconnect(bot) => {
                scheduler.disconnect(bots[bot].0);
                bots[bot] = (scheduler.connect(bot), None);
            }
            Turn::HangWorker(worker) => {
                // Whoever is in flight may be the one that the worker had.
                stranded.extend(scheduler.in_flight());
                scheduler.hang_worker(worker, &config);
            }
            Turn::Switch(strategy) => config.strategy = strategy,
            Turn::Resize(workers) => config.workers = workers,
            Turn::Tick => {
                for &(session, fault) in &bots {
                    scheduler.submit(
                        session,
                        job(Tier::Urgent, cost_ms).with_fault(fault),
                        &config,
                    );
                }
                let removed = scheduler.run_tick(&config).removed.iter().map(|it| bots[it.bot]);
                let innocent = removed
                    .filter(|(session, fault)| fault.is_none() && !stranded.contains(session))
                    .count();
                ticks += 1;
                check(&scheduler, ticks, innocent);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_bot_has_two_updates_in_flight(turns in any_turns(), cost_ms in 0.0..90.0) {
        play(&turns, cost_ms, true, |scheduler, _, _| {
            let owners: Vec<_> = scheduler.in_flight().filter_map(|session| scheduler.bot(session)).collect();
            assert_eq!(owners.len(), BTreeSet::from_iter(&owners).len());
        });
    }

    #[test]
    fn every_task_and_every_microsecond_is_accounted_for(turns in any_turns(), cost_ms in 0.0..90.0, has_guard: bool) {
        play(&turns, cost_ms, has_guard, |scheduler, ticks, _| {
            let counts = scheduler.counts();
            let ended = counts.executed + counts.threw + counts.disconnected + counts.orphaned;
            assert_eq!(counts.submitted, ended + scheduler.in_flight().count() as u64);
            assert!(counts.observed <= counts.executed && counts.errors_seen <= counts.threw);
            assert_eq!(scheduler.now(), Micros(ticks * 50_000) + counts.blocked);
            let report = scheduler.last_tick();
            for run in &report.ended {
                assert!((report.began..=scheduler.now()).contains(&run.ends()));
                assert_ne!(run.outcome(), Outcome::Hung);
            }
        });
    }

    #[test]
    fn a_reconnected_bot_is_never_removed_for_its_predecessors_fault(turns in any_turns(),
        cost_ms in 0.0..90.0, has_guard: bool) {
        play(&turns, cost_ms, has_guard, |_, _, innocent| assert_eq!(innocent, 0));
    }
}
