//! Faults of the server round the bots: updates that fail, and stale placements. They are rare, so
//! they are read from the server's own records, and not bot by bot.

use super::FindingCause;
use super::lag::Lag;
use crate::scheduling::{Outcome, RemovalCause, WorkerState};
use crate::sim::State;
use crate::world::{PlacementRecord, PlacementStep, UnitId};

pub fn examine(state: &State, report: &mut impl FnMut(UnitId, FindingCause)) {
    let scheduler = &state.server.scheduler;
    let hung: Vec<UnitId> = (scheduler.workers().iter())
        .filter_map(|worker| match worker {
            WorkerState::Busy(run) if run.outcome() == Outcome::Hung => {
                scheduler.bot(run.session())
            }
            _ => None,
        })
        .collect();
    for (index, &bot) in hung.iter().enumerate() {
        let is_again = hung[..index].contains(&bot);
        report(
            bot,
            if is_again { FindingCause::WorkersHoarded } else { FindingCause::UpdateHangs },
        );
    }
    for run in &scheduler.last_tick().ended {
        let cause = match run.outcome() {
            Outcome::Threw => FindingCause::UpdateThrows,
            Outcome::Disconnected => FindingCause::ConnectionClosed,
            _ => continue,
        };
        // Where the failure has been heard of, the session is closed by now.
        if let Some(bot) = scheduler.bot(run.session()) {
            report(bot, cause);
        }
    }
    for removal in &scheduler.last_tick().removed {
        report(
            removal.bot,
            match (removal.cause, Lag::of_bot(state, removal.bot)) {
                (RemovalCause::Error, _) => FindingCause::UpdateThrows,
                (RemovalCause::Disconnected, _) => FindingCause::ConnectionClosed,
                (RemovalCause::Watchdog, Some(lag @ (Lag::Slow(_) | Lag::LongTasks(_)))) => {
                    FindingCause::UpdateTooLong(Some(lag))
                }
                (RemovalCause::Watchdog, Some(Lag::Hangs)) => FindingCause::UpdateHangs,
                (RemovalCause::Watchdog, _) => FindingCause::UpdateTooLong(None),
            },
        );
    }
    stale_placements(state, report);
}

fn stale_placements(state: &State, report: &mut impl FnMut(UnitId, FindingCause)) {
    let (world, log) = (&state.world, &state.world.placing.log);
    let latest = log.iter().rev().take_while(|record| record.at_ms == world.now_ms);
    for replayed in latest.filter(|record| matches!(record.step, PlacementStep::Replayed(_))) {
        let has_outdated_it = |record: &PlacementRecord| {
            use PlacementStep::{Cancelled, Changed, Replaced};
            record.operation == replayed.operation
                && matches!(record.step, Changed(_) | Replaced | Cancelled)
        };
        if log.iter().any(has_outdated_it)
            && let Some(unit) = world.find(&replayed.unit)
        {
            report(unit, FindingCause::StaleOrder);
        }
    }
}
