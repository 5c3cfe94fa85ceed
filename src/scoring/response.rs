//! Response curves: how much a number matters.

use super::formulas::unit;

/// The most points that a curve may have.
pub const MOST_POINTS: usize = 16;

/// Turns an input, in its own unit, into a response from 0 to 1. It is flat beyond its ends.
#[derive(Clone, Debug, PartialEq)]
pub struct ResponseCurve(CurveForm);

#[derive(Clone, Debug, PartialEq)]
enum CurveForm {
    /// Never empty, and in order of input.
    Points(Box<[[f32; 2]]>),
    /// The two ends differ.
    Shaped { shape: ResponseShape, from: f32, to: f32 },
}

/// The way in which a curve gets from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ResponseShape {
    /// A straight line.
    Linear,
    /// The line to this power. Above 1 it rises late, and below 1 early.
    Power(f32),
    /// An S of this steepness; 10 is usual.
    Logistic(f32),
    /// Up to 1 in the middle, and down again.
    Bell,
    /// From 0 to 1 at once, in the middle.
    Step,
}

/// Why some numbers make no curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CurveError {
    /// There are no points, or over [`MOST_POINTS`].
    PointCount,
    /// The point at this index has a lower input than the one before, or none at all.
    Unordered(usize),
    /// The point at this index has a response outside 0 to 1.
    Response(usize),
    /// A shape's ends are the same, or are not numbers.
    Ends,
    /// An exponent or a steepness is outside 0.01 to 100.
    Parameter,
}

impl ResponseCurve {
    /// Straight lines through `[input, response]` pairs. Two at one input make a step.
    pub fn through(points: &[[f32; 2]]) -> Result<Self, CurveError> {
        if !(1..=MOST_POINTS).contains(&points.len()) {
            return Err(CurveError::PointCount);
        }
        for (index, &[input, response]) in points.iter().enumerate() {
            if !input.is_finite() || input < points[index.saturating_sub(1)][0] {
                return Err(CurveError::Unordered(index));
            } else if !(0.0..=1.0).contains(&response) {
                return Err(CurveError::Response(index));
            }
        }
        Ok(Self(CurveForm::Points(points.into())))
    }

    /// A shape that rises from `from` to `to`, and so falls if `from` is the greater.
    pub fn shaped(shape: ResponseShape, from: f32, to: f32) -> Result<Self, CurveError> {
        match shape {
            _ if !(to - from).is_normal() => Err(CurveError::Ends),
            ResponseShape::Power(it) | ResponseShape::Logistic(it)
                if !(0.01..=100.0).contains(&it) =>
            {
                Err(CurveError::Parameter)
            }
            _ => Ok(Self(CurveForm::Shaped { shape, from, to })),
        }
    }

    /// The response to an input. That to NaN is 0.
    #[inline]
    pub fn at(&self, input: f32) -> f32 {
        unit(match &self.0 {
            _ if input.is_nan() => 0.0,
            CurveForm::Shaped { shape, from, to } => shape.at(unit((input - from) / (to - from))),
            CurveForm::Points(points) => match points.iter().position(|&[x, _]| input < x) {
                Some(0) => points[0][1],
                None => points[points.len() - 1][1],
                Some(next) => {
                    let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
                    y0 + (y1 - y0) * ((input - x0) / (x1 - x0))
                }
            },
        })
    }

    /// The points of a curve that was made from them.
    pub fn points(&self) -> Option<&[[f32; 2]]> {
        if let CurveForm::Points(points) = &self.0 { Some(points) } else { None }
    }

    /// The shape of a curve that was made from one, with its `from` and its `to`.
    pub fn shape(&self) -> Option<(ResponseShape, [f32; 2])> {
        if let CurveForm::Shaped { shape, from, to } = self.0 {
            Some((shape, [from, to]))
        } else {
            None
        }
    }

    /// The least and the greatest input between which it is not flat.
    pub fn span(&self) -> [f32; 2] {
        match &self.0 {
            CurveForm::Points(points) => [points[0][0], points[points.len() - 1][0]],
            CurveForm::Shaped { from, to, .. } => [from.min(*to), from.max(*to)],
        }
    }
}

impl ResponseShape {
    /// `way` goes from 0 at one end to 1 at the other.
    fn at(self, way: f32) -> f32 {
        match self {
            Self::Linear => way,
            Self::Power(exponent) => libm::powf(way, exponent),
            Self::Logistic(steepness) => {
                // Stretched, so that it reaches 0 and 1.
                let s = |way: f32| libm::tanhf(steepness * (way - 0.5) / 2.0);
                0.5 + s(way) / (2.0 * s(1.0))
            }
            Self::Bell => (4.0 * way * (1.0 - way)) * (4.0 * way * (1.0 - way)),
            Self::Step => f32::from(way >= 0.5),
        }
    }
}

impl std::fmt::Display for CurveError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::PointCount => write!(out, "a curve has from 1 to {MOST_POINTS} points"),
            Self::Unordered(at) => write!(out, "point {} is out of order", at + 1),
            Self::Response(at) => write!(out, "point {}'s response is not from 0 to 1", at + 1),
            Self::Ends => write!(out, "\"from\" and \"to\" must be different numbers"),
            Self::Parameter => write!(out, "an exponent or a steepness is from 0.01 to 100"),
        }
    }
}

impl std::error::Error for CurveError {}
