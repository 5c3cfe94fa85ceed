//! Starting a bench's work, and keeping its result. The page has the workers make the runs.

use std::sync::Arc;

use arbiter_arena::lab::{Results, Run};
use arbiter_arena::scenario::InputError;

use super::plans::{self, GENERATIONS};
use crate::effects::{JobId, PageRequest, Redraw};
use crate::state::Workspace;
use crate::state::lab::experiment::{Experiment, TunerSearch};
use crate::state::lab::form::Bench;
use crate::state::lab::job::{JobPlan, LabJob};
use crate::state::notices::Notice;

/// The bench's last result comes back unless there is a new one.
pub fn start(workspace: &mut Workspace, bench: Bench) {
    if workspace.lab.job.as_ref().is_some_and(|job| job.bench == bench) {
        return;
    }
    // Its field has gone back to the number before, which is not the one that was asked for.
    if let Some(Notice::Refusal(reason)) = &workspace.notices.current {
        return workspace.notices.warn(format!("Nothing was run. {reason}"));
    }
    let (batch, plan) = match plans::first_batch(workspace, bench) {
        Ok(planned) => planned,
        Err(error) => return workspace.notices.complain("Nothing was run.", &error),
    };
    match workspace.lab.job {
        Some(_) => workspace.notices.inform("The other bench's runs have been cancelled."),
        None => workspace.notices.clear(),
    }
    cancel(workspace);
    let runs_in_all = match plan {
        JobPlan::Learn { test_seeds, .. } => {
            GENERATIONS * batch.trials().count() + 2 * test_seeds as usize
        }
        _ => batch.trials().count(),
    };
    workspace.lab.last_job_id.0 += 1;
    let (id, work_id) = (workspace.lab.last_job_id, workspace.saved.id.clone());
    hand_to_workers(
        workspace,
        LabJob { bench, runs_done: 0, runs_in_all, id, work_id, batch, plan },
    );
}

pub fn cancel(workspace: &mut Workspace) {
    if workspace.lab.job.take().is_some() {
        workspace.effects.requests.push(PageRequest::StopWorkers);
    }
}

pub fn count_run(workspace: &mut Workspace, id: JobId) {
    if let Some(job) = workspace.lab.job.as_mut().filter(|job| job.id == id) {
        job.runs_done += 1;
        workspace.effects.redraw(Redraw::Motion);
    }
}

pub fn take_runs(workspace: &mut Workspace, id: JobId, runs: Result<Vec<Run>, InputError>) {
    let Some(job) = workspace.lab.job.take_if(|job| job.id == id) else { return };
    if let Err(error) = runs.and_then(|runs| go_on(workspace, job, runs)) {
        workspace.notices.complain("The lab could not go on.", &error);
    }
    if workspace.lab.job.is_none() {
        workspace.effects.requests.push(PageRequest::StopWorkers);
    }
    workspace.effects.redraw(Redraw::All);
}

fn hand_to_workers(workspace: &mut Workspace, job: LabJob) {
    workspace
        .effects
        .requests
        .push(PageRequest::RunBatch { job: job.id, batch: job.batch.clone() });
    workspace.lab.job = Some(job);
}

fn go_on(workspace: &mut Workspace, job: LabJob, runs: Vec<Run>) -> Result<(), InputError> {
    let results: Results = job.batch.finish(runs);
    let (search, league) = match job.plan {
        JobPlan::Show => (None, None),
        JobPlan::Rank(league) => (None, Some(*league)),
        JobPlan::Test(search) => (Some(search), None),
        JobPlan::Learn { mut tuner, goal, test_seeds } => {
            tuner.learn(&results);
            let (batch, plan) = if tuner.history().len() < GENERATIONS {
                (tuner.next_batch()?, JobPlan::Learn { tuner, goal, test_seeds })
            } else {
                (
                    tuner.test_batch(test_seeds)?,
                    JobPlan::Test(TunerSearch { goal, history: tuner.history().into() }),
                )
            };
            hand_to_workers(workspace, LabJob { batch, plan, ..job });
            return Ok(());
        }
    };
    let experiment = Experiment { bench: job.bench, work_id: job.work_id, results, search, league };
    if !experiment.store(&workspace.storage) && !workspace.layout.framing.is_embedded {
        workspace.notices.inform(
            "This result will not outlast a reload, for lack of room. Export it to keep it.",
        );
    }
    workspace.lab.experiments[job.bench] = Some(Arc::new(experiment));
    Ok(())
}
