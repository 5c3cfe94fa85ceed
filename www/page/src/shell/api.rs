//! `window.arena`; see `docs/javascript.md`.

use arbiter_arena::scenario::{
    EventAction, InputError, Link, Order, Scenario, ScriptSpec, is_object, limits,
};
use arena_workspace::Command;
use arena_workspace::commands::{OpenCommand, PlaybackCommand, SceneCommand};
use js_sys::{Object, Reflect};
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::{Closure, JsValue};

use super::share::share_address;
use crate::app::App;
use crate::browser;

type Method = fn(App, &[JsValue; 2]) -> Result<JsValue, InputError>;

const METHODS: [(&str, Method); 11] = [
    ("load", |app, [scenario, _]| load(app, scenario)),
    ("step", |app, [ticks, _]| step(app, ticks)),
    ("seek", |app, [tick, _]| go_to(app, whole_ticks("tick", tick)?)),
    ("play", |app, _| set_playing(app, true)),
    ("pause", |app, _| set_playing(app, false)),
    ("report", |app, _| report(app)),
    ("link", |app, _| link(app)),
    ("set", |app, [key, value]| set(app, key, value)),
    ("order", |app, [it, _]| act(app, EventAction::Order(Order::from_json(&json("order", it)?)?))),
    ("inspect", |app, [name, _]| inspect(app, name)),
    ("addSource", |app, [spec, function]| add_source(app, spec, function)),
];

pub fn install(app: App) {
    let arena = Object::new();
    for (name, method) in METHODS {
        let call = move |first, second| {
            let outcome = match app.scripts.is_asking() {
                true => Err(InputError::new(format!("arena.{name}"), "a script cannot call this")),
                false => method(app, &[first, second]),
            };
            outcome.map_err(|error| js_sys::Error::new(&error.to_string()).into())
        };
        let function = Closure::<dyn Fn(JsValue, JsValue) -> Result<JsValue, JsValue>>::new(call);
        Reflect::set(&arena, &name.into(), &function.into_js_value())
            .expect("a new object takes keys");
    }
    Reflect::set(&window(), &"arena".into(), &arena).expect("the window takes keys");
}

fn load(app: App, scenario: &JsValue) -> Result<JsValue, InputError> {
    let scenario = match scenario.as_string() {
        Some(text) if is_object(&text) => Scenario::from_json(&text)?,
        Some(text) if Link::is_link(&text) => {
            return call(app, OpenCommand::Address { text, is_playing: false }.into());
        }
        Some(name) => Scenario::builtin(&name)?,
        None => {
            let cause = "it has to be a plain object, a built-in's name or a link";
            Scenario::from_json(
                &browser::json_of(scenario).ok_or_else(|| InputError::new("scenario", cause))?,
            )?
        }
    };
    call(app, OpenCommand::Afresh(Box::new(scenario)).into())
}

fn step(app: App, ticks: &JsValue) -> Result<JsValue, InputError> {
    let ticks = if ticks.is_undefined() { 1 } else { whole_ticks("ticks", ticks)? };
    go_to(app, app.read(|workspace| workspace.runs.goal()) + ticks)
}

fn report(app: App) -> Result<JsValue, InputError> {
    finish_replay(app)?;
    plain(&app.runs.with_run(|run| run.report()))
}

fn link(app: App) -> Result<JsValue, InputError> {
    finish_replay(app)?;
    Ok(share_address(app).into())
}

fn set(app: App, key: &JsValue, value: &JsValue) -> Result<JsValue, InputError> {
    let key = text("key", key)?;
    let value = json(&key, value)?;
    act(app, app.runs.with_document(|it| it.setting_from_json(&key, &value))?)
}

fn act(app: App, action: EventAction) -> Result<JsValue, InputError> {
    call(app, SceneCommand::Act(action).into())
}

fn inspect(app: App, name: &JsValue) -> Result<JsValue, InputError> {
    let name = text("name", name)?;
    finish_replay(app)?;
    plain(&app.runs.with_run(|run| run.inspect(&name))?)
}

fn add_source(app: App, spec: &JsValue, function: &JsValue) -> Result<JsValue, InputError> {
    let spec = ScriptSpec::from_json(&json("source", spec)?)?;
    let wrong = || InputError::new("addSource", "its second argument has to be a function");
    let function = function.dyn_ref::<js_sys::Function>().ok_or_else(wrong)?;
    finish_replay(app)?;
    let rule = spec.name.clone();
    call(app, Command::AddScript(spec))?;
    app.scripts.add(rule, function.clone());
    Ok(JsValue::UNDEFINED)
}

fn text(place: &str, value: &JsValue) -> Result<String, InputError> {
    value.as_string().ok_or_else(|| InputError::new(place, "it has to be a string"))
}

fn json(place: &str, value: &JsValue) -> Result<String, InputError> {
    browser::json_of(value).ok_or_else(|| InputError::new(place, "it has to be a plain value"))
}

fn plain(value: &impl Serialize) -> Result<JsValue, InputError> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    value.serialize(&serializer).map_err(|error| InputError::new("the result", error))
}

fn go_to(app: App, tick: u32) -> Result<JsValue, InputError> {
    call(app, PlaybackCommand::PauseAt(tick).into())?;
    // It stops short only before a tick that is too heavy.
    app.runs.with_run(|run| {
        if run.tick() < tick { run.check_load(limits::PAGE_LOAD) } else { Ok(()) }
    })?;
    Ok(JsValue::UNDEFINED)
}

fn set_playing(app: App, is_playing: bool) -> Result<JsValue, InputError> {
    app.send(PlaybackCommand::SetPlaying(is_playing));
    Ok(JsValue::UNDEFINED)
}

fn whole_ticks(place: &str, value: &JsValue) -> Result<u32, InputError> {
    limits::whole_ticks(place, value.as_f64().unwrap_or(f64::NAN))
}

fn call(app: App, command: Command) -> Result<JsValue, InputError> {
    app.try_send(Command::FromProgram(Box::new(command)))?;
    Ok(JsValue::UNDEFINED)
}

/// Before a reading, which must not end the user's typing. A scene that is too heavy to play on is
/// still there, as far as it has got.
fn finish_replay(app: App) -> Result<(), InputError> {
    app.dispatch(Command::FromProgram(Box::new(PlaybackCommand::CatchUp.into())))
}
