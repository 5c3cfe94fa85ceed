//! The tick.

use std::sync::Arc;

use slotmap::SecondaryMap;

use super::gait::Gait;
use super::journal::Journal;
use super::locks::ScanReads;
use super::state::State;
use super::trace::{Trace, TraceEvent};
use super::watch::Watch;
use super::{FightOutcome, TICKS_PER_SECOND};
use crate::bots::{PerceptionMode, Thought, TickContext};
use crate::scenario::EventAction;
use crate::scenario::{Link, Scenario, limits};
use crate::scheduling::{Micros, Outcome, Run, Submission};
use crate::world::{TICK_MS, Unit, UnitId};

/// One run of a scenario. The same scenario gives the same run, bit for bit, on every target.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) state: State,
    pub(crate) journal: Journal,
    pub(crate) watch: Option<Watch>,
    /// Every bot's last thought, while a death is being looked into. It only listens, as `watch` does.
    pub(crate) thoughts: Option<SecondaryMap<UnitId, Thought>>,
    /// The bots have thought, and the rest of the tick is still to come.
    is_mid_tick: bool,
}

impl Simulation {
    /// The run at tick 0, with the events at 0 ms applied.
    pub fn new(scenario: impl Into<Arc<Scenario>>) -> Self {
        let scenario = scenario.into();
        let mut state = State::new(&scenario);
        state.apply_events(&scenario.0);
        let journal = Journal::default();
        let mut run =
            Self { scenario, state, journal, watch: None, thoughts: None, is_mid_tick: false };
        run.count_happenings();
        run
    }

    /// Advances 50 ms. Does nothing once the run has reached [`limits::TICKS`].
    pub fn step(&mut self) {
        self.step_and(|_| {});
    }

    /// Advances by several ticks.
    pub fn run(&mut self, ticks: u32) {
        (0..ticks.min(limits::TICKS)).for_each(|_| self.step());
    }

    /// Advances 50 ms, and reports what happened to `listen`.
    pub fn step_traced(&mut self, traces: &[Trace], mut listen: impl FnMut(TraceEvent<'_>)) {
        self.step_and(|run| run.trace_tick(traces, &mut listen));
        if traces.contains(&Trace::Units) {
            self.trace_units(&mut listen);
        }
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.state.world.now_ms / TICK_MS
    }

    /// Who has won, if anyone has yet.
    pub fn outcome(&self) -> Option<FightOutcome> {
        self.state.referee.outcome
    }

    /// A hash of every unit's place, health, resource, cast, auras and target, and of the verdicts
    /// that the bots have had.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.state.digest())
    }

    /// A hash of all of the state, private or not. It changes with the code, so it is never pinned.
    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub(crate) fn whole_state(&self) -> u64 {
        let json =
            serde_json::to_vec(&self.state).expect("the state's keys are strings or numbers");
        xxhash_rust::xxh64::xxh64(&json, 0)
    }

    /// A link to this moment.
    pub fn link(&self) -> Link {
        let mut link = Link::new(Scenario::clone(&self.scenario));
        link.tick = self.tick();
        link.checksum = Some(self.checksum());
        link
    }

    /// A copy in which an order or a change of priority has just been made, as an edit would be.
    pub(crate) fn what_if(&self, action: &EventAction) -> Self {
        let mut copy = self.clone();
        copy.state.apply(action, self.state.world.now_ms, &self.scenario.0);
        copy
    }

    /// One tick. `read_journal` sees it before the events at its end, which may remove units.
    pub(crate) fn step_and(&mut self, read_journal: impl FnOnce(&Self)) {
        if self.tick() >= limits::TICKS {
            return;
        }
        self.begin_tick();
        self.is_mid_tick = false;
        self.arbitrate_and_move();
        self.state.world.fight();
        self.record();
        self.count_happenings();
        read_journal(self);
        // Events close the tick, not open the next, so that an edit shows while the run is paused.
        self.state.world.now_ms += TICK_MS;
        self.state.world.placing.trim_log();
        self.state.remove_the_failed();
        self.state.apply_events(&self.scenario.0);
        self.count_happenings();
    }

    /// The first half of a tick, unless it has been played. The page gives each half of a long tick a frame.
    pub(crate) fn begin_tick(&mut self) {
        if self.tick() >= limits::TICKS || std::mem::replace(&mut self.is_mid_tick, true) {
            return;
        }
        self.journal.clear();
        self.publish_snapshot();
        self.state.repeat_orders();
        self.apply_intents();
        self.schedule();
        self.think();
    }

    /// Whether the first half of a tick has been played, and the second has not.
    #[doc(hidden)]
    pub fn is_mid_tick(&self) -> bool {
        self.is_mid_tick
    }

    /// The tick that the run is at, or is half-way to.
    #[doc(hidden)]
    pub fn earliest_stop(&self) -> u32 {
        self.tick() + u32::from(self.is_mid_tick)
    }

    pub(super) fn publish_snapshot(&mut self) {
        let State { world, snapshot, settings, .. } = &mut self.state;
        let age_ms = snapshot.taken_ms.map(|taken_ms| world.now_ms - taken_ms);
        if age_ms.is_none_or(|age_ms| age_ms >= settings.tuning.view_interval_ms()) {
            snapshot.publish(world);
        }
    }

    /// What bots decided on an earlier tick reaches the world.
    fn apply_intents(&mut self) {
        let State { world, bots, settings, .. } = &mut self.state;
        for &id in world.turns().iter() {
            let Some(bot) = bots.get_mut(id) else { continue };
            let is_gone = |unit: &UnitId| !world.units.get(*unit).is_some_and(Unit::is_alive);
            let stale = bot.intended_targets().find(is_gone);
            self.journal.stale_targets.extend(stale.map(|target| (id, target)));
            if let Some((action, rivals)) = bot.act(id, world, &settings.tuning) {
                self.journal.note_decision(world.now_ms, id, action, rivals);
            }
        }
    }

