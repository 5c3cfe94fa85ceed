//! Weight profiles, in the JSON form in which players share them; see `docs/configuration.md`.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use strum::VariantArray;

use super::file::check_size;
use super::json::parse;
use super::{InputError, Setting, SettingValue, Settings, decode};
use crate::scoring::{Category, Context, Role};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/profiles");

/// Other spellings, as [`plain`] leaves them.
const ALIASES: [(&str, &str); 7] = [
    ("damageoptimization", "damage"),
    ("resourceefficiency", "resource"),
    ("positioningmechanics", "positioning"),
    ("strategicvalue", "strategic"),
    ("meleedps", "melee"),
    ("rangeddps", "ranged"),
    ("pvpbg", "pvpbattleground"),
];

/// Some or all of the weights and multipliers.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    name: String,
    values: BTreeMap<&'static str, SettingValue>,
}

type ProfileRow = BTreeMap<String, SettingValue>;

/// Fields such as `author` and `rating` are passed over.
#[derive(Deserialize)]
#[serde(expecting = "a profile: an object with \"weights\" or \"context_modifiers\"")]
struct File {
    #[serde(default, alias = "profilename")]
    profile_name: String,
    #[serde(default, alias = "baseweights")]
    base_weights: ProfileRow,
    #[serde(default, alias = "globalmultipliers")]
    global_multipliers: ProfileRow,
    #[serde(default)]
    weights: BTreeMap<String, ProfileRow>,
    #[serde(default, alias = "contextmodifiers")]
    context_modifiers: BTreeMap<String, ProfileRow>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

impl Profile {
    /// Reads and checks a profile.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        check_size(bytes.len())?;
        let file: File = parse(&decode(bytes))?;
        let mut profile = Self { name: file.profile_name, values: BTreeMap::new() };
        // A table or a row under a misspelt name would otherwise be dropped without a word.
        if let Some((name, _)) = file.others.iter().find(|(_, value)| holds_weights(value)) {
            let tables = ["base_weights", "global_multipliers", "weights", "context_modifiers"];
            return Err(InputError::unknown(name, "table", name, tables));
        }
        profile.add_row("base_weights", "scoring.weight", &file.base_weights)?;
        profile.add_row("global_multipliers", "scoring.global", &file.global_multipliers)?;
        // "dps" goes first, so that a row for melee or ranged can refine it.
        let (shared, own): (Vec<_>, Vec<_>) =
            file.weights.iter().partition(|(name, _)| plain(name) == "dps");
        for (name, row) in shared.into_iter().chain(own) {
            let place = format!("weights.{name}");
            let roles = if plain(name) == "dps" {
                vec![Role::Melee, Role::Ranged]
            } else {
                vec![term(&place, "role", name)?]
            };
            roles.iter().try_for_each(|role| {
                profile.add_row(&place, &format!("scoring.role.{role}"), row)
            })?;
        }
        for (name, row) in &file.context_modifiers {
            let place = format!("context_modifiers.{name}");
            profile.add_row(
                &place,
                &format!("scoring.context.{}", term::<Context>(&place, "context", name)?),
                row,
            )?;
        }
        if profile.values.is_empty() {
            return Err(InputError::new(
                "weights",
                "there are none, and no \"context_modifiers\" either",
            ));
        }
        Ok(profile)
    }

    /// Every weight and multiplier of these settings, but for the global ones that are 1.
    pub fn of(name: &str, settings: &Settings) -> Self {
        let is_idle = |it: &Setting| {
            it.key().starts_with("scoring.global.") && settings.get(it) == it.default_value()
        };
        let weights = Setting::all().iter().filter(|it| it.is_weight() && !is_idle(it));
        Self { name: name.into(), values: weights.map(|it| (it.key(), settings.get(it))).collect() }
    }

    /// The profiles that ship in `www/profiles/`, each with its file's name.
    pub fn builtins() -> impl Iterator<Item = (&'static str, Self)> {
        FILES.files().map(|file| {
            let name = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            (
                name,
                Self::from_bytes(file.contents())
                    .unwrap_or_else(|error| panic!("www/profiles/{name}.json: {error}")),
            )
        })
    }

    /// What it calls itself; it may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The settings that it gives a value.
    pub fn values(&self) -> impl Iterator<Item = (&'static Setting, SettingValue)> {
        Setting::all()
            .iter()
            .filter_map(|setting| Some((setting, self.values.get(setting.key())?.clone())))
    }

    /// The profile as a file.
    pub fn to_json(&self) -> String {
        let mut file = json!({"profile_name": self.name});
        for (setting, value) in self.values() {
            let key = setting.key().replace("group_protection", "groupProtection");
            *match key.split('.').collect::<Vec<_>>()[1..] {
                ["weight", category] => &mut file["base_weights"][category],
                ["global", category] => &mut file["global_multipliers"][category],
                ["role", role, category] => &mut file["weights"][role][category],
                [_, context, category] => &mut file["context_modifiers"][context][category],
                _ => continue,
            } = json!(value);
        }
        format!("{file:#}\n")
    }

    fn add_row(&mut self, place: &str, table: &str, row: &ProfileRow) -> Result<(), InputError> {
        for (name, value) in row {
            let place = format!("{place}.{name}");
            let setting =
                Setting::find(&format!("{table}.{}", term::<Category>(&place, "category", name)?))?;
            let value = setting
                .admit(value.clone())
                .map_err(|error| InputError::new(place, error.cause))?;
            self.values.insert(setting.key(), value);
        }
        Ok(())
    }
}

/// Whether a JSON object has a field that only a profile has. `None` if it is not well-formed.
pub(super) fn is_profile(text: &str) -> Option<bool> {
    let fields = parse::<BTreeMap<String, IgnoredAny>>(text).ok()?;
    let own = ["profilename", "baseweights", "globalmultipliers", "weights", "contextmodifiers"];
    Some(fields.keys().any(|name| own.contains(&&plain(name)[..])))
}

fn holds_weights(value: &Value) -> bool {
    let is_weight = |(name, value): (&String, &Value)| {
        value.is_object() || term::<Category>("", "", name).is_ok()
    };
    value.as_object().is_some_and(|fields| fields.iter().any(is_weight))
}

/// A role, context or category, in any letter case and with or without underscores.
pub fn term<T: VariantArray + ToString + Copy>(
    place: &str,
    what: &str,
    name: &str,
) -> Result<T, InputError> {
    let given = plain(name);
    let given =
        ALIASES.iter().find(|(alias, _)| *alias == given).map_or(&given[..], |(_, usual)| usual);
    let found = T::VARIANTS.iter().find(|term| plain(&term.to_string()) == given);
    found
        .copied()
        .ok_or_else(|| InputError::unknown(place, what, name, T::VARIANTS.iter().map(T::to_string)))
}

fn plain(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
