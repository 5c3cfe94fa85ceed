//! Classes and their kits, read from `www/classes/`. See `docs/classes.md` for the format.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use enum_map::EnumMap;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::actions::{Condition, Leaf};
use super::{Input, ScoringMode};
use crate::scoring::{Category, Consideration, Evaluator, Node, Role};
use crate::sorting::Sort;
use crate::world::{Archetype, MELEE_RANGE, Slot, Spell};

#[derive(Debug)]
pub struct Class {
    /// The name that scenarios write, and that its file has.
    pub name: &'static str,
    /// One for each role that it can play, the usual one first. Never empty.
    pub kits: Vec<Arc<Kit>>,
    /// The file that it was read from.
    pub source: &'static str,
}

/// How one class plays one role.
#[derive(Debug)]
pub struct Kit {
    pub role: Role,
    pub title: String,
    /// Yards.
    pub scan_range: f32,
    /// The least and greatest distance from its target that it likes, in yards.
    pub band: [f32; 2],
    pub archetype: Arc<Archetype>,
    /// How it uses each of the archetype's spells, by slot.
    pub tactics: Vec<Tactic>,
    pub pet: Option<Arc<Self>>,
    scored_tree: Node<Leaf>,
    ordered_tree: Node<Leaf>,
}

/// When a spell is worth using, and how much.
#[derive(Debug)]
pub struct Tactic {
    pub tier: Tier,
    /// What makes the spell impossible or pointless, in both scoring modes.
    pub when: Vec<Condition>,
    /// The thresholds that only the ordered list goes by.
    pub list_when: Vec<Condition>,
    /// How much utility scoring wants the spell. These multiply every category's value…
    pub consider: Vec<Consideration<Input>>,
    /// …and these, one category's.
    pub consider_for: EnumMap<Category, Vec<Consideration<Input>>>,
    pub any_enemy: bool,
    pub approach: bool,
    pub evaluators: EnumMap<Category, Option<Evaluator>>,
}

/// The order in which `ordered` scoring tries abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Tier {
    Emergency,
    Survival,
    Interrupt,
    Burst,
    Rotation,
    Movement,
    Buff,
    Idle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KitEntry {
    role: Role,
    title: String,
    scan_range: f32,
    band: Option<[f32; 2]>,
    body: Archetype,
    abilities: Vec<AbilityEntry>,
    pet: Option<Box<Self>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AbilityEntry {
    spell: Spell,
    tier: Tier,
    #[serde(default)]
    when: Vec<Condition>,
    #[serde(default)]
    list_when: Vec<Condition>,
    #[serde(default)]
    consider: Vec<Consideration<Input>>,
    /// Consider every enemy nearby, not only the target.
    #[serde(default)]
    any_enemy: bool,
    /// Worth walking for, when only range or sight is lacking.
    #[serde(default)]
    approach: bool,
    score: BTreeMap<Category, EvaluatorEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EvaluatorEntry {
    base: f32,
    scale: f32,
    per_charge: f32,
    consider: Vec<Consideration<Input>>,
}

/// How much another team wants to stop a bot's cast, unless the spell says.
const HEAL_DANGER: u8 = 7;
const CAST_DANGER: u8 = 3;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/www/classes");

static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let read = |file: &'static include_dir::File<'_>| {
        let name = file.path().to_str()?.strip_suffix(".json")?;
        let source = file.contents_utf8()?;
        let entries: Vec<KitEntry> = serde_json::from_str(source)
            .unwrap_or_else(|error| panic!("www/classes/{name}.json: {error}"));
        assert!(!entries.is_empty(), "www/classes/{name}.json has no kit");
        let kits = entries.into_iter().map(|entry| Arc::new(entry.into())).collect();
        Some(Class { name, kits, source })
    };
    let mut classes: Vec<Class> = FILES.files().filter_map(read).collect();
    classes.order_by_key(|class| class.name);
    classes
});

impl Class {
    pub fn all() -> &'static [Self] {
        &CLASSES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|class| class.name == name)
    }

    /// The kit for a role, or for the class's usual one.
    pub fn kit(&self, role: Option<Role>) -> Option<&Arc<Kit>> {
        self.kits.iter().find(|kit| role.is_none_or(|role| kit.role == role))
    }
}