    /// The bots whose tier is due are handed to the workers, and the main thread waits, or does not.
    fn schedule(&mut self) {
        let delay = self.contend_for_locks();
        let State { world, snapshot, bots, server, settings, .. } = &mut self.state;
        let shared = TickContext { world, snapshot, tuning: &settings.tuning, context: None };
        for &id in world.turns().iter() {
            let Some(bot) = bots.get_mut(id) else { continue };
            // A puppet has nothing to think about, but its session can still go wrong.
            if (bot.has_brain || server.seats[id].fault.is_some())
                && let Some(tier) = bot.due(id, &shared)
            {
                bot.set_woken(server.submit(id, tier, shared.tuning) == Submission::Skipped);
            }
        }
        server.scheduler.run_tick_held_up(delay, &settings.tuning.scheduler);
    }

    /// Under live scans every update locks what it reads. Returns the main thread's wait.
    fn contend_for_locks(&mut self) -> Micros {
        let State { world, snapshot, bots, server, settings, .. } = &mut self.state;
        let tuning = &settings.tuning;
        if tuning.perception_mode == PerceptionMode::Snapshot {
            server.locks.rest();
            return Micros(0);
        }
        let shared = TickContext { world, snapshot, tuning, context: None };
        let turns = world.turns();
        let due = turns.iter().filter_map(|&id| Some((id, bots.get(id)?))).filter(|&(id, bot)| {
            bot.has_brain && server.overdue(id).is_none() && bot.due(id, &shared).is_some()
        });
        let scans: Vec<_> = due
            .map(|(id, bot)| ScanReads {
                bot: id,
                centre: world.units[id].at,
                range: bot.kit.scan_range,
            })
            .collect();
        let workers = server.free_workers(tuning);
        server.locks.play_tick(world, &scans, workers, tuning)
    }

    /// A bot scans, scores and requests as a worker takes its update. The intent comes back when that ends.
    fn think(&mut self) {
        let State { world, snapshot, bots, callouts, server, settings, .. } = &mut self.state;
        let (tuning, context) = (&settings.tuning, self.scenario.0.context);
        let shared = TickContext { world, snapshot, tuning, context };
        let watched = self.watch.as_ref().and_then(|watch| world.find(&watch.name));
        let (scheduler, report) = (&server.scheduler, server.scheduler.last_tick());
        let owner =
            |run: &Run| scheduler.bot(run.session()).filter(|_| run.outcome() == Outcome::Done);
        for run in &report.started {
            let Some(id) = owner(run) else { continue };
            let watch = self.watch.as_mut().filter(|_| watched == Some(id));
            let thought = watch.map(|watch| watch.notebook(&bots[id]));
            let thought = thought.or_else(|| Some(self.thoughts.as_mut()?.entry(id)?.or_default()));
            bots[id].think(id, run.tier(), &shared, callouts, thought);
        }
        report.ended.iter().filter_map(owner).for_each(|id| bots[id].deliver());
    }

    /// Also takes each arbiter's records, while the bot is at hand.
    fn arbitrate_and_move(&mut self) {
        let State { world, snapshot, bots, gaits, metrics, server, .. } = &mut self.state;
        let now_ms = world.now_ms;
        for &id in world.turns().iter() {
            let Some(bot) = bots.get_mut(id) else { continue };
            let (unit, gait) = (&world.units[id], &mut gaits[id]);
            if unit.is_alive() || unit.is_ghost() {
                let (from, mover) = (unit.at, bot.step(id, world));
                let to = world.units[id].at;
                metrics.dodges_undone +=
                    u64::from(gait.undoes_dodge(mover, [from, to], snapshot, now_ms));
                if gait.is_jitter(to - from, now_ms) {
                    metrics.jitter += 1;
                    self.journal.jitters.push(id);
                }
            } else {
                bot.arbiter.die(now_ms);
                *gait = Gait::default();
            }
            server.seats[id].is_dodging = bot.is_dodging();
            bot.take_note(now_ms, |record| {
                metrics.count_record(&record);
                self.journal.movement.push((id, record));
            });
        }
    }

    fn record(&mut self) {
        let State { world, server, metrics, .. } = &mut self.state;
        let mut dead = 0;
        for (id, unit) in world.units.iter().filter(|(_, unit)| unit.is_player()) {
            server.time_reaction(id, unit.in_hazard && !unit.is_puppet);
            dead += u32::from(!unit.is_alive());
        }
        server.fill_in(metrics);
        // In whole ticks first, so that rounding errors do not add up.
        let ticks = f64::from(TICKS_PER_SECOND);
        metrics.seconds_dead = ((metrics.seconds_dead * ticks).round() + f64::from(dead)) / ticks;
    }

    fn count_happenings(&mut self) {
        let (State { world, metrics, referee, placed, .. }, document) =
            (&mut self.state, &self.scenario.0);
        referee.watch(world, document.goal.as_ref(), placed);
        metrics.won =
            referee.outcome.is_some_and(|it| it.winner == document.driven_team().into()).into();
        world.happenings.iter().for_each(|happening| metrics.count_happening(happening, world));
        if self.journal.happenings.is_empty() {
            std::mem::swap(&mut self.journal.happenings, &mut world.happenings);
        }
        self.journal.happenings.append(&mut world.happenings);
    }
}
