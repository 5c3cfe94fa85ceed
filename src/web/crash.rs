//! What the user sees after a panic. The page's own state cannot be trusted by then, so this fills
//! in plain elements of `index.html` from a copy of the scenario.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::document;

use super::{browser, work};
use crate::scenario::Scenario;

thread_local! {
    static SCENARIO: RefCell<Option<Arc<Scenario>>> = const { RefCell::new(None) };
}

pub fn install_handler() {
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        work::set_aside_after_crash();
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
