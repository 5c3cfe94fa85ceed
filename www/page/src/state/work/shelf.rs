//! All of the user's own work, one entry for each piece. It is read afresh each time, since another
//! tab may have changed it.

use arbiter_arena::sorting::Sort;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::Work;
use super::entries::{Entries, as_damaged};
use crate::browser::storage::{Key, Store};

/// How long a piece of work will last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    UntilReload,
    InTab,
    InBrowser,
}

thread_local! {
    /// What neither store would take.
    static UNSTORED: RefCell<Entries> = RefCell::default();
}

/// The newest first. The work that was last on screen counts, as the shelf may have had no room for it.
pub fn all() -> Entries {
    let mut all = UNSTORED.with_borrow(Entries::clone);
    for stored in Store::BOTH.map(read) {
        all.work.extend(stored.work);
        all.add_damaged(&stored.damaged);
    }
    all.work.extend(on_screen(Store::Browser).filter(|work| work.is_own));
    all.work.order_by_key(|work| Reverse(work.saved_at));
    let mut seen = BTreeSet::new();
    all.work.retain(|work| seen.insert(work.id.clone()));
    all
}

pub fn put(work: &Work) -> Kept {
    put_all(&Entries { work: vec![work.clone()], damaged: Vec::new() })
}

/// Puts each piece in the place of its earlier self, in the most lasting store that has room.
pub fn put_all(new: &Entries) -> Kept {
    let ids: BTreeSet<_> = new.work.iter().map(|work| &work.id).collect();
    let is_other = |kept: &Work| !ids.contains(&kept.id);
    let replace = |shelf: &mut Entries| {
        shelf.work.retain(is_other);
        shelf.work.splice(..0, new.work.iter().cloned());
        shelf.add_damaged(&new.damaged);
    };
    UNSTORED.with_borrow_mut(|shelf| shelf.work.retain(is_other));
    if change(Store::Browser, replace) {
        retain(Store::Tab, is_other);
        Kept::InBrowser
    } else if change(Store::Tab, replace) {
        Kept::InTab
    } else {
        UNSTORED.with_borrow_mut(replace);
        Kept::UntilReload
    }
}

pub fn remove(id: &str) {
    UNSTORED.with_borrow_mut(|shelf| shelf.work.retain(|kept| kept.id != id));
    for store in Store::BOTH {
        retain(store, |kept| kept.id != id);
        if on_screen(store).is_some_and(|work| work.id == id) {
            store.remove(Key::Work);
        }
    }
}

/// Moves a stored text that is no `T` to the shelf, before anything writes over it. Says whether
/// there was one.
pub fn keep_if_damaged<T: DeserializeOwned>(store: Store, key: Key) -> bool {
    let Some(text) = store.text(key).filter(|_| store.read::<T>(key).is_none()) else {
        return false;
    };
    store.remove(key);
    put_all(&Entries { work: Vec::new(), damaged: vec![as_damaged(&text)] });
    true
}

/// What a visit would go on with.
pub fn on_screen(store: Store) -> Option<Work> {
    store.read(Key::Work).map(Work::with_id)
}

/// Makes `work` what the next visit opens, unless that would write over the only copy of other
/// work. Says whether it has.
pub fn show_next_time(work: &Work) -> bool {
    let is_only_copy = |other: &Work| {
        let is_as_new = |it: &Work| it.id == other.id && it.saved_at >= other.saved_at;
        other.is_own && other.id != work.id && !read(Store::Browser).work.iter().any(is_as_new)
    };
    let at_stake = on_screen(Store::Browser).filter(is_only_copy);
    at_stake.is_none_or(|other| put(&other) == Kept::InBrowser)
        && Store::Browser.write(Key::Work, work)
}

/// Moves the work on screen to the shelf, or the next visit would run straight into it again.
pub fn set_aside(work: &Work) {
    let work = Work { is_own: true, is_playing: false, ..work.clone() };
    let is_shelved = put(&work) == Kept::InBrowser;
    Store::Tab.remove(Key::Work);
    if is_shelved && on_screen(Store::Browser).is_some_and(|it| it.id == work.id) {
        Store::Browser.remove(Key::Work);
    }
}

fn read(store: Store) -> Entries {
    store.text(Key::Shelf).map(|text| Entries::parse(&text)).unwrap_or_default()
}

fn change(store: Store, change: impl FnOnce(&mut Entries)) -> bool {
    let mut shelf = read(store);
    change(&mut shelf);
    store.write(Key::Shelf, &shelf)
}

fn retain(store: Store, is_kept: impl Fn(&Work) -> bool) {
    if !read(store).work.iter().all(&is_kept) {
        change(store, |shelf| shelf.work.retain(is_kept));
    }
}
