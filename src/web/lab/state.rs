//! What the lab remembers while its dialog is closed, and the commands that start and stop its work.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;

use super::workers::Workers;
use crate::bots::Tuning;
use crate::lab::{Batch, Correction, Generation, Log, Results};
use crate::scenario::{Conf, InputError, Measure, Scenario, Setting, SettingValue};
use crate::sim::TICKS_PER_SECOND;
use crate::web::app::{App, Dialog};

pub type Values = Vec<(&'static Setting, SettingValue)>;

#[derive(Clone, Copy)]
pub struct Lab {
    pub bench: RwSignal<Bench>,
    pub seeds: RwSignal<u64>,
    pub seconds: RwSignal<u32>,
    pub metric: RwSignal<Measure>,
    /// Runs done, and runs in all, while any are under way.
    pub progress: RwSignal<Option<(usize, usize)>>,
    cancel: StoredValue<Option<AbortHandle>>,
    pub results: RwSignal<EnumMap<Bench, Option<Arc<Results>>>>,
    pub search: RwSignal<Search>,
    /// The last configuration file, with its name.
    pub imported: RwSignal<Option<(String, Arc<Conf>)>>,
    /// With the settings that the first was made under, from which the weights are to move least.
    pub corrections: RwSignal<Option<(Tuning, Vec<Correction>)>>,
    pub log: StoredValue<Log>,
    pub is_console_open: RwSignal<bool>,
}

#[derive(Clone, Copy, PartialEq, Enum)]
pub enum Bench {
    Files,
    Compare,
    Sweep,
    Rank,
    Tune,
    Teach,
}

/// The tuner's last search.
#[derive(Clone, Default)]
pub struct Search {
    pub goal: Option<Measure>,
    pub history: Vec<Generation>,
    pub values: Values,
}

impl Lab {
    pub fn new() -> Self {
        Self {
            bench: RwSignal::new(Bench::Compare),
            seeds: RwSignal::new(100),
            seconds: RwSignal::new(60),
            metric: RwSignal::new(Measure::Deaths),
            progress: RwSignal::new(None),
            cancel: StoredValue::new(None),
            results: RwSignal::default(),
            search: RwSignal::default(),
            imported: RwSignal::new(None),
            corrections: RwSignal::new(None),
            log: StoredValue::default(),
            is_console_open: RwSignal::new(false),
        }
    }

    pub fn batch_of(self, baseline: Scenario, seeds: u64) -> Result<Batch, InputError> {
        Batch::new(baseline, 1..=seeds, self.seconds.get_untracked() * TICKS_PER_SECOND)
    }

    /// Dropping the work ends its workers.
    pub fn stop(self) {
        self.cancel.write_value().take().inspect(AbortHandle::abort);
        self.progress.set(None);
    }

    pub(super) async fn run(self, workers: &Workers, batch: Batch) -> Result<Results, InputError> {
        let count =
            move || self.progress.update(|it| it.iter_mut().for_each(|(done, _)| *done += 1));
        let runs = workers.run(&batch, count).await?;
        Ok(batch.finish(runs))
    }
}

impl App {
    pub fn open_lab(self, bench: Bench) {
        self.lab.bench.set(bench);
        self.dialog.set(Some(Dialog::Lab));
    }

    pub(super) fn scenario(self) -> Scenario {
        self.with_run(|run| Scenario::clone(&run.scenario))
    }

    /// As one edit, from the start.
    pub(super) fn apply(self, values: &Values) {
        self.edit(|document| {
            values.iter().for_each(|(setting, value)| {
                document.set_for_whole_run(setting.key(), value.clone())
            })
        });
    }

    pub(super) fn run_batch(self, bench: Bench, batch: Result<Batch, InputError>) {
        let runs = batch.as_ref().map_or(0, |batch| batch.trials().count());
        self.start_work(bench, runs, async move |workers| self.lab.run(workers, batch?).await);
    }

    /// Starts work of so many runs, in place of any that is under way.
    pub(super) fn start_work(
        self,
        bench: Bench,
        runs: usize,
        work: impl AsyncFnOnce(&Workers) -> Result<Results, InputError> + 'static,
    ) {
        self.lab.stop();
        self.notice.set(None);
        self.lab.results.write()[bench] = None;
        self.lab.progress.set(Some((0, runs)));
        let (task, handle) = abortable(async move {
            let outcome = async { work(&Workers::start().await?).await }.await;
            self.lab.progress.set(None);
            match outcome {
                Ok(results) => self.lab.results.write()[bench] = Some(Arc::new(results)),
                Err(error) => self.complain("The lab could not go on.", &error),
            }
        });
        self.lab.cancel.set_value(Some(handle));
        leptos::task::spawn_local(async { _ = task.await });
    }
}
