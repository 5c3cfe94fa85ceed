//! The settings that bots read.

use enum_map::EnumMap;
use strum::{Display, EnumString, VariantNames};

use crate::movement::{NamedPriority, Priority, Rules, SourceId};
use crate::scheduling;
use crate::scoring::{Curve, Selection, Weights};

/// The settings table in `scenario` documents each field.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub movement_mode: MovementMode,
    pub priorities: EnumMap<NamedPriority, Priority>,
    pub bypass: EnumMap<NamedPriority, bool>,
    pub throttle_ms: EnumMap<NamedPriority, u32>,
    pub resurrect: bool,
    pub rules: Rules,
    pub scoring_mode: ScoringMode,
    pub curve: Curve,
    pub weights: Weights,
    pub selection: Selection,
    pub tank_heal_urgency: f32,
    pub snapshot_ms: u32,
    pub elite_cap: bool,
    pub tiers: bool,
    pub scheduler: scheduling::Config,
    pub task_ms: f32,
    pub task_spread: f32,
    pub no_seal: bool,
    pub log: LogOptions,
}

/// What the console shows. It has no effect on a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogOptions {
    pub scoring: bool,
    pub top_actions: u32,
    pub accepted_requests: bool,
    pub rejected_requests: bool,
    pub statistics: bool,
    pub history_length: u32,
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

impl Tuning {
    /// How a source's requests reach the motion layer.
    pub fn mode_for(&self, source: SourceId) -> MovementMode {
        let bypasses = matches!(source, SourceId::Named(name) if self.bypass[name]);
        if bypasses { MovementMode::Direct } else { self.movement_mode }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            movement_mode: MovementMode::Arbiter,
            priorities: EnumMap::from_fn(NamedPriority::priority),
            bypass: EnumMap::default(),
            throttle_ms: EnumMap::default(),
            resurrect: true,
            rules: Rules::default(),
            scoring_mode: ScoringMode::Utility,
            curve: Curve::Linear,
            weights: Weights::default(),
            selection: Selection::default(),
            tank_heal_urgency: 1.5,
            snapshot_ms: 100,
            elite_cap: false,
            tiers: true,
            scheduler: scheduling::Config::default(),
            task_ms: 0.01,
            task_spread: 0.0,
            no_seal: false,
            log: LogOptions {
                scoring: false,
                top_actions: 3,
                accepted_requests: false,
                rejected_requests: false,
                statistics: true,
                history_length: 20,
            },
        }
    }
}
