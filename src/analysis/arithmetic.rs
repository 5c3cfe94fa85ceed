//! A score's arithmetic as it is printed. Each figure has as few decimals as it takes for a reader
//! who works it out again, from the printed figures, to get the printed result.

use enum_map::EnumMap;

use crate::bots::Inputs;
use crate::scoring::{Category, Evaluator, Scorer, Term, Values};

const MOST_DECIMALS: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Arithmetic {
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
    pub value: String,
    /// The evaluator gave more than 1.
    pub is_capped: bool,
    pub product: String,
    pub points: String,
}

impl Arithmetic {
    pub fn of(
        evaluators: &EnumMap<Category, Option<Evaluator>>,
        inputs: &Inputs,
        values: &Values,
        scorer: &Scorer,
    ) -> Self {
        let used = || evaluators.iter().filter_map(|(category, it)| Some((category, (*it)?)));
        let term = |category| scorer.term(category, values[category]);
        let sum =
            |decimals| -> f64 { used().map(|(it, _)| round(term(it).points, decimals)).sum() };
        let score = f64::from(scorer.total(values).round_ties_even());
        let is_checkable = |decimals| {
            let has_products = used().all(|(it, _)| value_decimals(&term(it), decimals).is_some());
            has_products && (sum(decimals) - score).abs() <= 0.5
        };
        let decimals = (0..MOST_DECIMALS).find(|&it| is_checkable(it)).unwrap_or(2);

        let line = |(category, evaluator): (Category, Evaluator)| {
            let (term, formula) = (term(category), inputs.formula(category));
            let of_value = value_decimals(&term, decimals).unwrap_or(MOST_DECIMALS);
            let value_from = |formula: f64| {
                let fixed = evaluator.base + evaluator.per_charge * f32::from(inputs.charges);
                (as_printed(fixed) + as_printed(evaluator.scale) * formula).clamp(0.0, 1.0)
            };
            let of_formula = (2..MOST_DECIMALS).find(|&it| {
                rounds_to(value_from(round(formula, it)), round(term.value, of_value), of_value)
            });
            Line {
                category,
                evaluator,
                term,
                formula: print(formula, of_formula.unwrap_or(MOST_DECIMALS)),
                value: print(term.value, of_value),
                is_capped: values[category] > 1.0,
                product: print(term.product, decimals),
                points: print(term.points, decimals),
            }
        };
        Self { lines: used().map(line).collect(), sum: format!("{:.decimals$}", sum(decimals)) }
    }
}

/// The fewest decimals of a value that give its product, as that is printed with `of_product`.
fn value_decimals(term: &Term, of_product: usize) -> Option<usize> {
    let factors: f64 = [term.weight, term.role, term.context].map(as_printed).iter().product();
    let product = round(term.product, of_product);
    (2..=MOST_DECIMALS).find(|&it| rounds_to(factors * round(term.value, it), product, of_product))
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
