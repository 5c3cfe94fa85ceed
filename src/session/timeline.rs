//! A run that can go back. Going back, editing and changing the watched bot all work alike: restore
//! a checkpoint and play forward, so that what is on show is always what a fresh run would give.

use std::sync::Arc;

use super::checkpoints::Checkpoints;
use crate::analysis::{AnalysedRun, Chronicle};
use crate::analysis::{DeathRecap, DeathRecorder, Lane, Plot, RECAP_MS};
use crate::scenario::{Scenario, limits};
use crate::sim::Simulation;
use crate::world::Name;
use crate::world::TICK_MS;

/// A seek plays at least this many ticks up to its goal, so that the page has trails to draw.
const LEAD_IN: u32 = 24;
/// A bot has to have been watched for this many ticks: the longest time between its updates.
const WATCH_LEAD_IN: u32 = 50;

/// A run that can be put at any tick, earlier or later, at the cost of a few ticks.
pub struct Timeline {
    /// May be behind `goal`, until `catch_up` has had time enough.
    now: AnalysedRun,
    goal: u32,
    watched: Option<Name>,
    /// None lies beyond the chronicle's end, so playing on from any of them leaves no gap in it.
    pub(super) checkpoints: Checkpoints,
    chronicle: Chronicle,
    /// A copy that runs ahead of the present, to fill in the chronicle.
    scout: Option<AnalysedRun>,
    plot: Plot,
}

impl Timeline {
    /// The run at tick 0.
    pub fn new(scenario: impl Into<Arc<Scenario>>) -> Self {
        Self::starting_with(AnalysedRun::new(scenario.into()))
    }

    /// As [`new`](Self::new), and it also writes the feed and the watched bot's plot.
    #[doc(hidden)]
    pub fn narrated(scenario: impl Into<Arc<Scenario>>) -> Self {
        Self::starting_with(AnalysedRun::new(scenario.into()).narrated())
    }

    fn starting_with(start: AnalysedRun) -> Self {
        Self {
            now: start,
            goal: 0,
            watched: None,
            checkpoints: Checkpoints::new(),
            chronicle: Chronicle::default(),
            scout: None,
            plot: Plot::default(),
        }
    }

    fn is_narrated(&self) -> bool {
        self.now.commentary.is_some()
    }

    /// Goes to a tick. The run is then just as if it had been played straight there.
    pub fn seek(&mut self, tick: u32) -> &Simulation {
        self.aim_at(tick);
        self.catch_up(|_| true);
        self.run()
    }

    /// Keeps the fuller record, from which the page explains a bot, for this one. It costs time,
    /// and changes nothing in the run.
    pub fn watch(&mut self, bot: Option<&str>) {
        if bot != self.watched.as_deref() {
            self.watched = bot.map(Name::from);
            self.scout = None;
            self.plot = Plot::default();
            self.now = self.restore(self.goal);
        }
    }

    #[doc(hidden)]
    pub fn run(&self) -> &Simulation {
        &self.now.run
    }

    #[doc(hidden)]
    pub fn is_caught_up(&self) -> bool {
        self.run().tick() == self.goal
    }

    /// Sets the goal, and leaves the playing to [`catch_up`](Self::catch_up).
    #[doc(hidden)]
    pub fn aim_at(&mut self, tick: u32) {
        self.goal = tick.min(limits::TICKS);
        let present = self.run().earliest_stop();
        if self.goal < present
            || self.start_for(self.goal).is_some_and(|it| it.run.tick() > present)
        {
            self.now = self.restore(self.goal);
        }
    }

    /// Plays towards the goal for as long as `has_time` says. It sees the run after each tick.
    #[doc(hidden)]
    pub fn catch_up(&mut self, has_time: impl FnMut(&Simulation) -> bool) {
        self.catch_up_by_halves(|| false, has_time);
    }

    /// As [`catch_up`](Self::catch_up), but it also stops in the middle of a tick if it `is_late` there.
    #[doc(hidden)]
    pub fn catch_up_by_halves(
        &mut self,
        is_late: impl Fn() -> bool,
        mut has_time: impl FnMut(&Simulation) -> bool,
    ) {
        while !self.is_caught_up() {
            if !self.run().is_mid_tick() {
                self.now.begin_tick(&self.chronicle);
                if is_late() {
                    return;
                }
            }
            self.now.step(&mut self.chronicle);
            if self.is_narrated() {
                self.plot.note(&self.now.run);
            }
            self.checkpoints.offer(&self.now);
            if !has_time(self.run()) {
                return;
            }
        }
    }

