//! The arbiter: one winner a tick, and a reason for every loser.

mod direct;

use std::cmp::Ordering;

use direct::DirectCalls;

use super::keep_out::KeepOutZones;
use super::ledger::Ledger;
use super::queue::Queue;
use super::reach::Reach;
use super::room::make_room;
use super::{
    Body, Change, Ending, Generator, KeepOut, MotionMaster, MotionPriority, Movement, Priority,
    Progress, Record, Request, Restraint, Rules, Ruling, SourceId, Statistics, Step, Terrain,
    Verdict,
};

/// A request that cannot take a step for this long lets go.
const STALL_MS: u32 = 1000;

/// Decides which source moves one bot. Each tick: [`request`](Self::request) any number of times,
/// then [`arbitrate`](Self::arbitrate), [`advance`](Self::advance) and
/// [`drain_records`](Self::drain_records).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Arbiter<T> {
    /// How it judges. May be changed between ticks.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub rules: Rules,
    motion: MotionMaster<T>,
    active: Option<Active<T>>,
    pending: Queue<T>,
    /// Requests that arrived within the deduplication window, with the time that they did.
    arrived: Vec<(Request<T>, u32)>,
    reach: Reach<T>,
    direct: DirectCalls<T>,
    /// The motion layer's top movement was forced on the bot.
    is_forced: bool,
    keep_out: KeepOutZones,
    progress: Progress,
    ledger: Ledger<T>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Active<T> {
    request: Request<T>,
    accepted_ms: u32,
    /// When the lease was last started.
    renewed_ms: u32,
    /// How long it has been unable to take a step.
    stuck_ms: u32,
}

impl<T: Copy + PartialEq> Default for Arbiter<T> {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            motion: MotionMaster::default(),
            active: None,
            pending: Queue::new(),
            arrived: Vec::new(),
            reach: Reach(None),
            direct: DirectCalls::NONE,
            is_forced: false,
            keep_out: KeepOutZones { zones: Vec::new(), priority: Priority(0) },
            progress: Progress::Waiting,
            ledger: Ledger::new(),
        }
    }
}

impl<T: Copy + PartialEq> Arbiter<T> {
    /// An arbiter that keeps no statistics, history or records, and so is smaller and quicker.
    pub fn without_ledger() -> Self {
        Self { ledger: Ledger::closed(), ..Self::default() }
    }

    /// Queues a request for the next arbitration.
    pub fn request(&mut self, request: Request<T>, now_ms: u32) {
        self.ledger.submitted(&request);
        if let Some(dropped) = self.pending.push(request, &self.rules) {
            self.rule(dropped, Verdict::QueueFull, now_ms);
        }
    }

    /// Moves the bot against its will, as a fear or a knockback does. Every request gets
    /// [`Verdict::Controlled`] until the movement is over or is lifted with `None`; a walk that was
    /// under way then resumes.
    pub fn force(&mut self, movement: Option<Movement<T>>, now_ms: u32) {
        if let Some(movement) = movement {
            if self
                .active()
                .is_some_and(|it| it.movement.motion_priority() == MotionPriority::Highest)
            {
                self.end(Ending::Preempted, now_ms);
            }
            self.motion.apply(Change::Add(Generator::forced(movement)));
        } else if self.is_forced {
            self.motion.apply(Change::Remove(MotionPriority::Highest));
        }
        self.is_forced = movement.is_some();
    }

    /// The movement that has been forced on the bot.
    pub fn forced(&self) -> Option<Movement<T>> {
        self.motion.top().filter(|_| self.is_forced).map(|top| top.request().movement)
    }

    /// Withdraws a source's requests, waiting or under way.
    pub fn cancel(&mut self, source: SourceId, now_ms: u32) {
        self.cancel_pending(|request| request.source == source, now_ms);
        self.direct.cancel(source);
        self.motion.cancel_default(source);
        match self.active {
            Some(active) if active.request.source == source => {
                self.release(Ending::Cancelled, now_ms);
            }
            None if self.motion.top().is_some_and(|top| top.request().source == source) => {
                self.motion.apply(Change::Remove(MotionPriority::Normal));
            }
            _ => {}
        }
    }

