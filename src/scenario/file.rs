//! Scenario files: bytes to a checked [`Scenario`], and back.

use serde::Deserialize;
use serde_json::Value;

use super::format::{Document, VERSION};
use super::json::{is_object, parse};
use super::profile::is_profile;
use super::{BrainFile, InputError, Link, Scenario, as_written, decode, limits};

/// What a file is meant to be, be it a good one or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Scenario,
    /// Any text with a link in it.
    Link,
    Profile,
    /// A brain, or a text with a brain's link.
    Brain,
    /// What the page exports of its saved work.
    Backup,
    Conf,
}

impl FileKind {
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let text = decode(&bytes[..bytes.len().min(limits::BYTES)]).to_lowercase();
        let has = |key: &str| text.contains(&format!("\"{key}"));
        let is_json = name.to_lowercase().ends_with(".json") || is_object(&text);
        let looks_like_profile = || {
            let has_table = ["weights", "base_weights", "context_modifiers"].into_iter().any(has);
            has("profile_name") || has_table && !has("version\"")
        };
        // A scenario has a title, and no name of its own.
        let is_brain = || {
            let fields = parse::<serde_json::Map<String, Value>>(&text).unwrap_or_default();
            let has_any = |keys: &[&str]| keys.iter().any(|key| fields.contains_key(*key));
            has_any(&["name", "rules", "abilities"])
                && has_any(&["version"])
                && !has_any(&["bots", "enemies"])
        };
        match is_json {
            _ if !is_object(&text) && BrainFile::is_link(&text) => Self::Brain,
            _ if !is_object(&text) && holds_link(&text) => Self::Link,
            false => Self::Conf,
            true if has("arbiter_arena_backup") => Self::Backup,
            true if is_profile(&text).unwrap_or_else(looks_like_profile) => Self::Profile,
            true if is_brain() => Self::Brain,
            true => Self::Scenario,
        }
    }
}

/// A comment such as "#v1.2" in a configuration file is too short to be a link.
fn holds_link(text: &str) -> bool {
    let is_packed = |it: &char| it.is_ascii_alphanumeric() || "-_.".contains(*it);
    as_written(text).split("#v").skip(1).any(|rest| {
        let packed: String = rest.chars().take_while(is_packed).take(20).collect();
        packed.len() == 20 && Link::is_link(&format!("v{packed}"))
    })
}

impl Scenario {
    /// Reads a file saved as UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        check_size(bytes.len())?;
        Self::from_json(&decode(bytes))
    }

    /// Reads and checks a scenario.
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a scenario: an object with a \"version\"")]
        struct Header {
            version: u64,
        }

        check_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(InputError::new("line 1", "it is empty; the least is {\"version\": 1}"));
        }
        // The version comes first, or a newer file would be blamed for its new fields.
        check_version("version", parse::<Header>(text)?.version)?;
        parse::<Document>(text)?.into_scenario()
    }

    /// The scenario as a file, with one thing or event to a line and no defaults.
    pub fn to_json(&self) -> String {
        let fields = self.to_value();
        let field = |(key, value): (&String, &Value)| {
            let depth = match &key[..] {
                "classes" => 4,
                "brains" => 3,
                _ => usize::from(value.is_array()),
            };
            format!("  {key:?}: {}", pretty(value, depth).trim_end().replace('\n', "\n  "))
        };
        let lines: Vec<_> = fields.as_object().into_iter().flatten().map(field).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// The name that the scenario gives itself; it may be empty.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Chooses another run of the same scene.
    pub fn set_seed(&mut self, seed: u64) {
        self.0.seed = seed;
    }

    pub(crate) fn to_value(&self) -> Value {
        let mut value = serde_json::to_value(&self.0).expect("a scenario's keys are all strings");
        drop_zero_fractions(&mut value);
        value
    }
}

pub fn check_size(bytes: usize) -> Result<(), InputError> {
    let too_big = || InputError::new("size", "it is over the limit of 8 MB for a scenario");
    (bytes <= limits::BYTES).then_some(()).ok_or_else(too_big)
}

pub(super) fn check_version(place: &str, version: u64) -> Result<(), InputError> {
    match version {
        VERSION => Ok(()),
        0 => Err(InputError::new(place, "there is no version 0; the first is 1")),
        _ => Err(InputError::new(
            place,
            format!(
                "version {version} needs a newer Arbiter Arena; this one reads version {VERSION}"
            ),
        )),
    }
}

/// Writes 20.0 as 20.
pub(super) fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        Value::Number(number) if number.is_f64() => {
            let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < 1e15;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

/// JSON with a line for each item, down to `depth` levels. Lists of plain values stay on one.
pub(super) fn pretty(value: &Value, depth: usize) -> String {
    let inner = |it| pretty(it, depth - 1).trim_end().replace('\n', "\n  ");
    let (lines, [open, close]): (Vec<_>, _) = match value {
        _ if depth == 0 => return format!("{value}\n"),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            (items.iter().map(inner).collect(), ['[', ']'])
        }
        Value::Object(fields) if !fields.is_empty() => {
            let field =
                |(key, it): (&String, _)| format!("{}: {}", Value::from(&key[..]), inner(it));
            (fields.iter().map(field).collect(), ['{', '}'])
        }
        _ => return format!("{value}\n"),
    };
    format!("{open}\n  {}\n{close}\n", lines.join(",\n  "))
}
