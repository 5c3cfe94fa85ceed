//! What happens without the user: frames, and the answers to what the page was asked to do.

use arbiter_arena::lab::{Estimate, Run};
use arbiter_arena::scenario::InputError;
use arbiter_arena::session::Recording;

use super::frames;
use super::lab::jobs;
use crate::effects::{JobId, Redraw};
use crate::state::Workspace;
use crate::state::trial::BrainTrial;
use crate::steps::showing;
use crate::words;

#[derive(Clone, Debug)]
pub enum BackgroundEvent {
    /// The browser is about to draw. While something is being typed, the clock waits.
    Frame {
        is_typing: bool,
    },
    ScriptsAnswered {
        recording: Box<Recording>,
        deadline_ms: f64,
    },
    RunFinished(JobId),
    /// With the runs in the order of the batch's trials.
    BatchFinished(JobId, Result<Vec<Run>, InputError>),
    /// With the share of its runs in which the brain has succeeded.
    BrainJudged(Box<BrainTrial>, Estimate),
    /// By the work's id.
    OpeningSurvived(String),
    /// All of the page's code is there, which the lab needs to read what it has stored.
    Loaded,
    /// Another tab has written something.
    StorageChanged,
}

pub(super) fn handle(workspace: &mut Workspace, event: BackgroundEvent) {
    match event {
        BackgroundEvent::Frame { is_typing } => {
            frames::advance(workspace, is_typing);
            frames::advance_marking(workspace);
        }
        BackgroundEvent::ScriptsAnswered { recording, deadline_ms } => {
            take_answers(workspace, *recording, deadline_ms);
        }
        BackgroundEvent::RunFinished(job) => jobs::count_run(workspace, job),
        BackgroundEvent::BatchFinished(job, runs) => jobs::take_runs(workspace, job, runs),
        BackgroundEvent::BrainJudged(trial, successes) => {
            workspace.record_attempt(&trial, successes);
            workspace.effects.redraw(Redraw::All);
        }
        BackgroundEvent::OpeningSurvived(work_id) => showing::confirm_opening(workspace, &work_id),
        BackgroundEvent::Loaded => workspace.lab.restore(&workspace.storage),
        BackgroundEvent::StorageChanged => {
            workspace.saved.read_shelf();
            workspace.effects.redraw(Redraw::All);
        }
    }
}

fn take_answers(workspace: &mut Workspace, recording: Recording, deadline_ms: f64) {
    let failures = workspace.runs.session.finish_recording(recording);
    if !failures.is_empty() {
        let told = failures.iter().map(|(rule, error)| {
            words::sentence(&format!("the script “{rule}” was dropped: {error}"))
        });
        workspace.notices.warn(told.collect::<Vec<_>>().join(" "));
    }
    frames::catch_up_in_real_time(workspace, deadline_ms);
    let is_mid_play = workspace.is_running() && failures.is_empty();
    workspace.effects.redraw(if is_mid_play { Redraw::Motion } else { Redraw::All });
}
