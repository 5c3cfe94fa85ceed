//! The lab's benches, and their fields.

use arbiter_arena::scenario::{Conf, FileKind, Measure};
use enum_map::Enum;
use serde::{Deserialize, Serialize};

use crate::host::Store;
use crate::saved::storage::{Storage, StorageKey};

/// Long enough for every built-in fight to end. In shorter runs nobody wins, whatever the weights.
const SECONDS_TO_WIN: u32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Enum, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabForm {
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
    /// The groups of weights that the tuner may move. `None` is the first that is allowed.
    pub tuned: Option<Vec<String>>,
    pub entries: Entrants,
}

/// What has been entered for a tournament, which also has seeds and a length of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrants {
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

impl Default for Entrants {
    fn default() -> Self {
        let (pasted, files, left_out) = Default::default();
        Self { pasted, files, left_out, has_own: true, seeds: 20, seconds: 180 }
    }
}

impl Entrants {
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

impl LabForm {
    /// Release 0.2.0 may have stored more than it should, so what is found is stored again.
    pub(crate) fn load(storage: &Storage) -> Self {
        storage.read(Store::Tab, StorageKey::LabForm).unwrap_or_default()
    }

    pub(crate) fn store(&self, storage: &Storage) {
        let mut form = self.clone();
        form.entries.forget_configurations();
        storage.write(Store::Tab, StorageKey::LabForm, &form);
    }

    pub fn set_metric(&mut self, metric: Measure) {
        self.metric = metric;
        if metric == Measure::Won {
            self.seconds = self.seconds.max(SECONDS_TO_WIN);
        }
    }

    /// A bench's seeds and seconds.
    pub fn effort(&self, bench: Bench) -> (u64, u32) {
        match bench {
            Bench::Tournament => (self.entries.seeds, self.entries.seconds),
            _ => (self.seeds, self.seconds),
        }
    }

    pub fn effort_mut(&mut self, bench: Bench) -> (&mut u64, &mut u32) {
        match bench {
            Bench::Tournament => (&mut self.entries.seeds, &mut self.entries.seconds),
            _ => (&mut self.seeds, &mut self.seconds),
        }
    }
}

impl Default for LabForm {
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
            tuned: None,
            entries: Entrants::default(),
        }
    }
}
