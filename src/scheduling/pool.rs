//! Virtual worker threads, and the queue that feeds them. Time passes only from one task's end to
//! the next, so a tick costs the same however long it is made to last.

use std::collections::VecDeque;

use super::task::{Outcome, Run, Task};
use super::{Micros, Tier};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Pool {
    /// One for each tier, the highest first.
    queues: [VecDeque<Task>; 3],
    workers: Vec<WorkerState>,
    /// Workers beyond this many finish what they have, and take no more.
    size: u32,
}

/// What a worker is doing.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum WorkerState {
    /// Nothing.
    Idle,
    /// An update, which may be one that never ends.
    Busy(Run),
    /// The worker hung between two updates, at this time.
    Stopped(Micros),
}

impl WorkerState {
    /// Whether it will never work again.
    pub fn is_lost(&self) -> bool {
        match self {
            Self::Idle => false,
            Self::Busy(run) => run.outcome() == Outcome::Hung,
            Self::Stopped(_) => true,
        }
    }
}

impl Pool {
    pub fn resize(&mut self, size: u32) {
        self.size = size;
        self.workers.resize(self.workers.len().max(size as usize), WorkerState::Idle);
    }

    pub fn workers(&self) -> &[WorkerState] {
        &self.workers[..self.size as usize]
    }

    pub fn queued(&self) -> usize {
        self.queues.iter().map(VecDeque::len).sum()
    }

    pub fn running(&self) -> impl Iterator<Item = &Run> {
        self.workers.iter().filter_map(|worker| match worker {
            WorkerState::Busy(run) => Some(run),
            _ => None,
        })
    }

    pub fn in_flight(&self) -> impl Iterator<Item = &Task> {
        self.running().map(|run| &run.task).chain(self.waiting())
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Task> {
        self.queues.iter().flatten()
    }

    pub fn push(&mut self, task: Task, queue: Tier) {
        self.queues[Tier::Urgent as usize - queue as usize].push_back(task);
    }

    /// Sets the idle workers to work. `on_start` sees each run, and may change it.
    pub fn wake(&mut self, now: Micros, mut on_start: impl FnMut(&mut Run)) {
        for worker in 0..self.size {
            if matches!(self.workers[worker as usize], WorkerState::Idle) {
                self.take_next(worker, now, &mut on_start);
            }
        }
    }

    /// Ends the task that ends first, unless that is after `deadline`. Its worker takes the next.
    pub fn finish_next(&mut self, deadline: Micros, on_start: impl FnMut(&mut Run)) -> Option<Run> {
        // Of two that end together, the first worker's. This runs once for every update of every bot.
        let mut first: Option<(&Run, Micros)> = None;
        for worker in &self.workers {
            if let WorkerState::Busy(run) = worker
                && run.outcome() != Outcome::Hung
                && first.is_none_or(|(_, ends)| run.ends() < ends)
            {
                first = Some((run, run.ends()));
            }
        }
        let run = *first.filter(|&(_, ends)| ends <= deadline)?.0;
        self.workers[run.worker as usize] = WorkerState::Idle;
        if run.worker < self.size {
            self.take_next(run.worker, run.ends(), on_start);
        }
        Some(run)
    }

    /// A task that the worker has hangs with it.
    pub fn hang(&mut self, worker: u32, now: Micros) {
        match self.workers.get_mut(worker as usize) {
            Some(WorkerState::Busy(run)) => {
                run.task.cost = Micros::NEVER;
                run.task.outcome = Outcome::Hung;
            }
            Some(idle @ WorkerState::Idle) => *idle = WorkerState::Stopped(now),
            _ => {}
        }
    }

    fn take_next(&mut self, worker: u32, now: Micros, mut on_start: impl FnMut(&mut Run)) {
        if let Some(task) = self.queues.iter_mut().find_map(VecDeque::pop_front) {
            let mut run = Run { task, worker, started: now };
            on_start(&mut run);
            self.workers[worker as usize] = WorkerState::Busy(run);
        }
    }
}
