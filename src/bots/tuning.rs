//! The settings that bots read.

use enum_map::EnumMap;
use strum::{Display, EnumString, VariantNames};
use xxhash_rust::xxh64::xxh64;

use crate::movement::{NamedPriority, Priority, Rules, SourceId};
use crate::scheduling;
use crate::scoring::{Category, Context, Curve, Role, Scorer, Selection, Weights};
use crate::world::TICK_MS;

/// The settings table in `scenario` documents each field.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub movement_mode: MovementMode,
    pub call_order: CallOrder,
    pub clear: bool,
    pub priorities: EnumMap<NamedPriority, Priority>,
    pub bypass: EnumMap<NamedPriority, bool>,
    pub throttle_ms: EnumMap<NamedPriority, u32>,
    pub resurrect: bool,
    pub rules: Rules,
    pub scoring_mode: ScoringMode,
    pub curve: Curve,
    pub weights: Weights,
    pub global: EnumMap<Category, f32>,
    pub selection: Selection,
    pub rule_margin: f32,
    pub tank_heal_urgency: f32,
    pub perception_mode: PerceptionMode,
    pub snapshot_ms: u32,
    pub lock_timeout_ms: u32,
    pub target_choice: TargetChoice,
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

/// The order in which a bot's sources make their calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum CallOrder {
    /// From the highest rung down.
    Ladder,
    Reversed,
    /// One order for the whole run, which the seed decides.
    Shuffled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum PerceptionMode {
    Snapshot,
    /// Bots see the world as it is, and lock the cells that they read.
    Live,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum TargetChoice {
    Best,
    Nearest,
}

impl CallOrder {
    /// A key that sorts the sources from the first caller to the last. `rung` is a built-in source's
    /// usual number, or a rule's own.
    pub fn turn(self, Priority(rung): Priority, seed: u64) -> u64 {
        match self {
            Self::Ladder => (u8::MAX - rung).into(),
            Self::Reversed => rung.into(),
            Self::Shuffled => xxh64(&[rung], seed),
        }
    }
}

impl Tuning {
    /// `phase_weights` are the base weights that a boss's phase replaces. A global multiplier is
    /// worked into the weight, which leaves the role's own multiplier as it is written.
    pub fn scorer(
        &self,
        role: Role,
        context: Context,
        phase_weights: &EnumMap<Category, Option<f32>>,
    ) -> Scorer {
        let usual = self.weights.scorer(role, context, self.curve);
        self.global.iter().fold(usual, |scorer, (category, &global)| {
            let weight = phase_weights[category].unwrap_or(self.weights.base[category]);
            // Three decimals, since the page prints it.
            let scaled = || (weight * global * 1000.0).round() / 1000.0;
            scorer.with_weight(category, if global == 1.0 { weight } else { scaled() })
        })
    }

    /// The time between two copies of the world. Under live scans a bot sees every tick's.
    pub fn view_interval_ms(&self) -> u32 {
        if self.perception_mode == PerceptionMode::Live { TICK_MS } else { self.snapshot_ms }
    }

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
            call_order: CallOrder::Ladder,
            clear: false,
            priorities: EnumMap::from_fn(NamedPriority::priority),
            bypass: EnumMap::default(),
            throttle_ms: EnumMap::default(),
            resurrect: true,
            rules: Rules::default(),
            scoring_mode: ScoringMode::Utility,
            curve: Curve::Linear,
            weights: Weights::default(),
            global: EnumMap::from_fn(|_| 1.0),
            selection: Selection::default(),
            rule_margin: 0.1,
            tank_heal_urgency: 1.5,
            perception_mode: PerceptionMode::Snapshot,
            snapshot_ms: 100,
            lock_timeout_ms: 1000,
            target_choice: TargetChoice::Best,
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
