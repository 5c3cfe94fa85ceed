//! What the user sees after a panic. The page's own state cannot be trusted by then, so this fills
//! in plain elements of `index.html` from a copy of the scenario.

use std::cell::Cell;
use std::sync::Arc;

use arbiter_arena::scenario::Scenario;
use arena_workspace::saved::shelf::Shelf;
use leptos::prelude::document;

use crate::browser;

thread_local! {
    static SCENARIO: Cell<Option<Arc<Scenario>>> = const { Cell::new(None) };
    static SHELF: Cell<Option<Shelf>> = const { Cell::new(None) };
}

pub fn install_handler(shelf: Shelf) {
    SHELF.set(Some(shelf));
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        if let Some(shelf) = SHELF.take() {
            shelf.mark_crash();
        }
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