impl Kit {
    pub(super) fn tree(&self, mode: ScoringMode) -> &Node<Leaf> {
        match mode {
            ScoringMode::Utility => &self.scored_tree,
            ScoringMode::Ordered => &self.ordered_tree,
        }
    }

    pub(super) fn abilities(&self) -> impl Iterator<Item = (Slot, &Spell, &Tactic)> {
        let pairs = self.archetype.spells.iter().zip(&self.tactics);
        (0..=u8::MAX).zip(pairs).map(|(slot, (spell, tactic))| (Slot(slot), spell, tactic))
    }

    pub(super) fn fights_up_close(&self) -> bool {
        self.band[1] <= MELEE_RANGE
    }

    /// Yards by which a distance from the target lies outside the band.
    pub(super) fn range_error(&self, distance: f32) -> f32 {
        (self.band[0] - distance).max(distance - self.band[1]).max(0.0)
    }
}

impl Tactic {
    pub(super) fn is_burst(&self) -> bool {
        self.tier == Tier::Burst
    }

    /// The ability's own considerations, and then each category's.
    pub fn considerations(
        &self,
    ) -> impl Iterator<Item = (Option<Category>, &Consideration<Input>)> {
        let by_category = (self.consider_for.iter())
            .flat_map(|(category, all)| all.iter().map(move |it| (Some(category), it)));
        self.consider.iter().map(|it| (None, it)).chain(by_category)
    }
}

impl AbilityEntry {
    fn split(self) -> (Spell, Tactic) {
        let Self { mut spell, tier, when, list_when, consider, any_enemy, approach, mut score } =
            self;
        if spell.cast_ms > 0 && spell.danger == 0 {
            spell.danger = if spell.heals() { HEAL_DANGER } else { CAST_DANGER };
        }
        let evaluators = EnumMap::from_fn(|category| {
            let &EvaluatorEntry { base, scale, per_charge, .. } = score.get(&category)?;
            Some(Evaluator { base, scale, per_charge })
        });
        let consider_for = EnumMap::from_fn(|it| score.remove(&it).unwrap_or_default().consider);
        (
            spell,
            Tactic {
                tier,
                when,
                list_when,
                consider,
                consider_for,
                any_enemy,
                approach,
                evaluators,
            },
        )
    }
}

impl From<KitEntry> for Kit {
    fn from(entry: KitEntry) -> Self {
        let KitEntry { role, title, scan_range, band, body, abilities, pet } = entry;
        let (spells, tactics): (Vec<_>, Vec<_>) =
            abilities.into_iter().map(AbilityEntry::split).unzip();

        let slots = || (0..=u8::MAX).map(Slot).zip(&tactics);
        let leaves = |tiers: std::ops::RangeInclusive<Tier>| {
            let mut chosen: Vec<_> = slots().filter(|(_, it)| tiers.contains(&it.tier)).collect();
            chosen.order_by_key(|(_, tactic)| tactic.tier);
            chosen.into_iter().map(|(slot, _)| Node::Leaf(Leaf::Use(slot))).collect()
        };
        // Only the three urgent tiers are worth breaking a cast for.
        let by_tier = Node::Ordered(vec![
            Node::Committed(leaves(Tier::Emergency..=Tier::Emergency)),
            Node::Committed(leaves(Tier::Survival..=Tier::Survival)),
            Node::Committed(leaves(Tier::Interrupt..=Tier::Interrupt)),
            Node::Committed(leaves(Tier::Burst..=Tier::Idle)),
        ]);
        let by_score = Node::Scored(slots().map(|(slot, _)| Node::Leaf(Leaf::Use(slot))).collect());
        let if_able = |selector| Node::Sequence(vec![Node::Leaf(Leaf::CanAct), selector]);
        Self {
            role,
            title,
            scan_range,
            band: band.unwrap_or([0.0, MELEE_RANGE]),
            archetype: Arc::new(Archetype { spells, ..body }),
            pet: pet.map(|pet| Arc::new((*pet).into())),
            scored_tree: if_able(by_score),
            ordered_tree: if_able(by_tier),
            tactics,
        }
    }
}
