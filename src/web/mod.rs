//! The page. It shows what the engine recorded and turns input into edits; it decides nothing.

mod api;
mod app;
mod browser;
mod canvas;
mod chrome;
mod comparing;
mod crash;
mod editing;
mod fields;
mod hands;
mod keyboard;
mod lab;
mod layout;
mod notices;
mod panels;
mod playback;
mod study;
mod widgets;
mod words;
mod work;

use leptos::prelude::*;

use app::App;
pub use lab::serve_as_worker;

/// Mounts the page and sets it running.
pub fn start() {
    crash::install_handler();
    hands::install();
    leptos::mount::mount_to_body(|| {
        let app = App::new();
        app.open_at_start();
        app.listen_to_window();
        keyboard::listen(app);
        playback::start(app);
        api::install(app);
        chrome::page(app)
    });
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
}
