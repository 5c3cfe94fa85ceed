//! The frame loop: it plays, draws, and spends what time is left on checks and on playing ahead.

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
}

pub fn start(app: App) {
    request_animation_frame(move || frame(app, Clock::default()));
}

fn frame(app: App, mut clock: Clock) {
    let now_ms = browser::now_ms();
    let elapsed_ms = (now_ms - clock.last_frame_ms).min(LONGEST_FRAME_MS);
    clock.last_frame_ms = now_ms;

    let is_replaying = !app.runs.session.read_value().is_caught_up();
    let is_running = app.is_running() && !is_replaying;
    let blocked_ms = || app.runs.with_run(|run| run.metrics().main_blocked_ms);
    let blocked_before_ms = blocked_ms();
    if app.runs.goal() != clock.tick || !is_running {
        clock.spare_ms = clock.spare_ms.max(0.0);
    }
    if is_running {
        clock.spare_ms += elapsed_ms * app.playback.speed.get_untracked();
        let ticks = (clock.spare_ms / f64::from(TICK_MS)) as u32;
        clock.spare_ms -= f64::from(ticks * TICK_MS);
        app.play_on(ticks);
    }
    if is_running || is_replaying {
        let is_caught_up = app.catch_up(FRAME_BUDGET_MS).unwrap_or(true);
        if is_running && !is_caught_up {
            // Slow the game down, instead of falling ever further behind.
            app.aim_at(app.runs.with_run(|run| run.tick()));
            clock.last_lag_ms = Some(now_ms);
        }
        if is_running {
            clock.spare_ms -= blocked_ms() - blocked_before_ms;
        }
        clock.tick = app.runs.goal();
        app.playback.tick.set(app.runs.with_run(|run| run.tick()));
        app.canvas.write_value().needs_drawing = true;
        if now_ms - clock.last_refresh_ms >= REFRESH_EVERY_MS
            || is_caught_up && (is_replaying || !app.is_running())
        {
            clock.last_refresh_ms = now_ms;
            app.playback
                .is_lagging
                .set(clock.last_lag_ms.is_some_and(|lag_ms| now_ms - lag_ms < 1000.0));
            app.refresh();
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
    let between_ticks = if is_running { clock.spare_ms.max(0.0) / f64::from(TICK_MS) } else { 1.0 };
    canvas::draw(app, between_ticks as f32);
    focus::keep();
    request_animation_frame(move || frame(app, clock));
}
