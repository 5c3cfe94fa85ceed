//! Gives the keyboard a place again when the page moves, replaces or disables what had the focus.

use std::cell::RefCell;

use arbiter_arena::sorting::Sort;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::{listen_first, target};
use crate::browser;
use crate::browser::input::rendering;

const FOCUSABLE: &str = ":is(button, input, select, textarea, summary, [tabindex]):not(:disabled)";

/// What last had the focus.
struct Trail {
    name: String,
    /// The element, and then all that it lay in.
    elements: Vec<Element>,
}

thread_local! {
    static LAST: RefCell<Option<Trail>> = const { RefCell::new(None) };
}

pub fn install() {
    listen_first("focusin", |event| {
        LAST.set(target(&event).map(|element| Trail {
            name: name_of(&element),
            elements: std::iter::successors(Some(element), |it| it.parent_element()).collect(),
        }));
    });
    listen_first("focusout", |event| {
        // It was the user who left.
        if !rendering::is_rendering() && target(&event).is_some_and(|it| is_usable(&it)) {
            LAST.take();
        }
    });
}

/// For every frame. The focus goes to the same element, or else to the nearest that has its name,
/// or is the way on, or is there at all.
pub fn keep() -> Option<()> {
    let is_dropped = |it: Element| it.tag_name() == "BODY" || it.has_attribute("disabled");
    if !document().active_element().is_none_or(is_dropped) || document().has_focus() != Ok(true) {
        return None;
    }
    let Trail { name, elements } = LAST.take()?;
    let (element, surroundings) = elements.split_first()?;
    let near = surroundings.iter().filter(|it| it.is_connected()).flat_map(|part| {
        let mut all: Vec<Element> = browser::all_in(part, FOCUSABLE);
        all.order_by_key(|it| (name_of(it) != name, !it.class_list().contains("primary")));
        all.into_iter().chain([part.clone()])
    });
    let mut candidates = std::iter::once(element.clone()).chain(near).filter(is_usable);
    candidates.any(|it| browser::focus_in_place(&it)).then_some(())
}

fn is_usable(element: &Element) -> bool {
    let has_size = element.dyn_ref::<HtmlElement>().is_some_and(|it| it.offset_height() > 0);
    has_size && !element.has_attribute("disabled")
}

/// What a user would call it.
fn name_of(element: &Element) -> String {
    let label = || element.closest("label").ok()??.first_element_child()?.text_content();
    let text = || element.text_content().filter(|_| element.matches("button, summary") == Ok(true));
    element.get_attribute("aria-label").or_else(label).or_else(text).unwrap_or_default()
}
