//! Hands what the reader does to a figure: by its controls, by pointer, and by arrow keys.

use std::cell::Cell;
use std::rc::Rc;

use arbiter_arena::glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlInputElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::mounted::Mounted;
use super::{SharedFigure, all, is_paused};
use crate::figure::{Control, FRAME_MS};

/// While the tour is paused, each action is followed by this much time at once, so that it has an outcome.
const OUTCOME_MS: u32 = 2000;
/// How far an arrow key moves a handle, in the picture's units.
const KEY_STEP: f32 = 15.0;

pub fn connect(figure: &SharedFigure) {
    let (root, handles) = (figure.borrow().root.clone(), figure.borrow().handles.clone());
    for element in all(&root, "[data-control]") {
        connect_control(figure, element);
    }
    for (index, handle) in handles.iter().enumerate() {
        connect_handle(figure, index, handle);
    }
    if !handles.is_empty() {
        // A tap does what a drag of the first handle would.
        listen(figure, &all(&root, ".stage svg")[0], "click", |mounted, event: MouseEvent| {
            mounted.figure.drag(0, mounted.locate(place_of(&event)));
            show_outcome(mounted);
        });
    }
    figure.borrow_mut().draw();
}

fn connect_control(figure: &SharedFigure, element: Element) {
    let name = element.get_attribute("data-control").unwrap_or_default();
    let control: Control = name.parse().expect("a test reads every control of index.html");
    let Some(input) = element.dyn_ref::<HtmlInputElement>().cloned() else {
        return listen(figure, &element, "click", move |mounted, _: Event| {
            mounted.figure.operate(control, 1.0);
            show_outcome(mounted);
        });
    };
    let read = move |mounted: &mut Mounted| match (&input.type_()[..], input.checked()) {
        ("checkbox", is_on) => mounted.figure.operate(control, is_on.into()),
        ("radio", false) => {}
        _ => mounted.figure.operate(control, input.value().parse().unwrap_or_default()),
    };
    // The reader may have used it before the figures came, and a browser restores it after a reload.
    read(&mut figure.borrow_mut());
    listen(figure, &element, "input", move |mounted, _: Event| {
        read(mounted);
        show_outcome(mounted);
    });
}

fn connect_handle(figure: &SharedFigure, index: usize, handle: &Element) {
    // During a drag: from the pointer to the handle's centre.
    let grip = Rc::new(Cell::new(None));
    let (element, held) = (handle.clone(), Rc::clone(&grip));
    listen(figure, handle, "pointerdown", move |mounted, event: PointerEvent| {
        let centre = mounted.figure.show().handles[index].at;
        held.set(Some(centre - mounted.locate(place_of(&event))));
        element.set_pointer_capture(event.pointer_id()).ok();
    });
    let held = Rc::clone(&grip);
    listen(figure, handle, "pointermove", move |mounted, event: PointerEvent| {
        if let Some(offset) = held.get() {
            mounted.figure.drag(index, mounted.locate(place_of(&event)) + offset);
            mounted.draw();
        }
    });
    // Or Chrome takes a quick drag for a fling, though nothing scrolls, and spends the next tap on stopping it.
    listen(figure, handle, "touchmove", |_, event: Event| event.prevent_default());
    listen(figure, handle, "lostpointercapture", move |mounted, _: Event| {
        grip.set(None);
        show_outcome(mounted);
    });
    listen(figure, handle, "keydown", move |mounted, event: KeyboardEvent| {
        let way = match &event.key()[..] {
            "ArrowLeft" => Vec2::NEG_X,
            "ArrowRight" => Vec2::X,
            "ArrowUp" => Vec2::NEG_Y,
            "ArrowDown" => Vec2::Y,
            _ => return,
        };
        event.prevent_default();
        let centre = mounted.figure.show().handles[index].at;
        mounted.figure.drag(index, centre + way * KEY_STEP);
        show_outcome(mounted);
    });
}

fn show_outcome(mounted: &mut Mounted) {
    mounted.play(if is_paused() { OUTCOME_MS / FRAME_MS } else { 0 });
}

fn place_of(event: &MouseEvent) -> Vec2 {
    Vec2::new(event.client_x() as f32, event.client_y() as f32)
}

/// The listener stays for as long as the page does.
fn listen<E: JsCast>(
    figure: &SharedFigure,
    element: &Element,
    kind: &str,
    react: impl Fn(&mut Mounted, E) + 'static,
) {
    let figure = Rc::clone(figure);
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        react(&mut figure.borrow_mut(), event.unchecked_into());
    });
    let listener = listener.into_js_value();
    element
        .add_event_listener_with_callback(kind, listener.unchecked_ref())
        .expect("it is a function");
}
