//! The tables that say what matters, to whom and where.

use enum_map::{Enum, EnumMap, enum_map};
use strum::{Display, EnumString, VariantArray};

/// One of the six things that an action can be good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Enum, VariantArray, Display, EnumString)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum Category {
    /// Staying alive.
    Survival,
    /// Heals, interrupts and threat.
    GroupProtection,
    /// Hurting the enemy.
    Damage,
    /// Spending mana and cooldowns well.
    Resource,
    /// Standing in the right place.
    Positioning,
    /// Playing to the fight's phase and objective.
    Strategic,
}

/// A bot's job in its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Enum, VariantArray, Display, EnumString)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum Role {
    /// Holds the enemy's attention.
    Tank,
    /// Keeps the group alive.
    Healer,
    /// Deals damage up close.
    Melee,
    /// Deals damage from afar.
    Ranged,
}

/// The kind of fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Enum, VariantArray, Display, EnumString)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "engine", derive(schemars::JsonSchema))]
pub enum Context {
    /// Alone.
    Solo,
    /// A group in the open world.
    Group,
    /// A dungeon, between bosses.
    DungeonTrash,
    /// A dungeon's boss.
    DungeonBoss,
    /// A raid.
    RaidNormal,
    /// A raid at its hardest.
    RaidHeroic,
    /// A small match against players.
    PvpArena,
    /// A large match against players.
    PvpBattleground,
}

/// The 6 base weights, 24 role multipliers and 48 context multipliers.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The points that a value of 1 earns before any multiplier.
    pub base: EnumMap<Category, f32>,
    /// Multipliers by role.
    pub role: EnumMap<Role, EnumMap<Category, f32>>,
    /// Multipliers by context.
    pub context: EnumMap<Context, EnumMap<Category, f32>>,
}

impl Default for Weights {
    fn default() -> Self {
        // Columns: survival, group protection, damage, resource, positioning, strategic.
        let row = EnumMap::from_array;
        Self {
            base: row([200.0, 180.0, 150.0, 100.0, 120.0, 80.0]),
            role: enum_map! {
                Role::Tank =>                 row([1.5, 1.2, 0.8, 0.9, 1.2, 1.0]),
                Role::Healer =>               row([1.3, 2.0, 0.3, 1.5, 1.1, 1.0]),
                Role::Melee | Role::Ranged => row([1.0, 0.8, 1.5, 1.0, 1.1, 1.0]),
            },
            context: enum_map! {
                Context::Solo =>            row([1.3, 0.5, 1.2, 0.9, 1.0, 0.8]),
                Context::Group =>           row([1.1, 1.3, 1.2, 1.0, 1.1, 1.0]),
                Context::DungeonTrash =>    row([1.0, 1.2, 1.3, 1.0, 1.1, 0.9]),
                Context::DungeonBoss =>     row([1.1, 1.5, 1.2, 1.1, 1.4, 1.3]),
                Context::RaidNormal =>      row([1.0, 1.8, 1.0, 1.2, 1.5, 1.5]),
                Context::RaidHeroic =>      row([1.2, 2.0, 1.1, 1.4, 1.8, 1.8]),
                Context::PvpArena =>        row([1.4, 1.6, 1.3, 0.8, 1.3, 1.2]),
                Context::PvpBattleground => row([1.1, 1.3, 1.2, 0.9, 1.2, 1.4]),
            },
        }
    }
}
