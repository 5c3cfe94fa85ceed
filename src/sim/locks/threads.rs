//! Threads that take locks, in virtual time. Nothing here knows of crowds or of bots: waits and
//! deadlocks come from who asks for what, and in which order.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::Cell;
use crate::scheduling::Micros;

/// The main thread's number. The workers follow.
const MAIN: usize = 0;

/// Takes each lock in turn and works for so long, keeps them all to the end, and then works on
/// without any.
#[derive(Clone, Debug)]
pub(super) struct ThreadJob {
    pub steps: Vec<(Cell, Micros)>,
    pub afterwards: Micros,
}

/// The locks at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standoff {
    /// The threads that hold a lock or wait for one.
    pub threads: Vec<LockHolder>,
    /// How long the main thread waits from this moment's request, in all.
    pub main_wait: Micros,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LockHolder {
    /// From 1; `None` is the main thread.
    pub worker: Option<usize>,
    pub holds: Vec<Cell>,
    pub wants: Option<Cell>,
    /// It waits for a thread that, perhaps through others, waits for it.
    pub is_in_cycle: bool,
}

#[derive(Debug, Default)]
pub(super) struct Contention {
    pub main_wait: Micros,
    /// What each of the workers' jobs lost.
    pub waits: Vec<Micros>,
    pub deadlocks: u64,
    /// The main thread's longest wait, and a deadlock before any other.
    pub worst: Option<Standoff>,
}

#[derive(Clone, Copy, Debug)]
enum Doing {
    /// Until this time.
    Working(Micros),
    /// For a cell, since this time.
    Waiting(Cell, Micros),
    Done,
}

struct Thread<'a> {
    /// The job, with its number.
    job: Option<(usize, &'a ThreadJob)>,
    /// How many of the job's locks it has.
    held: usize,
    doing: Doing,
    /// When it gives up a wait that is part of a deadlock.
    gives_up: Option<Micros>,
}

/// The first holds it. The main thread is served next, and the workers in the order of asking.
type Lock = VecDeque<usize>;

struct ServerThreads<'a> {
    threads: Vec<Thread<'a>>,
    locks: BTreeMap<Cell, Lock>,
    /// The jobs that are yet to begin: the main thread's, and the workers'.
    queues: [std::iter::Enumerate<std::slice::Iter<'a, ThreadJob>>; 2],
    timeout: Micros,
    /// The locks as the main thread's present wait began, or as that became a deadlock.
    standoff: Option<Standoff>,
    result: Contention,
}

/// Plays the main thread's jobs against the workers', all from the same moment, until all are done.
pub(super) fn contend(
    main: &[ThreadJob],
    scans: &[ThreadJob],
    workers: usize,
    timeout: Micros,
) -> Contention {
    let idle = |_| Thread { job: None, held: 0, doing: Doing::Working(Micros(0)), gives_up: None };
    let mut all = ServerThreads {
        threads: (0..=workers).map(idle).collect(),
        locks: BTreeMap::new(),
        queues: [main, scans].map(|jobs| jobs.iter().enumerate()),
        timeout,
        standoff: None,
        result: Contention { waits: vec![Micros(0); scans.len()], ..Contention::default() },
    };
    while let Some((now, thread)) = all.next_event() {
        match all.threads[thread].doing {
            Doing::Waiting(cell, since) => all.start_again(thread, cell, since, now),
            _ => all.go_on(thread, now),
        }
    }
    all.result
}

impl Standoff {
    pub fn is_deadlock(&self) -> bool {
        self.threads.iter().any(|it| it.is_in_cycle)
    }
}

