//! Words for scenarios, lessons, entities and events.

use arbiter_arena::analysis::words::{goal, moment, percent, rung, sentence_case, setting, spaced};
use arbiter_arena::scenario::{
    BotSpec, Document, EnemySpec, EntitySpec, EventAction, HazardSpec, MarkerSpec, OrderGoal,
    Patch, PrioritySpec, Scenario, WallSpec,
};
use arbiter_arena::scoring::Role;
use arbiter_arena::teaching::Lesson;
use arbiter_arena::world::fields::{Described, DisplayUnit};
use arbiter_arena::world::{Phase, TICK_MS};
use serde_json::Value;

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
    moment(tick * TICK_MS)
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Tank => "tank",
        Role::Healer => "healer",
        Role::Melee => "melee damage",
        Role::Ranged => "ranged damage",
    }
}

/// What the page calls a field of a file, and the unit in which it shows it.
pub fn property(key: &str) -> (String, DisplayUnit) {
    let described = [
        BotSpec::FIELDS,
        EnemySpec::FIELDS,
        HazardSpec::FIELDS,
        MarkerSpec::FIELDS,
        WallSpec::FIELDS,
        Phase::FIELDS,
    ];
    match described.into_iter().flatten().find(|field| field.key == key) {
        Some(field) => (field.label.to_lowercase(), field.unit),
        None => (spaced(key), DisplayUnit::Same),
    }
}

/// Leaves the rest as it is, since it may hold a user's names.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A cause as a sentence of its own. One that ends in a question gets no full stop.
pub fn sentence(cause: &str) -> String {
    capitalised(cause) + if cause.ends_with(['?', '.']) { "" } else { "." }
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

pub fn kind_of(entity: &EntitySpec, document: &Document) -> String {
    match entity {
        EntitySpec::Bot(bot) => format!("{} bot", document.class_title(&bot.class)),
        EntitySpec::Enemy(enemy) => format!("{} enemy", sentence_case(enemy.kind)),
        EntitySpec::Hazard(_) => "Hazard".into(),
        EntitySpec::Wall(_) => "Wall".into(),
        EntitySpec::Marker(marker) => format!("{} marker", sentence_case(marker.kind)),
    }
}

pub fn action(action: &EventAction) -> String {
    match action {
        EventAction::Order(order) => {
            let goal = match order.goal() {
                Some(OrderGoal::MoveTo(to)) => format!("to ({}, {})", to.0, to.1),
                Some(OrderGoal::Chase(unit)) => format!("to chase {unit}"),
                Some(OrderGoal::Follow(unit)) => format!("to follow {unit}"),
                Some(OrderGoal::JumpTo(to)) => format!("to jump to ({}, {})", to.0, to.1),
                Some(OrderGoal::Charge(unit)) => format!("to charge {unit}"),
                Some(OrderGoal::KnockbackFrom(_)) => "to be knocked back".into(),
                Some(OrderGoal::Path(_)) => "along a route".into(),
                Some(OrderGoal::Idle) | None => "to stand still".into(),
            };
            let priority = match order.priority() {
                PrioritySpec::Number(number) => number.to_string(),
                PrioritySpec::Named(name) => rung(name).to_lowercase(),
            };
            let stay = if order.stay { ", and stay" } else { "" };
            format!("Order {} {goal}{stay} ({priority})", order.bot)
        }
        EventAction::Cancel { bot, source } => format!("Cancel {source} for {bot}"),
        EventAction::Answer { bot, rule, go: Some(go) } => {
            format!("{rule} sends {bot} {}", goal(go))
        }
        EventAction::Answer { bot, rule, .. } => format!("{rule} lets {bot} go"),
        EventAction::Kill { unit } => format!("Kill {unit}"),
        EventAction::Teleport { unit, to, .. } => format!("Move {unit} to ({}, {})", to.0, to.1),
        EventAction::SetHealth { unit, health } => {
            format!("Set {unit} to {} health", percent(*health as f32))
        }
        EventAction::SetPriority { bot, source, priority: Some(priority) } => {
            format!("{} is {priority} for {bot}", rung(*source))
        }
        EventAction::SetPriority { bot, source, .. } => {
            format!("{} is as usual for {bot}", rung(*source))
        }
        EventAction::Set { key, value } => {
            format!("Set {} to {}", setting(key).to_lowercase(), spaced(value))
        }
        EventAction::Place(entity) => format!("Place {}", entity.name()),
        EventAction::Edit { name, set } => format!("Change {name}: {}", changes(set)),
        EventAction::Remove { name } => format!("Remove {name}"),
        EventAction::Fault { bot, kind } => format!("Give {bot} a fault: {kind}"),
        EventAction::Cure { bot } => format!("Take {bot}'s fault away"),
        EventAction::HangWorker { worker } => format!("Hang worker {worker}"),
        EventAction::UnloadCell { at } => format!("Unload the cell at ({}, {})", at.0, at.1),
        EventAction::LoadCell { at } => format!("Load the cell at ({}, {})", at.0, at.1),
        EventAction::SetBody { unit, .. } => format!("Change {unit}'s body"),
        EventAction::Change { unit, what } => format!("Change {unit}'s {}", spaced(what)),
    }
}
