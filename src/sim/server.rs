//! The bots' side of the scheduler: their sessions, their faults, and how long they take to react.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use super::Metrics;
use super::locks::Locks;
use crate::bots::Tuning;
use crate::scheduling::{
    Fault, Job, Micros, RemovalCause, Scheduler, SessionId, Submission, Tier, WorkerState,
};
use crate::world::{Dice, Faction, Name, UnitId};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Server {
    pub scheduler: Scheduler<UnitId>,
    pub locks: Locks,
    /// One for each bot.
    pub seats: SecondaryMap<UnitId, Seat>,
    /// The bots that the scheduler has removed, until they are placed again.
    pub departed: BTreeMap<Name, Departure>,
    /// The times that a bot has found itself in a hazard or its warning…
    alarms: u64,
    /// …and the server time for which, in all, it then had no dodge.
    unanswered: Micros,
}

#[derive(Clone, Debug, Serialize)]
pub struct Seat {
    pub session: SessionId,
    pub fault: Option<Fault>,
    /// As of its last step.
    pub(super) is_dodging: bool,
    cost_dice: Dice,
    alarm: Alarm,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Departure {
    pub at: Vec2,
    pub at_ms: u32,
    pub team: Faction,
    pub is_pet: bool,
    pub cause: RemovalCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Alarm {
    Off,
    Ringing,
    Answered,
}

impl Server {
    /// A bot that is placed again gets a new session, and leaves its fault with the old one.
    pub(super) fn connect(&mut self, id: UnitId, name: &str, cost_dice: Dice) {
        self.disconnect(id);
        self.departed.remove(name);
        let session = self.scheduler.connect(id);
        self.seats.insert(
            id,
            Seat { session, fault: None, is_dodging: false, cost_dice, alarm: Alarm::Off },
        );
    }

    pub(super) fn disconnect(&mut self, id: UnitId) {
        if let Some(seat) = self.seats.remove(id) {
            self.scheduler.disconnect(seat.session);
        }
    }

    pub(super) fn submit(&mut self, id: UnitId, tier: Tier, tuning: &Tuning) -> Submission {
        let seat = &mut self.seats[id];
        let luck = if tuning.task_spread > 0.0 { seat.cost_dice.share() * 2.0 - 1.0 } else { 0.0 };
        let cost = Micros::from_ms(tuning.task_ms * (1.0 + tuning.task_spread * luck));
        let job = Job::new(tier, cost + self.locks.wait_of(id)).with_fault(seat.fault);
        self.scheduler.submit(seat.session, job, &tuning.scheduler)
    }

    /// The workers that have nothing left from earlier ticks.
    pub(super) fn free_workers(&self, tuning: &Tuning) -> usize {
        let busy = self.scheduler.workers().iter().filter(|it| !matches!(it, WorkerState::Idle));
        (tuning.scheduler.workers as usize).saturating_sub(busy.count())
    }

    /// How long a bot has been waiting for an update that should have been back by now.
    pub fn overdue(&self, id: UnitId) -> Option<Micros> {
        self.scheduler.overdue(self.seats.get(id)?.session)
    }

    /// Counts this tick against a bot that is in danger and has yet to dodge. One that never does
    /// counts for as long as it lasts, so a dead pool does not look quick.
    pub(super) fn time_reaction(&mut self, id: UnitId, is_in_danger: bool) {
        let Seat { alarm, is_dodging, .. } = &mut self.seats[id];
        self.alarms += u64::from(is_in_danger && *alarm == Alarm::Off);
        *alarm = match *alarm {
            _ if !is_in_danger => Alarm::Off,
            Alarm::Off | Alarm::Ringing if !*is_dodging => Alarm::Ringing,
            _ => Alarm::Answered,
        };
        if *alarm == Alarm::Ringing {
            self.unanswered += self.scheduler.now() - self.scheduler.last_tick().began;
        }
    }

    pub(super) fn fill_in(&self, metrics: &mut Metrics) {
        let counts = self.scheduler.counts();
        metrics.bot_updates = counts.executed;
        metrics.updates_observed = counts.observed;
        metrics.errors = counts.threw;
        metrics.errors_seen = counts.errors_seen;
        metrics.bots_removed = counts.removed;
        metrics.cleanup_delay_ms = counts.longest_cleanup.ms();
        metrics.main_blocked_ms = counts.blocked.ms();
        metrics.longest_block_ms = counts.longest_block.ms();
        metrics.deadlocks = self.locks.deadlocks;
        metrics.workers_lost =
            self.scheduler.workers().iter().filter(|it| it.is_lost()).count() as u64;
        metrics.reaction_ms = self.unanswered.ms() / self.alarms.max(1) as f64;
    }
}
