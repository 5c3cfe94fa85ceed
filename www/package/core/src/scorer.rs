//! Utility scores for a game's own actions, from its own inputs.

use std::collections::BTreeMap;

use arbiter_arena::scoring::{
    self, Category, Consideration, Context, Curve, ResponseCurve, Role, Values, Weights, combine,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::{amount, read, write};

#[wasm_bindgen(js_name = Scorer)]
pub struct JsScorer(scoring::Scorer);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScorerOptions {
    role: Option<Role>,
    context: Option<Context>,
    #[serde(default)]
    weights: BTreeMap<Category, f32>,
}

/// It may have more fields, which are the game's.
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
}

#[wasm_bindgen(js_class = Scorer)]
impl JsScorer {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self, JsError> {
        let ScorerOptions { role, context, weights: own } = read("options", options)?;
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
        Ok(Self(weights.scorer(role, context, Curve::Linear)))
    }

    pub fn score(&self, values: &JsValue) -> Result<JsValue, JsError> {
        Ok(write(&self.total(&read("values", values)?, 1.0)))
    }

    pub fn rank(&self, actions: &JsValue, inputs: &JsValue) -> Result<JsValue, JsError> {
        let actions: Vec<JsAction> = read("actions", actions)?;
        let inputs: BTreeMap<String, f32> = read("inputs", inputs)?;
        let mut ranking: Vec<JsScore> = Vec::new();
        for JsAction { name, values, consider } in actions {
            if let Some(it) = consider.iter().find(|it| !inputs.contains_key(&it.input)) {
                return Err(JsError::new(&format!("inputs: {name:?} needs {:?}", it.input)));
            }
            let score = self.total(&values, combine(&consider, |input| inputs[input]));
            // Of equals, the earlier stays ahead.
            ranking
                .insert(ranking.partition_point(|it| it.score >= score), JsScore { name, score });
        }
        Ok(write(&ranking))
    }

    fn total(&self, values: &BTreeMap<Category, f32>, wish: f32) -> f32 {
        let value = |category| values.get(&category).map_or(0.0, |it| it.clamp(0.0, 1.0) * wish);
        self.0.total(&Values::from_fn(value))
    }
}

/// A curve's response to an input.
#[wasm_bindgen]
pub fn respond(curve: &JsValue, input: f32) -> Result<JsValue, JsError> {
    Ok(write(&read::<ResponseCurve>("curve", curve)?.at(input)))
}
