//! The scenario's terms in plain words, beside the engine's.

use arbiter_arena::placement::Position;
use arbiter_arena::scenario::{
    Action, Goal, Measure, Patch, PrioritySpec, Scenario, Setting, SettingValue, Thing, Threshold,
};
use arbiter_arena::scheduling::{RemovalCause, Strategy, Tier};
use arbiter_arena::scoring::Role;
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::{Figure, TICK_MS};
use serde_json::Value;

use super::units::Unit;

pub use arbiter_arena::analysis::words::*;

pub fn title(scenario: &Scenario) -> String {
    if scenario.title().is_empty() { "Untitled".into() } else { scenario.title().into() }
}

/// Such as "Lesson 3" or "Challenge 1".
pub fn lesson(lesson: &Lesson) -> String {
    format!(
        "{} {}",
        if lesson.is_challenge() { "Challenge" } else { "Lesson" },
        lesson_number(lesson)
    )
}

/// Challenges are counted apart from lessons.
pub fn lesson_number(lesson: &Lesson) -> usize {
    Lesson::all()[..lesson.number()]
        .iter()
        .filter(|it| it.is_challenge() == lesson.is_challenge())
        .count()
}

/// A time to a tenth of a second, such as "31.2 s".
pub fn time_of(tick: u32) -> String {
    format!("{:.1} s", in_seconds(tick * TICK_MS))
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Tank => "tank",
        Role::Healer => "healer",
        Role::Melee => "melee damage",
        Role::Ranged => "ranged damage",
    }
}

/// A figure's label, and the label's unit.
pub fn figure(figure: Figure) -> (&'static str, Unit) {
    match figure {
        Figure::FirstMs => ("First after, s", Unit::Seconds),
        Figure::EveryMs => ("Again every, s", Unit::Seconds),
        Figure::CastMs => ("Cast time, s", Unit::Seconds),
        Figure::WarnMs => ("Warning, s", Unit::Seconds),
        Figure::DurationMs => ("Lasts, s", Unit::Seconds),
        Figure::Damage => ("Damage, % of health", Unit::Percent),
        Figure::DamagePerS => ("Damage a second, %", Unit::Percent),
        Figure::Danger => ("Danger, 0 to 10", Unit::Same),
        Figure::Radius => ("Radius or length, yd", Unit::Same),
        Figure::Width => ("Line or ring width, yd", Unit::Same),
        Figure::Angle => ("Cone opening, degrees", Unit::Same),
        Figure::Speed => ("Speed, yd/s", Unit::Same),
        Figure::GrowPerS => ("Grows, yd/s", Unit::Same),
        Figure::Factor => ("Multiplies damage by", Unit::Same),
        Figure::MaxStacks => ("Most stacks", Unit::Same),
        Figure::Count => ("How many", Unit::Same),
    }
}

/// What the page calls a field of a file, and the unit in which it shows it.
pub fn property(key: &str) -> (String, Unit) {
    let (name, unit) = match key {
        "at" => ("place", Unit::Same),
        "with" => ("a mechanic's figures", Unit::Same),
        "max_health" => ("full health", Unit::Same),
        "brain" => ("brain", Unit::Same),
        "loot" => ("drops loot", Unit::Same),
        "grow_per_s" => ("growth", Unit::Same),
        "start_ms" => ("appears at, s", Unit::Seconds),
        "warn_ms" => ("warns for, s", Unit::Seconds),
        "duration_ms" => ("hurts for, s", Unit::Seconds),
        "damage_per_s" => ("health lost a second, %", Unit::Percent),
        "below" => ("begins at health, %", Unit::Percent),
        other => return (spaced(other), Unit::Same),
    };
    (name.into(), unit)
}

/// Leaves the rest as it is, since it may hold a user's names.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The properties that an edit sets, such as "level 70; drops loot on".
fn changes(set: &Patch) -> String {
    let change = |(key, value): (&str, &Value)| {
        let (name, unit) = property(key);
        match value {
            Value::Null => format!("{name} as usual"),
            Value::Bool(is_on) => format!("{name} {}", if *is_on { "on" } else { "off" }),
            Value::Number(it) => format!("{name} {}", unit.show(it.as_f64().unwrap_or_default())),
            Value::String(text) => format!("{name} {}", spaced(text)),
            Value::Array(_) => format!("{name} {}", value.to_string().replace(',', ", ")),
            Value::Object(_) => format!("its {name}"),
        }
    };
    set.fields().map(change).collect::<Vec<_>>().join("; ")
}

pub fn kind_of(thing: &Thing) -> String {
    match thing {
        Thing::Bot(bot) => format!("{} bot", sentence_case(&bot.class)),
        Thing::Enemy(enemy) => format!("{} enemy", sentence_case(enemy.kind)),
        Thing::Hazard(_) => "Hazard".into(),
        Thing::Wall(_) => "Wall".into(),
        Thing::Marker(marker) => format!("{} marker", sentence_case(marker.kind)),
    }
}

