//! What makes two actions in the same situation score differently.

/// One action's claim on one category: `base + scale × formula + per_charge × charges`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Evaluator {
    /// Earned whenever the action is eligible.
    pub base: f32,
    /// The share of the category formula's result that the action earns.
    pub scale: f32,
    /// Earned for each charge that the bot has built up.
    pub per_charge: f32,
}

impl Evaluator {
    /// The action's value in the category, which the [`Scorer`](super::Scorer) clamps.
    pub fn value(&self, formula: f32, charges: u8) -> f32 {
        self.base + self.scale * formula + self.per_charge * f32::from(charges)
    }
}
