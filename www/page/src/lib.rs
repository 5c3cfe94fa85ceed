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

mod worker;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::App;
use crate::browser::input;
use crate::shell::{deferred, keyboard, visit};

/// Mounts the page and sets it running. The workers run this same module.
#[wasm_bindgen(start)]
fn start() {
    if js_sys::global().has_type::<web_sys::DedicatedWorkerGlobalScope>() {
        return worker::serve();
    }
    if browser::element("#too-old").is_some_and(|notice| notice.offset_height() > 0) {
        return;
    }
    input::install();
    leptos::mount::mount_to_body(|| {
        let app = App::new();
        visit::start(app);
        keyboard::listen(app);
        // Once the first frame is drawn, so that the fight does not wait for it.
        request_animation_frame(move || request_animation_frame(move || deferred::load(app)));
        shell::page(app)
    });
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
}
