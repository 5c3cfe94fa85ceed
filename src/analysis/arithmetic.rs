//! A score's arithmetic as it is printed. Each figure has as few decimals as it takes for a reader
//! who works it out again, from the printed figures, to get the printed result.

use crate::bots::{Appraisal, Input, Tactic};
use crate::scoring::{Category, Consideration, Evaluator, Scorer, Term};

const MOST_DECIMALS: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Arithmetic {
    /// The ability's own considerations, which multiply the value of every line.
    pub factors: Vec<Factor>,
    pub lines: Vec<Line>,
    /// The lines' points added up. It rounds to the score.
    pub sum: String,
}

/// One category's share: weight × value × role × context = product, which the curve makes points.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub category: Category,
    pub evaluator: Evaluator,
    pub term: Term,
    /// The result of the category's formula, from which the evaluator makes the value.
    pub formula: String,
    /// The category's own considerations.
    pub factors: Vec<Factor>,
    pub value: String,
    /// The evaluator gave more than 1.
    pub is_capped: bool,
    pub product: String,
    pub points: String,
}

/// A consideration, with the input that it has read.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub consideration: Consideration<Input>,
    pub reading: f32,
    pub response: String,
}

impl Arithmetic {
    /// `None` for an action that has no score.
    pub fn of(tactic: &Tactic, appraisal: &Appraisal, scorer: &Scorer) -> Option<Self> {
        let (inputs, values) = &appraisal.outcome.ok()?;
        let used =
            || tactic.evaluators.iter().filter_map(|(category, it)| Some((category, (*it)?)));
        let term = |category| scorer.term(category, values[category]);
        let sum =
            |decimals| -> f64 { used().map(|(it, _)| round(term(it).points, decimals)).sum() };
        let score = f64::from(scorer.total(values).round_ties_even());
        let is_checkable = |decimals| {
            let has_products = used().all(|(it, _)| value_decimals(&term(it), decimals).is_some());
            has_products && (sum(decimals) - score).abs() <= 0.5
        };
        let decimals = (0..MOST_DECIMALS).find(|&it| is_checkable(it)).unwrap_or(2);

        let considered = || tactic.considerations().zip(&appraisal.readings);
        let of_value =
            |category| value_decimals(&term(category), decimals).unwrap_or(MOST_DECIMALS);
        let gives_value = |(category, evaluator): (Category, Evaluator), of_parts: usize| {
            let fixed = evaluator.base + evaluator.per_charge * f32::from(inputs.charges);
            let scaled = as_printed(evaluator.scale) * round(inputs.formula(category), of_parts);
            let bearing =
                considered().filter(|((only, _), _)| only.is_none_or(|it| it == category));
            let factor: f64 =
                bearing.map(|((_, it), &reading)| round(it.curve.at(reading), of_parts)).product();
            let (value, places) = (term(category).value, of_value(category));
            rounds_to(
                (as_printed(fixed) + scaled).clamp(0.0, 1.0) * factor,
                round(value, places),
                places,
            )
        };
        let of_parts = (2..MOST_DECIMALS).find(|&places| used().all(|it| gives_value(it, places)));
        let of_parts = of_parts.unwrap_or(MOST_DECIMALS);
        let factors = |wanted: Option<Category>| {
            let own = considered().filter(|((only, _), _)| *only == wanted);
            let factor = |((_, it), &reading): ((_, &Consideration<Input>), _)| Factor {
                consideration: it.clone(),
                reading,
                response: print(it.curve.at(reading), of_parts),
            };
            own.map(factor).collect()
        };
        let line = |(category, evaluator): (Category, Evaluator)| {
            let (term, formula) = (term(category), inputs.formula(category));
            Line {
                category,
                evaluator,
                term,
                formula: print(formula, of_parts),
                factors: factors(Some(category)),
                value: print(term.value, of_value(category)),
                is_capped: evaluator.value(formula, inputs.charges) > 1.0,
                product: print(term.product, decimals),
                points: print(term.points, decimals),
            }
        };
        let (lines, sum) = (used().map(line).collect(), format!("{:.decimals$}", sum(decimals)));
        Some(Self { factors: factors(None), lines, sum })
    }
}

/// The fewest decimals of a value that give its product, as that is printed with `of_product`.
fn value_decimals(term: &Term, of_product: usize) -> Option<usize> {
    let factors: f64 = [term.weight, term.role, term.context].map(as_printed).iter().product();
    let product = round(term.product, of_product);
    (2..=MOST_DECIMALS).find(|&decimals| {
        let value = round(term.value, decimals);
        rounds_to(as_printed(term.value), value, decimals)
            && rounds_to(factors * value, product, of_product)
    })
}

/// A half does not, since people round it either way.
fn rounds_to(exact: f64, printed: f64, decimals: usize) -> bool {
    (exact - printed).abs() * libm::pow(10.0, decimals as f64) < 0.499
}

fn round(number: f32, decimals: usize) -> f64 {
    print(number, decimals).parse().unwrap_or_default()
}

fn print(number: f32, decimals: usize) -> String {
    format!("{number:.decimals$}")
}

/// The number that an `f32`'s shortest form stands for.
fn as_printed(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}
