//! Why a bot's updates are late, or do not come.

use std::fmt;

use super::Evidence;
use crate::scheduling::{Fault, Micros};
use crate::sim::State;
use crate::world::UnitId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lag {
    Throws,
    Hangs,
    Disconnected,
    /// The bot has the slow fault, with this `scheduler.slow_ms`.
    Slow(u32),
    /// Every task is long, with this `scheduler.task_ms`.
    LongTasks(u32),
    OthersFaults,
    /// The pool is too small, with this `scheduler.workers`.
    FewWorkers(usize),
}

impl Lag {
    /// `None` if nothing is wrong with its updates.
    pub fn of(evidence: &Evidence<'_>) -> Option<Self> {
        Self::of_bot(evidence.state, evidence.id)
    }

    pub fn of_bot(state: &State, id: UnitId) -> Option<Self> {
        let (server, tuning) = (&state.server, &state.settings.tuning);
        let seat = server.seats.get(id)?;
        let workers = server.scheduler.workers();
        let age = server.scheduler.staleness(seat.session).max(server.overdue(id));
        let holds_a_worker = |fault| matches!(fault, Some(Fault::Slow | Fault::Hang));
        Some(match seat.fault {
            Some(Fault::Throw) => Self::Throws,
            Some(Fault::Hang) => Self::Hangs,
            Some(Fault::Disconnect) => Self::Disconnected,
            Some(Fault::Slow) => Self::Slow(tuning.scheduler.slow_ms),
            None if Micros::from_ms(tuning.task_ms) >= Micros::TICK => {
                Self::LongTasks(tuning.task_ms as u32)
            }
            None if server.overdue(id).is_none() && age <= Some(Micros::TICK + Micros::TICK) => {
                return None;
            }
            None if workers.iter().any(|it| it.is_lost())
                || server.seats.values().any(|it| holds_a_worker(it.fault)) =>
            {
                Self::OthersFaults
            }
            None if server.scheduler.queued() > 0 => Self::FewWorkers(workers.len()),
            None => return None,
        })
    }
}

impl fmt::Display for Lag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throws => write!(out, "its updates throw, and decide nothing"),
            Self::Hangs => write!(out, "its update hangs"),
            Self::Disconnected => write!(out, "its connection is closed"),
            Self::Slow(ms) => write!(out, "its own updates are slow, by {ms} ms"),
            Self::LongTasks(ms) => write!(out, "each bot's update takes {ms} ms"),
            Self::OthersFaults => write!(out, "other bots' slow or hung updates hold the workers"),
            Self::FewWorkers(count) => {
                write!(out, "its update waits in the queue, as a pool of {count} is too small")
            }
        }
    }
}
