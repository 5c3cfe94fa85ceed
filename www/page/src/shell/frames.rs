//! The frame loop: it plays, draws, and spends what time is left on checks and on playing ahead.

use arbiter_arena::sim::Simulation;
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use crate::browser::input::focus;
use crate::state::App;
use crate::{browser, canvas};

/// The panels change this often during play, which is slow enough to read.
const REFRESH_EVERY_MS: f64 = 200.0;

/// While paused, the timeline shows this often how far playing ahead has got.
const FORESEEN_EVERY_MS: f64 = 600.0;
/// The most real time that one frame spends simulating, so that the page never freezes.
const FRAME_BUDGET_MS: f64 = 12.0;

/// A longer gap between frames means that the tab was hidden; that time is not made up.
const LONGEST_FRAME_MS: f64 = 100.0;

/// Play makes up this many late ticks, so that one slow frame does not slow the game down.
const MOST_TICKS_OWED: u32 = 3;

/// What a frame may spend on a check, and on playing ahead to fill in the timeline.
const SPARE_BUDGET_MS: f64 = 6.0;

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
    /// Play has left the run half-way to that goal.
    is_mid_tick: bool,
}

pub fn start(app: App) {
    request_animation_frame(move || frame(app, Clock::default()));
}

fn frame(app: App, mut clock: Clock) {
    let now_ms = browser::now_ms();
    let elapsed_ms = (now_ms - clock.last_frame_ms).min(LONGEST_FRAME_MS);
    clock.last_frame_ms = now_ms;

    let was_left_mid_tick = clock.is_mid_tick && app.runs.goal() == clock.tick;
    let is_replaying =
        !(app.runs.session.read_value().is_caught_up() || was_left_mid_tick && app.is_running());
    let is_running = app.is_running() && !is_replaying;
    if app.runs.goal() != clock.tick || !is_running {
        clock.spare_ms = clock.spare_ms.max(0.0);
    }
    clock.is_mid_tick = false;
    if is_running || is_replaying {
        let is_caught_up = match is_running {
            true => play(app, &mut clock, elapsed_ms),
            false => app.catch_up(FRAME_BUDGET_MS).unwrap_or(true),
        };
        clock.tick = app.runs.goal();
        // Half a tick has nothing new to show.
        if !app.runs.with_run(Simulation::is_mid_tick) {
            show(app, &mut clock, is_caught_up && (is_replaying || !app.is_running()));
        }
    }
    let deadline_ms = browser::now_ms() + SPARE_BUDGET_MS;
    app.advance_check(deadline_ms);
    let is_due = now_ms - clock.last_refresh_ms >= FORESEEN_EVERY_MS;
    if app.foresee(deadline_ms) && (is_due || !app.is_foreseeing()) {
        clock.last_refresh_ms = now_ms;
        app.refresh();
        app.go_on_seeking_difference();
    }
    let is_between = is_running && !clock.is_mid_tick;
    let share = if is_between { clock.spare_ms / f64::from(TICK_MS) } else { 1.0 };
    canvas::draw(app, share.clamp(0.0, 1.0) as f32);
    focus::keep();
    request_animation_frame(move || frame(app, clock));
}

/// Plays the ticks that have fallen due, and says whether there was time for them all.
fn play(app: App, clock: &mut Clock, elapsed_ms: f64) -> bool {
    let blocked_ms = || app.runs.with_run(|run| run.metrics().main_blocked_ms);
    let blocked_before_ms = blocked_ms();
    clock.spare_ms += elapsed_ms * app.playback.speed.get_untracked();
    let ticks = (clock.spare_ms / f64::from(TICK_MS)) as u32;
    clock.spare_ms -= f64::from(ticks * TICK_MS);
    app.play_on(ticks);
    let is_caught_up = app.catch_up(FRAME_BUDGET_MS).unwrap_or(true);
    // Play that has just reached its stop has to get there, however long that takes.
    if !is_caught_up && app.is_running() {
        let stop = app.runs.with_run(Simulation::earliest_stop);
        let owed = app.runs.goal().saturating_sub(stop);
        app.aim_at(stop);
        clock.is_mid_tick = app.runs.with_run(Simulation::is_mid_tick);
        // Slow the game down, instead of falling ever further behind.
        clock.spare_ms += f64::from(owed.min(MOST_TICKS_OWED) * TICK_MS);
        if owed > MOST_TICKS_OWED {
            clock.last_lag_ms = Some(clock.last_frame_ms);
        }
    }
    clock.spare_ms -= blocked_ms() - blocked_before_ms;
    is_caught_up
}

/// Has the arena drawn, and the panels too if they are due or the clock `has_stopped`.
fn show(app: App, clock: &mut Clock, has_stopped: bool) {
    let now_ms = clock.last_frame_ms;
    app.playback.tick.set(app.runs.with_run(Simulation::tick));
    app.canvas.write_value().needs_drawing = true;
    if has_stopped || now_ms - clock.last_refresh_ms >= REFRESH_EVERY_MS {
        clock.last_refresh_ms = now_ms;
        let is_lagging = clock.last_lag_ms.is_some_and(|lag_ms| now_ms - lag_ms < 1000.0);
        app.playback.is_lagging.set(is_lagging);
        app.refresh();
    }
}
