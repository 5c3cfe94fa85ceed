//! A class as a file writes it: one kit for each role. See `docs/classes.md` for the format.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kit::AbilityTier;
use super::{Condition, Input, Kit};
use crate::scoring::{Category, Consideration, Role};
use crate::sorting::Sort;
use crate::world::fields::Limit::{self, Nested, Range};
use crate::world::fields::{UP_TO_100, add_to_schema, describe};
use crate::world::{Archetype, Sight, Spell, is_default, read_json};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/classes");

/// One of the classes in `www/classes/`.
#[derive(Debug)]
pub struct Class {
    /// The name that scenarios write, and that its file has.
    pub name: &'static str,
    /// One for each role that it can play, the usual one first. Never empty.
    pub specs: Vec<KitSpec>,
    /// The same, ready for use.
    pub kits: Vec<Arc<Kit>>,
    /// The file that it was read from.
    pub source: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a kit: an object with \"role\" and \"abilities\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct KitSpec {
    pub role: Role,
    pub title: String,
    /// The classes that it is a copy of. A rule for one of those is for this kit too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_as: Vec<String>,
    pub scan_range: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub sight: Option<Sight>,
    #[serde(skip_serializing_if = "is_default")]
    pub band: Option<[f32; 2]>,
    pub body: Archetype,
    pub abilities: Vec<AbilitySpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub pet: Option<Box<Self>>,
}

describe!(KitSpec {
    role: "Role";
    title: "Class's name", Limit::Name;
    known_as: "Known as", Limit::Name;
    scan_range: "Scan range, yd", Range(1.0, 100.0);
    sight: "Sight", Nested;
    band: "Distance kept, yd", UP_TO_100;
    body: "Body", Nested;
    abilities: "Abilities", Nested;
    pet: "Pet", Nested;
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an ability: an object with \"spell\" and \"score\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct AbilitySpec {
    pub spell: Spell,
    pub tier: AbilityTier,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub list_when: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub consider: Vec<Consideration<Input>>,
    /// Consider every enemy nearby, not only the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_enemy: bool,
    /// Worth walking for, when only range or sight is lacking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approach: bool,
    pub score: BTreeMap<Category, EvaluatorSpec>,
}

describe!(AbilitySpec {
    spell: "Spell", Nested;
    tier: "Tier";
    when: "Possible when", Nested;
    list_when: "In the ordered list, used when", Nested;
    consider: "Considers", Nested;
    any_enemy: "Considers every enemy";
    approach: "Worth walking for";
    score: "Serves", Nested;
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = add_to_schema::<Self>)]
pub struct EvaluatorSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub base: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub scale: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub per_charge: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub consider: Vec<Consideration<Input>>,
}

describe!(EvaluatorSpec {
    base: "Fixed value", Range(-10.0, 10.0);
    scale: "Share of the formula", Range(-10.0, 10.0);
    per_charge: "Value of a charge", Range(-10.0, 10.0);
    consider: "Considers", Nested;
});

/// What a brain makes of one ability. It has no say in the spell, or in when that is possible.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with \"consider\" or \"score\"")]
#[schemars(transform = add_to_schema::<Self>)]
pub struct AbilityOverride {
    #[serde(skip_serializing_if = "is_default")]
    pub consider: Option<Vec<Consideration<Input>>>,
    #[serde(skip_serializing_if = "is_default")]
    pub score: Option<BTreeMap<Category, EvaluatorSpec>>,
    #[serde(skip_serializing_if = "is_default")]
    pub list_when: Option<Vec<Condition>>,
    #[serde(skip_serializing_if = "is_default")]
    pub tier: Option<AbilityTier>,
}

describe!(AbilityOverride {
    consider: "Considers", Nested;
    score: "Serves", Nested;
    list_when: "In the ordered list, used when", Nested;
    tier: "Tier";
});

impl Class {
    pub fn all() -> &'static [Self] {
        static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
            let mut classes: Vec<Class> = FILES.files().filter_map(Class::read).collect();
            classes.order_by_key(|class| class.name);
            classes
        });
        &CLASSES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|class| class.name == name)
    }

    fn read(file: &'static include_dir::File<'_>) -> Option<Self> {
        let (name, source) = (file.path().to_str()?.strip_suffix(".json")?, file.contents_utf8()?);
        let specs: Vec<KitSpec> =
            read_json(source).unwrap_or_else(|error| panic!("www/classes/{name}.json: {error}"));
        assert!(!specs.is_empty(), "www/classes/{name}.json has no kit");
        let kits = specs.iter().map(|spec| Arc::new(Kit::new(spec))).collect();
        Some(Self { name, specs, kits, source })
    }
}

impl KitSpec {
    /// The kit's abilities, and then its pet's.
    pub fn all_abilities(&self) -> impl Iterator<Item = &AbilitySpec> {
        self.abilities.iter().chain(self.pet.iter().flat_map(|pet| &pet.abilities))
    }
}

impl AbilitySpec {
    pub fn overridden(&self, change: Option<&AbilityOverride>) -> Self {
        let AbilityOverride { consider, score, list_when, tier } =
            change.cloned().unwrap_or_default();
        let own = self.clone();
        Self {
            consider: consider.unwrap_or(own.consider),
            score: score.unwrap_or(own.score),
            list_when: list_when.unwrap_or(own.list_when),
            tier: tier.unwrap_or(own.tier),
            ..own
        }
    }

    /// The override that turns this ability into `wanted`, as far as one can.
    pub fn override_for(&self, wanted: Self) -> AbilityOverride {
        AbilityOverride {
            consider: Some(wanted.consider).filter(|it| *it != self.consider),
            score: Some(wanted.score).filter(|it| *it != self.score),
            list_when: Some(wanted.list_when).filter(|it| *it != self.list_when),
            tier: Some(wanted.tier).filter(|it| *it != self.tier),
        }
    }
}
