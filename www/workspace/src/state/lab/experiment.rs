//! A finished batch as the lab shows and stores it. All that is said of it comes from itself, and
//! not from the fields or the scenario that are open now.

use std::collections::BTreeMap;
use std::sync::Arc;

use arbiter_arena::lab::{Generation, Results, Tournament};
use arbiter_arena::scenario::{Measure, Scenario, pack, unpack};
use arbiter_arena::sim::TICKS_PER_SECOND;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::form::Bench;
use crate::host::Store;
use crate::saved::storage::{Storage, StorageKey};
use crate::words;

/// A larger one is not stored, so that all of them leave room in the tab's store for the work.
const MOST_RUNS_STORED: usize = 10_000;

const MOST_JSON_BYTES: usize = 64 << 20;

pub struct Experiment {
    pub bench: Bench,
    /// The id of the work that it was run on.
    pub work_id: String,
    pub results: Results,
    /// The tuner's, whose test these results are.
    pub search: Option<TunerSearch>,
    pub league: Option<League>,
}

/// A tournament, with the scenario as it was before the brains were handed out.
#[derive(Clone)]
pub struct League {
    pub tournament: Tournament,
    pub scenario: Scenario,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TunerSearch {
    pub goal: Measure,
    pub history: Vec<Generation>,
}

#[derive(Serialize, Deserialize)]
struct StoredExperiment {
    bench: Bench,
    work_id: String,
    results: Value,
    search: Option<TunerSearch>,
    league: Option<(Tournament, String)>,
}

impl Experiment {
    pub(crate) fn load_all(storage: &Storage) -> EnumMap<Bench, Option<Arc<Self>>> {
        let mut all = EnumMap::default();
        for experiment in stored(storage).values().filter_map(|packed| Self::unpacked(packed)) {
            let bench = experiment.bench;
            all[bench] = Some(Arc::new(experiment));
        }
        all
    }

    /// The scenario that was open when it was run.
    pub fn subject(&self) -> &Scenario {
        let variant = &self.results.batch().variants()[usize::from(self.bench == Bench::Compare)];
        self.league.as_ref().map_or(&variant.scenario, |it| &it.scenario)
    }

    /// Such as "Void zone: seeds 1 to 100, 60 s each".
    pub fn caption(&self) -> String {
        let batch = &self.results.batch();
        format!(
            "{}: seeds {} to {}, {} s each",
            words::title(self.subject()),
            batch.seeds().start(),
            batch.seeds().end(),
            batch.ticks() / TICKS_PER_SECOND
        )
    }

    /// Takes the place of its bench's last one in the tab's store. Says whether there was room.
    pub(crate) fn store(&self, storage: &Storage) -> bool {
        let mut all = stored(storage);
        all.remove(&(self.bench as u8));
        storage.write(Store::Tab, StorageKey::LabResults, &all);
        self.packed().is_some_and(|packed| {
            all.insert(self.bench as u8, packed);
            storage.write(Store::Tab, StorageKey::LabResults, &all)
        })
    }

    fn packed(&self) -> Option<String> {
        if self.results.batch().trials().count() > MOST_RUNS_STORED {
            return None;
        }
        let Self { bench, work_id, results, search, league } = self;
        let league = league.as_ref().map(|it| (it.tournament.clone(), it.scenario.to_json()));
        let (work_id, search) = (work_id.clone(), search.clone());
        let stored =
            StoredExperiment { bench: *bench, work_id, results: results.to_json(), search, league };
        Some(pack(&serde_json::to_vec(&stored).ok()?))
    }

    fn unpacked(text: &str) -> Option<Self> {
        let StoredExperiment { bench, work_id, results, search, league } =
            serde_json::from_slice(&unpack(text, MOST_JSON_BYTES).ok()?).ok()?;
        let league = league.and_then(|(tournament, json)| {
            Some(League { tournament, scenario: Scenario::from_json(&json).ok()? })
        });
        let is_whole = |it: &Results| league.is_some() || it.labels().count() > 1;
        let results = Results::from_json(&results).filter(is_whole)?;
        Some(Self { bench, work_id, results, search, league })
    }
}

/// Each bench's, packed.
fn stored(storage: &Storage) -> BTreeMap<u8, String> {
    storage.read(Store::Tab, StorageKey::LabResults).unwrap_or_default()
}
