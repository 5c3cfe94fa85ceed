//! How far the user has got in the lessons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::storage::{Storage, StorageKey};
use crate::host::Store;

/// By the lesson's name.
pub type LessonProgress = BTreeMap<String, LessonResult>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonResult {
    Shown,
    Passed,
}

/// A result that cannot be read costs no other.
pub fn load(storage: &Storage) -> LessonProgress {
    let stored: BTreeMap<String, Box<RawValue>> =
        storage.read(Store::Browser, StorageKey::Lessons).unwrap_or_default();
    let read =
        |(name, raw): (_, Box<RawValue>)| Some((name, serde_json::from_str(raw.get()).ok()?));
    stored.into_iter().filter_map(read).collect()
}

/// Adds `news`, and whatever another tab has stored, to `progress`. Says whether the browser has kept it.
pub fn add(storage: &Storage, progress: &mut LessonProgress, news: LessonProgress) -> bool {
    for (name, result) in load(storage).into_iter().chain(news) {
        let best = progress.entry(name).or_insert(result);
        *best = result.max(*best);
    }
    storage.write(Store::Browser, StorageKey::Lessons, progress)
}
