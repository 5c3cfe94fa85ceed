//! The values of the settings.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Document, EventAction, InputError, Scenario, Setting};
use crate::bots::Tuning;
use crate::scoring::{Context, Role, Scorer};

/// A value for every key in the table of [`Setting`]s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) tuning: Tuning,
}

/// The value of one setting.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false, a number or a word")]
#[non_exhaustive]
pub enum SettingValue {
    /// A switch, on or off.
    Switch(bool),
    /// A number.
    Number(f64),
    /// One of a few choices.
    Word(String),
}

impl Settings {
    /// Changes one setting. A [`SettingValue::Word`] may also spell out a number or a switch.
    pub fn set(&mut self, key: &str, value: impl Into<SettingValue>) -> Result<(), InputError> {
        let setting = Setting::find(key)?;
        setting.write(&mut self.tuning, &setting.admit(value.into())?);
        Ok(())
    }

    /// One setting's value.
    pub fn get(&self, setting: &Setting) -> SettingValue {
        setting.read(&self.tuning)
    }

    /// The settings that do not have their defaults.
    pub fn changed(&self) -> impl Iterator<Item = &'static Setting> {
        Setting::all().iter().filter(|it| self.get(it) != it.default_value())
    }

    /// A scorer with these weights and this curve.
    pub fn scorer(&self, role: Role, context: Context) -> Scorer {
        self.tuning.scorer(role, context, &Default::default())
    }
}

impl Scenario {
    /// The settings at the start of the run.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for (key, value) in &self.0.settings {
            settings.set(key, value.clone()).expect("a scenario's settings have been checked");
        }
        settings
    }

    /// Changes a setting from the start of the run. The key may also be a brain's, such as
    /// `brain.careful.rule.Hide.priority`.
    pub fn set(&mut self, key: &str, value: impl Into<SettingValue>) -> Result<(), InputError> {
        self.0.set(key, value.into())
    }

    /// A copy in which these values hold from the start, and no event changes them.
    pub(crate) fn with_for_whole_run(
        &self,
        values: impl IntoIterator<Item = (&'static Setting, SettingValue)>,
    ) -> Result<Self, InputError> {
        let mut document = self.0.clone();
        document.set_all_for_whole_run(values);
        document.into_scenario()
    }
}

#[doc(hidden)]
impl Document {
    /// Sets a key from the start, and drops the events that would change it later.
    pub fn set_for_whole_run(&mut self, key: &str, value: SettingValue) {
        self.drop_changes_of(key, 0);
        self.settings.insert(key.to_owned(), value);
    }

    pub fn set_all_for_whole_run(
        &mut self,
        values: impl IntoIterator<Item = (&'static Setting, SettingValue)>,
    ) {
        for (setting, value) in values {
            self.set_for_whole_run(setting.key(), value);
        }
    }

    pub(super) fn drop_changes_of(&mut self, key: &str, from_ms: u32) {
        let is_its = |action: &EventAction| matches!(action, EventAction::Set { key: set, .. } if set == key);
        self.events.retain(|event| event.at_ms < from_ms || !is_its(&event.action));
    }
}

impl From<&str> for SettingValue {
    fn from(text: &str) -> Self {
        Self::Word(text.to_owned())
    }
}

impl From<bool> for SettingValue {
    fn from(is_on: bool) -> Self {
        Self::Switch(is_on)
    }
}

impl From<f64> for SettingValue {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(is_on) => is_on.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

impl Serialize for SettingValue {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Switch(is_on) => output.serialize_bool(is_on),
            Self::Number(number) if f64::from(number as i32) == number => {
                output.serialize_i32(number as i32)
            }
            Self::Number(number) => output.serialize_f64(number),
            Self::Word(ref word) => output.serialize_str(word),
        }
    }
}

#[doc(hidden)]
impl Settings {
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub fn tuning_mut(&mut self) -> &mut Tuning {
        &mut self.tuning
    }
}
