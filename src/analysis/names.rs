//! The names of terms and rungs, as a sentence has them.

use std::fmt::Display;

use crate::movement::NamedPriority;
use crate::world::{Origin, World};

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What hurt or healed, such as "Void Zone" or "Tyrant's Crush".
pub(super) fn origin(origin: Origin, world: &World) -> String {
    let owner = origin.unit().and_then(|id| world.units.get(id)).map_or("somebody", |it| &it.name);
    match (origin, world.spell_of(origin)) {
        (Origin::Hazard(index), _) => {
            world.hazards.get(index).map_or("a hazard", |it| it.title()).into()
        }
        (Origin::Swing(_), _) => format!("{owner}'s blows"),
        (_, Some(spell)) => format!("{owner}'s {}", spell.name.text),
        (_, None) => format!("{owner}'s spell"),
    }
}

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
