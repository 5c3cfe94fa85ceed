//! Keeps a closed menu from acting on a key.
//!
//! Outside macOS, an arrow or a letter on a closed `<select>` chooses the next entry at once. Our
//! menus act on a choice, so looking through one would add three conditions, or make three brains.
//! Those keys open the list instead, where nothing counts until Enter.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::{listen_first, target};

const CHOOSING_KEYS: [&str; 8] =
    ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"];

pub fn install() {
    listen_first("keydown", |event| {
        if let Some(menu) = target(&event).filter(|element| element.tag_name() == "SELECT")
            && menu.matches(":open") != Ok(true)
            && event.dyn_ref().is_some_and(would_choose)
        {
            event.prevent_default();
            open_list(&menu);
        }
    });
}

fn would_choose(event: &KeyboardEvent) -> bool {
    let key = event.key();
    let is_letter = key.chars().count() == 1 && key != " ";
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    (is_letter || CHOOSING_KEYS.contains(&&key[..])) && !is_shortcut
}

/// Where a browser cannot, or a frame may not, Space still opens it.
fn open_list(menu: &Element) -> Option<()> {
    let show: js_sys::Function =
        js_sys::Reflect::get(menu, &"showPicker".into()).ok()?.dyn_into().ok()?;
    show.call0(menu).ok().map(drop)
}