    /// Drops everything, because the bot has died.
    pub fn die(&mut self, now_ms: u32) {
        self.cancel_pending(|_| true, now_ms);
        self.end(Ending::Died, now_ms);
        self.motion.apply(Change::Clear);
        self.direct.cancel_all();
        self.is_forced = false;
        self.progress = Progress::Waiting;
    }

    /// Replaces the keep-out zones. They bend accepted requests of less than `priority`.
    pub fn keep_out(&mut self, priority: Priority, zones: &[KeepOut]) {
        self.keep_out.priority = priority;
        self.keep_out.zones.clear();
        self.keep_out.zones.reserve_exact(zones.len());
        self.keep_out.zones.extend(zones.iter().map(|zone| zone.in_scale(self.rules.scale)));
    }

    /// Gives each waiting request its verdict, and starts the winner.
    pub fn arbitrate(&mut self, body: Body, terrain: &impl Terrain<T>, now_ms: u32) {
        // First, so that a spent request cannot refuse a live one.
        if let Some(ending) = self.due_ending(terrain, now_ms) {
            self.end(ending, now_ms);
        }
        self.end_expired_call(now_ms);
        let window = self.rules.dedup_window_ms;
        self.arrived.retain(|&(_, at_ms)| now_ms.saturating_sub(at_ms) <= window);
        if !self.pending.entries.is_empty() {
            self.hear_queue(body.in_scale(self.rules.scale), terrain, now_ms);
        }
        self.repeat_last_call(now_ms);
    }

    fn hear_queue(&mut self, body: Body, terrain: &impl Terrain<T>, now_ms: u32) {
        let mut queue = std::mem::replace(&mut self.pending, Queue::new());
        queue.sort_for_hearing(self.active().map(|request| request.source), &self.rules);
        let mut is_decided = false;
        for index in 0..queue.entries.len() {
            let request = queue.entries[index].request;
            let was_heard = (queue.entries[..index].iter())
                .any(|earlier| self.rules.are_duplicates(&earlier.request, &request));
            let zones = self.keep_out.binding(request.priority, &self.rules);
            let verdict = match self.judge(&request, self.active.as_ref(), body, now_ms) {
                Verdict::Accepted | Verdict::EqualPriority if was_heard => Verdict::Duplicate,
                Verdict::Accepted if is_decided => Verdict::EqualPriority,
                Verdict::Accepted
                    if !self.reach.allows(request.movement, body, terrain, zones, now_ms) =>
                {
                    Verdict::Unreachable
                }
                verdict => verdict,
            };
            if verdict == Verdict::Accepted {
                self.start(request, now_ms);
                is_decided = true;
            } else if verdict == Verdict::Duplicate {
                is_decided |= self.renew(&request, now_ms);
            }
            queue.entries[index].verdict = Some(verdict);
        }
        queue.sort_by_arrival();
        for entry in queue.entries.drain(..) {
            let verdict = entry.verdict.expect("the hearing covers every entry");
            self.rule(entry.request, verdict, now_ms);
        }
        self.pending = queue;
    }

