//! `Simulation` for JavaScript. `../module/index.d.ts` describes it to its users.

use arbiter_arena::scenario::{EventAction, InputError, Link, Order, Scenario, is_object, limits};
use arbiter_arena::session::{Session, Since};
use js_sys::JSON;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// A scenario that runs, goes back, and takes edits.
#[wasm_bindgen(js_name = Simulation)]
pub struct JsSimulation(Session);

#[wasm_bindgen(js_class = Simulation)]
impl JsSimulation {
    /// From an object, its JSON, a built-in's name or a link.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &JsValue) -> Result<Self, JsError> {
        let link = match scenario.as_string() {
            Some(text) if is_object(&text) => Link::new(Scenario::from_json(&text)?),
            Some(text) if Link::is_link(&text) => Link::parse(&text)?,
            Some(name) => Link::new(Scenario::builtin(&name)?),
            None => Link::new(Scenario::from_json(&json("scenario", scenario)?)?),
        };
        let mut run = Self(Session::new(link.scenario));
        run.seek(link.tick.into())?;
        Ok(run)
    }

    /// Advances by some ticks, or by one.
    pub fn step(&mut self, ticks: Option<f64>) -> Result<(), JsError> {
        let ticks = limits::whole_ticks("ticks", ticks.unwrap_or(1.0))?;
        self.seek((self.0.timeline.goal() + ticks).min(limits::TICKS).into())
    }

    /// Goes to a tick. It stops before one that is too crowded.
    pub fn seek(&mut self, tick: f64) -> Result<(), JsError> {
        self.0.aim_at(limits::whole_ticks("tick", tick)?);
        let timeline = &mut self.0.timeline;
        if !timeline.run().is_load_over(limits::COMMAND_LOAD) {
            timeline.catch_up(|run| !run.is_load_over(limits::COMMAND_LOAD));
        }
        if !timeline.is_caught_up() {
            timeline.aim_at(timeline.run().tick());
            timeline.run().check_load(limits::COMMAND_LOAD)?;
        }
        Ok(())
    }

    /// Changes a setting from now on.
    pub fn set(&mut self, key: &JsValue, value: &JsValue) -> Result<(), JsError> {
        let key = text("key", key)?;
        let action = self.0.document().setting_from_json(&key, &json(&key, value)?)?;
        self.act(action)
    }

    /// Gives an order now.
    pub fn order(&mut self, order: &JsValue) -> Result<(), JsError> {
        self.act(EventAction::Order(Order::from_json(&json("order", order)?)?))
    }

    /// The same report as the command line's.
    pub fn report(&self) -> JsValue {
        plain(&self.0.timeline.run().report())
    }

    /// One bot's inputs, requests and scores.
    pub fn inspect(&self, name: &JsValue) -> Result<JsValue, JsError> {
        Ok(plain(&self.0.timeline.run().inspect(&text("name", name)?)?))
    }

    /// A link to this moment, from `#` on.
    pub fn link(&self) -> String {
        self.0.timeline.run().link().fragment()
    }

    fn act(&mut self, action: EventAction) -> Result<(), JsError> {
        self.0.act(&[action], Since::Now)?;
        self.seek(self.0.timeline.goal().into())
    }
}

fn text(place: &str, value: &JsValue) -> Result<String, InputError> {
    value.as_string().ok_or_else(|| InputError::new(place, "it has to be a string"))
}

fn json(place: &str, value: &JsValue) -> Result<String, InputError> {
    let json = JSON::stringify(value).ok().and_then(|it| it.as_string());
    json.ok_or_else(|| InputError::new(place, "it has to be a plain value"))
}

fn plain(value: &impl serde::Serialize) -> JsValue {
    let json = serde_json::to_string(value).expect("its keys are strings");
    JSON::parse(&json).expect("it has just been written")
}
