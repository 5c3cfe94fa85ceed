//! What the user sees after a panic. The page's own state cannot be trusted by then, so this fills
//! in plain elements of `index.html` from a copy of the scenario.

use std::cell::RefCell;
use std::sync::Arc;

use arbiter_arena::scenario::Scenario;
use leptos::prelude::*;

use super::Work;
use crate::browser;
use crate::browser::storage::{Key, Store};
use crate::state::work::shelf;

thread_local! {
    static SCENARIO: RefCell<Option<Arc<Scenario>>> = const { RefCell::new(None) };
}

pub fn install_handler() {
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        leave_mark();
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

/// Whether this work was on screen at a crash. It says so only once.
pub fn take_mark(work: &Work) -> bool {
    let mut was_marked = false;
    for store in Store::BOTH {
        if store.read::<String>(Key::Crashed).as_ref() == Some(&work.id) {
            store.remove(Key::Crashed);
            was_marked = true;
        }
    }
    was_marked
}

/// In both stores, since one may be full, and the tab may be closed.
fn leave_mark() {
    if let Some(work) = shelf::on_screen(Store::Tab) {
        for store in Store::BOTH {
            store.write(Key::Crashed, &work.id);
        }
    }
}
