//! Holds the page still between the press of a control and its click.
//!
//! A press ends the typing in a field, which is an edit, and a running fight refreshes the panels.
//! Either could move the control from under the pointer, or replace it. So Leptos gets an executor
//! that puts its effects off meanwhile.

use std::cell::{Cell, RefCell};
use std::task::{Poll, Waker};

use any_spawner::{CustomExecutor, Executor, PinnedFuture, PinnedLocalFuture};
use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::window_event_listener;
use wasm_bindgen::JsCast;

use super::{listen_first, target};

/// What is clicked, and not dragged. A menu is left out, since its list swallows the release.
const CLICKED: &str = "button, .mark, .cast, a, summary, label, textarea, input";

const NOT_CLICKED: &str = "select, input[type=range]";

const CHECKBOX: &str = "input[type=checkbox]";

/// A click follows its release within this time, if it comes at all.
const CLICK_DELAY_MS: u32 = 60;

thread_local! {
    /// While the page is held: the effects that wait.
    static WAITING: RefCell<Option<Vec<Waker>>> = const { RefCell::new(None) };
    static DEADLINE: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    static IS_RENDERING: Cell<bool> = const { Cell::new(false) };
}

struct Holding;

pub fn install() {
    Executor::init_custom_executor(Holding).expect("nothing has been mounted yet");
    listen_first("pointerdown", |event| {
        let is_main = event.dyn_ref::<web_sys::MouseEvent>().is_some_and(|it| it.button() == 0);
        let is_in = |selector| target(&event).and_then(|it| it.closest(selector).ok()?).is_some();
        DEADLINE.take();
        if is_main && is_in(CLICKED) && !is_in(NOT_CLICKED) {
            WAITING.set(Some(WAITING.take().unwrap_or_default()));
        } else {
            release();
        }
    });
    listen_first("pointerup", |_| DEADLINE.set(Some(Timeout::new(CLICK_DELAY_MS, release))));
    for name in ["pointercancel", "keydown"] {
        listen_first(name, |_| release());
    }
    // Last of all, once the control has heard it. A label passes its click on only after that, and
    // a checkbox is heard by its change, before which an effect would set it back.
    window_event_listener(ev::click, |event| {
        if !is_on(&event, "label, label :not(input)") && !is_on(&event, CHECKBOX) {
            release();
        }
    });
    window_event_listener(ev::change, |event| {
        if is_on(&event, CHECKBOX) {
            release();
        }
    });
}

fn is_on(event: &web_sys::Event, selector: &str) -> bool {
    target(event).is_some_and(|it| it.matches(selector) == Ok(true))
}

/// Whether an effect is changing the document just now, so that an event is its doing.
pub fn is_rendering() -> bool {
    IS_RENDERING.get()
}

fn release() {
    WAITING.take().into_iter().flatten().for_each(Waker::wake);
}

impl CustomExecutor for Holding {
    fn spawn(&self, task: PinnedFuture<()>) {
        self.spawn_local(task);
    }

    fn spawn_local(&self, mut task: PinnedLocalFuture<()>) {
        wasm_bindgen_futures::spawn_local(std::future::poll_fn(move |context| {
            let wait = |waiting: &mut Vec<Waker>| waiting.push(context.waker().clone());
            if WAITING.with_borrow_mut(|waiting| waiting.as_mut().map(wait)).is_some() {
                return Poll::Pending;
            }
            IS_RENDERING.set(true);
            let progress = task.as_mut().poll(context);
            IS_RENDERING.set(false);
            progress
        }));
    }

    fn poll_local(&self) {}
}
