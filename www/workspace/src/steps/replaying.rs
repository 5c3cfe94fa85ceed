//! Playing the runs to the tick that is wanted, and on ahead of it to fill in the timeline.

use arbiter_arena::scenario::limits;
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::TICK_MS;

use crate::effects::{PageRequest, Redraw};
use crate::state::Workspace;
use crate::state::layout::Toggle;
use crate::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Replay {
    CaughtUp,
    OutOfTime,
    /// The page has been asked to call the scripts, and the replay goes on with their answers.
    WaitingForScripts,
}

/// Before a tick that is too heavy, it stops for good, and that is then the goal.
pub fn catch_up(workspace: &mut Workspace, deadline_ms: f64) -> Replay {
    play_what_is_recorded(workspace, deadline_ms);
    stop_at_heavy_tick(workspace);
    if workspace.runs.session.is_caught_up() {
        compare_with_link(workspace);
        return Replay::CaughtUp;
    }
    if workspace.host.now_ms() < deadline_ms
        && let Some(recording) = workspace.runs.session.start_recording()
    {
        let recording = Box::new(recording);
        workspace.effects.requests.push(PageRequest::AskScripts { recording, deadline_ms });
        return Replay::WaitingForScripts;
    }
    Replay::OutOfTime
}

fn play_what_is_recorded(workspace: &mut Workspace, deadline_ms: f64) {
    let Workspace { runs, lab, layout, host, .. } = workspace;
    let logged_pane = layout.is_on[Toggle::Console].then(|| runs.session.pane());
    let recorded_until = runs.session.recorded_until().unwrap_or(u32::MAX);
    let may_go_on =
        |run: &Simulation| run.tick() < recorded_until && !run.is_load_over(limits::PAGE_LOAD);
    let is_late = || host.now_ms() >= deadline_ms;
    for (pane, timeline) in runs.session.timelines_mut() {
        if timeline.is_caught_up() || !may_go_on(timeline.run()) {
            continue;
        }
        timeline.catch_up_by_halves(is_late, |run| {
            if logged_pane == Some(pane) {
                lab.log.observe(run);
            }
            host.on_tick(pane, run);
            !is_late() && may_go_on(run)
        });
    }
}

fn stop_at_heavy_tick(workspace: &mut Workspace) {
    let mut behind = workspace.runs.timelines().filter(|(_, timeline)| !timeline.is_caught_up());
    let declined = behind.find_map(|(_, timeline)| {
        let error = timeline.run().check_load(limits::PAGE_LOAD).err()?;
        Some((timeline.run().tick(), error))
    });
    drop(behind);
    let Some((tick, error)) = declined else { return };
    workspace.playback.is_playing = false;
    workspace.runs.session.aim_at(tick);
    workspace.notices.warn(format!(
        "This scene is not played beyond {}, as {}. You can still edit and save it.",
        words::seconds(tick * TICK_MS),
        error.cause
    ));
    workspace.effects.redraw(Redraw::All);
}

fn compare_with_link(workspace: &mut Workspace) {
    let Some((tick, checksum)) = workspace.runs.expected_checksum.take() else { return };
    let run = workspace.runs.run();
    if tick == run.tick() && checksum != run.checksum() {
        workspace
            .notices
            .inform("This fight has gone differently here than for whoever made the link.");
    }
}

/// Says whether there was any of that to do.
pub fn simulate_ahead(workspace: &mut Workspace, deadline_ms: f64) -> bool {
    if !workspace.runs.session.is_caught_up() {
        return false;
    }
    let Some((wanted, until)) = workspace.run_to_simulate_ahead() else { return false };
    let Workspace { runs, playback, host, .. } = workspace;
    let mut last_tick_ms = host.now_ms();
    for (_, timeline) in runs.session.timelines_mut().filter(|(pane, _)| *pane == wanted) {
        timeline.look_ahead(until, |run| {
            let now_ms = host.now_ms();
            playback.note_tick_time(now_ms - last_tick_ms);
            last_tick_ms = now_ms;
            now_ms < deadline_ms && playback.has_ticks_to_spare(run)
        });
    }
    true
}
