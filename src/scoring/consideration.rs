//! One reason to want something, or not to.

use super::ResponseCurve;

/// An input and a curve. `I` is the game's own list of the things that a bot can know.
///
/// ```
/// use arbiter_arena::scoring::{Consideration, ResponseCurve, combine};
///
/// enum Input { Hunger, YardsToFood }
/// let eat = [
///     Consideration::new(Input::Hunger, ResponseCurve::through(&[[0.2, 0.0], [1.0, 1.0]])?),
///     Consideration::new(Input::YardsToFood, ResponseCurve::through(&[[0.0, 1.0], [40.0, 0.0]])?),
/// ];
/// let wish = combine(&eat, |input| match input {
///     Input::Hunger => 1.0,
///     Input::YardsToFood => 10.0,
/// });
/// assert_eq!(wish, 0.75);
/// # Ok::<(), arbiter_arena::scoring::CurveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema), schemars(rename = "{I}Consideration"))]
pub struct Consideration<I> {
    /// What is looked at.
    pub input: I,
    /// What is made of it.
    pub curve: ResponseCurve,
}

impl<I> Consideration<I> {
    /// Pairs an input with a curve.
    pub fn new(input: I, curve: ResponseCurve) -> Self {
        Self { input, curve }
    }
}

/// The product of the responses, from 0 to 1; with no considerations it is 1. Nothing is read
/// after a response of 0, so cheap inputs should come first.
#[inline]
pub fn combine<I>(considerations: &[Consideration<I>], mut read: impl FnMut(&I) -> f32) -> f32 {
    let times = |product: f32, it: &Consideration<I>| {
        Some(product * it.curve.at(read(&it.input))).filter(|&product| product > 0.0)
    };
    considerations.iter().try_fold(1.0, times).unwrap_or(0.0)
}
