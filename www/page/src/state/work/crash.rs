//! What the user sees after a panic. The page's own state cannot be trusted by then, so this fills
//! in plain elements of `index.html` from a copy of the scenario.

use std::cell::RefCell;
use std::slice::from_ref;
use std::sync::Arc;

use arbiter_arena::scenario::Scenario;
use leptos::prelude::*;

use super::Work;
use super::shelf::Kept;
use crate::browser;
use crate::browser::storage::{Key, Store};
use crate::state::work::shelf;

thread_local! {
    static SCENARIO: RefCell<Option<Arc<Scenario>>> = const { RefCell::new(None) };
}

pub fn install_handler() {
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        set_aside_after_crash();
        show(&info.to_string());
    }));
}

/// Keeps the scenario that a crash would offer for download.
pub fn remember(scenario: Arc<Scenario>) {
    SCENARIO.set(Some(scenario));
}

fn show(cause: &str) -> Option<()> {
    let element = |id| document().get_element_by_id(id);
    element("crash")?.remove_attribute("hidden").ok()?;
    element("crash-cause")?.set_text_content(Some(cause));
    let address = browser::address_of(SCENARIO.take()?.to_json().as_bytes())?;
    element("crash-download")?.set_attribute("href", &address).ok()
}

/// Moves the work on screen to the shelf, or the next visit would run straight into it again.
pub fn set_aside(work: &Work) {
    let work = Work { is_own: true, is_playing: false, ..work.clone() };
    let is_shelved = shelf::put(from_ref(&work)) == Kept::InBrowser;
    Store::Tab.remove(Key::Work);
    if is_shelved && shelf::on_screen(Store::Browser).is_some_and(|it| it.id == work.id) {
        Store::Browser.remove(Key::Work);
    }
}

fn set_aside_after_crash() {
    if let Some(work) = shelf::on_screen(Store::Tab) {
        set_aside(&work);
    }
}
