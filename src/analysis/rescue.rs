//! The ways of saving a bot, and the weight that is to blame when one is passed over.

use serde::Serialize;
use strum::{Display, VariantArray};

use crate::bots::Kit;
use crate::scenario::{Setting, SettingValue, Settings};
use crate::scoring::{Category, Context, Role};
use crate::world::{Aim, Slot, Spell, SpellEffect, SpellSide};

/// A spell that lets more than this share of damage through is a buff, and no rescue.
const SOFTENED: f32 = 0.85;

/// A way of keeping a bot alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Rescue {
    /// A heal or a shield that can be given to another.
    Heal,
    /// A cooldown that softens blows, or with which a bot heals itself.
    Defensive,
    /// Stopping the cast that did the harm.
    Interrupt,
    /// Standing somewhere else.
    Dodge,
}

impl Rescue {
    pub(super) fn of(spell: &Spell) -> Option<Self> {
        let softens = |it: &SpellEffect| matches!(it, SpellEffect::Aura(aura) if aura.damage_taken <= SOFTENED);
        let is_own = spell.aim == Aim::Caster && spell.area.is_none();
        match spell.side() {
            SpellSide::Enemies => spell.has(SpellEffect::Interrupt).then_some(Self::Interrupt),
            SpellSide::Allies if spell.effects.iter().any(softens) => Some(Self::Defensive),
            SpellSide::Allies if is_own => spell.heals().then_some(Self::Defensive),
            SpellSide::Allies => spell.heals().then_some(Self::Heal),
        }
    }
}

/// Whether choosing this spell was also a way of saving somebody.
pub(super) fn is_protective(spell: &Spell) -> bool {
    let others = [
        SpellEffect::HealSelf(0.0),
        SpellEffect::Taunt,
        SpellEffect::Leap { yards: 0.0, speed: 0.0 },
    ];
    Rescue::of(spell).is_some() || spell.controls() || others.into_iter().any(|it| spell.has(it))
}

/// The key of the weight that most likely made `loser` lose: the one that has been moved farthest
/// against it, or else its role's multiplier for its main category.
pub(super) fn weight_behind(
    settings: &Settings,
    kit: &Kit,
    context: Context,
    loser: Slot,
    winner: Option<Slot>,
) -> Option<&'static str> {
    let share = |slot: Slot, category| {
        let evaluator = kit.tactics.get(usize::from(slot.0)).and_then(|it| it.evaluators[category]);
        evaluator.map_or(0.0, |it| it.base + it.scale + it.per_charge)
    };
    let lead = |category| share(loser, category) - winner.map_or(0.0, |it| share(it, category));
    most_moved_against(settings, kit.role, context, lead)
}

/// The same for a bot that has run out of mana: a weight that makes it spend, or its care for mana.
pub(super) fn weight_behind_spending(
    settings: &Settings,
    role: Role,
    context: Context,
) -> Option<&'static str> {
    let lead = |category| match category {
        Category::Resource => 1.0,
        Category::Damage | Category::GroupProtection => -1.0,
        _ => 0.0,
    };
    most_moved_against(settings, role, context, lead)
}

/// `lead` is how much more the wanted choice earns in a category than the one that was made.
fn most_moved_against(
    settings: &Settings,
    role: Role,
    context: Context,
    lead: impl Fn(Category) -> f32,
) -> Option<&'static str> {
    let lead = &lead;
    let keys = |category: Category| {
        let tables = [
            format!("role.{role}"),
            "weight".into(),
            format!("context.{context}"),
            "global".into(),
        ];
        tables
            .into_iter()
            .filter_map(move |table| Setting::find(&format!("scoring.{table}.{category}")).ok())
    };
    let against = Category::VARIANTS.iter().flat_map(|&category| {
        keys(category).filter_map(move |setting| {
            let [SettingValue::Number(now), SettingValue::Number(usual)] =
                [settings.get(setting), setting.default_value()]
            else {
                return None;
            };
            let fall = libm::log(usual.max(1e-3) / now.max(1e-3));
            Some((fall * f64::from(lead(category)), setting)).filter(|it| it.0 > 0.0)
        })
    });
    let main = Category::VARIANTS.iter().copied().max_by(|&a, &b| lead(a).total_cmp(&lead(b)))?;
    let worst = against.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, setting)| setting);
    Some(worst.or_else(|| keys(main).next())?.key())
}
