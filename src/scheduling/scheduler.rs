//! The main thread's side: sessions, submitting, waiting, and cleaning up.

use slotmap::SlotMap;

use super::pool::{Pool, WorkerState};
use super::strategy::Patience;
use super::task::Task;
use super::{Config, Counts, Job, Micros, Outcome, Removal, RemovalCause, Run, TickReport, Tier};

/// Without the guard, the queue of a dead pool would grow for ever.
const QUEUE_LIMIT: usize = 1 << 16;

slotmap::new_key_type! {
    /// One connection of one bot. It is generational: a bot that comes back gets another, so
    /// nothing that its earlier updates do can touch it.
    pub struct SessionId;
}

/// Hands bots' updates to a pool of workers, and keeps the server's clock.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scheduler<Bot> {
    now: Micros,
    sessions: SlotMap<SessionId, ScheduledBot<Bot>>,
    pool: Pool,
    /// Sessions to close, each with the time at which it failed.
    cleanup: Vec<(SessionId, RemovalCause, Micros)>,
    counts: Counts,
    /// The number of this tick's first task.
    first_of_tick: u64,
    #[cfg_attr(feature = "serde", serde(skip))]
    report: TickReport<Bot>,
    /// During a wait: each task that was in flight as it began, by number, with its run once it has ended.
    #[cfg_attr(feature = "serde", serde(skip))]
    futures: Vec<(u64, Option<Run>)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct ScheduledBot<Bot> {
    bot: Bot,
    in_flight: u32,
    last_submitted: Micros,
    /// When it last had nothing in flight, or got a result.
    waiting_since: Micros,
    /// When the update whose result it is acting on began.
    last_looked: Micros,
}

/// What became of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submission {
    /// The task is in the queue.
    Queued,
    /// The bot has to wait. Its next update covers the time.
    Skipped,
    /// The session has been closed.
    NoSession,
}

impl<Bot: Copy> Scheduler<Bot> {
    /// Opens a session.
    pub fn connect(&mut self, bot: Bot) -> SessionId {
        let now = self.now;
        self.sessions.insert(ScheduledBot {
            bot,
            in_flight: 0,
            last_submitted: now,
            waiting_since: now,
            last_looked: now,
        })
    }

    /// Closes a session. Its updates that are in flight come to nothing.
    pub fn disconnect(&mut self, session: SessionId) {
        self.sessions.remove(session);
    }

    /// Asks for an update, at the start of a tick.
    pub fn submit(&mut self, id: SessionId, job: Job, config: &Config) -> Submission {
        let Some(session) = self.sessions.get_mut(id) else { return Submission::NoSession };
        if session.in_flight > 0 && !config.no_inflight_guard || self.pool.queued() >= QUEUE_LIMIT {
            self.counts.skipped += 1;
            return Submission::Skipped;
        }
        if session.in_flight == 0 {
            session.waiting_since = self.now;
        }
        session.in_flight += 1;
        let elapsed = self.now - std::mem::replace(&mut session.last_submitted, self.now);
        let (number, (cost, outcome)) = (self.counts.submitted, job.cost_and_outcome(config));
        let task = Task { number, session: id, tier: job.tier, cost, outcome, elapsed };
        self.pool.push(task, if config.by_tier { job.tier } else { Tier::Urgent });
        self.counts.submitted += 1;
        Submission::Queued
    }

    /// Waits as the strategy says, and lets the workers run until the next tick begins.
    pub fn run_tick(&mut self, config: &Config) -> &TickReport<Bot> {
        self.run_tick_held_up(Micros(0), config)
    }

    /// As [`run_tick`](Self::run_tick), with a main thread that first loses `delay` to something
    /// else, such as a lock. The workers go on meanwhile.
    pub fn run_tick_held_up(&mut self, delay: Micros, config: &Config) -> &TickReport<Bot> {
        let report = &mut self.report;
        report.began = self.now;
        report.queued = self.pool.queued();
        report.started.clear();
        report.ended.clear();
        report.removed.clear();
        self.pool.resize(config.workers);
        self.pool.wake(self.now, |run| start(run, &self.sessions, report));

        self.now += delay;
        let patience = config.patience();
        if let Some(patience) = patience {
            self.wait(patience, config);
            self.clean_up();
        }
        self.report.blocked = self.now - self.report.began;
        self.counts.blocked += self.report.blocked;
        self.counts.longest_block = self.counts.longest_block.max(self.report.blocked);

        self.now += Micros::TICK;
        while self.finish_next(self.now, config).is_some() {}
        if config.strategy.keeps_track() {
            self.run_watchdog(config);
        }
        if patience.is_none() {
            self.clean_up();
        }
        self.first_of_tick = self.counts.submitted;
        &self.report
    }

    /// Stops a worker for good, by its number from 0.
    pub fn hang_worker(&mut self, worker: u32, config: &Config) {
        self.pool.resize(config.workers);
        self.pool.hang(worker, self.now);
    }

    /// The start of the next tick: 50 ms for each so far, and all the waiting.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// The totals.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// What [`run_tick`](Self::run_tick) last returned.
    pub fn last_tick(&self) -> &TickReport<Bot> {
        &self.report
    }

    /// The pool, as of the last tick.
    pub fn workers(&self) -> &[WorkerState] {
        self.pool.workers()
    }

    /// Tasks that no worker has taken yet.
    pub fn queued(&self) -> usize {
        self.pool.queued()
    }

