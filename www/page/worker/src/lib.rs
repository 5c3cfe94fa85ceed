//! The lab's Web Worker. It first says its engine's revision, and then answers each order with a run.

use arbiter_arena::lab::Run;
use arbiter_arena::scenario::Link;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::{Closure, wasm_bindgen};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    let listener = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let answer = event.data().as_string().and_then(|order| Run::answer(&order));
        say(&answer.unwrap_or_default());
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    say(Link::current_revision());
}

fn say(text: &str) {
    // Posting a text fails only if the page has gone.
    _ = scope().post_message(&text.into());
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
