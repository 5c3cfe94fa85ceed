//! Asking the user's functions where their bots are to go.

use arbiter_arena::scenario::{InputError, limits};
use arbiter_arena::world::Name;
use js_sys::{Function, JSON};
use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};

use crate::browser;
use crate::state::App;

impl App {
    /// Records the scripts' answers towards the goal. Says whether there were any to record.
    pub(super) fn record_answers(self, deadline_ms: f64) -> bool {
        let Some(mut recording) = self.runs.session.write_value().start_recording() else {
            return false;
        };
        let functions = self.scripts.functions.get_value();
        self.scripts.is_asking.set_value(true);
        recording.advance(
            |rule: &Name, bot| functions.get(rule).map_or(Ok(None), |it| ask(it, bot)),
            |run| browser::now_ms() < deadline_ms && !run.is_load_over(limits::PAGE_LOAD),
        );
        self.scripts.is_asking.set_value(false);
        let failures = self.runs.session.write_value().finish_recording(recording);
        let told: Vec<_> = failures
            .iter()
            .map(|(rule, error)| format!("The script “{rule}” was dropped: {error}."))
            .collect();
        if !told.is_empty() {
            self.notices.warn(told.join(" "));
        }
        true
    }
}

fn ask(function: &Function, bot: &Value) -> Result<Option<String>, InputError> {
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
