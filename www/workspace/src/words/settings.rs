//! Words for settings, and for what an assignment allows.

use arbiter_arena::analysis::words::{rung, sentence_case, spaced};
use arbiter_arena::scenario::{Setting, SettingValue};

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
