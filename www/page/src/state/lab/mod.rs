//! What the lab remembers while its dialog is closed.

pub mod experiment;
pub mod imported;
pub mod workers;

use std::sync::Arc;

use arbiter_arena::lab::{Batch, Log, Results};
use arbiter_arena::scenario::{
    Conf, FileKind, InputError, Measure, Scenario, Setting, SettingValue,
};
use arbiter_arena::sim::TICKS_PER_SECOND;
use enum_map::{Enum, EnumMap};
use futures::future::AbortHandle;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::browser::storage::{Key, Store};
use experiment::{Experiment, League, Search};
use imported::Imported;
use workers::Workers;

pub type Values = Vec<(&'static Setting, SettingValue)>;

#[derive(Clone, Copy)]
pub struct Lab {
    pub form: RwSignal<Form>,
    /// Runs done, and runs in all, while any are under way.
    pub progress: RwSignal<Option<(usize, usize)>>,
    /// The bench that they are for.
    pub busy: RwSignal<Option<Bench>>,
    pub cancel: StoredValue<Option<AbortHandle>>,
    /// Each bench's last finished one.
    pub experiments: RwSignal<EnumMap<Bench, Option<Arc<Experiment>>>>,
    /// The tuner's, while it is under way.
    pub search: RwSignal<Option<Search>>,
    /// The tournament that is under way.
    pub league: RwSignal<Option<League>>,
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
    Tournament,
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
    pub entries: Entries,
}

/// What has been entered for a tournament, which also has seeds and a length of its own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entries {
    pub pasted: String,
    /// Each with its name.
    pub files: Vec<(String, String)>,
    /// The names of the built-in brains that do not play.
    pub left_out: Vec<String>,
    /// Whether the open scenario's blue team plays, with the brain that it has.
    pub has_own: bool,
    seeds: u64,
    seconds: u32,
}

impl Default for Entries {
    fn default() -> Self {
        let (pasted, files, left_out) = Default::default();
        Self { pasted, files, left_out, has_own: true, seeds: 20, seconds: 180 }
    }
}

impl Entries {
    /// A configuration file may come here by mistake, and its passwords must not be stored.
    fn forget_configurations(&mut self) {
        let texts = self.files.iter_mut().map(|(_, text)| text).chain([&mut self.pasted]);
        for text in texts {
            let is_conf = FileKind::of("", text.as_bytes()) == FileKind::Conf
                && Conf::from_bytes(text.as_bytes()).is_ok_and(|conf| conf.is_plausible());
            // Among links or brains it is no file of its own, so there it goes line by line.
            let is_kept = |line: &&str| !is_conf && !is_conf_line(line);
            *text = text.split_inclusive('\n').filter(is_kept).collect();
        }
    }
}

/// A key with a value, be it commented out. A mail's soft line break has no value.
fn is_conf_line(line: &str) -> bool {
    let is_key = |key: &str| key.chars().all(|it| it.is_ascii_alphanumeric() || "._".contains(it));
    let pair = line.trim_start_matches(['#', ' ', '\t']).split_once('=');
    pair.is_some_and(|(key, value)| is_key(key.trim()) && !value.trim().is_empty())
}

impl Form {
    fn store(mut self) {
        self.entries.forget_configurations();
        Store::Tab.write(Key::LabForm, &self);
    }

    /// The open bench's seeds and seconds.
    pub fn effort(&self) -> (u64, u32) {
        match self.bench {
            Bench::Tournament => (self.entries.seeds, self.entries.seconds),
            _ => (self.seeds, self.seconds),
        }
    }

    pub fn effort_mut(&mut self) -> (&mut u64, &mut u32) {
        match self.bench {
            Bench::Tournament => (&mut self.entries.seeds, &mut self.entries.seconds),
            _ => (&mut self.seeds, &mut self.seconds),
        }
    }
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
            entries: Entries::default(),
        }
    }
}

impl Lab {
    /// The lab as it was before a reload.
    pub fn new() -> Self {
        let stored: Option<Form> = Store::Tab.read(Key::LabForm);
        // Release 0.2.0 may have stored more than it should.
        stored.iter().cloned().for_each(Form::store);
        Self {
            form: RwSignal::new(stored.unwrap_or_default()),
            progress: RwSignal::new(None),
            busy: RwSignal::new(None),
            cancel: StoredValue::new(None),
            experiments: RwSignal::new(Experiment::load_all()),
            search: RwSignal::new(None),
            league: RwSignal::new(None),
            imported: RwSignal::new(Imported::load().map(Arc::new)),
            log: StoredValue::default(),
            is_console_open: RwSignal::new(false),
        }
    }

    pub fn store_form(self) {
        self.form.get_untracked().store();
    }

    /// One field of the form, which notifies only when that one changes.
    pub fn field<T>(self, read: fn(&Form) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| read(&self.form.read()))
    }

    /// A batch with the form's seeds and length.
    pub fn batch_of(self, baseline: Scenario) -> Result<Batch, InputError> {
        self.batch_on(baseline, self.form.read_untracked().seeds)
    }

    pub fn batch_on(self, baseline: Scenario, seeds: u64) -> Result<Batch, InputError> {
        let seconds = self.form.read_untracked().seconds;
        Batch::new(baseline, 1..=seeds, seconds.saturating_mul(TICKS_PER_SECOND))
    }

    /// Dropping the work ends its workers.
    pub fn stop(self) {
        self.cancel.write_value().take().inspect(AbortHandle::abort);
        self.progress.set(None);
        self.busy.set(None);
        self.search.set(None);
        self.league.set(None);
    }

    pub async fn run(self, workers: &Workers, batch: Batch) -> Result<Results, InputError> {
        let count =
            move || self.progress.update(|it| it.iter_mut().for_each(|(done, _)| *done += 1));
        let runs = workers.run(&batch, count).await?;
        Ok(batch.finish(runs))
    }
}
