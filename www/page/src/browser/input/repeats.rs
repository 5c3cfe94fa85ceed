//! Makes a double click, or a key that is held down, do a thing once.
//!
//! The first click of a button often puts something else under the pointer, such as the next row's
//! cross. So the second is dropped wherever it lands, unless the button is made to be pressed again
//! and again, and has the class `repeats`.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};

use super::{listen_first, target};

thread_local! {
    /// The button on which the present run of clicks began.
    static FIRST_BUTTON: RefCell<Option<Element>> = const { RefCell::new(None) };
    static IS_REPEATED_PRESS: Cell<bool> = const { Cell::new(false) };
}

pub fn install() {
    listen_first("pointerdown", |_| IS_REPEATED_PRESS.set(false));
    listen_first("mousedown", |event| {
        if is_repeated(&event) {
            IS_REPEATED_PRESS.set(true);
            drop_if_stray(&event);
        } else {
            FIRST_BUTTON.set(button_of(&event));
        }
    });
    listen_first("click", |event| {
        if is_repeated(&event) {
            drop_if_stray(&event);
        }
    });
    listen_first("keydown", |event| {
        let is_held_enter = |key: &KeyboardEvent| key.repeat() && key.key() == "Enter";
        if event.dyn_ref().is_some_and(is_held_enter)
            && button_of(&event).is_some_and(|button| !repeats(&button))
        {
            event.prevent_default();
        }
    });
}

/// Whether the mouse is down for the second time, or more, in a run of clicks. A pointer event
/// does not say.
pub fn is_repeated_press() -> bool {
    IS_REPEATED_PRESS.get()
}

fn drop_if_stray(event: &Event) {
    let Some(first) = FIRST_BUTTON.with_borrow(Clone::clone) else { return };
    if !(repeats(&first) && button_of(event) == Some(first)) {
        event.prevent_default();
        event.stop_immediate_propagation();
    }
}

fn is_repeated(event: &Event) -> bool {
    event.dyn_ref::<MouseEvent>().is_some_and(|it| it.detail() > 1)
}

fn button_of(event: &Event) -> Option<Element> {
    target(event)?.closest("button").ok()?
}

fn repeats(button: &Element) -> bool {
    button.class_list().contains("repeats")
}
