//! All of the user's own work, one entry for each piece. It is read afresh each time, since another
//! tab may have changed it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use arbiter_arena::sorting::Sort;
use serde::de::DeserializeOwned;

use super::entries::{ShelfEntries, as_damaged};
use super::storage::{Storage, StorageKey};
use super::work::Work;
use crate::host::Store;

/// How long a piece of work will last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    UntilReload,
    InTab,
    InBrowser,
}

pub struct Shelf {
    storage: Storage,
    /// What neither store would take.
    unstored: ShelfEntries,
}

impl Shelf {
    pub fn new(storage: Storage) -> Self {
        Self { storage, unstored: ShelfEntries::default() }
    }

    /// The newest first. The work that was last on screen counts, as the shelf may have had no room for it.
    pub fn all(&self) -> ShelfEntries {
        let mut all = self.unstored.clone();
        for store in Store::BOTH {
            let stored = self.read(store);
            all.work.extend(stored.work);
            all.add_damaged(&stored.damaged);
        }
        all.work.extend(self.on_screen(Store::Browser).filter(|work| work.is_own));
        all.work.order_by_key(|work| Reverse(work.saved_at));
        let mut seen = BTreeSet::new();
        all.work.retain(|work| seen.insert(work.id.clone()));
        all
    }

    pub fn find(&self, id: &str) -> Option<Work> {
        self.all().work.into_iter().find(|work| work.id == id)
    }

    pub fn put(&mut self, work: &Work) -> Kept {
        self.put_all(&ShelfEntries { work: vec![work.clone()], damaged: Vec::new() })
    }

    /// Puts each piece in the place of its earlier self, in the most lasting store that has room.
    pub fn put_all(&mut self, new: &ShelfEntries) -> Kept {
        let ids: BTreeSet<_> = new.work.iter().map(|work| &work.id).collect();
        let is_other = |kept: &Work| !ids.contains(&kept.id);
        let with_new = |mut entries: ShelfEntries| {
            entries.work.retain(is_other);
            entries.work.splice(..0, new.work.iter().cloned());
            entries.add_damaged(&new.damaged);
            entries
        };
        self.unstored.work.retain(is_other);
        if self.write(Store::Browser, &with_new(self.read(Store::Browser))) {
            self.retain(Store::Tab, &is_other);
            Kept::InBrowser
        } else if self.write(Store::Tab, &with_new(self.read(Store::Tab))) {
            Kept::InTab
        } else {
            self.unstored = with_new(std::mem::take(&mut self.unstored));
            Kept::UntilReload
        }
    }

    pub fn remove(&mut self, id: &str) {
        self.unstored.work.retain(|kept| kept.id != id);
        for store in Store::BOTH {
            self.retain(store, &|kept| kept.id != id);
            if self.on_screen(store).is_some_and(|work| work.id == id) {
                self.storage.remove(store, StorageKey::Work);
            }
        }
    }

    /// Moves a stored text that is no `T` to the shelf, before anything writes over it. Says whether
    /// there was one.
    pub fn keep_if_damaged<T: DeserializeOwned>(&mut self, store: Store, key: StorageKey) -> bool {
        let Some(text) = self.storage.text(store, key) else { return false };
        if serde_json::from_str::<T>(&text).is_ok() {
            return false;
        }
        self.storage.remove(store, key);
        self.put_all(&ShelfEntries { work: Vec::new(), damaged: vec![as_damaged(&text)] });
        true
    }

    /// What a visit would go on with.
    pub fn on_screen(&self, store: Store) -> Option<Work> {
        self.storage.read(store, StorageKey::Work).map(Work::with_id)
    }

    /// Makes `work` what the next visit opens, unless that would write over the only copy of other
    /// work. Says whether it has.
    pub fn show_next_time(&mut self, work: &Work) -> bool {
        if let Some(other) = self.on_screen(Store::Browser)
            && other.is_own
            && other.id != work.id
        {
            let is_as_new = |kept: &Work| kept.id == other.id && kept.saved_at >= other.saved_at;
            let is_shelved = self.read(Store::Browser).work.iter().any(is_as_new);
            if !is_shelved && self.put(&other) < Kept::InBrowser {
                return false;
            }
        }
        self.storage.write(Store::Browser, StorageKey::Work, work)
    }

    /// Moves the work on screen to the shelf, or the next visit would run straight into it again.
    pub fn set_aside(&mut self, work: &Work) {
        let work = Work { is_own: true, is_playing: false, ..work.clone() };
        let is_shelved = self.put(&work) == Kept::InBrowser;
        self.storage.remove(Store::Tab, StorageKey::Work);
        if is_shelved && self.on_screen(Store::Browser).is_some_and(|last| last.id == work.id) {
            self.storage.remove(Store::Browser, StorageKey::Work);
        }
    }

    /// For a panic's handler. It writes to both stores, since one may be full, and the tab may be closed.
    pub fn mark_crash(&self) {
        if let Some(work) = self.on_screen(Store::Tab) {
            for store in Store::BOTH {
                self.storage.write(store, StorageKey::Crashed, &work.id);
            }
        }
    }

    /// Whether this work was on screen at a crash. It says so only once.
    pub fn take_crash_mark(&self, work: &Work) -> bool {
        let mut was_marked = false;
        for store in Store::BOTH {
            if self.storage.read::<String>(store, StorageKey::Crashed).as_ref() == Some(&work.id) {
                self.storage.remove(store, StorageKey::Crashed);
                was_marked = true;
            }
        }
        was_marked
    }

    fn read(&self, store: Store) -> ShelfEntries {
        let text = self.storage.text(store, StorageKey::Shelf);
        text.map(|text| ShelfEntries::parse(&text)).unwrap_or_default()
    }

    fn write(&self, store: Store, entries: &ShelfEntries) -> bool {
        self.storage.write(store, StorageKey::Shelf, entries)
    }

    fn retain(&self, store: Store, is_kept: &dyn Fn(&Work) -> bool) {
        let mut entries = self.read(store);
        if !entries.work.iter().all(is_kept) {
            entries.work.retain(is_kept);
            self.write(store, &entries);
        }
    }
}
