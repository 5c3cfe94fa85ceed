//! How much a movement matters, and who asks for it.

use enum_map::Enum;
use strum::{Display, EnumString, VariantArray};

/// A request's claim on the bot, from 0 to 255. The higher number wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Priority(pub u8);

impl Priority {
    /// From here up, a request breaks even a movement that forbids interruption.
    pub const CRITICAL: Self = Self(240);
    /// From here up, a request cancels a cast instead of waiting for it to end.
    pub const BREAKS_CASTS: Self = Self(200);
}

impl std::fmt::Display for Priority {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The 19 rungs of the priority ladder, highest first. Each also names the source that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, VariantArray, Display, EnumString)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum NamedPriority {
    /// Running back to one's corpse.
    DeathRecovery = 255,
    /// Leaving a hazard.
    BossMechanic = 250,
    /// Getting clear of an obstacle.
    ObstacleAvoidanceEmergency = 245,
    /// Fleeing when nearly dead.
    EmergencyDefensive = 240,
    /// Getting close enough to stop a cast.
    InterruptPositioning = 220,
    /// Taking or carrying a flag.
    PvpFlagCapture = 210,
    /// Working a dungeon's mechanism.
    DungeonMechanic = 205,
    /// Moving for one of the class's own abilities.
    CombatAi = 180,
    /// Backing away from a melee attacker.
    Kiting = 175,
    /// Standing where the role belongs.
    RolePositioning = 170,
    /// Spreading or stacking in combat.
    Formation = 160,
    /// Placing a pet.
    PetPositioning = 155,
    /// Staying in range of the target.
    CombatMovementStrategy = 130,
    /// Manoeuvring against players.
    PvpTactical = 120,
    /// Keeping up with the leader.
    Follow = 70,
    /// Travelling to a quest.
    Quest = 50,
    /// Walking to loot.
    Loot = 40,
    /// Wandering.
    Exploration = 20,
    /// Standing about.
    Idle = 0,
}

impl NamedPriority {
    /// The rung's number in the standard table.
    pub const fn priority(self) -> Priority {
        Priority(self as u8)
    }
}

/// The system that made a request. A source owns its movement: it may retarget or cancel it.
///
/// The order of sources settles a tie between equal priorities, so that timing does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum SourceId {
    /// The source behind a rung of the ladder.
    Named(NamedPriority),
    /// Any other source, numbered by the caller, or by [`SourceNames`](super::SourceNames).
    Custom(u32),
    /// No source at all: a fear, a confusion or a knockback.
    Forced,
}

impl From<NamedPriority> for SourceId {
    fn from(name: NamedPriority) -> Self {
        Self::Named(name)
    }
}