impl ServerThreads<'_> {
    fn next_event(&self) -> Option<(Micros, usize)> {
        let due = |(number, thread): (usize, &Thread<'_>)| match thread.doing {
            Doing::Working(until) => Some((until, number)),
            _ => Some((thread.gives_up?, number)),
        };
        self.threads.iter().enumerate().filter_map(due).min()
    }

    /// The thread has finished a piece of work, and turns to the next.
    fn go_on(&mut self, thread: usize, now: Micros) {
        let Thread { job, held, .. } = self.threads[thread];
        let Some((_, job)) = job else {
            let next = self.queues[usize::from(thread != MAIN)].next();
            self.threads[thread].job = next;
            self.threads[thread].doing = next.map_or(Doing::Done, |_| Doing::Working(now));
            return;
        };
        if let Some(&(cell, _)) = job.steps.get(held) {
            return self.ask(thread, cell, now);
        }
        self.release(thread, now);
        let thread = &mut self.threads[thread];
        thread.job = None;
        thread.doing = Doing::Working(now + job.afterwards);
    }

    fn ask(&mut self, thread: usize, cell: Cell, now: Micros) {
        let lock = self.locks.entry(cell).or_default();
        lock.insert(if thread == MAIN { lock.len().min(1) } else { lock.len() }, thread);
        self.threads[thread].doing = Doing::Waiting(cell, now);
        if lock.len() == 1 {
            return self.grant(thread, now);
        }
        let cycle = self.cycle_from(thread);
        // The world cannot skip a move, so it is the scan that the main thread waits for that yields.
        if let Some(victim) =
            cycle.iter().position(|&it| it == MAIN).map(|at| cycle[(at + 1) % cycle.len()])
        {
            self.threads[victim].gives_up = Some(now + self.timeout);
            self.result.deadlocks += 1;
        }
        if thread == MAIN || !cycle.is_empty() {
            self.standoff = Some(self.picture(&cycle));
        }
    }

    fn grant(&mut self, number: usize, now: Micros) {
        let thread = &mut self.threads[number];
        let (Doing::Waiting(_, since), Some((_, job))) = (thread.doing, thread.job) else { return };
        thread.doing = Doing::Working(now + job.steps[thread.held].1);
        thread.gives_up = None;
        thread.held += 1;
        self.count_wait(number, now - since);
    }

    /// The timeout has run out: the scan lets go of all that it has.
    fn start_again(&mut self, thread: usize, cell: Cell, since: Micros, now: Micros) {
        self.locks.entry(cell).or_default().retain(|&it| it != thread);
        self.count_wait(thread, now - since);
        self.release(thread, now);
        let thread = &mut self.threads[thread];
        thread.doing = Doing::Working(now);
        thread.gives_up = None;
    }

    fn release(&mut self, thread: usize, now: Micros) {
        let Some((_, job)) = self.threads[thread].job else { return };
        for (cell, _) in &job.steps[..std::mem::take(&mut self.threads[thread].held)] {
            let lock = self.locks.entry(*cell).or_default();
            lock.pop_front();
            if let Some(&next) = lock.front() {
                self.grant(next, now);
            }
        }
    }

    fn count_wait(&mut self, thread: usize, wait: Micros) {
        if thread != MAIN {
            let job = self.threads[thread].job;
            return job.into_iter().for_each(|(number, _)| self.result.waits[number] += wait);
        }
        self.result.main_wait += wait;
        let Some(standoff) = self.standoff.take() else { return };
        let weight = |it: &Standoff| (it.is_deadlock(), it.main_wait);
        let standoff = Standoff { main_wait: wait, ..standoff };
        if self.result.worst.as_ref().is_none_or(|it| weight(it) < weight(&standoff)) {
            self.result.worst = Some(standoff);
        }
    }

    /// The threads that wait for each other in a ring with this one; each waits for the next.
    fn cycle_from(&self, first: usize) -> Vec<usize> {
        let awaited = |&thread: &usize| match self.threads[thread].doing {
            Doing::Waiting(cell, _) => self.locks.get(&cell)?.front().copied(),
            _ => None,
        };
        let chain = || std::iter::successors(Some(first), awaited).take(self.threads.len() + 1);
        let length = chain().skip(1).position(|it| it == first).map_or(0, |at| at + 1);
        chain().take(length).collect()
    }

    fn picture(&self, cycle: &[usize]) -> Standoff {
        let holder = |(number, thread): (usize, &Thread<'_>)| {
            let holds: Vec<_> = thread.job?.1.steps[..thread.held].iter().map(|it| it.0).collect();
            let wants = if let Doing::Waiting(cell, _) = thread.doing { Some(cell) } else { None };
            let (worker, is_in_cycle) =
                ((number != MAIN).then_some(number), cycle.contains(&number));
            (wants.is_some() || !holds.is_empty()).then_some(LockHolder {
                worker,
                holds,
                wants,
                is_in_cycle,
            })
        };
        let threads = self.threads.iter().enumerate().filter_map(holder).collect();
        Standoff { threads, main_wait: Micros(0) }
    }
}
