//! The one text that has been typed and does not yet count.
//!
//! It is committed before anything else can happen, and the clock waits for it. So it always
//! reaches the thing, and the moment, that it was typed for.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsCast;

use super::{listen_first, target};
use crate::browser::input::rendering;

struct UncommittedText {
    field: web_sys::Element,
    commit: Rc<dyn Fn(&web_sys::Element)>,
}

thread_local! {
    static DRAFT: RefCell<Option<UncommittedText>> = const { RefCell::new(None) };
}

pub fn install() {
    listen_first("pointerdown", |event| {
        if DRAFT.with_borrow(|draft| draft.as_ref().map(|it| it.field.clone())) != target(&event) {
            finish();
        }
    });
    listen_first("keydown", |event| {
        let key = event.dyn_ref::<web_sys::KeyboardEvent>().filter(|it| !it.is_composing());
        let is_one_line = target(&event).is_some_and(|it| it.tag_name() == "INPUT");
        if key.is_some_and(|it| it.key() == "Escape" || it.key() == "Enter" && is_one_line) {
            finish();
        }
    });
    for name in ["change", "focusout"] {
        // A field that the page moves loses the focus too, and gets it back.
        listen_first(name, |_| {
            if !rendering::is_rendering() {
                finish();
            }
        });
    }
}

/// Takes note of a field's `input` event.
pub fn begin(event: &web_sys::Event, commit: &Rc<dyn Fn(&web_sys::Element)>) {
    let Some(field) = target(event) else { return };
    let was_typing = DRAFT.with_borrow(|draft| draft.as_ref().is_some_and(|it| it.field == field));
    if !was_typing {
        finish();
    }
    DRAFT.set(Some(UncommittedText { field, commit: Rc::clone(commit) }));
    // The browser's own undo has brought back an old value, which has to count as soon as it shows.
    let kind = event.dyn_ref::<web_sys::InputEvent>().map(web_sys::InputEvent::input_type);
    if !was_typing && kind.is_some_and(|kind| kind.starts_with("history")) {
        finish();
    }
}

/// Makes the draft count, if there is one.
pub fn finish() {
    if let Some(UncommittedText { field, commit }) = DRAFT.take() {
        commit(&field);
    }
}

/// Drops the draft of a field that is going away.
pub fn abandon(commit: &Rc<dyn Fn(&web_sys::Element)>) {
    DRAFT.with_borrow_mut(|draft| draft.take_if(|it| Rc::ptr_eq(&it.commit, commit)));
}

pub fn is_typing() -> bool {
    DRAFT.with_borrow(Option::is_some)
}
