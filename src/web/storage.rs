//! The work as the browser keeps it; see `docs/links.md`. A scenario is stored as its link, so
//! storage needs no format or migrations of its own.

use std::collections::BTreeMap;

use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use super::layout::Framing;
use super::study::Standing;

const WORK_KEY: &str = "arbiter-arena.v1.work";
const SHELF_KEY: &str = "arbiter-arena.v1.shelf";
const PROGRESS_KEY: &str = "arbiter-arena.v1.lessons";
const LARGE_TEXT_KEY: &str = "arbiter-arena.v1.large-text";

/// What was on screen.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub title: String,
    pub fragment: String,
    pub is_playing: bool,
    pub is_own: bool,
}

/// Work that was set aside to open something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shelved {
    pub title: String,
    pub fragment: String,
}

/// This tab's own copy comes first, so that two tabs each reload what they had.
pub fn load_work() -> Option<Work> {
    [this_tab(), all_tabs()].into_iter().flatten().find_map(|storage| read(&storage, WORK_KEY))
}

/// Says whether it will outlast the tab.
pub fn save_work(work: &Work) -> bool {
    let (own_tab, shared) = (this_tab(), all_tabs());
    // The shared copy may be another tab's edits, which this one is about to write over.
    let last_written = own_tab.as_ref().and_then(|storage| read::<Work>(storage, WORK_KEY));
    let found = shared.as_ref().and_then(|storage| read::<Work>(storage, WORK_KEY));
    if let Some((found, last_written)) = found.zip(last_written)
        && found.is_own
        && found.fragment != last_written.fragment
    {
        shelve(found.into());
    }
    own_tab.and_then(|storage| write(&storage, WORK_KEY, work));
    shared.and_then(|storage| write(&storage, WORK_KEY, work)).is_some()
}

pub fn load_shelf() -> Option<Vec<Shelved>> {
    read(&all_tabs()?, SHELF_KEY)
}

/// Says whether it was stored.
pub fn shelve(work: Shelved) -> bool {
    change_shelf(|shelf| {
        shelf.retain(|kept| kept.fragment != work.fragment);
        shelf.insert(0, work);
    })
}

pub fn unshelve(work: &Shelved) {
    change_shelf(|shelf| shelf.retain(|kept| kept.fragment != work.fragment));
}

/// Moves the work aside, or a reload would run straight into the same crash.
pub fn shelve_after_crash() {
    if load_work().is_some_and(|work| shelve(work.into())) {
        for storage in [this_tab(), all_tabs()].into_iter().flatten() {
            // Failing to remove it only means that the crash may repeat.
            let _ = storage.remove_item(WORK_KEY);
        }
    }
}

/// How far each lesson has got, by its name.
pub fn load_progress() -> BTreeMap<String, Standing> {
    all_tabs().and_then(|storage| read(&storage, PROGRESS_KEY)).unwrap_or_default()
}

pub fn save_progress(progress: &BTreeMap<String, Standing>) {
    all_tabs().and_then(|storage| write(&storage, PROGRESS_KEY, progress));
}

pub fn load_large_text() -> bool {
    all_tabs().and_then(|storage| read(&storage, LARGE_TEXT_KEY)).unwrap_or(false)
}

pub fn save_large_text(is_large: bool) {
    all_tabs().and_then(|storage| write(&storage, LARGE_TEXT_KEY, &is_large));
}

impl From<Work> for Shelved {
    fn from(Work { title, fragment, .. }: Work) -> Self {
        Self { title, fragment }
    }
}

/// Reads afresh each time, since another tab may have changed it.
fn change_shelf(change: impl FnOnce(&mut Vec<Shelved>)) -> bool {
    let mut shelf = load_shelf().unwrap_or_default();
    change(&mut shelf);
    all_tabs().and_then(|storage| write(&storage, SHELF_KEY, &shelf)).is_some()
}

fn this_tab() -> Option<Storage> {
    window().session_storage().ok()?.filter(|_| !Framing::from_address().is_embedded)
}

/// An embedded arena has neither kind, so that it cannot disturb its reader's own work.
fn all_tabs() -> Option<Storage> {
    window().local_storage().ok()?.filter(|_| !Framing::from_address().is_embedded)
}

fn read<T: serde::de::DeserializeOwned>(storage: &Storage, key: &str) -> Option<T> {
    serde_json::from_str(&storage.get_item(key).ok()??).ok()
}

fn write(storage: &Storage, key: &str, value: &impl Serialize) -> Option<()> {
    storage.set_item(key, &serde_json::to_string(value).ok()?).ok()
}