    /// The latest checkpoint from which `tick` can be played to.
    fn start_for(&self, tick: u32) -> Option<&AnalysedRun> {
        self.checkpoints.up_to(tick.checked_sub(LEAD_IN)?).find(|AnalysedRun { run, .. }| {
            let watch = run.watch.as_ref().filter(|it| Some(&it.name) == self.watched.as_ref());
            let since = watch.map_or(run.tick(), |watch| watch.since);
            self.watched.is_none() || since == 0 || since + WATCH_LEAD_IN <= tick
        })
    }

    fn restore(&self, tick: u32) -> AnalysedRun {
        let scenario = Arc::clone(&self.run().scenario);
        let mut analysed = match self.start_for(tick) {
            Some(checkpoint) => checkpoint.clone(),
            None if self.is_narrated() => AnalysedRun::new(Arc::clone(&scenario)).narrated(),
            None => AnalysedRun::new(Arc::clone(&scenario)),
        };
        analysed.run.scenario = scenario;
        analysed.run.set_watch(self.watched.as_ref());
        analysed
    }
}

#[doc(hidden)]
impl Timeline {
    /// A copy of the run as it was, or will be, at a tick.
    pub fn run_at(&self, tick: u32) -> Simulation {
        let mut run = self.run_before(tick);
        run.run(tick - run.tick());
        run
    }

    /// A copy of the run from a little before a tick, or from its start.
    pub fn run_before(&self, tick: u32) -> Simulation {
        self.restore(tick).run
    }

    pub fn analysed(&self) -> &AnalysedRun {
        &self.now
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    pub fn plot(&self) -> &Plot {
        &self.plot
    }

    /// The first tick that the chronicle or the plot still lacks.
    pub fn known_until(&self) -> u32 {
        let plotted = self.watched.as_ref().map_or(u32::MAX, |_| self.plot.end());
        self.chronicle.end().min(plotted)
    }

    /// The recap of a bot's death that first shows at `tick`, if it has one there. It plays the
    /// seconds before that again, with every bot watched.
    pub fn recap(&self, bot: &str, tick: u32) -> Option<DeathRecap> {
        let analysed = self.restore(tick.saturating_sub(RECAP_MS / TICK_MS + 2));
        let (ticks, mut scratch) = (analysed.run.tick()..tick, Chronicle::default());
        let mut recorder = DeathRecorder::new(analysed);
        let last = ticks.fold(Vec::new(), |_, _| recorder.step(&mut scratch));
        last.into_iter().find(|recap| recap.bot == bot)
    }

    pub fn watched(&self) -> Option<&str> {
        self.watched.as_deref()
    }

    pub fn watched_lane(&self) -> Option<&Lane> {
        self.chronicle.lanes().get(self.watched()?)
    }

    /// The tick that is on show, or is being replayed to.
    pub fn goal(&self) -> u32 {
        self.goal
    }

    /// Writes the chronicle and the plot up to a tick, for as long as `has_time` says, and leaves the present be.
    pub fn look_ahead(&mut self, until: u32, mut has_time: impl FnMut(&Simulation) -> bool) {
        let (until, end) = (until.min(limits::TICKS), self.known_until());
        if end >= until {
            return;
        }
        // It may have run out of time on its way from a checkpoint to the end.
        let nearest = self.start_for(end).map_or(0, |it| it.run.tick());
        let kept = self.scout.take().filter(|scout| (nearest..=end).contains(&scout.run.tick()));
        let mut scout = kept.unwrap_or_else(|| self.restore(end));
        while scout.run.tick() < until && has_time(&scout.run) {
            scout.step(&mut self.chronicle);
            self.plot.note(&scout.run);
            self.checkpoints.offer(&scout);
        }
        self.scout = Some(scout);
    }

    /// Goes on with another scenario, keeping the past that the two have in common.
    pub(crate) fn replace(&mut self, scenario: Arc<Scenario>) {
        let fork = self.run().scenario.0.first_tick_apart(&scenario.0);
        self.now.run.scenario = scenario;
        self.scout = None;
        if let Some(tick) = fork {
            self.checkpoints.truncate(tick);
            self.chronicle.truncate(tick);
            self.plot.truncate(tick);
            if tick <= self.run().tick() {
                self.now = self.restore(self.goal);
            }
        }
    }
}
