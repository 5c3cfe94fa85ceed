//! The range of every number in a class or a brain, by the name of its field.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::scenario::ranges::Checked;
use crate::scenario::{InputError, limits};

/// `parent` is the name of the object that holds the field.
fn range(parent: &str, field: &str) -> RangeInclusive<f64> {
    match (parent, field) {
        ("leap", "speed") => 1.0..=1000.0,
        ("swing", "every_ms") => 50.0..=60_000.0,
        ("during", "every_ms") => 100.0..=limits::TIME_MS.into(),
        (_, "speed") => 0.0..=5.0,
        (_, "max_health") => 1.0..=1e9,
        (_, "scan_range" | "yards") => 1.0..=100.0,
        (_, "cast_ms") => 0.0..=60_000.0,
        (_, "cooldown_ms" | "duration_ms" | "from_ms" | "to_ms") => 0.0..=limits::TIME_MS.into(),
        (_, "danger") => 0.0..=10.0,
        (_, "raise") => 0.01..=1.0,
        (_, "recover" | "proc_chance" | "share_per_s") => 0.0..=1.0,
        (_, "resource") => -100.0..=100.0,
        (_, "base" | "scale" | "per_charge") => -10.0..=10.0,
        (_, "max_stacks") => 1.0..=20.0,
        (_, "band" | "range" | "radius" | "cost" | "resource_per_s" | "extra_threat")
        | (_, "damage_dealt" | "damage_taken" | "speed_xy" | "speed_z") => 0.0..=100.0,
        (_, "damage" | "damage_per_charge" | "damage_per_s" | "absorb")
        | (_, "heal" | "heal_self" | "heal_per_s") => 0.0..=1e6,
        // Places, thresholds and the points of curves.
        _ => -limits::ARENA_SIDE..=limits::ARENA_SIDE,
    }
}

/// Checks all the numbers in something that has been written as JSON.
pub(super) fn check_figures(place: &str, names: [&str; 2], value: &Value) -> Checked {
    let (range, [_, field]) = (range(names[0], names[1]), names);
    match value {
        Value::Object(fields) => (fields.iter())
            .try_for_each(|(key, it)| check_figures(&format!("{place}.{key}"), [field, key], it)),
        Value::Array(items) => (items.iter().enumerate())
            .try_for_each(|(index, it)| check_figures(&format!("{place}[{index}]"), names, it)),
        // A number that is too large for its field is written as null.
        Value::Null => Err(InputError::new(place, "the number is too large")),
        _ => match value.as_f64().map(|it| if value.is_f64() { as_written(it) } else { it }) {
            Some(number) if !range.contains(&number) => {
                Err(InputError::out_of_range(place, number, range))
            }
            _ => Ok(()),
        },
    }
}

/// A field's `f32` as it was typed: 0.01, and not the 0.0099999998 that would be out of range.
fn as_written(number: f64) -> f64 {
    (number as f32).to_string().parse().unwrap_or(number)
}
