//! Starts the figures, and runs those that are on screen.

mod input;
mod mounted;

use std::cell::RefCell;
use std::rc::Rc;

use mounted::Mounted;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement, Window};

use crate::chapters;
use crate::figure::FRAME_MS;

/// After a longer gap between frames, as in a hidden tab, the figures do not catch up.
const LONGEST_FRAME_MS: f64 = 100.0;

type SharedFigure = Rc<RefCell<Mounted>>;

#[wasm_bindgen(start)]
fn start() {
    let is_calm = window().match_media("(prefers-reduced-motion: reduce)").ok().flatten();
    if is_calm.is_some_and(|query| query.matches()) {
        pause_switch().set_checked(true);
    }
    let mount = |(id, figure)| {
        let mounted = Rc::new(RefCell::new(Mounted::new(by_id(id), figure)));
        input::connect(&mounted);
        mounted
    };
    animate(chapters::figures().into_iter().map(mount).collect(), 0.0);
}

/// `played_ms` is the time up to which the figures have been stepped.
fn animate(figures: Vec<SharedFigure>, played_ms: f64) {
    let frame = Closure::once_into_js(move |now_ms: f64| {
        let played_ms = played_ms.max(now_ms - LONGEST_FRAME_MS);
        let steps = ((now_ms - played_ms) / f64::from(FRAME_MS)) as u32;
        mark_present_chapter();
        if !is_paused() {
            let on_screen: Vec<_> =
                figures.iter().filter(|it| is_on_screen(&it.borrow().root)).collect();
            on_screen.iter().for_each(|figure| figure.borrow_mut().play(steps));
        }
        animate(figures, played_ms + f64::from(steps * FRAME_MS));
    });
    window().request_animation_frame(frame.unchecked_ref()).expect("a window has frames");
}

fn mark_present_chapter() {
    let middle = screen_height() / 2.0;
    for link in all(&by_id("chapters"), "a") {
        let id = link.get_attribute("href").unwrap_or_default();
        let chapter = by_id(id.trim_start_matches('#')).get_bounding_client_rect();
        let is_present = chapter.top() <= middle && middle < chapter.bottom();
        set_attribute(&link, "aria-current", if is_present { "location" } else { "false" });
    }
}

fn is_on_screen(element: &Element) -> bool {
    let place = element.get_bounding_client_rect();
    place.bottom() > 0.0 && place.top() < screen_height()
}

fn is_paused() -> bool {
    pause_switch().checked()
}

fn pause_switch() -> HtmlInputElement {
    by_id("pause").unchecked_into()
}

fn screen_height() -> f64 {
    window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default()
}

fn window() -> Window {
    web_sys::window().expect("the tour runs in a window")
}

fn by_id(id: &str) -> Element {
    let element = window().document().and_then(|it| it.get_element_by_id(id));
    element.expect("index.html has every id that is asked for")
}

fn all(parent: &Element, selector: &str) -> Vec<Element> {
    let found = parent.query_selector_all(selector).expect("the selector is valid");
    (0..found.length()).filter_map(|index| found.item(index)).map(JsCast::unchecked_into).collect()
}

/// Setting the same value again would have the browser work out the page's styles again.
fn set_attribute(element: &Element, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).expect("the name is valid");
    }
}
