//! The page: views of the workspace, and the browser's side of its effects. A view reads, and sends
//! commands; it decides nothing.
//!
//! A folder imports only from those that are declared before it.

mod browser;

mod drawing;

mod app;

mod widgets;

mod canvas;

mod panels;

mod hud;

mod timeline;

mod lab;

mod study;

mod shell;

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::App;
use crate::browser::input;
use crate::shell::{api, keyboard, visit};

/// Mounts the page and sets it running.
#[wasm_bindgen(start)]
fn start() {
    if browser::element("#too-old").is_some_and(|notice| notice.offset_height() > 0) {
        return;
    }
    input::install();
    leptos::mount::mount_to_body(|| {
        let app = App::new();
        visit::start(app);
        keyboard::listen(app);
        api::install(app);
        shell::page(app)
    });
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
}
