//! Settings that were laid over a scenario together, such as an imported file's, and that can be
//! lifted off it again after any number of other edits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::format::Document;
use super::{Event, EventAction, SettingValue};

/// A layer remembers this many of the histories that it has given one setting.
const MOST_GIVEN: usize = 20;

/// All that a scenario says of one setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SettingHistory {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<SettingValue>,
    /// Each with its time in milliseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<(u32, SettingValue)>,
}

/// Each setting's history, by key. A setting that a scenario leaves alone has no entry.
pub type SettingHistories = BTreeMap<String, SettingHistory>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layer(BTreeMap<String, Covered>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Covered {
    beneath: SettingHistory,
    /// Undo may bring back any of these, and they are then still the layer's.
    given: Vec<SettingHistory>,
}

impl Layer {
    /// Takes the changes of settings between two versions into the layer.
    pub fn cover(&mut self, before: &Document, after: &Document) {
        let [old, new] = [before, after].map(Document::setting_histories);
        for key in old.keys().chain(new.keys()) {
            let [old, new] = [&old, &new].map(|all| all.get(key).cloned().unwrap_or_default());
            if old == new {
                continue;
            }
            let covered = self.0.entry(key.clone()).or_default();
            if !covered.given.contains(&old) {
                covered.beneath = old;
            }
            covered.given.retain(|given| *given != new);
            covered.given.insert(0, new);
            covered.given.truncate(MOST_GIVEN);
        }
    }

    /// Brings back what was beneath. A setting that has since been changed by hand stays.
    pub fn lift(&self, document: &mut Document) {
        for (key, beneath) in self.in_force(document) {
            document.set_history(key, beneath);
        }
    }

    pub fn is_on(&self, document: &Document) -> bool {
        !self.in_force(document).is_empty()
    }

    pub fn has_covered(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn in_force(&self, document: &Document) -> Vec<(&str, &SettingHistory)> {
        let present = document.setting_histories();
        let is_ours = |(key, covered): &(&String, &Covered)| {
            let history = present.get(*key).cloned().unwrap_or_default();
            covered.given.contains(&history) && history != covered.beneath
        };
        self.0.iter().filter(is_ours).map(|(key, it)| (&key[..], &it.beneath)).collect()
    }
}

impl Document {
    pub fn setting_histories(&self) -> SettingHistories {
        let mut all = SettingHistories::new();
        for (key, value) in &self.settings {
            all.entry(key.clone()).or_default().start = Some(value.clone());
        }
        for event in &self.events {
            if let EventAction::Set { key, value } = &event.action {
                all.entry(key.clone()).or_default().changes.push((event.at_ms, value.clone()));
            }
        }
        all
    }

    /// Makes these the only settings that the scenario has.
    pub fn set_histories(&mut self, histories: &SettingHistories) {
        self.reset_settings();
        histories.iter().for_each(|(key, history)| self.set_history(key, history));
    }

    /// Sets a key at a time, and drops the events that would change it later.
    pub fn set_from(&mut self, key: &str, value: SettingValue, at_ms: u32) {
        self.drop_changes_of(key, at_ms);
        self.record(EventAction::Set { key: key.into(), value }, at_ms);
    }

    fn set_history(&mut self, key: &str, history: &SettingHistory) {
        self.drop_changes_of(key, 0);
        self.settings.remove(key);
        self.settings.extend(history.start.clone().map(|value| (key.to_owned(), value)));
        for (at_ms, value) in history.changes.iter().cloned() {
            self.append(EventAction::Set { key: key.into(), value }, at_ms);
        }
    }

    /// Adds an event after all others of its time, and changes none of them.
    pub fn append(&mut self, action: EventAction, at_ms: u32) {
        self.events.insert(self.count_until(at_ms), Event { at_ms, action });
    }
}
