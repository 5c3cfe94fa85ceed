//! One score, worked out: its considerations as small curves, and a line for each category.

use arbiter_arena::analysis::{Arithmetic, Factor, Inspected, Line};
use arbiter_arena::bots::FormulaInputs;
use arbiter_arena::scoring::{Category, Curve};
use arena_workspace::words;
use arena_workspace::words::sentence_case;
use leptos::prelude::*;

use crate::widgets::terms::explained;

/// A curve's drawing, in the units of its `viewBox`.
const WIDTH: f32 = 60.0;
const HEIGHT: f32 = 22.0;

#[derive(Clone, PartialEq)]
pub struct Working {
    factors: Vec<Factor>,
    pub shares: Vec<Share>,
    /// The shares added up, if there are several.
    sum: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Share {
    pub category: Category,
    pub points: f32,
    value: String,
    /// The arithmetic before and after the value.
    around: [String; 2],
    origin: String,
    factors: Vec<Factor>,
}

impl Working {
    pub fn new(arithmetic: Arithmetic, inputs: &FormulaInputs, watched: &Inspected<'_>) -> Self {
        let Arithmetic { factors, lines, sum } = arithmetic;
        let points: Vec<_> = lines.iter().map(|line| &line.points[..]).collect();
        Self {
            sum: (lines.len() > 1).then(|| format!("{} = {sum}", points.join(" + "))),
            shares: lines.into_iter().map(|line| share(line, &factors, inputs, watched)).collect(),
            factors,
        }
    }

    pub fn view(self, description: &str) -> AnyView {
        let curves = |factors: Vec<Factor>| factors.iter().map(curve).collect::<Vec<_>>();
        let line = |Share { category, value, around: [before, after], origin, factors, .. }| {
            view! {
                <div class=category.to_string()>
                    <p>{before}<b>{value}</b>{after}</p>
                    <small>{origin}</small>
                    {curves(factors)}
                </div>
            }
        };
        view! {
            <div class="arithmetic">
                <p class="does">{explained(description)}</p>
                {curves(self.factors)}
                <small>
                    {explained("weight × ")}<b>"value"</b>{explained(" × role × context")}
                </small>
                {self.shares.into_iter().map(line).collect_view()}
                {self.sum.map(|sum| view! { <p class="sum">{sum}</p> })}
            </div>
        }
        .into_any()
    }
}

/// A response curve, with the present value on it.
fn curve(Factor { consideration, reading, response }: &Factor) -> AnyView {
    let (input, curve) = (&consideration.input, &consideration.curve);
    // A little of each flat end shows, and so does the reading, wherever that lies.
    let ([from, to], [least, most]) = (curve.span(), input.describe().range);
    let margin = (to - from) / 4.0;
    let (left, right) =
        ((from - margin).max(least).min(*reading), (to + margin).min(most).max(*reading));
    let place = |value: f32| {
        let across = (value - left) / (right - left).max(f32::EPSILON);
        format!("{:.1} {:.1}", across * WIDTH, (1.0 - curve.at(value)) * HEIGHT)
    };
    let steps =
        (0..=WIDTH as u8).map(|step| place(left + (right - left) * f32::from(step) / WIDTH));
    let [first, last] = [from, to].map(|it| words::input_value(input, it));
    view! {
        <p class="consideration" data-tip=input.describe().help>
            <svg
                viewBox=format!("0 0 {WIDTH} {HEIGHT}")
                role="img"
                aria-label=format!("Its curve, from {first} to {last}")
            >
                <path d=format!("M{}", steps.collect::<Vec<_>>().join("L")) />
                <path class="dot" d=format!("M{}h0", place(*reading)) />
            </svg>
            <span>
                {words::capitalised(&words::reading(input, *reading))}
                <small>{format!("curve from {first} to {last}")}</small>
            </span>
            <b>{format!("× {response}")}</b>
        </p>
    }
    .into_any()
}

fn share(line: Line, shared: &[Factor], inputs: &FormulaInputs, watched: &Inspected<'_>) -> Share {
    let Line { category, evaluator, term, formula, factors, value, is_capped, product, points } =
        line;
    let is_linear = watched.tuning().curve == Curve::Linear;
    let curved = if is_linear { String::new() } else { format!(" → {points}") };
    let parts = [
        (evaluator.base != 0.0).then(|| format!("a fixed {}", evaluator.base)),
        (evaluator.per_charge != 0.0).then(|| {
            format!("{} × {}", evaluator.per_charge, words::count(inputs.charges.into(), "charge"))
        }),
        (evaluator.scale != 0.0).then(|| {
            format!("{} × {formula} ({})", evaluator.scale, words::inputs(inputs, category))
        }),
    ];
    let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(" + ");
    let capped = if is_capped { ", capped at 1" } else { "" };
    let responses: Vec<_> = shared.iter().chain(&factors).map(|it| &it.response[..]).collect();
    let times = match responses[..] {
        [] => String::new(),
        _ => format!(", all × {}", responses.join(" × ")),
    };
    let is_phased = watched.thought.stance.phase_weights[category].is_some();
    let phased = if is_phased { ". The weight is this phase's." } else { "" };
    Share {
        category,
        points: term.points,
        value,
        around: [
            format!("{} {} × ", sentence_case(category), term.weight),
            format!(" × {:?} × {:?} = {product}{curved}", term.role, term.context),
        ],
        origin: format!("Value: {parts}{capped}{times}{phased}"),
        factors,
    }
}
