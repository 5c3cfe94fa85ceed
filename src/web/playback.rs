//! Time: the frame loop, and the commands that move the run's clock.

use leptos::prelude::*;

use super::app::App;
use super::hands::{focus, typing};
use super::{browser, canvas, words};
use crate::scenario::{InputError, Pane, limits};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::world::TICK_MS;

pub const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The panels change this often during play, which is slow enough to read.
const REFRESH_EVERY_MS: f64 = 200.0;
/// The most real time that one frame spends simulating, so that the page never freezes.
const FRAME_BUDGET_MS: f64 = 12.0;
/// A command may take a little longer, so that a short replay never shows.
const COMMAND_BUDGET_MS: f64 = 80.0;
/// A longer gap between frames means that the tab was hidden; that time is not made up.
const LONGEST_FRAME_MS: f64 = 100.0;
/// What a frame may spend on a check, and on playing ahead to fill in the timeline.
const SPARE_BUDGET_MS: f64 = 6.0;
/// A larger scene is not played ahead, since that doubles the work.
const MOST_UNITS_TO_FORESEE: usize = 200;
/// The page makes no tick that it was not asked for in a scene of more units than this…
const MOST_UNITS_FOR_SPARE_TICKS: usize = 2000;
/// …or with a higher load…
const MOST_LOAD_FOR_SPARE_TICKS: u64 = limits::PAGE_LOAD / 16;
/// …or once one of its ticks has taken longer.
const SLOWEST_SPARE_TICK_MS: f64 = 250.0;
/// The timeline covers a whole number of these, and at least two.
const HORIZON_STEP: u32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Default)]
struct Clock {
    last_frame_ms: f64,
    last_refresh_ms: f64,
    last_lag_ms: Option<f64>,
    /// Time that has passed but does not yet add up to a tick. It is negative while the page sits
    /// out a wait of the simulated main thread, since playback follows the server's clock.
    spare_ms: f64,
    /// The goal as the last frame left it.
    tick: u32,
}

pub fn start(app: App) {
    request_animation_frame(move || frame(app, Clock::default()));
}

fn frame(app: App, mut clock: Clock) {
    let now_ms = browser::now_ms();
    let elapsed_ms = (now_ms - clock.last_frame_ms).min(LONGEST_FRAME_MS);
    clock.last_frame_ms = now_ms;

    let is_replaying = !app.session.read_value().is_caught_up();
    let is_running = app.is_running() && !is_replaying;
    let blocked_ms = || app.with_run(|run| run.state.metrics.main_blocked_ms);
    let blocked_before_ms = blocked_ms();
    if app.goal() != clock.tick || !is_running {
        clock.spare_ms = clock.spare_ms.max(0.0);
    }
    if is_running {
        clock.spare_ms += elapsed_ms * app.speed.get_untracked();
        let ticks = (clock.spare_ms / f64::from(TICK_MS)) as u32;
        clock.spare_ms -= f64::from(ticks * TICK_MS);
        app.play_on(ticks);
    }
    if is_running || is_replaying {
        let is_caught_up = app.catch_up(FRAME_BUDGET_MS).unwrap_or(true);
        if is_running && !is_caught_up {
            // Slow the game down, instead of falling ever further behind.
            app.aim_at(app.with_run(|run| run.tick()));
            clock.last_lag_ms = Some(now_ms);
        }
        if is_running {
            clock.spare_ms -= blocked_ms() - blocked_before_ms;
        }
        clock.tick = app.goal();
        app.tick.set(app.with_run(|run| run.tick()));
        app.stage.write_value().needs_drawing = true;
        if now_ms - clock.last_refresh_ms >= REFRESH_EVERY_MS
            || is_caught_up && (is_replaying || !app.is_running())
        {
            clock.last_refresh_ms = now_ms;
            app.is_lagging.set(clock.last_lag_ms.is_some_and(|lag_ms| now_ms - lag_ms < 1000.0));
            app.refresh();
        }
    }
    let deadline_ms = browser::now_ms() + SPARE_BUDGET_MS;
    app.advance_check(deadline_ms);
    if app.foresee(deadline_ms) {
        app.refresh();
        app.go_on_seeking_difference();
    }
    let between_ticks = if is_running { clock.spare_ms.max(0.0) / f64::from(TICK_MS) } else { 1.0 };
    canvas::draw(app, between_ticks as f32);
    focus::keep();
    request_animation_frame(move || frame(app, clock));
}

impl App {
    /// The clock also stands still during a drag or typing, so that each is one edit at one time.
    pub fn is_running(self) -> bool {
        self.is_playing.get_untracked() && !self.is_in_gesture() && !typing::is_typing()
    }

    /// Whether the page can afford ticks of a run that nobody has asked to see.
    pub fn has_ticks_to_spare(self, run: &Simulation) -> bool {
        self.slowest_tick_ms.get_value() <= SLOWEST_SPARE_TICK_MS
            && run.state.world.units.len() <= MOST_UNITS_FOR_SPARE_TICKS
            && !run.is_load_over(MOST_LOAD_FOR_SPARE_TICKS)
    }

