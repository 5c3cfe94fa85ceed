//! The keys with which `--set`, sweeps and events reach into a brain.

use crate::scenario::json::as_key;
use crate::scenario::{Document, InputError, Setting, SettingValue, covers};

/// `brain.NAME.rule.RULE.priority`, or `brain.NAME.` and a setting's key.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum BrainKey {
    /// A brain, and the index of one of its rules.
    RulePriority(String, usize),
    Setting(String, &'static Setting),
}

#[doc(hidden)]
impl BrainKey {
    pub fn is_meant(key: &str) -> bool {
        covers("brain", &key.to_lowercase())
    }

    pub fn of_setting(brain: &str, key: &str) -> String {
        format!("brain.{brain}.{key}")
    }

    pub fn of_rule(brain: &str, rule: &str) -> String {
        format!("brain.{brain}.rule.{rule}.priority")
    }

    /// A key's brain, and the rest of it. `None` unless it is a brain's key, as it is kept.
    pub(crate) fn split(key: &str) -> Option<(&str, &str)> {
        key.strip_prefix("brain.")?.split_once('.')
    }

    /// The rule whose priority the rest of a key means.
    pub(in crate::scenario) fn rule_in(rest: &str) -> Option<&str> {
        rest.strip_prefix("rule.")?.strip_suffix(".priority")
    }

    /// The settings that a brain may have.
    pub fn settings() -> impl Iterator<Item = &'static Setting> {
        let is_its = |key| covers("scoring", key) || covers("movement.priority", key);
        Setting::all().iter().filter(move |it| is_its(it.key()))
    }

    pub(super) fn setting(key: &str) -> Result<&'static Setting, InputError> {
        let setting = Setting::find(key)?;
        let refusal = || InputError::new(key, "a brain takes only scoring keys and priorities");
        Self::settings().find(|it| *it == setting).ok_or_else(refusal)
    }

    /// The row of the table whose values it takes.
    pub fn row(&self) -> &'static Setting {
        match self {
            Self::RulePriority(..) => {
                Setting::find("movement.priority.idle").expect("it is a rung")
            }
            Self::Setting(_, setting) => setting,
        }
    }
}

impl Document {
    /// `None` for a key that is no brain's. Names in it may be in any case.
    pub fn brain_key(&self, key: &str) -> Option<Result<BrainKey, InputError>> {
        BrainKey::is_meant(key).then(|| {
            let mut parts = key.splitn(3, '.').skip(1);
            let (name, rest) = (as_key(parts.next().unwrap_or("")), parts.next().unwrap_or(""));
            let unknown = || InputError::unknown(key, "brain called", &name, self.brains.keys());
            let rules = &self.brains.get(&name).ok_or_else(unknown)?.rules;
            let Some(rule) = rest.strip_prefix("rule.") else {
                return BrainKey::setting(rest).map(|it| BrainKey::Setting(name, it));
            };
            let wrong_end = || InputError::new(key, "a rule's key ends in \".priority\"");
            let rule = rule.strip_suffix(".priority").ok_or_else(wrong_end)?;
            let index = rules.iter().position(|it| as_key(&it.name) == as_key(rule));
            let known = rules.iter().map(|it| &it.name);
            let index =
                index.ok_or_else(|| InputError::unknown(key, "rule called", rule, known))?;
            Ok(BrainKey::RulePriority(name, index))
        })
    }

    /// Checks a key, a brain's or not, and its value. Gives both in the one form that they are kept in.
    pub fn admit(
        &self,
        key: &str,
        value: SettingValue,
    ) -> Result<(String, SettingValue), InputError> {
        let (key, row) = match self.brain_key(key).transpose()? {
            None => (key.to_owned(), Setting::find(key)?),
            Some(ref it @ BrainKey::RulePriority(ref brain, index)) => {
                (BrainKey::of_rule(brain, &self.brains[brain].rules[index].name), it.row())
            }
            Some(BrainKey::Setting(brain, row)) => (BrainKey::of_setting(&brain, row.key()), row),
        };
        let value = row.admit(value).map_err(|error| InputError::new(&key, error.cause))?;
        Ok((key, value))
    }

    /// Takes away all that the scenario says of a setting, or of a brain's own value for one.
    pub fn reset_key(&mut self, key: &str) {
        self.drop_changes_of(key, 0);
        self.settings.remove(key);
        if let Some((brain, setting)) = BrainKey::split(key)
            && let Some(brain) = self.brains.get_mut(brain)
        {
            brain.settings.remove(setting);
        }
    }

    /// Changes a setting, or a brain, from the start.
    pub(in crate::scenario) fn set(
        &mut self,
        key: &str,
        value: SettingValue,
    ) -> Result<(), InputError> {
        let (key, value) = self.admit(key, value)?;
        match (self.brain_key(&key).transpose()?, value) {
            (Some(BrainKey::RulePriority(brain, index)), SettingValue::Number(priority)) => {
                self.brains.entry(brain).or_default().rules[index].priority = priority as u8;
            }
            (Some(BrainKey::Setting(brain, row)), value) => {
                self.brains.entry(brain).or_default().settings.insert(row.key().into(), value);
            }
            (_, value) if value == Setting::find(&key)?.default_value() => {
                self.settings.remove(&key);
            }
            (_, value) => {
                self.settings.insert(key, value);
            }
        }
        Ok(())
    }
}
