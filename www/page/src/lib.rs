//! The page. It shows what the engine recorded and turns input into edits; it decides nothing.
//!
//! A folder imports only from those that are declared before it.

mod browser;

mod widgets;

mod drawing;

mod state;

mod commands;

mod canvas;

mod panels;

mod hud;

mod timeline;

mod lab;

mod study;

mod shell;

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::input;
use crate::shell::{api, frames, keyboard};
use crate::state::App;
use crate::state::work::crash;

/// Mounts the page and sets it running.
#[wasm_bindgen(start)]
fn start() {
    if browser::element("#too-old").is_some_and(|notice| notice.offset_height() > 0) {
        return;
    }
    crash::install_handler();
    input::install();
    leptos::mount::mount_to_body(|| {
        let app = App::new();
        app.open_at_start();
        app.listen_to_window();
        keyboard::listen(app);
        frames::start(app);
        api::install(app);
        shell::page(app)
    });
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
}
