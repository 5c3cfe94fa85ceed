//! The commands that move the run's clock.

use arbiter_arena::scenario::{InputError, Pane, limits};
use arbiter_arena::sim::{Simulation, TICKS_PER_SECOND};
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::state::App;
use crate::widgets::words;

/// A command may take a little longer, so that a short replay never shows.
const COMMAND_BUDGET_MS: f64 = 80.0;

/// A larger scene is not played ahead, since that doubles the work.
const MOST_UNITS_TO_FORESEE: usize = 200;

/// The timeline covers a whole number of these, and at least two.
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

    /// The last tick on the timeline. It keeps ahead of the present, unless a task sets it.
    pub fn horizon(self) -> u32 {
        let written = self.runs.session.read_value().timeline.chronicle().end();
        let open_ended =
            (self.runs.goal() + HORIZON_STEP / 3).max(written).next_multiple_of(HORIZON_STEP);
        match self.study.ticks() {
            Some(ticks) if self.runs.goal() <= ticks => ticks,
            _ => open_ended.clamp(2 * HORIZON_STEP, limits::TICKS),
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

    /// Whether a run is being played ahead, and has yet to reach the horizon.
    pub fn is_foreseeing(self) -> bool {
        let (horizon, session) = (self.horizon(), self.runs.session.read_value());
        let runs = || Pane::BOTH.into_iter().filter_map(|pane| session.in_pane(pane));
        let is_cheap = |run: &Simulation| {
            run.world().units().count() <= MOST_UNITS_TO_FORESEE
                && self.playback.has_ticks_to_spare(run)
        };
        runs().any(|it| it.chronicle().end() < horizon)
            && self.study.foresees()
            && runs().all(|it| is_cheap(it.run()))
    }

    /// Plays ahead towards the horizon, and says whether that has just been reached.
    pub fn foresee(self, deadline_ms: f64) -> bool {
        if !self.is_foreseeing() || !self.runs.session.read_value().is_caught_up() {
            return false;
        }
        let (horizon, mut session) = (self.horizon(), self.runs.session.write_value());
        let mut short = session.timelines_mut().filter(|(_, it)| it.chronicle().end() < horizon);
        let Some((_, timeline)) = short.next() else { return false };
        let mut now_ms = browser::now_ms();
        timeline.look_ahead(horizon, |run| {
            now_ms = self.playback.note_tick_since(now_ms);
            now_ms < deadline_ms && self.playback.has_ticks_to_spare(run)
        });
        timeline.chronicle().end() >= horizon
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
        let (mut session, mut stage) = (self.runs.session.write_value(), self.canvas.write_value());
        let logged = self.lab.is_console_open.get_untracked().then(|| session.pane());
        for (pane, timeline) in session.timelines_mut() {
            if timeline.is_caught_up() || timeline.run().is_load_over(limits::PAGE_LOAD) {
                continue;
            }
            timeline.catch_up(|run| {
                if logged == Some(pane) {
                    self.lab.log.write_value().observe(run);
                }
                stage.afterimages[pane].observe(run);
                browser::now_ms() < deadline_ms && !run.is_load_over(limits::PAGE_LOAD)
            });
        }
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
