//! `Arbiter` and `Scorer` for JavaScript. `../module/core.d.ts` describes them to their users.

mod arbiter;
mod scorer;

use js_sys::JSON;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::{JsError, JsValue};

/// By way of JSON, so that an unknown field is an error, and NaN is no number.
fn read<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T, JsError> {
    let json = if value.is_undefined() {
        Some("{}".into())
    } else {
        JSON::stringify(value).ok().and_then(|it| it.as_string())
    };
    let json = json.ok_or_else(|| JsError::new(&format!("{what}: it has to be a plain value")))?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&json)).map_err(
        |error| {
            let (path, cause) = (error.path().to_string(), error.inner().to_string());
            // The caller wrote no text, so its lines would mean nothing.
            let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |it| it.0);
            let place = if path == "." { what.into() } else { format!("{what}.{path}") };
            JsError::new(&format!("{place}: {cause}"))
        },
    )
}

fn write(value: &impl serde::Serialize) -> JsValue {
    let json = serde_json::to_string(value).expect("its keys are strings");
    JSON::parse(&json).expect("it has just been written")
}

/// A size, a speed or a time that is small enough for the arithmetic to stay exact enough.
fn amount(what: &str, value: f32) -> Result<f32, JsError> {
    let wrong = || JsError::new(&format!("{what}: it takes a number from 0 to {LARGEST}"));
    Some(value).filter(|it| (0.0..=LARGEST).contains(it)).ok_or_else(wrong)
}

const LARGEST: f32 = 1_000_000.0;
