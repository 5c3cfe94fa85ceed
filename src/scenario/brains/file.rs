//! A brain by itself, as a file or as a link.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BrainChoice, BrainSpec, as_typed, key_of};
use crate::bots::{AbilityOverride, Rule, TargetRule};
use crate::movement::NamedPriority;
use crate::scenario::file::{check_version, drop_zero_fractions, pretty};
use crate::scenario::format::{VERSION, is_default};
use crate::scenario::json::{as_key, parse};
use crate::scenario::link::payload_of;
use crate::scenario::packing::pack;
use crate::scenario::ranges::label;
use crate::scenario::{
    InputError, Scenario, SettingValue, as_written, check_size, decode, is_object,
};
use crate::sorting::Sort;
use crate::world::Faction;

/// A brain with a name, to be given to the bots of any scenario. Its names of spells and units are
/// checked only then.
///
/// ```
/// use arbiter_arena::scenario::{BrainFile, Scenario};
///
/// let timid = r#"{"version": 1, "name": "Timid", "settings": {"scoring.weight.survival": 400}}"#;
/// let mut dungeon = Scenario::builtin("dungeon")?;
/// dungeon.give_brain(&BrainFile::from_bytes(timid.as_bytes())?)?;
/// assert!(dungeon.to_json().contains(r#""brain":"timid""#));
/// # Ok::<(), arbiter_arena::scenario::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BrainFile {
    pub(crate) name: String,
    pub(crate) spec: BrainSpec,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a brain: an object with a \"version\" and a \"name\"")]
struct WrittenBrain {
    version: u64,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    settings: BTreeMap<String, SettingValue>,
    #[serde(default, skip_serializing_if = "is_default")]
    abilities: BTreeMap<String, AbilityOverride>,
    #[serde(skip_serializing_if = "is_default")]
    sources: Option<Vec<NamedPriority>>,
    #[serde(default, skip_serializing_if = "is_default")]
    rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "is_default")]
    targets: Vec<TargetRule>,
}

impl BrainFile {
    /// What its link has after the `#`, before the version.
    pub(crate) const MARK: &str = "brain";

    /// Reads a file, however it was saved, or a text that holds a brain's link.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a brain: an object with a \"version\" and a \"name\"")]
        struct BrainHeader {
            version: u64,
        }

        check_size(bytes.len())?;
        let text = decode(bytes);
        let is_link = !is_object(&text) && Self::is_link(&text);
        let json = if is_link { payload_of(&text, Self::MARK)? } else { text.to_string() };
        check_version("version", parse::<BrainHeader>(&json)?.version)?;
        let WrittenBrain { name, settings, abilities, sources, rules, targets, .. } = parse(&json)?;
        label("brain", "name", &name)?;
        Ok(Self {
            name,
            spec: BrainSpec { title: None, settings, abilities, sources, rules, targets },
        })
    }

    /// Whether a text is meant as a brain's link, be it a good one or not.
    pub fn is_link(text: &str) -> bool {
        let text = as_written(text);
        let mut rests = text.trim().split('#').filter_map(|it| it.strip_prefix(Self::MARK));
        rests.any(|rest| {
            rest.split_once('.').is_some_and(|(version, _)| version.parse::<u64>().is_ok())
        })
    }

    /// The brains that come with the program, from the weakest up: opponents for the scenario `mirror`.
    pub fn builtins() -> impl Iterator<Item = Self> {
        static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/brains");
        let mut files: Vec<_> = FILES.files().collect();
        files.order_by_key(|file| file.path());
        files.into_iter().map(|it| Self::from_bytes(it.contents()).expect("a test reads each"))
    }

    /// One of [`builtins`](Self::builtins), by its name in any letter case.
    pub fn builtin(name: &str) -> Result<Self, InputError> {
        let names = Self::builtins().map(|it| it.name.to_lowercase());
        let found = Self::builtins().find(|it| it.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| InputError::unknown("brain", "built-in brain", name, names))
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The brain as a file, with one rule or ability to a line.
    pub fn to_json(&self) -> String {
        pretty(&self.to_value(), 2)
    }

    /// Its link, from `#` on.
    pub fn fragment(&self) -> String {
        format!("#{}{VERSION}.{}", Self::MARK, pack(self.to_value().to_string().as_bytes()))
    }

    /// The name that a scenario knows it by.
    #[doc(hidden)]
    pub fn key(&self) -> String {
        key_of(&self.name)
    }

    fn to_value(&self) -> Value {
        let BrainSpec { settings, abilities, sources, rules, targets, .. } = self.spec.clone();
        let written = WrittenBrain {
            version: VERSION,
            name: self.name.clone(),
            settings,
            abilities,
            sources,
            rules,
            targets,
        };
        let mut value =
            as_typed(&written, serde_json::value::Serializer).expect("its keys are strings");
        drop_zero_fractions(&mut value);
        value
    }
}

#[doc(hidden)]
impl BrainFile {
    pub fn new(name: &str, spec: BrainSpec) -> Self {
        Self { name: name.into(), spec: BrainSpec { title: None, ..spec } }
    }

    pub fn spec(&self) -> &BrainSpec {
        &self.spec
    }

    /// A file and a scene spell the names of abilities differently, which does not count.
    pub fn has_same_brain(&self, other: &Self) -> bool {
        let plain = |spec: &BrainSpec| {
            let abilities = spec.abilities.iter().map(|(name, it)| (as_key(name), it.clone()));
            BrainSpec { abilities: abilities.collect(), ..spec.clone() }
        };
        plain(&self.spec) == plain(&other.spec)
    }
}

impl Scenario {
    /// Gives a brain to every bot of the blue team, or of the goal's team, but for puppets. It replaces
    /// one of the same name, unless another team has that.
    pub fn give_brain(&mut self, brain: &BrainFile) -> Result<(), InputError> {
        *self = self.with_brains(&[(self.0.driven_team(), brain)])?;
        Ok(())
    }

    /// With a brain for each of some teams.
    pub(crate) fn with_brains(&self, brains: &[(Faction, &BrainFile)]) -> Result<Self, InputError> {
        let mut document = self.0.clone();
        for (team, brain) in brains {
            let is_taken = document.opposition_to(*team).brains.contains(&brain.key());
            let key = if is_taken { document.fresh_brain_key(&brain.key()) } else { brain.key() };
            document.brains.insert(key.clone(), brain.spec.clone());
            document.give_brain(&BrainChoice::Named(key), |bot| bot.team == *team);
        }
        document.into_scenario()
    }
}
