//! A run's result.

use serde::Serialize;

use super::{FightOutcome, Metrics, Simulation};
use crate::world::{Unit, World};

/// How a run stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Ticks so far.
    pub ticks: u32,
    /// As [`Simulation::checksum`] gives it.
    pub checksum: String,
    /// Who has won, if anyone has yet.
    pub outcome: Option<FightOutcome>,
    /// Totals so far.
    pub metrics: Metrics,
    /// Every unit, the dead included, in the order in which they were placed.
    pub units: Vec<UnitReport>,
}

/// How a unit stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitReport {
    /// The unit's name.
    pub name: String,
    /// Yards from the arena's centre.
    pub at: [f64; 2],
    /// A fraction of its maximum.
    pub health: f64,
    /// Whether it lives.
    pub alive: bool,
    /// The living unit that it attacks.
    pub target: Option<String>,
}

impl Simulation {
    /// The run as it stands.
    pub fn report(&self) -> Report {
        let world = &self.state.world;
        Report {
            ticks: self.tick(),
            checksum: self.checksum(),
            outcome: self.outcome(),
            metrics: self.state.metrics.clone(),
            units: world.roster().map(|(_, unit)| UnitReport::of(unit, world)).collect(),
        }
    }
}

impl UnitReport {
    pub(super) fn of(unit: &Unit, world: &World) -> Self {
        let target = unit.target.and_then(|id| world.units.get(id)).filter(|it| it.is_alive());
        Self {
            name: unit.name.to_string(),
            at: unit.at.to_array().map(widen),
            health: widen(unit.health_share()),
            alive: unit.is_alive(),
            target: target.map(|target| target.name.to_string()),
        }
    }
}

/// The `f64` that prints as this `f32` does: -14.9, where a cast would give -14.899999618.
pub(super) fn widen(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
