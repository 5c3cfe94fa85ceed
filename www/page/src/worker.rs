//! A Web Worker's end of a batch. It says that it is ready, and then answers each order with a run.

use arbiter_arena::lab::OrderTaker;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub fn serve() {
    console_error_panic_hook::set_once();
    let mut taker = OrderTaker::default();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let answer = event.data().as_string().and_then(|order| taker.answer(&order));
        say(&answer.unwrap_or_default());
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    say("ready");
}

fn say(text: &str) {
    // Posting a text fails only if the page has gone.
    scope().post_message(&text.into()).ok();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
