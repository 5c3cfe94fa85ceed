//! One unit's arbiter, with sources that go by name and a clock of its own.

use arbiter_arena::glam::Vec2;
use arbiter_arena::movement::{
    self, Body, KeepOut, Movement, OpenGround, Priority, Record, Request, Scale, SourceId, Verdict,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::{LARGEST, amount, read, write};

/// Names are kept for ever, so a game that makes up a new one on each frame has to be told.
const MOST_SOURCES: usize = 1000;
const MOST_ZONES: usize = 256;

#[wasm_bindgen(js_name = Arbiter)]
pub struct JsArbiter {
    inner: movement::Arbiter<()>,
    /// By their numbers as custom sources.
    sources: Vec<String>,
    /// With the parts of a millisecond that frames leave over.
    now_ms: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ArbiterOptions {
    units_per_yard: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct JsWish {
    source: String,
    priority: u8,
    /// Without one, it stands still.
    to: Option<Vec2>,
    lease_ms: Option<u32>,
    allow_interrupt: Option<bool>,
}

#[derive(Deserialize)]
struct Zone {
    at: Vec2,
    radius: f32,
}

#[derive(Deserialize)]
struct JsUnit {
    at: Vec2,
    speed: f32,
}

#[derive(Serialize)]
struct JsStep<'a> {
    at: Vec2,
    holder: Option<&'a str>,
    rulings: Vec<JsRuling<'a>>,
}

#[derive(Serialize)]
struct JsRuling<'a> {
    source: Option<&'a str>,
    priority: u8,
    verdict: Verdict,
}

#[wasm_bindgen(js_class = Arbiter)]
impl JsArbiter {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self, JsError> {
        let yard = read::<ArbiterOptions>("options", options)?.units_per_yard.unwrap_or(1.0);
        if !(0.001..=10_000.0).contains(&yard) {
            return Err(JsError::new(
                "options.unitsPerYard: it takes a number from 0.001 to 10000",
            ));
        }
        let mut inner = movement::Arbiter::default();
        // Nothing flies here, so gravity does not matter.
        inner.rules.scale = Scale::new(yard, yard);
        Ok(Self { inner, sources: Vec::new(), now_ms: 0.0 })
    }

    pub fn request(&mut self, request: &JsValue) -> Result<(), JsError> {
        let JsWish { source, priority, to, lease_ms, allow_interrupt } = read("request", request)?;
        let to = to.map(|it| point("request.to", it)).transpose()?;
        let movement = to.map_or(Movement::Idle, Movement::point);
        let mut request = Request::new(self.source(source)?, Priority(priority), movement);
        request.lease_ms = lease_ms;
        request.allow_interrupt = allow_interrupt.unwrap_or(true);
        self.inner.request(request, self.now_ms as u32);
        Ok(())
    }

    pub fn cancel(&mut self, source: &JsValue) -> Result<(), JsError> {
        let source = self.source(read("source", source)?)?;
        self.inner.cancel(source, self.now_ms as u32);
        Ok(())
    }

    #[wasm_bindgen(js_name = keepOut)]
    pub fn keep_out(&mut self, priority: &JsValue, zones: &JsValue) -> Result<(), JsError> {
        let (priority, zones): (u8, Vec<Zone>) =
            (read("priority", priority)?, read("zones", zones)?);
        if zones.len() > MOST_ZONES {
            return Err(JsError::new(&format!("zones: they are over the limit of {MOST_ZONES}")));
        }
        let circle = |it: &Zone| {
            Ok(KeepOut::circle(point("zones.at", it.at)?, amount("zones.radius", it.radius)?))
        };
        let zones = zones.iter().map(circle).collect::<Result<Vec<_>, JsError>>()?;
        self.inner.keep_out(Priority(priority), &zones);
        Ok(())
    }

    pub fn update(&mut self, unit: &JsValue, elapsed_ms: f32) -> Result<JsValue, JsError> {
        let JsUnit { at, speed } = read("unit", unit)?;
        let body = Body::new(point("unit.at", at)?, amount("unit.speed", speed)?);
        let then_ms = self.now_ms as u32;
        self.now_ms += f64::from(amount("elapsedMs", elapsed_ms)?);
        self.inner.arbitrate(body, &OpenGround, then_ms);
        let holder = self.inner.running().map(|it| it.request().source);
        let at = self.inner.advance(body, &OpenGround, then_ms, self.now_ms as u32 - then_ms).to;
        let name = |source| match source {
            SourceId::Custom(number) => Some(&self.sources[number as usize][..]),
            _ => None,
        };
        let rulings = self.inner.drain_records().filter_map(|record| {
            let Record::Ruled(movement::Ruling { request, verdict, .. }) = record else {
                return None;
            };
            Some(JsRuling { source: name(request.source), priority: request.priority.0, verdict })
        });
        Ok(write(&JsStep { at, holder: holder.and_then(name), rulings: rulings.collect() }))
    }

    fn source(&mut self, name: String) -> Result<SourceId, JsError> {
        let number = self.sources.iter().position(|it| *it == name).unwrap_or(self.sources.len());
        if number == MOST_SOURCES {
            return Err(JsError::new(&format!(
                "source: an arbiter has {MOST_SOURCES} names at most"
            )));
        }
        self.sources.extend((number == self.sources.len()).then_some(name));
        Ok(SourceId::Custom(number as u32))
    }
}

fn point(what: &str, at: Vec2) -> Result<Vec2, JsError> {
    let wrong = || JsError::new(&format!("{what}: it lies over {LARGEST} from the origin"));
    Some(at).filter(|it| it.abs().max_element() <= LARGEST).ok_or_else(wrong)
}