    /// Makes one tick, and notes how long it took.
    pub fn timing_tick<T>(self, tick: impl FnOnce() -> T) -> T {
        let (began_ms, result) = (browser::now_ms(), tick());
        self.note_tick_since(began_ms);
        result
    }

    /// Returns the time now.
    fn note_tick_since(self, began_ms: f64) -> f64 {
        let now_ms = browser::now_ms();
        self.slowest_tick_ms.update_value(|slowest| *slowest = slowest.max(now_ms - began_ms));
        now_ms
    }

    /// The tick that is on show, or is being replayed to.
    pub fn goal(self) -> u32 {
        self.session.read_value().timeline.goal()
    }

    pub fn set_playing(self, is_playing: bool) {
        self.is_playing.set(is_playing);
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
        self.stop_at.set_value(Some(tick));
        self.set_playing(true);
    }

    /// The last tick on the timeline. It keeps ahead of the present, unless a task sets it.
    pub fn horizon(self) -> u32 {
        let written = self.session.read_value().timeline.chronicle().end();
        let open_ended =
            (self.goal() + HORIZON_STEP / 3).max(written).next_multiple_of(HORIZON_STEP);
        match self.study.ticks() {
            Some(ticks) if self.goal() <= ticks => ticks,
            _ => open_ended.clamp(2 * HORIZON_STEP, limits::TICKS),
        }
    }

    pub fn step_by(self, ticks: i32) {
        self.is_playing.set(false);
        self.seek(self.goal().saturating_add_signed(ticks));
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
        if tick != self.goal() {
            typing::finish();
        }
        self.session.write_value().aim_at(tick);
    }

    fn play_on(self, ticks: u32) {
        let goal = self.goal();
        let stop = self.stop_at.get_value().filter(|stop| (goal + 1..=goal + ticks).contains(stop));
        self.aim_at(stop.unwrap_or(goal + ticks));
        if stop.is_some() {
            self.stop_at.set_value(None);
            self.is_playing.set(false);
        }
    }

    /// Whether a run is being played ahead, and has yet to reach the horizon.
    pub fn is_foreseeing(self) -> bool {
        let (horizon, session) = (self.horizon(), self.session.read_value());
        let runs = || Pane::BOTH.into_iter().filter_map(|pane| session.in_pane(pane));
        let is_cheap = |run: &Simulation| {
            run.state.world.units.len() <= MOST_UNITS_TO_FORESEE && self.has_ticks_to_spare(run)
        };
        runs().any(|it| it.chronicle().end() < horizon)
            && self.study.foresees()
            && runs().all(|it| is_cheap(it.run()))
    }

    /// Plays ahead towards the horizon, and says whether that has just been reached.
    fn foresee(self, deadline_ms: f64) -> bool {
        if !self.is_foreseeing() || !self.session.read_value().is_caught_up() {
            return false;
        }
        let (horizon, mut session) = (self.horizon(), self.session.write_value());
        let mut short = session.timelines_mut().filter(|(_, it)| it.chronicle().end() < horizon);
        let Some((_, timeline)) = short.next() else { return false };
        let mut now_ms = browser::now_ms();
        timeline.look_ahead(horizon, |run| {
            now_ms = self.note_tick_since(now_ms);
            now_ms < deadline_ms && self.has_ticks_to_spare(run)
        });
        timeline.chronicle().end() >= horizon
    }

    /// Says whether the goal has been reached. Before a tick that is too heavy, it stops for good.
    fn catch_up(self, budget_ms: f64) -> Result<bool, InputError> {
        let is_caught_up = self.play_towards_goal(budget_ms);
        let declined = self.session.write_value().timelines_mut().find_map(|(_, timeline)| {
            let run = Some(timeline.run()).filter(|_| !timeline.is_caught_up())?;
            Some((run.tick(), run.check_load(limits::PAGE_LOAD).err()?))
        });
        let Some((tick, error)) = declined else { return Ok(is_caught_up) };
        self.is_playing.set(false);
        self.session.write_value().aim_at(tick);
        self.warn(format!(
            "This scene is not played beyond {}, as {}. You can still edit and save it.",
            words::seconds(tick * TICK_MS),
            error.cause
        ));
        Err(error)
    }

    fn play_towards_goal(self, budget_ms: f64) -> bool {
        let deadline_ms = browser::now_ms() + budget_ms;
        let (mut session, mut stage) = (self.session.write_value(), self.stage.write_value());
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
        let expected = self.expected_checksum.write_value().take_if(|_| is_caught_up);
        let run = session.timeline.run();
        if expected.is_some_and(|(tick, checksum)| tick == run.tick() && checksum != run.checksum())
        {
            self.inform("This fight has gone differently here than for whoever made the link.");
        }
        is_caught_up
    }
}
