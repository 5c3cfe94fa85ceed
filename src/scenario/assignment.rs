//! A task that comes with a scenario: a text, and a goal to be marked against. See `docs/teaching.md`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::facets::{Facet, FacetPart};
use super::format::is_default;
use super::ranges::{Checked, in_range};
use super::{InputError, Measure, Setting, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "an assignment: an object with \"seconds\", \"seeds\" and \"goal\""
)]
pub struct Assignment {
    /// Markdown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// The length of each run.
    #[schemars(range(min = 1, max = limits::ASSIGNMENT_SECONDS))]
    pub seconds: u32,
    /// The goal has to be met on every one.
    #[schemars(length(min = 1, max = limits::ASSIGNMENT_SEEDS))]
    pub seeds: Vec<u64>,
    #[schemars(extend("minProperties" = 1))]
    pub goal: BTreeMap<Measure, Threshold>,
    /// What an answer may change: a [`FacetPart`], a setting's key, or the start of some keys.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(schema_with = "super::schema::allowances")]
    pub allow: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Threshold {
    AtMost(f64),
    AtLeast(f64),
}

impl Threshold {
    pub fn limit(self) -> f64 {
        let (Self::AtMost(limit) | Self::AtLeast(limit)) = self;
        limit
    }

    /// How far a value is on the right side; negative on the wrong one.
    pub fn margin(self, value: f64) -> f64 {
        match self {
            Self::AtMost(limit) => limit - value,
            Self::AtLeast(limit) => value - limit,
        }
    }
}

impl Assignment {
    pub fn allows(&self, facet: &Facet) -> bool {
        self.allow.iter().any(|entry| match facet {
            Facet::Setting(key) => covers(entry, key),
            Facet::Part(part) => entry.parse() == Ok(*part),
            Facet::Opposition(_) | Facet::Goal => false,
        })
    }

    pub(super) fn check(&self) -> Checked {
        let place = "assignment";
        in_range(place, "text.length", self.text.chars().count(), 0..=limits::ASSIGNMENT_CHARS)?;
        in_range(place, "seconds", self.seconds, 1..=limits::ASSIGNMENT_SECONDS)?;
        in_range(place, "seeds.length", self.seeds.len(), 1..=limits::ASSIGNMENT_SEEDS)?;
        if self.goal.is_empty() {
            let cause = r#"it needs a threshold, such as "deaths": {"at_most": 0}"#;
            return Err(InputError::new("assignment.goal", cause));
        }
        for (measure, threshold) in &self.goal {
            in_range("assignment.goal", &measure.to_string(), threshold.limit(), 0.0..=1e12)?;
        }
        let keys = || Setting::all().iter().map(Setting::key);
        in_range(place, "allow.length", self.allow.len(), 0..=keys().count())?;
        let is_known = |entry: &String| {
            entry.parse::<FacetPart>().is_ok() || keys().any(|key| covers(entry, key))
        };
        let Some(index) = self.allow.iter().position(|entry| !is_known(entry)) else {
            return Ok(());
        };
        let known = Setting::group_names()
            .map(str::to_owned)
            .chain(FacetPart::VARIANTS.iter().map(FacetPart::to_string));
        Err(InputError::unknown(
            format!("assignment.allow[{index}]"),
            "setting or part called",
            &self.allow[index],
            known,
        ))
    }
}

impl Assignment {
    /// The settings that may be changed, in the order of `allow`.
    pub fn allowed_settings(&self) -> impl Iterator<Item = &'static Setting> {
        self.allow
            .iter()
            .flat_map(|entry| Setting::all().iter().filter(|it| covers(entry, it.key())))
    }

    /// Whether a run's metrics are all that its goal asks about.
    pub fn needs_only_metrics(&self) -> bool {
        self.goal.keys().all(|&measure| Measure::of_metrics().any(|it| it == measure))
    }

    /// Allows a part, or all settings that begin so.
    pub fn grant(&mut self, entry: &str) {
        self.allow.retain(|kept| !covers(entry, kept));
        self.allow.push(entry.into());
    }

    /// Takes back one permission, and no other: a wider entry gives way to the rest of what it
    /// covered, and of the `groups` that lie within `entry`, those that were allowed still are.
    pub fn revoke(&mut self, entry: &str, groups: &[&str]) {
        let mut rest: Vec<String> = Vec::new();
        for wider in self.allow.extract_if(.., |kept| covers(kept, entry)) {
            let keys = Setting::all().iter().map(Setting::key).filter(|it| covers(&wider, it));
            // The shortest start of each key that does not take in `entry`.
            let starts = keys.filter_map(|key| {
                let mut starts = key.match_indices('.').map(|(at, _)| &key[..at]).chain([key]);
                starts.find(|it| !covers(it, entry) && (!covers(entry, it) || groups.contains(it)))
            });
            for start in starts {
                if rest.iter().all(|it| it != start) {
                    rest.push(start.into());
                }
            }
        }
        rest.retain(|it| !self.allow.contains(it));
        self.allow.extend(rest);
    }
}

/// Whether `entry` is this key, or its start up to a dot.
pub fn covers(entry: &str, key: &str) -> bool {
    key.strip_prefix(entry).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
