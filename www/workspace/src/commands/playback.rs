//! Moving the clock.

use crate::state::Workspace;
use crate::steps::navigating;

#[derive(Clone, Copy, Debug)]
pub enum PlaybackCommand {
    SetPlaying(bool),
    SetSpeed(f64),
    /// Goes to a tick, and plays on from there if it was playing.
    Seek(u32),
    PauseAt(u32),
    StepBy(i32),
    /// Plays from the start; in a task, to the end of what is marked.
    Replay,
    /// Changes nothing. It is sent for the replay that follows every command.
    CatchUp,
}

pub(super) fn handle(workspace: &mut Workspace, command: PlaybackCommand) {
    match command {
        PlaybackCommand::SetPlaying(is_playing) => workspace.playback.is_playing = is_playing,
        PlaybackCommand::SetSpeed(speed) => workspace.playback.speed = speed,
        PlaybackCommand::Seek(tick) => workspace.runs.session.aim_at(tick),
        PlaybackCommand::PauseAt(tick) => navigating::pause_at(workspace, tick),
        PlaybackCommand::StepBy(ticks) => {
            navigating::pause_at(workspace, workspace.runs.goal().saturating_add_signed(ticks));
        }
        PlaybackCommand::Replay => navigating::replay(workspace),
        PlaybackCommand::CatchUp => {}
    }
}
