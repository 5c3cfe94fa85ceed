//! The game: units, hazards, walls and combat. It knows what bots can do, but not how they decide.

mod aura;
mod burning;
mod casting;
mod control;
pub(crate) mod crowds;
mod dice;
mod effects;
mod encounter;
mod enemy;
pub mod fields;
mod happening;
mod hazard;
mod hazard_index;
mod json;
mod layout;
mod markers;
mod marks;
mod mechanic;
mod mechanic_param;
mod order;
mod paths;
mod placing;
mod sight;
mod snapshot;
mod spell;
mod spell_effect;
mod state;
mod threat;
mod timers;
mod unit;
mod walls;
mod window;
mod written;

pub use aura::AuraSpec;
pub use aura::{AuraId, CrowdControl};
pub use dice::{Dice, Purpose};
pub use encounter::{BESTIARY_SOURCE, BossState, Encounter, EnemyKind};
pub use enemy::ADD_INFIX;
pub use happening::{DamageCause, Happening, Origin};
pub use hazard::{Hazard, HazardGeometry, LONGEST_FORECAST_MS, ShapeKind};
pub(crate) use json::read_json;
pub use layout::{Ground, SceneLayout, hundredths};
pub use markers::{Marker, MarkerKind};
pub use marks::{MarkKind, WorldMark};
pub use mechanic::{Mechanic, MechanicKind, MechanicTarget, Phase};
pub use mechanic_param::{CONE_ANGLE, HAZARD_SIZE, HAZARD_SPEED, MechanicParam};
pub use paths::{MOST_ZONES, keep_nearest};
pub use placing::BodyFlag;
pub use placing::{Arrival, BodySpec, CENTRE, PlacementReason, Placements};
pub use placing::{PlacementRecord, PlacementStep, SetupState, SphereSpec, position_of};
pub use sight::{FieldOfView, Sight, Unseen};
pub use snapshot::{IdleEnemy, Party, Snapshot, UnitSnapshot};
pub use spell::Area;
pub use spell::{Aim, Slot, Spell, SpellName, SpellSide};
pub use spell_effect::SpellEffect;
pub use state::World;
pub use unit::{
    Archetype, Death, Faction, HORIZON_S, MAX_CHARGES, NotReady, ResourceKind, Unit, UnitId,
    UnitKind, name_hash,
};
pub use walls::{WALL_HALF_WIDTH, Wall};
pub use window::TimeWindow;
pub(crate) use written::is_default;

/// The length of a tick.
pub const TICK_MS: u32 = 50;
/// The length of a tick, for rates given per second.
pub const TICK_SECONDS: f32 = TICK_MS as f32 / 1000.0;
/// Yards a second.
pub const RUN_SPEED: f32 = 7.0;
/// Yards a second.
pub const WALK_SPEED: f32 = 2.5;
/// Yards, from centre to centre.
pub const MELEE_RANGE: f32 = 5.0;
/// Yards from its target at which a chase to melee range ends.
pub const STANCE: f32 = 3.5;
/// Yards beyond a range that still count as in it. People put units at exactly the end of one, and
/// rounding, which depends on where the scene stands, must not decide which side that is.
pub(crate) const LEEWAY: f32 = 1e-3;
/// Yards.
pub const UNIT_RADIUS: f32 = 0.39;

/// The name of something that was placed, by which events refer to it.
pub type Name = std::sync::Arc<str>;
