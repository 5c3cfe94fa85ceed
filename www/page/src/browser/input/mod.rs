//! Guards the user's input: what is typed counts, what is pressed stays put and acts once, and the
//! keyboard always has a place.

pub mod flicks;
pub mod focus;
mod menus;
pub mod rendering;
pub mod repeats;
pub mod typing;

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;

/// Has to come before the page is mounted.
pub fn install() {
    rendering::install();
    repeats::install();
    menus::install();
    typing::install();
    focus::install();
    flicks::install();
}

/// Hears an event before any part of the page does.
pub fn listen_first(name: &str, listener: impl Fn(web_sys::Event) + 'static) {
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(listener).into_js_value();
    window()
        .add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true)
        .expect("the window takes listeners");
}

pub fn target(event: &web_sys::Event) -> Option<web_sys::Element> {
    event.target()?.dyn_into().ok()
}
