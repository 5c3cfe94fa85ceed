//! What a spell does, in words that are made from its data and so cannot disagree with it.

use super::names::percent;
use super::words::in_seconds;
use crate::sim::Simulation;
use crate::sorting::Sort;
use crate::world::{
    Aim, Archetype, AuraSpec, CrowdControl, MarkKind, Spell, SpellEffect, SpellSide, UnitId,
};

/// One of a bot's abilities, such as "Heals an ally for 260. Takes 1.5 s, costs 6 mana."
pub fn ability(spell: &Spell, owner: &Archetype) -> String {
    let terms = [
        Some(match spell.cast_ms {
            0 => "Instant".into(),
            ms => format!("Takes {} s", in_seconds(ms)),
        }),
        (spell.cost > 0.0).then(|| format!("costs {} {}", spell.cost, owner.resource)),
        (spell.cooldown_ms > 0).then(|| format!("once in {} s", in_seconds(spell.cooldown_ms))),
    ];
    let terms = terms.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let mut does = effect(spell, 1.0);
    if let Some(first) = does.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    format!("{does}. {terms}.")
}

/// What a spell does as it lands, such as "hits all in sight within 45 yd for 30%". `multiplier` is
/// what its caster's state does to a share of health.
pub fn effect(spell: &Spell, multiplier: f32) -> String {
    let whom = match (spell.area, spell.aim) {
        (Some(area), _) if area.hits == SpellSide::Allies => {
            format!("allies within {} yd", area.radius)
        }
        (Some(area), _) => format!("all foes in sight within {} yd", area.radius),
        (None, Aim::Caster) => "itself".into(),
        (None, Aim::Ally) => "an ally".into(),
        (None, Aim::Fallen) => "a dead ally".into(),
        (None, Aim::Enemy) => "its target".into(),
    };
    let clause = |effect: &SpellEffect| match *effect {
        SpellEffect::Damage(points) => format!("hits {whom} for {points}"),
        SpellEffect::DamagePerCharge(points) => format!("hits {whom} for {points} a charge"),
        SpellEffect::DamageShare(share) => {
            format!("hits {whom} for {}", percent(share * multiplier))
        }
        SpellEffect::Heal(points) => format!("heals {whom} for {points}"),
        SpellEffect::HealSelf(points) => format!("heals itself for {points}"),
        SpellEffect::Aura(spec) => aura(spec, &whom),
        SpellEffect::Interrupt => "stops a cast".into(),
        SpellEffect::Taunt => format!("makes {whom} attack it"),
        SpellEffect::Dispel => format!("takes a harmful effect off {whom}"),
        SpellEffect::Raise(share) => format!("brings {whom} back with {} health", percent(share)),
        SpellEffect::Knockback { .. } => format!("knocks {whom} back"),
        SpellEffect::Hazard { form, damage_per_s, .. } => {
            format!("makes a {} that burns {} a second", form.shape, percent(damage_per_s))
        }
        SpellEffect::Mark { kind: MarkKind::Spread, radius, damage, .. } => format!(
            "marks a bot, and then hits its allies within {radius} yd for {}",
            percent(damage)
        ),
        SpellEffect::Mark { kind: MarkKind::Stack, radius, damage, .. } => format!(
            "marks a bot, and then all within {radius} yd share a hit of {}",
            percent(damage)
        ),
        SpellEffect::Mark { kind: MarkKind::Pool { damage_per_s, .. }, radius, damage, .. } => {
            let burst = (damage > 0.0).then(|| {
                format!("hits its allies within {radius} yd for {} and ", percent(damage))
            });
            format!(
                "marks a bot, and then {}leaves a pool there that burns {} a second",
                burst.unwrap_or_default(),
                percent(damage_per_s)
            )
        }
        SpellEffect::Summon(_) => "calls adds".into(),
        SpellEffect::Resource(points) => format!("gains {points} of its resource"),
        SpellEffect::GainCharge => "builds a charge".into(),
        SpellEffect::SpendCharges => "uses up its charges".into(),
        SpellEffect::ProcChance(chance) => format!("gives a proc {} of the time", percent(chance)),
        SpellEffect::SpendProc => "uses up a proc".into(),
        SpellEffect::HalveThreat => "halves its threat".into(),
        SpellEffect::Recover(share) => {
            format!("recovers {} of its health and mana", percent(share))
        }
        SpellEffect::Leap { yards, .. } => format!("leaps up to {yards} yd"),
        SpellEffect::Charge => "rushes at its target".into(),
    };
    spell.effects.iter().map(clause).collect::<Vec<_>>().join("; ")
}

/// An enemy's mechanics of its present phase, the soonest first: the milliseconds until each is ready
/// or lands, its name, and what it does.
pub fn coming_mechanics(run: &Simulation, enemy: UnitId) -> Vec<(u32, String, String)> {
    let world = &run.state.world;
    let living = world.units.get(enemy).filter(|it| it.is_alive());
    let Some((unit, (encounter, phase))) = living.zip(world.encounter_of(enemy)) else {
        return Vec::new();
    };
    let used = unit.spells().zip(&encounter.mechanics).filter(|(_, it)| it.is_used_in(phase));
    let mut all: Vec<_> = used
        .map(|((slot, spell), _)| {
            let landing = unit
                .cast
                .filter(|cast| cast.slot == slot)
                .map(|cast| cast.ends_ms.saturating_sub(world.now_ms));
            let in_ms = landing.unwrap_or(unit.cooldown_left_ms(slot, world.now_ms));
            (in_ms, spell.name.text.clone(), effect(spell, world.damage_multiplier(enemy)))
        })
        .collect();
    all.order_by_key(|it| it.0);
    all
}

fn aura(spec: AuraSpec, whom: &str) -> String {
    let change = |factor: f32, more: &str, less: &str| {
        format!("{} {}", percent((factor - 1.0).abs()), if factor > 1.0 { more } else { less })
    };
    let clauses = [
        spec.control.map(|control| match control {
            CrowdControl::Stun => format!("stuns {whom}"),
            CrowdControl::Fear => format!("frightens off {whom}"),
            CrowdControl::Confuse => format!("confuses {whom}"),
        }),
        (spec.heal_per_s > 0.0).then(|| format!("heals {whom} for {} a second", spec.heal_per_s)),
        (spec.damage_per_s > 0.0)
            .then(|| format!("hurts {whom} for {} a second", spec.damage_per_s)),
        (spec.share_per_s > 0.0)
            .then(|| format!("hurts {whom} for {} a second", percent(spec.share_per_s))),
        (spec.absorb > 0.0).then(|| format!("shields {whom} from {} damage", spec.absorb)),
        (spec.damage_taken != 1.0).then(|| {
            format!("makes {whom} take {} damage", change(spec.damage_taken, "more", "less"))
        }),
        (spec.damage_dealt != 1.0).then(|| {
            format!("makes {whom} deal {} damage", change(spec.damage_dealt, "more", "less"))
        }),
        (spec.speed == 0.0).then(|| format!("holds {whom} in place")),
        (spec.speed != 0.0 && spec.speed != 1.0)
            .then(|| format!("makes {whom} {}", change(spec.speed, "faster", "slower"))),
    ];
    let does = clauses.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let does =
        if spec.resists_dispel && spec.max_stacks > 1 { does + " with each stack," } else { does };
    match spec.duration_ms {
        _ if does.is_empty() => format!("marks {whom}"),
        ms @ ..=120_000 => format!("{does} for {} s", in_seconds(ms)),
        _ => does,
    }
}
