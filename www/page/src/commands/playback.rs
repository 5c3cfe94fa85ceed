//! The commands that move the run's clock.

use arbiter_arena::scenario::{InputError, Pane, limits};
use arbiter_arena::session::Timeline;
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use arbiter_arena::world::{EnemyKind, TICK_MS, UnitKind};
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::state::App;
use crate::widgets::words;

/// A command may take a little longer, so that a short replay never shows.
const COMMAND_BUDGET_MS: f64 = 80.0;

/// A larger scene is not played ahead, since that doubles the work.
const MOST_UNITS_TO_FORESEE: usize = 200;

/// The timeline goes on at least this long after a fight is decided.
const AFTERMATH: u32 = 3 * TICKS_PER_SECOND;
/// The page plays this far ahead to find how a fight ends.
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
/// The timeline grows by this many ticks at a time.
const HORIZON_STEP: u32 = 30 * TICKS_PER_SECOND;

impl App {
    /// The clock also stands still during a drag or typing, so that each is one edit at one time.
    pub fn is_running(self) -> bool {
        self.playback.is_playing.get_untracked()
            && !self.runs.is_in_gesture()
            && !typing::is_typing()
    }

    pub fn set_playing(self, is_playing: bool) {
        self.playback.is_playing.set(is_playing);
        self.settle();
        self.save();
    }

    pub fn restart(self) {
        self.seek(0);
    }

    /// Plays from the start; in a task, to the end of what is marked.
    pub fn replay(self) {
        self.replay_until(self.study.ticks().unwrap_or(u32::MAX));
    }

    pub fn replay_until(self, tick: u32) {
        self.restart();
        self.playback.stop_at.set_value(Some(tick));
        self.set_playing(true);
    }

    /// The last tick on the timeline. It covers the fight and keeps ahead of the present, unless a
    /// task sets it.
    pub fn horizon(self) -> u32 {
        let (goal, session) = (self.runs.goal(), self.runs.session.read_value());
        let end_of = |timeline: &Timeline| match timeline.chronicle().feed.outcome_tick() {
            Some(tick) => (tick + AFTERMATH).next_multiple_of(HORIZON_STEP / 3).max(HORIZON_STEP),
            None if has_two_sides(timeline.run()) => timeline
                .chronicle()
                .end()
                .next_multiple_of(HORIZON_STEP)
                .clamp(2 * HORIZON_STEP, LONGEST_FIGHT),
            None => 2 * HORIZON_STEP,
        };
        let fight = Pane::BOTH
            .into_iter()
            .filter_map(|pane| session.in_pane(pane))
            .map(end_of)
            .max()
            .unwrap_or(0);
        match self.study.ticks() {
            Some(ticks) if goal <= ticks => ticks,
            _ if goal < fight => fight,
            _ => (goal + HORIZON_STEP / 3).next_multiple_of(HORIZON_STEP).min(limits::TICKS),
        }
    }

    pub fn step_by(self, ticks: i32) {
        self.playback.is_playing.set(false);
        self.seek(self.runs.goal().saturating_add_signed(ticks));
    }

    pub fn seek(self, tick: u32) {
        self.aim_at(tick);
        self.settle();
    }

    /// After a command: replays what it undid, and shows the result.
    pub fn settle(self) {
        // A refusal has been told to the user.
        let _ = self.catch_up(COMMAND_BUDGET_MS);
        self.refresh();
    }

    /// As [`settle`](Self::settle), however long it takes. It fails at a tick that is too heavy.
    pub fn settle_fully(self) -> Result<(), InputError> {
        let outcome = self.catch_up(f64::INFINITY);
        self.refresh();
        outcome.map(drop)
    }

    pub fn aim_at(self, tick: u32) {
        if tick != self.runs.goal() {
            typing::finish();
        }
        self.runs.session.write_value().aim_at(tick);
    }

    pub fn play_on(self, ticks: u32) {
        let goal = self.runs.goal();
        let stop = self
            .playback
            .stop_at
            .get_value()
            .filter(|stop| (goal + 1..=goal + ticks).contains(stop));
        self.aim_at(stop.unwrap_or(goal + ticks));
        if stop.is_some() {
            self.playback.stop_at.set_value(None);
            self.playback.is_playing.set(false);
        }
    }

    /// The tick up to which a run is played ahead: the horizon, and beyond it until the fight ends.
    fn lookout(self, timeline: &Timeline) -> u32 {
        let is_open =
            timeline.chronicle().feed.outcome_tick().is_none() && has_two_sides(timeline.run());
        self.horizon().max(if is_open && self.study.ticks().is_none() { LONGEST_FIGHT } else { 0 })
    }

