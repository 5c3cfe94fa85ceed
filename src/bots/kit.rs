//! A kit, ready for use: what a bot can do, and how much it wants to.

use std::collections::BTreeMap;
use std::sync::Arc;

use enum_map::EnumMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{Condition, Leaf};
use super::{AbilityOverride, AbilitySpec, EvaluatorSpec, Input, KitSpec, ScoringMode};
use crate::scoring::{Category, Consideration, Evaluator, Node, Role};
use crate::sorting::Sort;
use crate::world::{Archetype, FieldOfView, MELEE_RANGE, Sight, Slot, Spell, SpellEffect};

/// How much another team wants to stop a bot's cast, unless the spell says.
const HEAL_DANGER: u8 = 7;
const CAST_DANGER: u8 = 3;

/// How one class plays one role.
#[derive(Debug)]
pub struct Kit {
    pub role: Role,
    pub title: String,
    /// The other classes that rules may call it by.
    pub known_as: Vec<String>,
    /// Yards.
    pub scan_range: f32,
    pub sight: Option<Sight>,
    /// The least and greatest distance from its target that it likes, in yards.
    pub band: [f32; 2],
    pub archetype: Arc<Archetype>,
    /// How it uses each of the archetype's spells, by slot.
    pub tactics: Vec<Tactic>,
    pub pet: Option<Arc<Self>>,
    /// The cost of the dearest of its everyday spells, which have no cooldown and one target.
    pub everyday_cost: f32,
    /// The abilities that are worth walking for.
    approaching: Vec<Slot>,
    /// The abilities that the global cooldown does not hold up.
    off_gcd: Vec<Slot>,
    scored_tree: Node<Leaf>,
    ordered_tree: Node<Leaf>,
}

/// When a spell is worth using, and how much.
#[derive(Debug)]
pub struct Tactic {
    pub tier: AbilityTier,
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
    /// Whether the spell interrupts, which is asked for every target.
    pub(super) interrupts: bool,
}

/// The order in which `ordered` scoring tries abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AbilityTier {
    Emergency,
    Survival,
    Interrupt,
    Burst,
    Rotation,
    Movement,
    Buff,
    Idle,
}

impl Kit {
    pub fn new(spec: &KitSpec) -> Self {
        let spell = |ability: &AbilitySpec| {
            let mut spell = ability.spell.clone();
            if spell.cast_ms > 0 && spell.danger == 0 {
                spell.danger = if spell.heals() { HEAL_DANGER } else { CAST_DANGER };
            }
            spell
        };
        let spells = spec.abilities.iter().map(spell).collect();
        let view = FieldOfView::new(spec.scan_range, spec.sight);
        let archetype = Archetype { view, ..spec.body.clone() }.with_spells(spells);
        Self::assemble(spec, archetype, spec.pet.as_deref().map(Self::new), &BTreeMap::new())
    }

    /// The kit that was made from `spec`, as a brain would have it. The two share their body.
    pub fn overridden(&self, spec: &KitSpec, changes: &BTreeMap<String, AbilityOverride>) -> Self {
        let pet = self.pet.as_ref().zip(spec.pet.as_ref());
        let pet = pet.map(|(kit, spec)| kit.overridden(spec, changes));
        Self::assemble(spec, Arc::clone(&self.archetype), pet, changes)
    }

    fn assemble(
        spec: &KitSpec,
        archetype: Arc<Archetype>,
        pet: Option<Self>,
        changes: &BTreeMap<String, AbilityOverride>,
    ) -> Self {
        let tactic = |it: &AbilitySpec| it.overridden(changes.get(&it.spell.id().text)).into();
        let tactics: Vec<Tactic> = spec.abilities.iter().map(tactic).collect();
        let slots = || (0..=u8::MAX).map(Slot).take(tactics.len());
        let uses = slots().map(|slot| Node::Leaf(Leaf::Use(slot)));
        let if_able = |selector| Node::Sequence(vec![Node::Leaf(Leaf::CanAct), selector]);
        let is_everyday = |it: &&Spell| it.cooldown_ms == 0 && it.area.is_none() && it.suits(true);
        let everyday = archetype.spells.iter().filter(is_everyday);
        Self {
            everyday_cost: everyday.map(|it| it.cost).fold(0.0, f32::max),
            role: spec.role,
            title: spec.title.clone(),
            known_as: spec.known_as.clone(),
            scan_range: spec.scan_range,
            sight: spec.sight,
            band: spec.band.unwrap_or([0.0, MELEE_RANGE]),
            approaching: slots().filter(|it| tactics[usize::from(it.0)].approach).collect(),
            off_gcd: slots().filter(|it| archetype.spells[usize::from(it.0)].off_gcd).collect(),
            archetype,
            pet: pet.map(Arc::new),
            scored_tree: if_able(Node::Scored(uses.collect())),
            ordered_tree: if_able(by_tier(&tactics)),
            tactics,
        }
    }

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

    #[inline]
    pub(super) fn ability(&self, slot: Slot) -> (Slot, &Spell, &Tactic) {
        (slot, &self.archetype.spells[usize::from(slot.0)], &self.tactics[usize::from(slot.0)])
    }

    pub(super) fn approaching(&self) -> impl Iterator<Item = (Slot, &Spell, &Tactic)> {
        self.approaching.iter().map(|&slot| self.ability(slot))
    }

    pub(super) fn off_gcd(&self) -> &[Slot] {
        &self.off_gcd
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
        self.tier == AbilityTier::Burst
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

impl From<AbilitySpec> for Tactic {
    fn from(ability: AbilitySpec) -> Self {
        let AbilitySpec { tier, when, list_when, consider, any_enemy, approach, mut score, .. } =
            ability;
        let interrupts = ability.spell.has(SpellEffect::Interrupt);
        let evaluators = EnumMap::from_fn(|category| {
            let &EvaluatorSpec { base, scale, per_charge, .. } = score.get(&category)?;
            Some(Evaluator { base, scale, per_charge })
        });
        let consider_for = EnumMap::from_fn(|it| score.remove(&it).unwrap_or_default().consider);
        Self {
            tier,
            when,
            list_when,
            consider,
            consider_for,
            any_enemy,
            approach,
            evaluators,
            interrupts,
        }
    }
}

/// Only the three urgent tiers are worth breaking a cast for.
fn by_tier(tactics: &[Tactic]) -> Node<Leaf> {
    let committed = |tiers: std::ops::RangeInclusive<AbilityTier>| {
        let slots = (0..=u8::MAX).map(Slot).zip(tactics);
        let mut chosen: Vec<_> = slots.filter(|(_, it)| tiers.contains(&it.tier)).collect();
        chosen.order_by_key(|(_, tactic)| tactic.tier);
        Node::Committed(chosen.into_iter().map(|(slot, _)| Node::Leaf(Leaf::Use(slot))).collect())
    };
    Node::Ordered(vec![
        committed(AbilityTier::Emergency..=AbilityTier::Emergency),
        committed(AbilityTier::Survival..=AbilityTier::Survival),
        committed(AbilityTier::Interrupt..=AbilityTier::Interrupt),
        committed(AbilityTier::Burst..=AbilityTier::Idle),
    ])
}
