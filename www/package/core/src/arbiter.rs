//! One unit's arbiter, with sources that go by name and a clock of its own.

use arbiter_arena::glam::Vec2;
use arbiter_arena::movement::{
    self, Body, Ending, KeepOut, Movement, OpenGround, Priority, Record, Request, Scale, SourceId,
    SourceNames, Verdict,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::{LARGEST, amount, read, write};

/// Names are kept for ever, so a game that makes up a new one on each frame has to be told.
const MOST_SOURCES: u32 = 1000;
const MOST_ZONES: usize = 256;

#[wasm_bindgen(js_name = Arbiter)]
pub struct JsArbiter {
    inner: movement::Arbiter<()>,
    sources: SourceNames,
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

impl JsWish {
    fn to_request(&self, source: SourceId) -> Result<Request<()>, JsError> {
        let movement = match self.to {
            Some(to) => Movement::point(point("request.to", to)?),
            None => Movement::Idle,
        };
        let mut request = Request::new(source, Priority(self.priority), movement);
        request.lease_ms = self.lease_ms;
        request.allow_interrupt = self.allow_interrupt.unwrap_or(true);
        Ok(request)
    }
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
    endings: Vec<JsEnding<'a>>,
}

#[derive(Serialize)]
struct JsEnding<'a> {
    source: Option<&'a str>,
    priority: u8,
    ending: Ending,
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
        Ok(Self { inner, sources: SourceNames::default(), now_ms: 0.0 })
    }

    pub fn request(&mut self, request: &JsValue) -> Result<(), JsError> {
        let wish: JsWish = read("request", request)?;
        let request = wish.to_request(self.source(&wish.source)?)?;
        self.inner.request(request, self.now_ms as u32);
        Ok(())
    }

    #[wasm_bindgen(js_name = dryRun)]
    pub fn dry_run(&self, request: &JsValue, unit: &JsValue) -> Result<JsValue, JsError> {
        let wish: JsWish = read("request", request)?;
        let request = wish.to_request(self.sources.peek(&wish.source))?;
        Ok(write(&self.inner.dry_run(&request, body(unit)?, &OpenGround, self.now_ms as u32)))
    }

    pub fn cancel(&mut self, source: &JsValue) -> Result<(), JsError> {
        let source = self.sources.peek(&read::<String>("source", source)?);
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
        let body = body(unit)?;
        let then_ms = self.now_ms as u32;
        self.now_ms += f64::from(amount("elapsedMs", elapsed_ms)?);
        self.inner.arbitrate(body, &OpenGround, then_ms);
        let holder = self.inner.running().map(|it| it.request().source);
        let at = self.inner.advance(body, &OpenGround, then_ms, self.now_ms as u32 - then_ms).to;
        let holder = holder.and_then(|source| self.sources.name(source));
        let mut step = JsStep { at, holder, rulings: Vec::new(), endings: Vec::new() };
        let named = |request: Request<()>| (self.sources.name(request.source), request.priority.0);
        for record in self.inner.drain_records() {
            match record {
                Record::Ruled(movement::Ruling { request, verdict, .. }) => {
                    let (source, priority) = named(request);
                    step.rulings.push(JsRuling { source, priority, verdict });
                }
                Record::Ended { request, ending, .. } => {
                    let (source, priority) = named(request);
                    step.endings.push(JsEnding { source, priority, ending });
                }
                _ => {}
            }
        }
        Ok(write(&step))
    }

    fn source(&mut self, name: &str) -> Result<SourceId, JsError> {
        if self.sources.peek(name) == SourceId::Custom(MOST_SOURCES) {
            let cause = format!("source: an arbiter has {MOST_SOURCES} names at most");
            return Err(JsError::new(&cause));
        }
        Ok(self.sources.id(name))
    }
}

fn body(unit: &JsValue) -> Result<Body, JsError> {
    let JsUnit { at, speed } = read("unit", unit)?;
    Ok(Body::new(point("unit.at", at)?, amount("unit.speed", speed)?))
}

fn point(what: &str, at: Vec2) -> Result<Vec2, JsError> {
    let wrong = || JsError::new(&format!("{what}: it lies over {LARGEST} from the origin"));
    Some(at).filter(|it| it.abs().max_element() <= LARGEST).ok_or_else(wrong)
}
