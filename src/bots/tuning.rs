//! The settings that bots read.

use enum_map::EnumMap;
use strum::{Display, EnumString, VariantNames};

use crate::movement::{NamedPriority, Priority, Rules};
use crate::scoring::{Curve, Selection, Weights};

/// The settings table in `scenario` documents each field.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub movement_mode: MovementMode,
    pub priorities: EnumMap<NamedPriority, Priority>,
    pub rules: Rules,
    pub scoring_mode: ScoringMode,
    pub curve: Curve,
    pub weights: Weights,
    pub selection: Selection,
    pub tank_heal_urgency: f32,
    pub snapshot_ms: u32,
    pub elite_cap: bool,
    pub tiers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum MovementMode {
    Arbiter,
    /// The same sources call the motion layer themselves.
    Direct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum ScoringMode {
    Utility,
    /// The same actions, and the first viable one wins.
    Ordered,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            movement_mode: MovementMode::Arbiter,
            priorities: EnumMap::from_fn(NamedPriority::priority),
            rules: Rules::default(),
            scoring_mode: ScoringMode::Utility,
            curve: Curve::Linear,
            weights: Weights::default(),
            selection: Selection::default(),
            tank_heal_urgency: 1.5,
            snapshot_ms: 100,
            elite_cap: false,
            tiers: true,
        }
    }
}
