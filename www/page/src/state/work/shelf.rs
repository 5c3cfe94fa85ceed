//! All of the user's own work, one entry for each piece. It is read afresh each time, since another
//! tab may have changed it.

use arbiter_arena::sorting::Sort;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Work;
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
    static UNSTORED: RefCell<Vec<Work>> = const { RefCell::new(Vec::new()) };
}

/// The newest first. The work that was last on screen counts, as the shelf may have had no room for it.
pub fn all() -> Vec<Work> {
    let on_screen = on_screen(Store::Browser).filter(|work| work.is_own);
    let stored = [Store::Tab, Store::Browser].into_iter().flat_map(read);
    let mut all: Vec<Work> =
        UNSTORED.with_borrow(Vec::clone).into_iter().chain(stored).chain(on_screen).collect();
    all.order_by_key(|work| Reverse(work.saved_at));
    let mut seen = BTreeSet::new();
    all.retain(|work| seen.insert(work.id.clone()));
    all
}

/// Puts each piece in the place of its earlier self, in the most lasting store that has room.
pub fn put(pieces: &[Work]) -> Kept {
    let is_other = |kept: &Work| pieces.iter().all(|work| work.id != kept.id);
    let replace = |shelf: &mut Vec<Work>| {
        shelf.retain(is_other);
        shelf.splice(..0, pieces.iter().cloned());
    };
    UNSTORED.with_borrow_mut(|shelf| shelf.retain(is_other));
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
    UNSTORED.with_borrow_mut(|shelf| shelf.retain(|kept| kept.id != id));
    for store in [Store::Tab, Store::Browser] {
        retain(store, |kept| kept.id != id);
        if on_screen(store).is_some_and(|work| work.id == id) {
            store.remove(Key::Work);
        }
    }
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
        other.is_own && other.id != work.id && !read(Store::Browser).iter().any(is_as_new)
    };
    let at_stake = on_screen(Store::Browser).filter(is_only_copy);
    at_stake.is_none_or(|other| put(&[other]) == Kept::InBrowser)
        && Store::Browser.write(Key::Work, work)
}

fn read(store: Store) -> Vec<Work> {
    let shelf: Vec<Work> = store.read(Key::Shelf).unwrap_or_default();
    shelf.into_iter().map(|work| Work { is_own: true, ..work.with_id() }).collect()
}

fn change(store: Store, change: impl FnOnce(&mut Vec<Work>)) -> bool {
    let mut shelf = read(store);
    change(&mut shelf);
    store.write(Key::Shelf, &shelf)
}

fn retain(store: Store, is_kept: impl Fn(&Work) -> bool) {
    if !read(store).iter().all(&is_kept) {
        change(store, |shelf| shelf.retain(is_kept));
    }
}
