//! `window.arena`; see `docs/javascript.md`.

use arbiter_arena::scenario::{InputError, Link, Scenario, is_object, limits};
use js_sys::{JSON, Object, Reflect};
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::prelude::{Closure, JsValue};

use crate::state::App;

type Method = fn(App, &JsValue) -> Result<JsValue, InputError>;

const METHODS: [(&str, Method); 7] = [
    ("load", load),
    ("step", step),
    ("seek", seek),
    ("play", |app, _| done(|| app.set_playing(true))),
    ("pause", |app, _| done(|| app.set_playing(false))),
    ("report", report),
    ("link", link),
];

pub fn install(app: App) {
    let arena = Object::new();
    for (name, method) in METHODS {
        let function =
            Closure::<dyn Fn(JsValue) -> Result<JsValue, JsValue>>::new(move |argument| {
                method(app, &argument)
                    .map_err(|error| js_sys::Error::new(&error.to_string()).into())
            });
        Reflect::set(&arena, &name.into(), &function.into_js_value())
            .expect("a new object takes keys");
    }
    Reflect::set(&window(), &"arena".into(), &arena).expect("the window takes keys");
}

fn load(app: App, scenario: &JsValue) -> Result<JsValue, InputError> {
    let link = match scenario.as_string() {
        Some(text) if is_object(&text) => Link::new(Scenario::from_json(&text)?),
        Some(text) if Link::is_link(&text) => {
            app.open_address(&text, false)?;
            return settled(app);
        }
        Some(name) => Link::new(Scenario::builtin(&name)?),
        None => {
            let json = JSON::stringify(scenario)
                .ok()
                .and_then(|json| json.as_string())
                .ok_or_else(|| {
                    InputError::new(
                        "scenario",
                        "it has to be a plain object, a built-in's name or a link",
                    )
                })?;
            Link::new(Scenario::from_json(&json)?)
        }
    };
    app.open(link, false);
    settled(app)
}

fn step(app: App, ticks: &JsValue) -> Result<JsValue, InputError> {
    let ticks = if ticks.is_undefined() { 1 } else { whole_ticks("ticks", ticks)? };
    go_to(app, app.runs.goal() + ticks)
}

fn seek(app: App, tick: &JsValue) -> Result<JsValue, InputError> {
    go_to(app, whole_ticks("tick", tick)?)
}

fn report(app: App, _: &JsValue) -> Result<JsValue, InputError> {
    settled(app)?;
    let plain = serde_wasm_bindgen::Serializer::json_compatible();
    app.runs
        .with_run(|run| run.report().serialize(&plain))
        .map_err(|error| InputError::new("report", error))
}

fn link(app: App, _: &JsValue) -> Result<JsValue, InputError> {
    settled(app)?;
    Ok(app.share_address().into())
}

fn go_to(app: App, tick: u32) -> Result<JsValue, InputError> {
    app.playback.is_playing.set(false);
    app.aim_at(tick);
    app.settle_fully().map(|()| JsValue::UNDEFINED)
}

fn whole_ticks(place: &str, value: &JsValue) -> Result<u32, InputError> {
    let is_valid = |it: &f64| it.fract() == 0.0 && (0.0..=limits::TICKS.into()).contains(it);
    let cause = format!("it has to be a whole number from 0 to {}", limits::TICKS);
    value.as_f64().filter(is_valid).map(|it| it as u32).ok_or_else(|| InputError::new(place, cause))
}

/// A scene that is too heavy to play on is still there, as far as it has got.
fn settled(app: App) -> Result<JsValue, InputError> {
    done(|| _ = app.settle_fully())
}

fn done(act: impl FnOnce()) -> Result<JsValue, InputError> {
    act();
    Ok(JsValue::UNDEFINED)
}