pub fn action(action: &Action) -> String {
    match action {
        Action::Order(order) => {
            let goal = match order.goal() {
                Some(Goal::MoveTo(to)) => format!("to ({}, {})", to.0, to.1),
                Some(Goal::Chase(unit)) => format!("to chase {unit}"),
                Some(Goal::Follow(unit)) => format!("to follow {unit}"),
                Some(Goal::JumpTo(to)) => format!("to jump to ({}, {})", to.0, to.1),
                Some(Goal::Charge(unit)) => format!("to charge {unit}"),
                Some(Goal::KnockbackFrom(_)) => "to be knocked back".into(),
                Some(Goal::Path(_)) => "along a route".into(),
                Some(Goal::Idle) | None => "to stand still".into(),
            };
            let priority = match order.priority() {
                PrioritySpec::Number(number) => number.to_string(),
                PrioritySpec::Named(name) => rung(name).to_lowercase(),
            };
            let stay = if order.stay { ", and stay" } else { "" };
            format!("Order {} {goal}{stay} ({priority})", order.bot)
        }
        Action::Cancel { bot, source } => format!("Cancel {source} for {bot}"),
        Action::Answer { bot, rule, go: Some(go) } => format!("{rule} sends {bot} {}", goal(go)),
        Action::Answer { bot, rule, .. } => format!("{rule} lets {bot} go"),
        Action::Kill { unit } => format!("Kill {unit}"),
        Action::Teleport { unit, to, .. } => format!("Move {unit} to ({}, {})", to.0, to.1),
        Action::SetHealth { unit, health } => {
            format!("Set {unit} to {} health", percent(*health as f32))
        }
        Action::SetPriority { bot, source, priority: Some(priority) } => {
            format!("{} is {priority} for {bot}", rung(*source))
        }
        Action::SetPriority { bot, source, .. } => {
            format!("{} is as usual for {bot}", rung(*source))
        }
        Action::Set { key, value } => {
            format!("Set {} to {}", setting(key).to_lowercase(), spaced(value))
        }
        Action::Place(thing) => format!("Place {}", thing.name()),
        Action::Edit { name, set } => format!("Change {name}: {}", changes(set)),
        Action::Remove { name } => format!("Remove {name}"),
        Action::Fault { bot, kind } => format!("Give {bot} a fault: {kind}"),
        Action::Cure { bot } => format!("Take {bot}'s fault away"),
        Action::HangWorker { worker } => format!("Hang worker {worker}"),
        Action::UnloadCell { at } => format!("Unload the cell at ({}, {})", at.0, at.1),
        Action::LoadCell { at } => format!("Load the cell at ({}, {})", at.0, at.1),
        Action::SetBody { unit, .. } => format!("Change {unit}'s body"),
        Action::Change { unit, what } => format!("Change {unit}'s {}", spaced(what)),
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

/// A setting with its value, such as "Keep out: off".
pub fn setting_value(row: &Setting, value: &SettingValue) -> String {
    match (row.key(), &value.to_string()[..]) {
        ("movement.mode", "direct") => "Direct calls".into(),
        ("movement.mode", _) => "With the arbiter".into(),
        ("scoring.mode", "ordered") => "First viable ability".into(),
        ("scoring.mode", _) => "Utility scoring".into(),
        ("perception.mode", "live") => "Live scans".into(),
        ("perception.mode", _) => "Snapshots".into(),
        ("movement.call_order", order) => format!("Calls in {order} order"),
        (key, "true") => setting(key) + ": on",
        (key, "false") => setting(key) + ": off",
        (key, value) => format!("{} = {value}", setting(key)),
    }
}

pub fn strategy(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::AsyncQueue => {
            "The main thread never waits. Workers report through queues, and a watchdog removes a bot that hangs."
        }
        Strategy::Barrier => {
            "The main thread waits for every update before the next tick, and retries before it gives one up."
        }
        Strategy::FireAndForget => {
            "The main thread never waits, and never hears how an update went."
        }
        Strategy::Poll => {
            "The main thread never waits. It collects whatever has finished, and a watchdog removes a bot that hangs."
        }
        Strategy::ShortTimeout => {
            "The main thread waits briefly for each update. What it gives up on, it never hears of."
        }
        Strategy::BatchTimeout => {
            "The main thread waits for all updates up to one deadline. The rest run on unheard."
        }
    }
}

pub fn tier(tier: Tier) -> &'static str {
    match tier {
        Tier::Urgent => "Urgent: every tick",
        Tier::Active => "Active: every 10th",
        Tier::Idle => "Idle: every 50th",
    }
}

/// A worker, by its number from 1, or else the main thread.
pub fn thread(worker: Option<usize>) -> String {
    worker.map_or("Main thread".into(), |number| format!("Worker {number}"))
}

pub fn removal(cause: RemovalCause) -> &'static str {
    match cause {
        RemovalCause::Error => "its update threw",
        RemovalCause::Disconnected => "it went offline",
        RemovalCause::Watchdog => "the watchdog found it stuck",
    }
}

pub fn duration(ms: f64) -> String {
    match ms {
        0.005..1.0 => format!("{ms:.2} ms"),
        ..1000.0 => format!("{ms:.0} ms"),
        _ => format!("{:.1} s", ms / 1000.0),
    }
}

pub fn position(Position { cell, local, .. }: &Position) -> String {
    format!("cell {cell}, at ({:.1}, {:.1}) in its block", local.x, local.y)
}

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

/// One entry of an assignment's `allow`.
pub fn allowance(entry: &str) -> String {
    match entry {
        "movement.priority" => "priorities".into(),
        "scoring.weight" => "base weights".into(),
        "scoring.global" => "multipliers for all roles".into(),
        "scoring.context" => "context multipliers".into(),
        "pitfall" => "pitfalls".into(),
        "movement" | "scoring" | "perception" | "scheduler" => format!("all {entry} settings"),
        key if Setting::find(key).is_ok() => setting(key).to_lowercase(),
        other => other
            .strip_prefix("scoring.role.")
            .map_or_else(|| spaced(other.replace('.', " ")), |role| format!("{role} multipliers")),
    }
}

pub fn allowed(entries: &[String]) -> String {
    let names: Vec<_> = entries.iter().map(|entry| allowance(entry)).collect();
    if names.is_empty() { "nothing".into() } else { format!("only this: {}", names.join(", ")) }
}