    /// The run that is being played ahead, with the tick to get to. Of two, the one that is behind.
    fn run_to_foresee(self) -> Option<(Pane, u32)> {
        let session = self.runs.session.read_value();
        let runs =
            || Pane::BOTH.into_iter().filter_map(|pane| Some((pane, session.in_pane(pane)?)));
        let is_cheap = |run: &Simulation| {
            run.world().units().count() <= MOST_UNITS_TO_FORESEE
                && self.playback.has_ticks_to_spare(run)
        };
        // Nobody knows what a script is going to answer.
        let is_known = self.study.foresees() && session.recorded_until().is_none();
        if !is_known || !runs().all(|(_, it)| is_cheap(it.run())) {
            return None;
        }
        let short = runs()
            .map(|(pane, it)| (it.known_until(), pane, self.lookout(it)))
            .filter(|it| it.0 < it.2);
        short.min_by_key(|it| it.0).map(|(_, pane, until)| (pane, until))
    }

    pub fn is_foreseeing(self) -> bool {
        self.run_to_foresee().is_some()
    }

    /// Plays ahead, and says whether there was any of that to do.
    pub fn foresee(self, deadline_ms: f64) -> bool {
        let wanted =
            self.run_to_foresee().filter(|_| self.runs.session.read_value().is_caught_up());
        let Some((pane, until)) = wanted else { return false };
        let (mut session, mut now_ms) = (self.runs.session.write_value(), browser::now_ms());
        for (_, timeline) in session.timelines_mut().filter(|it| it.0 == pane) {
            timeline.look_ahead(until, |run| {
                now_ms = self.playback.note_tick_since(now_ms);
                now_ms < deadline_ms && self.playback.has_ticks_to_spare(run)
            });
        }
        true
    }

    /// Says whether the goal has been reached. Before a tick that is too heavy, it stops for good.
    pub fn catch_up(self, budget_ms: f64) -> Result<bool, InputError> {
        let is_caught_up = self.play_towards_goal(budget_ms);
        let declined = self.runs.session.write_value().timelines_mut().find_map(|(_, timeline)| {
            let run = Some(timeline.run()).filter(|_| !timeline.is_caught_up())?;
            Some((run.tick(), run.check_load(limits::PAGE_LOAD).err()?))
        });
        let Some((tick, error)) = declined else { return Ok(is_caught_up) };
        self.playback.is_playing.set(false);
        self.runs.session.write_value().aim_at(tick);
        self.notices.warn(format!(
            "This scene is not played beyond {}, as {}. You can still edit and save it.",
            words::seconds(tick * TICK_MS),
            error.cause
        ));
        Err(error)
    }

    fn play_towards_goal(self, budget_ms: f64) -> bool {
        let deadline_ms = browser::now_ms() + budget_ms;
        self.play_what_is_recorded(deadline_ms);
        let is_light = || !self.runs.with_run(|run| run.is_load_over(limits::PAGE_LOAD));
        // Half of the time goes on asking, and half on playing the answers.
        while is_light() && self.record_answers(browser::now_ms().midpoint(deadline_ms)) {
            self.play_what_is_recorded(deadline_ms);
            if browser::now_ms() >= deadline_ms {
                break;
            }
        }
        self.compare_with_link()
    }

    fn play_what_is_recorded(self, deadline_ms: f64) {
        let (mut session, mut stage) = (self.runs.session.write_value(), self.canvas.write_value());
        let logged = self.lab.is_console_open.get_untracked().then(|| session.pane());
        let recorded = session.recorded_until().unwrap_or(u32::MAX);
        let may_go_on =
            |run: &Simulation| run.tick() < recorded && !run.is_load_over(limits::PAGE_LOAD);
        for (pane, timeline) in session.timelines_mut() {
            if timeline.is_caught_up() || !may_go_on(timeline.run()) {
                continue;
            }
            let is_late = || browser::now_ms() >= deadline_ms;
            timeline.catch_up_by_halves(is_late, |run| {
                if logged == Some(pane) {
                    self.lab.log.write_value().observe(run);
                }
                stage.afterimages[pane].observe(run);
                stage.blows[pane].observe(run);
                !is_late() && may_go_on(run)
            });
        }
    }

    /// Says whether the goal has been reached. If so, a link's checksum is due.
    fn compare_with_link(self) -> bool {
        let session = self.runs.session.read_value();
        let is_caught_up = session.is_caught_up();
        let expected = self.runs.expected_checksum.write_value().take_if(|_| is_caught_up);
        let run = session.timeline.run();
        if expected.is_some_and(|(tick, checksum)| tick == run.tick() && checksum != run.checksum())
        {
            self.notices
                .inform("This fight has gone differently here than for whoever made the link.");
        }
        is_caught_up
    }
}

/// Whether there is a fight that somebody could win.
fn has_two_sides(run: &Simulation) -> bool {
    let fighters =
        run.world().units().values().filter(|it| it.kind != UnitKind::Enemy(EnemyKind::Dummy));
    let mut teams = fighters.map(|it| it.team);
    teams.next().is_some_and(|first| teams.any(|team| team != first))
}
