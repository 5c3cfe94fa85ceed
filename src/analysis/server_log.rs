//! What the main thread and each worker did in the last ticks.

use std::collections::VecDeque;

use crate::scheduling::WorkerState;
use crate::scheduling::{Micros, Outcome, Run, Scheduler, Tier};
use crate::world::UnitId;

#[derive(Clone, Debug, Default)]
pub struct ServerLog {
    /// The oldest first.
    pub ticks: VecDeque<LoggedTick>,
    /// For each worker, the work that it has finished. Updates of one tier that follow without a gap are one stint.
    finished: Vec<VecDeque<Stint>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedTick {
    pub began: Micros,
    pub blocked: Micros,
    /// Tasks in the queue after the submissions, and as the next tick began.
    pub queued: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stint {
    pub from: Micros,
    pub to: Micros,
    pub work: ServerWork,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerWork {
    Updates(Tier),
    /// One update that takes longer than a tick.
    Slow,
    Failed,
    Hung,
}

impl ServerLog {
    pub const TICKS: usize = 10;

    pub(super) fn note_tick(&mut self, scheduler: &Scheduler<UnitId>) {
        let report = scheduler.last_tick();
        self.ticks.drain(..self.ticks.len().saturating_sub(Self::TICKS - 1));
        let queued = [report.queued, scheduler.queued()];
        self.ticks.push_back(LoggedTick { began: report.began, blocked: report.blocked, queued });
        self.finished.resize_with(scheduler.workers().len(), VecDeque::new);
        for run in &report.ended {
            let (Some(stints), stint) =
                (self.finished.get_mut(run.worker() as usize), Stint::from(run))
            else {
                continue;
            };
            match stints.back_mut() {
                Some(last)
                    if (last.to, last.work) == (stint.from, stint.work)
                        && matches!(stint.work, ServerWork::Updates(_)) =>
                {
                    last.to = stint.to
                }
                _ => stints.push_back(stint),
            }
        }
        let start = self.ticks[0].began;
        for stints in &mut self.finished {
            stints.drain(..stints.partition_point(|stint| stint.to < start));
        }
    }

    /// One worker's stints, with the one that it is in the middle of.
    pub fn stints(&self, worker: usize, state: &WorkerState) -> impl Iterator<Item = Stint> {
        let present = match *state {
            WorkerState::Idle => None,
            WorkerState::Busy(run) => Some(Stint::from(&run)),
            WorkerState::Stopped(from) => {
                Some(Stint { from, to: Micros::NEVER, work: ServerWork::Hung })
            }
        };
        self.finished.get(worker).into_iter().flatten().copied().chain(present)
    }
}

impl From<&Run> for Stint {
    fn from(run: &Run) -> Self {
        let work = match run.outcome() {
            Outcome::Hung => ServerWork::Hung,
            Outcome::Threw | Outcome::Disconnected => ServerWork::Failed,
            _ if run.ends() - run.started() > Micros::TICK => ServerWork::Slow,
            _ => ServerWork::Updates(run.tier()),
        };
        Self { from: run.started(), to: run.ends(), work }
    }
}
