//! Words for what is measured in a run.

use arbiter_arena::scenario::{Measure, Threshold};

pub fn measure(what: Measure) -> &'static str {
    match what {
        Measure::Won => "Won by blue",
        Measure::DodgesUndone => "Dodges undone",
        Measure::CastsLanded => "Interruptible casts landed",
        Measure::Deadlocks => "Deadlocks",
        Measure::Deaths => "Deaths",
        Measure::SecondsDead => "Seconds spent dead",
        Measure::DamageDealt => "Damage dealt",
        Measure::HazardDeaths => "Deaths in fire",
        Measure::HazardDamage => "Health bars lost to fire",
        Measure::AvoidableDamage => "Health bars lost avoidably",
        Measure::Kills => "Enemies killed",
        Measure::Interrupts => "Spells interrupted",
        Measure::InterruptsMissed => "Interrupts missed",
        Measure::ManaDamage => "Damage by mana users",
        Measure::ManaSpent => "Mana spent on attacks",
        Measure::Healing => "Healing",
        Measure::Overhealing => "Healing wasted",
        Measure::Objectives => "Quests, loot and levers",
        Measure::Captures => "Flags captured",
        Measure::Requests => "Movement requests",
        Measure::MoveCommands => "Move commands",
        Measure::Jitter => "Jitters",
        Measure::BotUpdates => "Updates executed",
        Measure::UpdatesObserved => "Updates observed",
        Measure::Errors => "Errors thrown",
        Measure::ErrorsSeen => "Errors seen",
        Measure::BotsRemoved => "Bots removed",
        Measure::WorkersLost => "Workers lost",
        Measure::CleanupDelayMs => "Longest cleanup delay, ms",
        Measure::MainBlockedMs => "Main thread blocked, ms",
        Measure::LongestBlockMs => "Longest block, ms",
        Measure::ReactionMs => "Reaction to a hazard, ms",
        Measure::PriorityInversion => "Priority inversion findings",
        Measure::Starvation => "Starvation findings",
        Measure::RequestSpam => "Request spam findings",
        Measure::StaleTarget => "Stale target findings",
        Measure::StandingInFire => "Standing in fire findings",
        Measure::Outscored => "Outscored findings",
        Measure::OutOfMana => "Out of mana findings",
    }
}

pub fn amount(what: Measure, value: f64) -> String {
    let is_share = matches!(what, Measure::HazardDamage | Measure::AvoidableDamage) && value > 0.0;
    format!("{value:.*}", if is_share { 2 } else { 0 })
}

pub fn threshold(what: Measure, threshold: Threshold) -> String {
    match threshold {
        Threshold::AtLeast(1.0) if what == Measure::Won => "Blue wins".into(),
        Threshold::AtMost(0.0) => format!("{}: none", measure(what)),
        Threshold::AtMost(limit) => format!("{}: at most {limit}", measure(what)),
        Threshold::AtLeast(limit) => format!("{}: at least {limit}", measure(what)),
    }
}
