//! One frame: it plays the ticks that are due, and spends what time is left on marking and on
//! playing ahead.

use arbiter_arena::world::TICK_MS;

use super::{compare, marking};
use crate::effects::Redraw;
use crate::state::Workspace;
use crate::steps::replaying::{self, Replay};
use crate::steps::showing;

/// The panels change this often during play, which is slow enough to read.
const REFRESH_EVERY_MS: f64 = 200.0;
/// While paused, the timeline shows this often how far playing ahead has got.
const REFRESH_AHEAD_EVERY_MS: f64 = 600.0;
/// The most real time that one frame spends on play, so that the page never freezes.
const PLAY_BUDGET_MS: f64 = 12.0;
/// What it may spend on a check, and again on playing ahead to fill in the timeline.
const SPARE_BUDGET_MS: f64 = 6.0;
/// What it may spend on students' answers. The teacher is waiting for nothing else.
const MARKING_BUDGET_MS: f64 = 25.0;
/// A longer gap between frames means that the tab was hidden; that time is not made up.
const LONGEST_FRAME_MS: f64 = 100.0;
/// Play makes up this many late ticks, so that one slow frame does not slow the game down.
const MOST_TICKS_OWED: u32 = 3;
/// The page goes on saying for this long that it cannot keep up.
const LAG_SHOWS_MS: f64 = 1000.0;
/// By the start of this frame, newly opened work has been played and drawn without a crash.
const FRAME_THAT_CONFIRMS_OPENING: u32 = 2;

pub fn advance(workspace: &mut Workspace, is_typing: bool) {
    let now_ms = workspace.host.now_ms();
    let elapsed_ms = (now_ms - workspace.playback.clock.last_frame_ms).min(LONGEST_FRAME_MS);
    workspace.playback.clock.last_frame_ms = now_ms;
    workspace.playback.is_typing = is_typing;

    workspace.saved.frames_since_opening = workspace.saved.frames_since_opening.saturating_add(1);
    if workspace.saved.frames_since_opening == FRAME_THAT_CONFIRMS_OPENING {
        showing::confirm_opening(workspace, &workspace.saved.id);
    }
    if workspace.notices.grow_older(elapsed_ms) {
        workspace.effects.redraw(Redraw::All);
    }
    move_clock(workspace, elapsed_ms);

    simulate_ahead(workspace, workspace.host.now_ms() + SPARE_BUDGET_MS);
}

pub fn advance_marking(workspace: &mut Workspace) {
    marking::advance_check(workspace, workspace.host.now_ms() + SPARE_BUDGET_MS);
    marking::advance_sheet(workspace, workspace.host.now_ms() + MARKING_BUDGET_MS);
}

/// Goes on with a replay if one is under way, and otherwise plays.
fn move_clock(workspace: &mut Workspace, elapsed_ms: f64) {
    let is_running = workspace.is_running();
    let clock = &mut workspace.playback.clock;
    let has_jumped = workspace.runs.goal() != clock.tick;
    let goes_on_mid_tick = std::mem::take(&mut clock.is_mid_tick) && is_running && !has_jumped;
    let is_replaying = !workspace.runs.session.is_caught_up() && !goes_on_mid_tick;
    if has_jumped || is_replaying || !is_running {
        clock.spare_ms = clock.spare_ms.max(0.0);
    }
    workspace.playback.between_ticks = 1.0;

    let deadline_ms = workspace.host.now_ms() + PLAY_BUDGET_MS;
    let replay = if is_replaying {
        replaying::catch_up(workspace, deadline_ms)
    } else if is_running {
        play(workspace, elapsed_ms, deadline_ms)
    } else {
        return;
    };
    workspace.playback.clock.tick = workspace.runs.goal();
    // Half a tick has nothing new to show.
    if !workspace.runs.run().is_mid_tick() {
        let has_stopped = replay == Replay::CaughtUp && (is_replaying || !workspace.is_running());
        redraw(workspace, has_stopped);
    }
}

fn play(workspace: &mut Workspace, elapsed_ms: f64, deadline_ms: f64) -> Replay {
    let (playback, goal) = (&mut workspace.playback, workspace.runs.goal());
    playback.clock.spare_ms += elapsed_ms * playback.speed;
    let ticks_due = (playback.clock.spare_ms / f64::from(TICK_MS)) as u32;
    playback.clock.spare_ms -= f64::from(ticks_due * TICK_MS);
    let stop = playback.stop_at.take_if(|stop| (goal + 1..=goal + ticks_due).contains(stop));
    playback.is_playing = stop.is_none();
    workspace.runs.session.aim_at(stop.unwrap_or(goal + ticks_due));

    let replay = catch_up_in_real_time(workspace, deadline_ms);
    // Play that has just reached its stop has to get there, however long that takes.
    if replay == Replay::OutOfTime && workspace.is_running() {
        slow_down(workspace);
    }
    let playback = &mut workspace.playback;
    if !playback.clock.is_mid_tick && playback.is_playing {
        playback.between_ticks =
            (playback.clock.spare_ms / f64::from(TICK_MS)).clamp(0.0, 1.0) as f32;
    }
    replay
}

/// During play, whatever the simulated main thread waits for is sat out in real time too.
pub fn catch_up_in_real_time(workspace: &mut Workspace, deadline_ms: f64) -> Replay {
    let blocked_before_ms = workspace.runs.run().metrics().main_blocked_ms;
    let replay = replaying::catch_up(workspace, deadline_ms);
    let blocked_ms = workspace.runs.run().metrics().main_blocked_ms - blocked_before_ms;
    workspace.playback.clock.spare_ms -= blocked_ms.max(0.0);
    replay
}

/// Gives up the ticks that there was no time for, instead of falling ever further behind.
fn slow_down(workspace: &mut Workspace) {
    let (runs, clock) = (&mut workspace.runs, &mut workspace.playback.clock);
    let reached = runs.run().earliest_stop();
    let owed = runs.goal().saturating_sub(reached);
    runs.session.aim_at(reached);
    clock.is_mid_tick = runs.run().is_mid_tick();
    clock.spare_ms += f64::from(owed.min(MOST_TICKS_OWED) * TICK_MS);
    if owed > MOST_TICKS_OWED {
        clock.last_lag_ms = Some(clock.last_frame_ms);
    }
}

/// Has the arena drawn, and the panels too if they are due or the clock `has_stopped`.
fn redraw(workspace: &mut Workspace, has_stopped: bool) {
    let playback = &mut workspace.playback;
    let now_ms = playback.clock.last_frame_ms;
    if has_stopped || now_ms - playback.clock.last_refresh_ms >= REFRESH_EVERY_MS {
        playback.clock.last_refresh_ms = now_ms;
        playback.is_lagging =
            playback.clock.last_lag_ms.is_some_and(|lag_ms| now_ms - lag_ms < LAG_SHOWS_MS);
        workspace.effects.redraw(Redraw::All);
    } else {
        workspace.effects.redraw(Redraw::Motion);
    }
}

fn simulate_ahead(workspace: &mut Workspace, deadline_ms: f64) {
    if !replaying::simulate_ahead(workspace, deadline_ms) {
        return;
    }
    let is_finished = workspace.run_to_simulate_ahead().is_none();
    let clock = &mut workspace.playback.clock;
    if is_finished || clock.last_frame_ms - clock.last_refresh_ms >= REFRESH_AHEAD_EVERY_MS {
        clock.last_refresh_ms = clock.last_frame_ms;
        workspace.effects.redraw(Redraw::All);
        if workspace.runs.is_seeking_difference && workspace.runs.is_comparing() {
            compare::jump_to_first_difference(workspace);
        }
    }
}
