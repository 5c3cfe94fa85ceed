//! A run that can go back. Going back, editing and changing the watched bot all work alike: restore
//! a checkpoint and play forward, so that what is on show is always what a fresh run would give.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Simulation;
use super::watch::Watch;
use crate::scenario::{Document, Scenario, limits};
use crate::world::{Name, TICK_MS};

/// Ticks between checkpoints, until they have to be thinned out.
const FIRST_INTERVAL: u32 = 100;
/// Checkpoints hold at most about this many units in all, at 3 KB or so each…
const UNIT_BUDGET: usize = 20_000;
/// …and are never more than this many.
const MOST_CHECKPOINTS: usize = 128;
/// A newly watched bot is replayed over up to this many ticks, so that its record is not blank.
const WATCH_WARM_UP: u32 = 600;
/// A crowd gets a shorter warm-up: at most this many units × ticks.
const WARM_UP_BUDGET: u32 = 30_000;

pub struct Timeline {
    /// May be behind `goal`, until [`catch_up`](Self::catch_up) has had time enough.
    run: Simulation,
    goal: u32,
    watched: Option<Name>,
    /// By tick.
    checkpoints: BTreeMap<u32, Simulation>,
    interval: u32,
}

impl Timeline {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let (run, checkpoints) = (Simulation::new(scenario), BTreeMap::new());
        Self { run, goal: 0, watched: None, checkpoints, interval: FIRST_INTERVAL }
    }

    pub fn run(&self) -> &Simulation {
        &self.run
    }

    /// The tick that is on show, or is being replayed to.
    pub fn goal(&self) -> u32 {
        self.goal
    }

    pub fn is_caught_up(&self) -> bool {
        self.run.tick() == self.goal
    }

    pub fn seek(&mut self, tick: u32) {
        self.goal = tick.min(limits::TICKS);
        let can_skip_ahead = (self.checkpoints.range(..=self.goal).next_back())
            .is_some_and(|(&tick, _)| tick > self.run.tick() + WATCH_WARM_UP + self.interval);
        if self.goal < self.run.tick() || can_skip_ahead {
            self.restore();
        }
    }

    /// Plays towards the goal for as long as `has_time` says. It sees the run after each tick.
    pub fn catch_up(&mut self, mut has_time: impl FnMut(&Simulation) -> bool) {
        while !self.is_caught_up() {
            self.run.step();
            if self.run.tick().is_multiple_of(self.interval) {
                self.keep_checkpoint();
            }
            if !has_time(&self.run) {
                return;
            }
        }
    }

    pub fn watch(&mut self, bot: Option<Name>) {
        if bot == self.watched {
            return;
        }
        self.watched = bot;
        if self.watched.is_some() { self.restore() } else { self.run.watch = None }
    }

    /// Goes on with another scenario, keeping the past that the two have in common.
    pub fn replace(&mut self, scenario: Arc<Scenario>) {
        let differs_ms = first_difference_ms(&self.run.scenario.0, &scenario.0);
        self.checkpoints.retain(|&tick, _| differs_ms.is_none_or(|at_ms| tick * TICK_MS < at_ms));
        if self.checkpoints.is_empty() {
            self.interval = FIRST_INTERVAL;
        }
        self.run.scenario = scenario;
        if differs_ms.is_some_and(|at_ms| at_ms <= self.run.tick() * TICK_MS) {
            self.restore();
        }
    }

    fn restore(&mut self) {
        let warm_up = (WARM_UP_BUDGET / self.unit_count() as u32).clamp(1, WATCH_WARM_UP);
        let is_watching =
            |run: &Simulation| run.watch.as_ref().map(|it| &it.name) == self.watched.as_ref();
        let usable = self.checkpoints.range(..=self.goal).rev().find(|&(&tick, run)| {
            is_watching(run) || self.watched.is_none() || tick + warm_up <= self.goal
        });
        let scenario = Arc::clone(&self.run.scenario);
        self.run = match usable {
            Some((_, checkpoint)) => checkpoint.clone(),
            None => Simulation::new(Arc::clone(&scenario)),
        };
        self.run.scenario = scenario;
        if !is_watching(&self.run) {
            self.run.watch = self.watched.clone().map(Watch::new);
        }
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoints.insert(self.run.tick(), self.run.clone());
        let most = (UNIT_BUDGET / self.unit_count()).clamp(2, MOST_CHECKPOINTS);
        while self.checkpoints.len() > most {
            self.interval *= 2;
            self.checkpoints.retain(|tick, _| tick.is_multiple_of(self.interval));
        }
    }

    fn unit_count(&self) -> usize {
        self.run.state.world.units.len().max(1)
    }
}

/// The first time at which runs of two scenarios can differ.
fn first_difference_ms(old: &Document, new: &Document) -> Option<u32> {
    let scene = |document: &Document| Document {
        title: String::new(),
        description: String::new(),
        events: Vec::new(),
        ..document.clone()
    };
    if scene(old) != scene(new) {
        return Some(0);
    }
    let shared = old.events.iter().zip(&new.events).take_while(|(a, b)| a == b).count();
    [old, new].iter().filter_map(|it| it.events.get(shared)).map(|event| event.at_ms).min()
}