    /// Takes the step that begins at `now_ms` and lasts `elapsed_ms`.
    pub fn advance(
        &mut self,
        body: Body,
        terrain: &impl Terrain<T>,
        now_ms: u32,
        elapsed_ms: u32,
    ) -> Step {
        let body = body.in_scale(self.rules.scale);
        if self.is_forced {
            let unhindered = Body { restraint: Restraint::Free, ..body };
            let step = self.motion.advance(unhindered, terrain, &[], elapsed_ms);
            self.is_forced = step.progress != Progress::Arrived;
            self.progress = if step.to == body.at { Progress::Held } else { Progress::Moving };
            return step;
        }
        let zones =
            self.active().map_or(&[][..], |it| self.keep_out.binding(it.priority, &self.rules));
        let step = self.motion.advance(body, terrain, zones, elapsed_ms);
        self.progress = step.progress;

        let Some(active) = &mut self.active else { return step };
        // A stunned bot goes on afterwards, so the time that it loses does not count as a stall.
        let is_stuck = matches!(step.progress, Progress::Held | Progress::NoPath)
            && body.restraint != Restraint::Controlled;
        active.stuck_ms = if is_stuck { active.stuck_ms.saturating_add(elapsed_ms) } else { 0 };
        match step.progress {
            Progress::Arrived => {
                make_room(&mut self.arrived);
                self.arrived.push((active.request, now_ms));
                self.end(Ending::Arrived, now_ms);
            }
            Progress::TargetLost => self.release(Ending::TargetLost, now_ms),
            _ if active.stuck_ms >= STALL_MS => self.release(Ending::Stalled, now_ms),
            _ => {}
        }
        step
    }

    /// A dry run: the verdict that `request` would get against the active request and any higher one
    /// that is waiting. It changes nothing.
    pub fn dry_run(
        &self,
        request: &Request<T>,
        body: Body,
        terrain: &impl Terrain<T>,
        now_ms: u32,
    ) -> Verdict {
        let body = body.in_scale(self.rules.scale);
        let active = self.active.as_ref().filter(|_| self.due_ending(terrain, now_ms).is_none());
        let alone = |request: &Request<T>| match self.judge(request, active, body, now_ms) {
            Verdict::Accepted
                if !self.reach.clone().allows(
                    request.movement,
                    body,
                    terrain,
                    self.keep_out.binding(request.priority, &self.rules),
                    now_ms,
                ) =>
            {
                Verdict::Unreachable
            }
            verdict => verdict,
        };
        let is_outranked = self.pending.entries.iter().any(|waiting| {
            self.rules.rank(waiting.request.priority) > self.rules.rank(request.priority)
                && alone(&waiting.request) == Verdict::Accepted
        });
        if is_outranked { Verdict::LowerPriority } else { alone(request) }
    }

    /// The accepted request that holds the movement.
    pub fn active(&self) -> Option<&Request<T>> {
        self.active.as_ref().map(|active| &active.request)
    }

    /// What the motion layer is carrying out, whether it was accepted or called directly.
    pub fn running(&self) -> Option<&Generator<T>> {
        self.motion.top()
    }

    /// How the last step went.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Whether the bot is on its way somewhere.
    pub fn is_moving(&self) -> bool {
        self.progress == Progress::Moving
    }

    /// Counts of everything so far.
    pub fn statistics(&self) -> &Statistics {
        self.ledger.statistics()
    }

