//! The game: units, hazards, walls and combat. It knows what bots can do, but not how they decide.

mod aura;
mod casting;
mod dice;
mod effects;
mod enemy;
mod hazard;
mod layout;
mod paths;
mod snapshot;
mod spell;
mod state;
mod threat;
mod unit;

pub use aura::AuraId;
pub use dice::{Dice, Purpose};
pub use enemy::{BESTIARY_SOURCE, EnemyKind};
pub use hazard::Hazard;
pub use layout::{Ground, Layout, WALL_HALF_WIDTH, Wall};
pub use snapshot::{Party, Seen, Snapshot};
pub use spell::{Aim, Effect, Side, Slot, Spell};
pub use state::{Cause, Happening, World};
pub use unit::{Archetype, MAX_CHARGES, NotReady, ResourceKind, Unit, UnitId, UnitKind};

/// The length of a tick.
pub const TICK_MS: u32 = 50;
/// The length of a tick, for rates given per second.
pub const TICK_SECONDS: f32 = TICK_MS as f32 / 1000.0;
/// Yards a second.
pub const RUN_SPEED: f32 = 7.0;
/// Yards, from centre to centre.
pub const MELEE_RANGE: f32 = 5.0;
/// Yards.
pub const UNIT_RADIUS: f32 = 0.39;

/// The name of something that was placed, by which events refer to it.
pub type Name = std::sync::Arc<str>;
