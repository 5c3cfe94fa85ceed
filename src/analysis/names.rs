//! The names of terms and rungs, as a sentence has them.

use std::fmt::Display;

use crate::movement::NamedPriority;

/// `dungeon_boss` as "Dungeon boss".
pub fn sentence_case(term: impl Display) -> String {
    let text = spaced(term);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `dungeon_boss` as "dungeon boss".
pub fn spaced(term: impl Display) -> String {
    term.to_string().replace('_', " ").replace("pvp", "PvP")
}

pub fn rung(name: NamedPriority) -> String {
    match name {
        NamedPriority::DeathRecovery => "Corpse run".into(),
        NamedPriority::ObstacleAvoidanceEmergency => "Obstacle avoidance".into(),
        NamedPriority::EmergencyDefensive => "Fleeing".into(),
        NamedPriority::InterruptPositioning => "Interrupt".into(),
        NamedPriority::PvpFlagCapture => "Flag capture".into(),
        NamedPriority::CombatAi => "Class logic".into(),
        NamedPriority::CombatMovementStrategy => "Combat positioning".into(),
        NamedPriority::PvpTactical => "PvP tactics".into(),
        other => sentence_case(other),
    }
}