    /// The last [`HISTORY_LENGTH`](super::HISTORY_LENGTH) requests, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Ruling<T>> {
        self.ledger.history()
    }

    /// Hands over the records made since the last call. A game need not call it: once
    /// [`MOST_UNREAD`](super::MOST_UNREAD) have piled up, the oldest are dropped, but never this tick's.
    pub fn drain_records(&mut self) -> impl Iterator<Item = Record<T>> {
        self.ledger.drain()
    }

    /// The checks that need neither a path nor the rest of the queue, in order.
    fn judge(
        &self,
        request: &Request<T>,
        active: Option<&Active<T>>,
        body: Body,
        now_ms: u32,
    ) -> Verdict {
        let rules = &self.rules;
        let is_thrown = active.is_some_and(|it| {
            matches!(it.request.movement, Movement::Knockback { .. })
                && !rules.are_duplicates(&it.request, request)
        });
        if body.restraint == Restraint::Controlled || self.is_forced || is_thrown {
            return Verdict::Controlled;
        }
        let is_recent = |at_ms: u32| now_ms.saturating_sub(at_ms) <= rules.dedup_window_ms;
        let has_just_arrived = (self.arrived.iter())
            .any(|(done, at_ms)| is_recent(*at_ms) && rules.are_duplicates(done, request));
        let Some(Active { request: held, accepted_ms, .. }) = active else {
            return if has_just_arrived { Verdict::Duplicate } else { Verdict::Accepted };
        };
        let repeats_active =
            rules.are_duplicates(held, request) && (!rules.grid_dedup || is_recent(*accepted_ms));
        match rules.rank(request.priority).cmp(&rules.rank(held.priority)) {
            Ordering::Less => Verdict::LowerPriority,
            _ if repeats_active || has_just_arrived => Verdict::Duplicate,
            Ordering::Equal if request.source != held.source => Verdict::EqualPriority,
            Ordering::Greater if request.priority >= Priority::CRITICAL => Verdict::Accepted,
            _ if held.allow_interrupt => Verdict::Accepted,
            _ => Verdict::Uninterruptible,
        }
    }

    fn start(&mut self, request: Request<T>, now_ms: u32) {
        let is_retarget = self.active().is_some_and(|held| held.source == request.source);
        let rank = |request: &Request<T>| self.rules.rank(request.priority);
        if self.active().is_some_and(|held| rank(held) < rank(&request)) {
            self.ledger.overrode();
        }
        self.end(if is_retarget { Ending::Replaced } else { Ending::Preempted }, now_ms);
        self.motion.apply(Change::Add(Generator::new(request)));
        self.active =
            Some(Active { request, accepted_ms: now_ms, renewed_ms: now_ms, stuck_ms: 0 });
    }

    /// Restarts the active request's lease if `request` repeats it, and says whether it did.
    fn renew(&mut self, request: &Request<T>, now_ms: u32) -> bool {
        match &mut self.active {
            Some(active) if self.rules.are_duplicates(&active.request, request) => {
                active.renewed_ms = now_ms;
                true
            }
            _ => false,
        }
    }

    /// How the active request ends at this time, if it does.
    fn due_ending(&self, terrain: &impl Terrain<T>, now_ms: u32) -> Option<Ending> {
        let Active { request, renewed_ms, .. } = self.active.filter(|_| !self.rules.no_release)?;
        if request.movement.target().is_some_and(|unit| terrain.locate(unit).is_none()) {
            return Some(Ending::TargetLost);
        }
        (now_ms.saturating_sub(renewed_ms) >= request.lease_ms?).then_some(Ending::Expired)
    }

    /// Ends the active request short of its goal, which is what the `no_release` pitfall forgets.
    fn release(&mut self, ending: Ending, now_ms: u32) {
        if !self.rules.no_release {
            self.end(ending, now_ms);
        }
    }

    fn end(&mut self, ending: Ending, now_ms: u32) {
        if let Some(active) = self.active.take() {
            self.motion.apply(Change::Remove(active.request.movement.motion_priority()));
            self.ledger.ended(active.request, ending, now_ms);
        }
    }

    fn cancel_pending(&mut self, is_cancelled: impl Fn(&Request<T>) -> bool, now_ms: u32) {
        while let Some(index) = self.pending.entries.iter().position(|e| is_cancelled(&e.request)) {
            let request = self.pending.entries.remove(index).request;
            self.rule(request, Verdict::Cancelled, now_ms);
        }
    }

    fn rule(&mut self, request: Request<T>, verdict: Verdict, at_ms: u32) {
        let holder = self.active().map(|held| held.priority);
        self.ledger.ruled(Ruling { at_ms, request, verdict, holder, direct: false });
    }
}

/// For an owner that keeps the statistics and the history itself, from the records.
#[cfg(feature = "engine")]
impl<T: Copy + PartialEq> Arbiter<T> {
    pub(crate) fn without_history() -> Self {
        Self { ledger: Ledger::without_history(), ..Self::default() }
    }

    pub(crate) fn unread_records(&self) -> impl Iterator<Item = &Record<T>> {
        self.ledger.unread()
    }

    pub(crate) fn overrides(&self) -> u64 {
        self.ledger.overrides
    }
}
