//! Starting the lab's work, and keeping its results.

use std::sync::Arc;

use arbiter_arena::lab::{Batch, Correction, Results};
use arbiter_arena::scenario::{Document, InputError, Layer};
use futures::future::abortable;
use leptos::prelude::*;

use crate::state::lab::experiment::Experiment;
use crate::state::lab::workers::Workers;
use crate::state::lab::{Bench, Values};
use crate::state::work::Notes;
use crate::state::{App, Dialog};

impl App {
    pub fn open_lab(self, bench: Bench) {
        self.return_to_work();
        self.lab.form.write().bench = bench;
        self.layout.dialog.set(Some(Dialog::Lab));
    }

    /// As one edit, from the start.
    pub fn apply(self, values: &Values) {
        self.edit(|document| document.set_all_for_whole_run(values.iter().cloned()));
    }

    pub fn run_batch(self, bench: Bench, batch: Result<Batch, InputError>) {
        let runs = batch.as_ref().map_or(0, |batch| batch.trials().count());
        self.start_work(bench, runs, async move |workers| self.lab.run(workers, batch?).await);
    }

    /// Starts work of so many runs, in place of any that is under way. The bench's last result
    /// comes back unless there is a new one.
    pub fn start_work(
        self,
        bench: Bench,
        runs: usize,
        work: impl AsyncFnOnce(&Workers) -> Result<Results, InputError> + 'static,
    ) {
        self.lab.stop();
        self.notices.current.set(None);
        self.lab.progress.set(Some((0, runs)));
        self.lab.busy.set(Some(bench));
        let work_id = self.saved.id.get_untracked();
        let (task, handle) = abortable(async move {
            let outcome = async { work(&Workers::start().await?).await }.await;
            let (search, league) = (self.lab.search.write().take(), self.lab.league.write().take());
            self.lab.progress.set(None);
            self.lab.busy.set(None);
            match outcome {
                Ok(results) => {
                    self.keep_experiment(Experiment { bench, work_id, results, search, league })
                }
                Err(error) => self.notices.complain("The lab could not go on.", &error),
            }
        });
        self.lab.cancel.set_value(Some(handle));
        leptos::task::spawn_local(async { _ = task.await });
    }

    pub fn keep_experiment(self, experiment: Experiment) {
        let (bench, is_stored) = (experiment.bench, experiment.store());
        if !is_stored && !self.layout.framing.is_embedded {
            self.notices.inform(
                "This result will not outlast a reload, for lack of room. Export it to keep it.",
            );
        }
        self.lab.experiments.write()[bench] = Some(Arc::new(experiment));
    }

    /// Makes an edit of settings, and notes it in one of the work's layers, so that it can be lifted.
    pub fn lay(self, layer: fn(&mut Notes) -> &mut Layer, change: impl Fn(&mut Document)) {
        let before = self.runs.scenario();
        self.edit(change);
        layer(&mut self.saved.notes.write())
            .cover(before.document(), self.runs.scenario().document());
        self.save();
    }

    pub fn correct(self, correction: Correction) {
        // A correction belongs to the fight that it was made in.
        self.saved.viewing.end();
        self.amend_corrections(|all| {
            all.retain(|it| *it != correction);
            all.push(correction);
        });
        self.open_lab(Bench::Teach);
    }

    pub fn amend_corrections(self, change: impl FnOnce(&mut Vec<Correction>)) {
        self.amend_notes(|notes| change(&mut notes.corrections));
    }
}
