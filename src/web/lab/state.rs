//! What the lab remembers while its dialog is closed, and the commands that start and stop its work.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::experiment::{Experiment, Search};
use super::files::Imported;
use super::workers::Workers;
use crate::lab::{Batch, Log, Results};
use crate::scenario::{InputError, Measure, Scenario, Setting, SettingValue};
use crate::sim::TICKS_PER_SECOND;
use crate::web::app::{App, Dialog};
use crate::web::work::storage::{Key, Store};

pub type Values = Vec<(&'static Setting, SettingValue)>;

#[derive(Clone, Copy)]
pub struct Lab {
    pub form: RwSignal<Form>,
    /// Runs done, and runs in all, while any are under way.
    pub progress: RwSignal<Option<(usize, usize)>>,
    /// The bench that they are for.
    pub busy: RwSignal<Option<Bench>>,
    cancel: StoredValue<Option<AbortHandle>>,
    /// Each bench's last finished one.
    pub experiments: RwSignal<EnumMap<Bench, Option<Arc<Experiment>>>>,
    /// The tuner's, while it is under way.
    pub search: RwSignal<Option<Search>>,
    pub imported: RwSignal<Option<Arc<Imported>>>,
    pub log: StoredValue<Log>,
    pub is_console_open: RwSignal<bool>,
}

#[derive(Clone, Copy, PartialEq, Enum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bench {
    Files,
    Compare,
    Sweep,
    Rank,
    Tune,
    Teach,
}

/// What the benches' fields hold. It describes the next run, and never a finished one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    pub bench: Bench,
    pub seeds: u64,
    pub seconds: u32,
    pub metric: Measure,
    /// The name of what to compare with.
    pub rival: String,
    /// A setting's key.
    pub swept: String,
    /// `None` is the whole of the setting's range.
    pub range: Option<[f64; 2]>,
    /// The start of some keys.
    pub ranked: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            bench: Bench::Compare,
            seeds: 100,
            seconds: 60,
            metric: Measure::Deaths,
            rival: String::new(),
            swept: "scoring.role.healer.group_protection".into(),
            range: None,
            ranked: "scoring.weight".into(),
        }
    }
}

impl Lab {
    /// As it was before a reload.
    pub fn new() -> Self {
        Self {
            form: RwSignal::new(Store::Tab.read(Key::LabForm).unwrap_or_default()),
            progress: RwSignal::new(None),
            busy: RwSignal::new(None),
            cancel: StoredValue::new(None),
            experiments: RwSignal::new(Experiment::load_all()),
            search: RwSignal::new(None),
            imported: RwSignal::new(Imported::load().map(Arc::new)),
            log: StoredValue::default(),
            is_console_open: RwSignal::new(false),
        }
    }

    pub fn store_form(self) {
        Store::Tab.write(Key::LabForm, &*self.form.read_untracked());
    }

    /// One field of the form, which notifies only when that one changes.
    pub(super) fn field<T>(self, read: fn(&Form) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| read(&self.form.read()))
    }

    /// With the form's seeds and length.
    pub(super) fn batch_of(self, baseline: Scenario) -> Result<Batch, InputError> {
        self.batch_on(baseline, self.form.read_untracked().seeds)
    }

    pub(super) fn batch_on(self, baseline: Scenario, seeds: u64) -> Result<Batch, InputError> {
        let seconds = self.form.read_untracked().seconds;
        Batch::new(baseline, 1..=seeds, seconds.saturating_mul(TICKS_PER_SECOND))
    }

    /// Dropping the work ends its workers.
    pub fn stop(self) {
        self.cancel.write_value().take().inspect(AbortHandle::abort);
        self.progress.set(None);
        self.busy.set(None);
        self.search.set(None);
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
        self.return_to_work();
        self.lab.form.write().bench = bench;
        self.dialog.set(Some(Dialog::Lab));
    }

    pub(super) fn scenario(self) -> Scenario {
        self.with_run(|run| Scenario::clone(&run.scenario))
    }

    /// As one edit, from the start.
    pub(super) fn apply(self, values: &Values) {
        self.edit(|document| document.set_all_for_whole_run(values.iter().cloned()));
    }

    pub(super) fn run_batch(self, bench: Bench, batch: Result<Batch, InputError>) {
        let runs = batch.as_ref().map_or(0, |batch| batch.trials().count());
        self.start_work(bench, runs, async move |workers| self.lab.run(workers, batch?).await);
    }

    /// Starts work of so many runs, in place of any that is under way. The bench's last result
    /// comes back unless there is a new one.
    pub(super) fn start_work(
        self,
        bench: Bench,
        runs: usize,
        work: impl AsyncFnOnce(&Workers) -> Result<Results, InputError> + 'static,
    ) {
        self.lab.stop();
        self.notice.set(None);
        self.lab.progress.set(Some((0, runs)));
        self.lab.busy.set(Some(bench));
        let work_id = self.saved.id.get_untracked();
        let (task, handle) = abortable(async move {
            let outcome = async { work(&Workers::start().await?).await }.await;
            let search = self.lab.search.write().take();
            self.lab.progress.set(None);
            self.lab.busy.set(None);
            match outcome {
                Ok(results) => self.keep_experiment(Experiment { bench, work_id, results, search }),
                Err(error) => self.complain("The lab could not go on.", &error),
            }
        });
        self.lab.cancel.set_value(Some(handle));
        leptos::task::spawn_local(async { _ = task.await });
    }
}
