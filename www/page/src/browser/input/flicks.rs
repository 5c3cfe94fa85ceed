//! Keeps a quick drag by a finger from costing the next tap.
//!
//! Chrome takes a finger that lifts while it moves for a fling, even where `touch-action` lets
//! nothing scroll, and spends the next tap on stopping it. It starts none after a move whose
//! default was prevented.

use std::cell::Cell;

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{MouseEvent, TouchEvent};

use super::listen_first;

thread_local! {
    /// The pointer's last move, which is heard before the same move of the touch.
    static IS_SIDEWAYS: Cell<bool> = const { Cell::new(false) };
}

pub fn install() {
    listen_first("pointermove", |event| {
        let moved: &MouseEvent = event.unchecked_ref();
        IS_SIDEWAYS.set(moved.movement_x().abs() > moved.movement_y().abs());
    });
}

/// For the `touchmove` of whatever is dragged. A move that may scroll the page is left to do so.
pub fn prevent_fling(event: TouchEvent) {
    let dragged = event.current_target().and_then(|it| it.dyn_into().ok());
    let style = dragged.and_then(|it| window().get_computed_style(&it).ok()?);
    let touch_action = style.and_then(|it| it.get_property_value("touch-action").ok());
    let may_scroll = touch_action.as_deref() != Some("none") && !IS_SIDEWAYS.get();
    if event.cancelable() && !may_scroll {
        event.prevent_default();
    }
}
