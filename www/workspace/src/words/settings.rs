//! Words for settings, and for what an assignment allows.

use arbiter_arena::analysis::words::{setting, spaced};
use arbiter_arena::scenario::{Setting, SettingValue};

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
