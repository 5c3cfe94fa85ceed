//! The functions that `arena.addSource` has been given, and asking them where their bots are to go.

use std::collections::BTreeMap;

use arbiter_arena::scenario::{InputError, limits};
use arbiter_arena::session::Recording;
use arbiter_arena::world::Name;
use js_sys::{Function, JSON};
use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};

use crate::browser;

pub struct Scripts {
    /// By their rules' names. The session knows which of them are running.
    functions: StoredValue<BTreeMap<Name, Function>, LocalStorage>,
    is_asking: StoredValue<bool>,
}

impl Scripts {
    pub(super) fn new() -> Self {
        Self {
            functions: StoredValue::new_local(BTreeMap::new()),
            is_asking: StoredValue::new(false),
        }
    }

    pub fn add(&self, rule: Name, function: Function) {
        self.functions.write_value().insert(rule, function);
    }

    /// Whether one of them is being called just now.
    pub fn is_asking(&self) -> bool {
        self.is_asking.get_value()
    }

    /// Half of the time that is left goes on asking, and half on playing the answers.
    pub(super) fn ask(&self, recording: &mut Recording, deadline_ms: f64) {
        let (functions, halfway_ms) =
            (self.functions.get_value(), browser::now_ms().midpoint(deadline_ms));
        self.is_asking.set_value(true);
        recording.advance(
            |rule, bot| functions.get(rule).map_or(Ok(None), |function| call(function, bot)),
            |run| browser::now_ms() < halfway_ms && !run.is_load_over(limits::PAGE_LOAD),
        );
        self.is_asking.set_value(false);
    }
}

fn call(function: &Function, bot: &Value) -> Result<Option<String>, InputError> {
    let bot = JSON::parse(&bot.to_string()).unwrap_or_default();
    let answer = function.call1(&JsValue::UNDEFINED, &bot).map_err(|thrown| {
        let message =
            thrown.dyn_ref::<js_sys::Error>().map_or(thrown.clone(), |it| it.message().into());
        let text = message.as_string().or_else(|| browser::json_of(&message)).unwrap_or_default();
        InputError::new("it threw an error", format!("{text:.200}"))
    })?;
    if answer.is_null() || answer.is_undefined() {
        return Ok(None);
    }
    let is_plain = answer.is_object() && !answer.is_instance_of::<js_sys::Promise>();
    let cause = "it has to be a goal, such as {to: [0, 0]}, or null";
    let json = browser::json_of(&answer).filter(|_| is_plain);
    json.map(Some).ok_or_else(|| InputError::new("its answer", cause))
}
