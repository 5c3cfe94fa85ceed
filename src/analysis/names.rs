//! The names of terms and rungs, as a sentence has them.

use std::fmt::Display;

use crate::movement::NamedPriority;
use crate::scheduling::RemovalCause;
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

/// A setting's name, such as "Survival weight".
pub fn setting(key: &str) -> String {
    let source = |name: &str| name.parse().map_or_else(|_| name.into(), rung);
    match key.split('.').collect::<Vec<_>>()[..] {
        ["brain", brain, "rule", ref rule @ .., "priority"] => {
            format!("{}: priority of {}", sentence_case(brain), rule.join("."))
        }
        ["brain", brain, ref rest @ ..] => {
            format!("{}: {}", sentence_case(brain), setting(&rest.join(".")))
        }
        [design, "mode"] => sentence_case(design) + " mode",
        ["scheduler", "task_ms"] => "Cost of an update, ms".into(),
        ["pitfall", "no_inflight_guard"] => "Pitfall: no in-flight guard".into(),
        ["movement", "dedup_distance"] => "Duplicate distance, yd".into(),
        ["movement", "dedup_window_ms"] => "Duplicate window, ms".into(),
        ["perception", "snapshot_ms"] => "Time between snapshots, ms".into(),
        ["perception", "lock_timeout_ms"] => "Lock timeout, ms".into(),
        ["perception", "target"] => "Choice of target".into(),
        ["scoring", "global", category] => format!("All roles: {}", spaced(category)),
        ["movement", "priority", name] => source(name) + " priority",
        ["movement", "bypass", name] => source(name) + " bypass",
        ["movement", "throttle_ms", name] => source(name) + " throttle, ms",
        ["scoring", "weight", category] => sentence_case(category) + " weight",
        ["scoring", _, row, category] => format!("{}: {}", sentence_case(row), spaced(category)),
        ["pitfall", name] => format!("Pitfall: {}", spaced(name)),
        [.., name] => sentence_case(name.replace("_ms", ", ms")),
        [] => String::new(),
    }
}

/// The time of something that happened, as every text gives it.
pub fn moment(ms: u32) -> String {
    format!("{:.1} s", f64::from(ms) / 1000.0)
}

/// Why the scheduler removed a bot.
pub fn removal(cause: RemovalCause) -> &'static str {
    match cause {
        RemovalCause::Error => "its update threw",
        RemovalCause::Disconnected => "it went offline",
        RemovalCause::Watchdog => "the watchdog found it stuck",
    }
}
