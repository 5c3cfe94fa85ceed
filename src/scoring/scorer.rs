//! The arithmetic: weight × value × role × context, through a curve, summed.

use enum_map::EnumMap;
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::formulas::unit;
use super::{Category, Context, Role, Weights};

/// How much an action does for each category, from 0 to 1.
pub type Values = EnumMap<Category, f32>;

/// Scores actions for one role in one context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scorer {
    base: EnumMap<Category, f32>,
    role: EnumMap<Category, f32>,
    context: EnumMap<Category, f32>,
    curve: Curve,
}

/// One category's share of a score, with the factors that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// The category's base weight.
    pub weight: f32,
    /// The action's value, after clamping.
    pub value: f32,
    /// The role's multiplier.
    pub role: f32,
    /// The context's multiplier.
    pub context: f32,
    /// The four factors multiplied.
    pub product: f32,
    /// The product after the curve: what the total gains.
    pub points: f32,
}

/// What happens to each category's product before the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(VariantArray, VariantNames, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Curve {
    /// Nothing.
    #[default]
    Linear,
    /// x × (1 + ln(1 + x/100)). Servers call this "diminishing returns", but it amplifies.
    Server,
    /// 200 × ln(1 + x/200), which does diminish.
    Diminishing,
}

impl Weights {
    /// Picks out the rows for a role and a context.
    pub fn scorer(&self, role: Role, context: Context, curve: Curve) -> Scorer {
        Scorer { base: self.base, role: self.role[role], context: self.context[context], curve }
    }
}

impl Scorer {
    /// The same scorer with one base weight replaced, as a boss's phase may ask.
    #[must_use]
    pub fn with_weight(mut self, category: Category, weight: f32) -> Self {
        self.base[category] = weight;
        self
    }

    /// An action's score. It has no upper limit.
    pub fn total(&self, values: &Values) -> f32 {
        values.iter().map(|(category, &value)| self.term(category, value).points).sum()
    }

    /// One category's share. The value is clamped to 0–1, and NaN counts as 0.
    #[inline]
    pub fn term(&self, category: Category, value: f32) -> Term {
        let value = unit(value);
        let (weight, role, context) =
            (self.base[category], self.role[category], self.context[category]);
        let product = weight * value * role * context;
        Term { weight, value, role, context, product, points: self.curve.apply(product) }
    }
}

impl Curve {
    /// The points for a product.
    pub fn apply(self, product: f32) -> f32 {
        match self {
            Self::Linear => product,
            Self::Server => product * (1.0 + libm::log1pf(product / 100.0)),
            Self::Diminishing => 200.0 * libm::log1pf(product / 200.0),
        }
    }
}