    /// Those of them that were submitted at one tier.
    pub fn queued_at(&self, tier: Tier) -> usize {
        self.pool.waiting().filter(|task| task.tier == tier).count()
    }

    /// The session of each task that is queued or running.
    pub fn in_flight(&self) -> impl Iterator<Item = SessionId> {
        self.pool.in_flight().map(|task| task.session)
    }

    /// Whose session it is, while it is open.
    pub fn bot(&self, session: SessionId) -> Option<Bot> {
        self.sessions.get(session).map(|session| session.bot)
    }

    /// The age of the look at the world that a bot is acting on.
    pub fn staleness(&self, session: SessionId) -> Option<Micros> {
        self.sessions.get(session).map(|session| self.now - session.last_looked)
    }

    /// How long a bot has been waiting for an update, if that should have been back by now.
    pub fn overdue(&self, session: SessionId) -> Option<Micros> {
        let session = self.sessions.get(session).filter(|it| it.in_flight > 0)?;
        Some(self.now - session.waiting_since)
    }

    /// Blocks on this tick's tasks in the order of submission, and then on those left from earlier.
    fn wait(&mut self, patience: Patience, config: &Config) {
        let mut futures = std::mem::take(&mut self.futures);
        futures.extend(self.pool.in_flight().map(|task| (task.number, None)));
        futures.sort_unstable_by_key(|&(number, _)| number);
        let left_over = futures.partition_point(|&(number, _)| number < self.first_of_tick);
        let began = self.now;
        for index in (left_over..futures.len()).chain(0..left_over) {
            let deadline = match patience {
                Patience::ForEach(timeout) => self.now + timeout,
                Patience::ForAll(timeout) => began + timeout,
            };
            while futures[index].1.is_none()
                && let Some(run) = self.finish_next(deadline, config)
            {
                let own = futures.partition_point(|&(number, _)| number < run.task.number);
                futures[own].1 = Some(run);
            }
            if let Some(run) = futures[index].1 {
                self.now = self.now.max(run.ends());
                self.observe(run);
                if config.strategy.loses_failures() {
                    self.queue_cleanup(run);
                }
            } else {
                self.now = deadline;
                self.counts.timeouts += 1;
                if matches!(patience, Patience::ForAll(_)) {
                    break;
                }
            }
        }
        futures.clear();
        self.futures = futures;
    }

    /// Lets the pool run up to the end of one more task, and does what that task's worker does then.
    fn finish_next(&mut self, deadline: Micros, config: &Config) -> Option<Run> {
        let mut run =
            self.pool.finish_next(deadline, |run| start(run, &self.sessions, &mut self.report))?;
        if let Some(session) = self.sessions.get_mut(run.session()) {
            session.in_flight -= 1;
            if run.outcome() == Outcome::Done {
                session.last_looked = run.started;
                session.waiting_since = run.ends();
            }
        } else {
            run.task.outcome = Outcome::Orphaned;
        }
        *match run.outcome() {
            Outcome::Done => &mut self.counts.executed,
            Outcome::Threw => &mut self.counts.threw,
            Outcome::Disconnected => &mut self.counts.disconnected,
            Outcome::Orphaned | Outcome::Hung => &mut self.counts.orphaned,
        } += 1;
        if config.strategy.keeps_track() {
            self.observe(run);
        }
        if !config.strategy.loses_failures() {
            self.queue_cleanup(run);
        }
        self.report.ended.push(run);
        Some(run)
    }

    fn observe(&mut self, run: Run) {
        self.counts.observed += u64::from(run.outcome() == Outcome::Done);
        self.counts.errors_seen += u64::from(run.outcome() == Outcome::Threw);
    }

    fn queue_cleanup(&mut self, run: Run) {
        let cause = match run.outcome() {
            Outcome::Threw => RemovalCause::Error,
            Outcome::Disconnected => RemovalCause::Disconnected,
            _ => return,
        };
        self.cleanup.push((run.session(), cause, run.ends()));
    }

    /// The watchdog times a task from its start, or a long queue would have sound bots removed.
    fn run_watchdog(&mut self, config: &Config) {
        let limit = Micros::from_ms(config.watchdog_ms);
        let stuck = self.pool.running().filter(|run| self.now - run.started >= limit);
        self.cleanup.extend(stuck.map(|run| (run.session(), RemovalCause::Watchdog, run.started)));
    }

    fn clean_up(&mut self) {
        for (id, cause, failed) in self.cleanup.drain(..) {
            let Some(ScheduledBot { bot, .. }) = self.sessions.remove(id) else { continue };
            self.counts.removed += 1;
            self.counts.longest_cleanup = self.counts.longest_cleanup.max(self.now - failed);
            self.report.removed.push(Removal { bot, cause });
        }
    }
}

/// A task holds its session only weakly, and ends at once if that has been closed.
fn start<Bot>(
    run: &mut Run,
    sessions: &SlotMap<SessionId, ScheduledBot<Bot>>,
    report: &mut TickReport<Bot>,
) {
    if !sessions.contains_key(run.session()) {
        run.task.cost = Micros(0);
        run.task.outcome = Outcome::Orphaned;
    }
    report.started.push(*run);
}

impl<Bot> Default for Scheduler<Bot> {
    fn default() -> Self {
        let (now, sessions, pool, cleanup, counts, report, futures) = Default::default();
        Self { now, sessions, pool, cleanup, counts, first_of_tick: 0, report, futures }
    }
}
