//! A button that opens a list of further controls.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;

use crate::browser;
use crate::browser::input::target;

/// It closes on Esc, on a press or the focus elsewhere, and after one of its buttons that is not
/// inside a `.stays`.
pub fn menu(
    label: &'static str,
    class: &'static str,
    items: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let items: Box<dyn Fn() -> AnyView + Send + Sync> = Box::new(items);
    let (is_open, root, opener) =
        (RwSignal::new(false), NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let close_unless_in = move |event: &web_sys::Event| {
        let is_inside = |root: web_sys::HtmlDivElement| root.contains(target(event).as_deref());
        if is_open.try_get_untracked() == Some(true) && !root.get_untracked().is_some_and(is_inside)
        {
            is_open.set(false);
        }
    };
    let listeners = [
        window_event_listener(ev::pointerdown, move |event| close_unless_in(&event)),
        window_event_listener(ev::focusin, move |event| close_unless_in(&event)),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    let close = move || {
        is_open.try_set(false);
        if let Some(Some(opener)) = opener.try_get_untracked() {
            browser::focus_in_place(opener.unchecked_ref());
        }
    };
    let on_click = move |event: ev::MouseEvent| {
        if target(&event)
            .is_some_and(|it| it.matches(":is(button, button *):not(.stays *)") == Ok(true))
        {
            close();
        }
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() {
            event.stop_propagation();
            close();
        }
    };
    view! {
        <div class="menu" node_ref=root on:keydown=on_key>
            <button
                class=class
                node_ref=opener
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.update(|it| *it = !*it)
            >
                {label}
                <i class="caret"></i>
            </button>
            {move || {
                is_open
                    .get()
                    .then(|| {
                        view! {
                            <div class="menu-items" on:click=on_click>
                                {untrack(&items)}
                            </div>
                        }
                    })
            }}
        </div>
    }
    .into_any()
}
