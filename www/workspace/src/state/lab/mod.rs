//! What the lab remembers while its dialog is closed.

pub mod experiment;
pub mod form;
pub mod imported;
pub mod job;

use std::sync::Arc;

use arbiter_arena::lab::Log;
use arbiter_arena::scenario::{Setting, SettingValue};
use enum_map::EnumMap;

use crate::effects::JobId;
use crate::saved::storage::Storage;
use experiment::Experiment;
use form::{Bench, LabForm};
use imported::Imported;
use job::LabJob;

pub type SettingValues = Vec<(&'static Setting, SettingValue)>;

pub struct Lab {
    pub form: LabForm,
    pub job: Option<LabJob>,
    /// Each bench's last finished one.
    pub experiments: EnumMap<Bench, Option<Arc<Experiment>>>,
    pub imported: Option<Arc<Imported>>,
    /// The console's.
    pub log: Log,
    pub(crate) last_job_id: JobId,
}

impl Lab {
    pub(crate) fn load(storage: &Storage) -> Self {
        Self {
            form: LabForm::load(storage),
            job: None,
            experiments: EnumMap::default(),
            imported: None,
            log: Log::default(),
            last_job_id: JobId::default(),
        }
    }

    /// Brings back the results and the file from before a reload.
    pub(crate) fn restore(&mut self, storage: &Storage) {
        self.experiments = Experiment::load_all(storage);
        self.imported = Imported::load(storage).map(Arc::new);
        // Storing leaves out any configuration file that an earlier release had kept in the form.
        self.form.store(storage);
    }

    /// The runs that are done, and the runs in all, while this bench has any under way.
    pub fn progress_of(&self, bench: Bench) -> Option<(usize, usize)> {
        let job = self.job.as_ref().filter(|job| job.bench == bench)?;
        Some((job.runs_done, job.runs_in_all))
    }
}
