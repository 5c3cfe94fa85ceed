//! Has the workers play the runs that the card on a brain judges.

use std::cell::Cell;
use std::sync::Arc;

use arbiter_arena::lab::{Batch, Run};
use arbiter_arena::scenario::{InputError, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use crate::app::App;
use crate::app::workers::{Workers, spawn_cancellable};

pub const SEEDS: u64 = 40;
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
/// A larger scene is for the lab.
const MOST_UNITS: usize = 50;
/// A change that has cut a batch short waits this long for the next, such as a key that is held down.
const SETTLING_MS: u32 = 60;
/// Progress is shown after every so many runs, since each painting takes a core from the workers.
const RUNS_A_STEP: u64 = 8;

#[derive(Clone)]
pub enum TrialRuns {
    /// With this many made so far.
    Waiting(u64),
    Done(Vec<Run>),
    Failed(String),
}

/// Workers between two batches. Starting new ones would take as long as several fights.
pub type IdleWorkers = StoredValue<Option<Workers>, LocalStorage>;

/// The runs of whatever `scenario` gives. They are made again whenever that changes.
pub fn runs_of(
    app: App,
    idle: IdleWorkers,
    scenario: Memo<Option<Arc<Scenario>>>,
) -> RwSignal<TrialRuns> {
    let runs = RwSignal::new(TrialRuns::Waiting(0));
    Effect::new(move || {
        runs.set(TrialRuns::Waiting(0));
        let Some(scenario) = scenario.get() else { return };
        let handle = spawn_cancellable(async move {
            let done = Cell::new(0);
            let count_run = || {
                done.set(done.get() + 1);
                if done.get() % RUNS_A_STEP == 0 {
                    runs.set(TrialRuns::Waiting(done.get()));
                }
            };
            runs.set(match play(app, idle, &scenario, &count_run).await {
                Ok(all) => TrialRuns::Done(all),
                Err(error) => TrialRuns::Failed(error.cause),
            });
        });
        on_cleanup(move || handle.abort());
    });
    runs
}

/// If this is cancelled, its workers end with it, since they are in the middle of runs.
async fn play(
    app: App,
    idle: IdleWorkers,
    scenario: &Scenario,
    on_run: &dyn Fn(),
) -> Result<Vec<Run>, InputError> {
    if app.read(|workspace| workspace.runs.run().world().units().count()) > MOST_UNITS {
        let cause = "this scene is too large to play after each change; the Lab can compare it";
        return Err(InputError::new("size", cause));
    }
    let task_ticks = app.read(|workspace| workspace.study.ticks());
    let mut batch = Batch::new(scenario.clone(), 1..=SEEDS, task_ticks.unwrap_or(LONGEST_FIGHT))?;
    if task_ticks.is_none() {
        batch.stop_at_outcome();
    }
    let waiting = idle.write_value().take();
    let workers = match waiting {
        Some(workers) => workers,
        None => {
            TimeoutFuture::new(SETTLING_MS).await;
            Workers::start().await?
        }
    };
    let runs = workers.run(&batch, on_run).await?;
    idle.set_value(Some(workers));
    Ok(runs)
}
