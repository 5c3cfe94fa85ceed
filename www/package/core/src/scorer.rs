//! Utility scores for a game's own actions, from its own inputs.

use std::collections::BTreeMap;

use arbiter_arena::scoring::{
    self, Category, Consideration, Context, Curve, ResponseCurve, Role, Selection, Values, Weights,
    combine,
};
use js_sys::{Array, Object, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::{amount, read, write};

#[wasm_bindgen(js_name = Scorer)]
pub struct JsScorer {
    inner: scoring::Scorer,
    switch_margin: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ScorerOptions {
    curve: Option<String>,
    switch_margin: Option<f32>,
    role: Option<Role>,
    context: Option<Context>,
    #[serde(default)]
    weights: BTreeMap<Category, f32>,
}

#[derive(Deserialize)]
struct JsAction {
    name: String,
    values: BTreeMap<Category, f32>,
    #[serde(default)]
    consider: Vec<Consideration<String>>,
}

#[derive(Serialize)]
struct JsScore {
    name: String,
    score: f32,
    /// Of its considerations, in their order.
    responses: Vec<f32>,
    parts: BTreeMap<Category, JsPart>,
}

#[derive(Serialize)]
struct JsPart {
    weight: f32,
    value: f32,
    role: f32,
    context: f32,
    points: f32,
}

#[wasm_bindgen(js_class = Scorer)]
impl JsScorer {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self, JsError> {
        let ScorerOptions { curve, switch_margin, role, context, weights: own } =
            read("options", options)?;
        let mut weights = Weights::default();
        for (category, weight) in own {
            weights.base[category] = amount(&format!("options.weights.{category}"), weight)?;
        }
        if role.is_none() {
            weights.role[Role::Ranged] = Values::from_fn(|_| 1.0);
        }
        if context.is_none() {
            weights.context[Context::Solo] = Values::from_fn(|_| 1.0);
        }
        let (role, context) = (role.unwrap_or(Role::Ranged), context.unwrap_or(Context::Solo));
        let Ok(curve) = curve.map_or(Ok(Curve::Linear), |name| name.parse()) else {
            return Err(JsError::new("options.curve: it takes linear, server or diminishing"));
        };
        let switch_margin = switch_margin.unwrap_or(Selection::default().switch_margin);
        Ok(Self {
            inner: weights.scorer(role, context, curve),
            switch_margin: amount("options.switchMargin", switch_margin)?,
        })
    }

    pub fn score(&self, values: &JsValue) -> Result<JsValue, JsError> {
        Ok(write(&self.inner.total(&scaled(&read("values", values)?, 1.0))))
    }

    pub fn rank(
        &self,
        actions: &JsValue,
        inputs: &JsValue,
        running: Option<i32>,
    ) -> Result<Array, JsError> {
        if !Array::is_array(actions) {
            return Err(JsError::new("actions: it has to be an array"));
        }
        let inputs: BTreeMap<String, f32> = read("inputs", inputs)?;
        let mut ranking: Vec<(f32, JsValue)> = Vec::new();
        for (index, action) in (0..).zip(Array::from(actions)) {
            let ours = read(&format!("actions[{index}]"), &our_fields(&action))?;
            let scored = self.score_action(ours, &inputs)?;
            let is_defended = running == Some(index) && scored.score > 0.0;
            let standing = scored.score + if is_defended { self.switch_margin } else { 0.0 };
            // Of equals, the running one stays ahead, and then the earlier.
            let place = ranking.partition_point(|&(other, _)| {
                other > standing || other == standing && !is_defended
            });
            let entry = write(&scored);
            Reflect::set(&entry, &"action".into(), &action).expect("a new object takes keys");
            ranking.insert(place, (standing, entry));
        }
        Ok(ranking.into_iter().map(|(_, entry)| entry).collect())
    }

    fn score_action(
        &self,
        JsAction { name, values, consider }: JsAction,
        inputs: &BTreeMap<String, f32>,
    ) -> Result<JsScore, JsError> {
        if let Some(it) = consider.iter().find(|it| !inputs.contains_key(&it.input)) {
            return Err(JsError::new(&format!("inputs: {name:?} needs {:?}", it.input)));
        }
        let responses = consider.iter().map(|it| it.curve.at(inputs[&it.input])).collect();
        let scaled = scaled(&values, combine(&consider, |input| inputs[input]));
        let mut parts = BTreeMap::new();
        for &category in values.keys() {
            let scoring::Term { weight, value, role, context, points, .. } =
                self.inner.term(category, scaled[category]);
            parts.insert(category, JsPart { weight, value, role, context, points });
        }
        Ok(JsScore { name, score: self.inner.total(&scaled), responses, parts })
    }
}

/// An action's other fields are the game's, and may hold what JSON cannot, such as a unit.
fn our_fields(action: &JsValue) -> JsValue {
    let ours = Object::new();
    for key in ["name", "values", "consider"].map(JsValue::from) {
        let value = Reflect::get(action, &key).unwrap_or_default();
        Reflect::set(&ours, &key, &value).expect("a new object takes keys");
    }
    ours.into()
}

fn scaled(values: &BTreeMap<Category, f32>, response: f32) -> Values {
    Values::from_fn(|category| {
        values.get(&category).map_or(0.0, |it| it.clamp(0.0, 1.0) * response)
    })
}

/// A curve's response to an input.
#[wasm_bindgen]
pub fn respond(curve: &JsValue, input: f32) -> Result<JsValue, JsError> {
    Ok(write(&read::<ResponseCurve>("curve", curve)?.at(input)))
}
