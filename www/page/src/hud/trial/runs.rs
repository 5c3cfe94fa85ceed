//! Has the workers play the runs that the card on a brain judges.

use std::cell::Cell;
use std::sync::Arc;

use arbiter_arena::analysis::what_if::Observation;
use arbiter_arena::lab::Contest;
use arbiter_arena::scenario::{InputError, Scenario};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use crate::app::workers::{Workers, spawn_cancellable};

pub const SEEDS: u64 = 40;
/// A change that has cut a batch short waits this long for the next, such as a key that is held down.
const SETTLING_MS: u32 = 60;
/// Progress is shown after every so many runs, since each painting takes a core from the workers.
const RUNS_A_STEP: u64 = 8;

#[derive(Clone)]
pub enum TrialRuns {
    /// With this many made so far.
    Waiting(u64),
    /// With the order that they answer, which for a moment may not be the present one.
    Done(TrialOrder, Vec<Observation>),
    Failed(String),
}

pub type TrialOrder = (Arc<Scenario>, Contest);

/// Workers between two batches. Starting new ones would take as long as several fights.
pub type IdleWorkers = StoredValue<Option<Workers>, LocalStorage>;

impl TrialRuns {
    pub fn answer_to(&self, scenario: &Arc<Scenario>, contest: &Contest) -> Option<&[Observation]> {
        match self {
            Self::Done(order, runs) if order.0 == *scenario && order.1 == *contest => Some(runs),
            _ => None,
        }
    }
}

/// The runs of whatever `order` gives. They are made again whenever that changes.
pub fn runs_of(idle: IdleWorkers, order: Memo<Option<TrialOrder>>) -> RwSignal<TrialRuns> {
    let runs = RwSignal::new(TrialRuns::Waiting(0));
    Effect::new(move || {
        runs.set(TrialRuns::Waiting(0));
        let Some(order) = order.get() else { return };
        let handle = spawn_cancellable(async move {
            let done = Cell::new(0_u64);
            let count_run = || {
                done.set(done.get() + 1);
                if done.get().is_multiple_of(RUNS_A_STEP) {
                    runs.set(TrialRuns::Waiting(done.get()));
                }
            };
            runs.set(match play(idle, &order, &count_run).await {
                Ok(all) => TrialRuns::Done(order, all),
                Err(error) => TrialRuns::Failed(error.cause),
            });
        });
        on_cleanup(move || handle.abort());
    });
    runs
}

/// If this is cancelled, its workers end with it, since they are in the middle of runs.
async fn play(
    idle: IdleWorkers,
    (scenario, contest): &TrialOrder,
    on_run: &dyn Fn(),
) -> Result<Vec<Observation>, InputError> {
    let waiting = idle.write_value().take();
    let workers = match waiting {
        Some(workers) => workers,
        None => {
            TimeoutFuture::new(SETTLING_MS).await;
            Workers::start().await?
        }
    };
    let runs = workers.rerun(&contest.reruns(scenario, 1..SEEDS + 1), on_run).await?;
    idle.set_value(Some(workers));
    Ok(runs)
}
