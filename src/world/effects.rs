//! What happens when a spell lands: damage, healing, auras and the rest.

use std::sync::Arc;

use super::aura::{Aura, AuraSpec};
use super::encounter::HEROIC_DAMAGE;
use super::state::UnitPlace;
use super::{
    Aim, DamageCause, EnemyKind, Happening, Hazard, LEEWAY, MAX_CHARGES, Origin, ResourceKind,
    ShapeKind, Slot, Spell, SpellEffect, SpellSide, TICK_MS, TICK_SECONDS, Unit, UnitId, UnitKind,
    World, WorldMark,
};
use crate::movement::Movement;

/// How long a proc waits to be used.
const PROC_MS: u32 = 15_000;
/// How long an interrupted unit can cast nothing.
const LOCKOUT_MS: u32 = 2500;
/// How long a blow between bots keeps both in combat.
const PVP_COMBAT_MS: u32 = 5000;

/// The units that are looked at, to estimate how many a spell could hit.
const HITS_SAMPLE: usize = 32;

impl World {
    pub(super) fn land(&mut self, caster: UnitId, slot: Slot, target: UnitId) {
        let unit = &mut self.units[caster];
        let (archetype, team) = (Arc::clone(&unit.archetype), unit.team);
        let spell = &archetype.spells[usize::from(slot.0)];
        unit.gain_resource(-spell.cost);
        if unit.is_player()
            && archetype.resource == ResourceKind::Mana
            && spell.side() == SpellSide::Enemies
        {
            self.happenings.push(Happening::SpentMana(spell.cost));
        }
        unit.ready_ms[usize::from(slot.0)] = self.now_ms + spell.cooldown_ms;
        self.happenings.push(Happening::Landed { caster, slot, target });

        let mut hit = std::mem::take(&mut self.scratch);
        match spell.area {
            None => hit.push(target),
            Some(area) => {
                let centre = self.units[target].at;
                let near = self.places.within(centre, area.radius + LEEWAY).filter(|near| {
                    (near.team == team) == (area.hits == SpellSide::Allies)
                        && self.layout.can_see(centre, near.at)
                });
                hit.extend(near.map(|near| near.id));
                // Each takes the caster's next roll, so the grid's order must not decide who is first.
                hit.sort_unstable_by_key(|&id| self.units.get(id).map(|it| it.lot));
            }
        }
        for &effect in &spell.effects {
            for &unit in &hit {
                if self.units.get(unit).is_some_and(|unit| spell.suits(unit.is_alive())) {
                    self.affect_target(caster, spell, effect, unit);
                }
            }
            self.affect_caster(caster, spell, effect);
        }
        hit.clear();
        self.scratch = hit;
    }

    /// About how many units a spell could hit from where its caster stands; 0 unless it has an area.
    pub fn area_hits(&self, caster: &Unit, spell: &Spell) -> usize {
        let Some(area) = spell.area else { return 0 };
        let reach = area.radius + if spell.aim == Aim::Caster { 0.0 } else { spell.range };
        let is_hit = |it: &&UnitPlace| (it.team == caster.team) == (area.hits == SpellSide::Allies);
        let near: usize = self.places.rows(caster.at, reach).map(|row| row.len()).sum();
        // The share of each side is taken from a sample, since this is asked of every unit.
        let sample = self.places.sample(caster.at, reach, HITS_SAMPLE, caster.lot).filter(is_hit);
        sample.count() * near.div_ceil(HITS_SAMPLE)
    }

    /// One tick of a unit's damage and healing over time.
    pub(super) fn pulse_auras(&mut self, id: UnitId) {
        let mut index = 0;
        // Read afresh each time, because a pulse that kills the unit clears its auras.
        while let Some(aura) = self.units[id].auras.0.get(index) {
            let (caster, origin) = (aura.caster, Origin::Aura(aura.caster, aura.id));
            let AuraSpec { heal_per_s, damage_per_s, share_per_s, .. } = aura.spec;
            if heal_per_s > 0.0 {
                self.heal(caster, id, heal_per_s * TICK_SECONDS, origin);
            }
            let damage_per_s = damage_per_s + share_per_s * self.units[id].max_health as f32;
            if damage_per_s > 0.0 {
                self.hurt(id, damage_per_s * TICK_SECONDS, DamageCause::Attack(caster), origin);
            }
            index += 1;
        }
    }

    /// Deals damage to a living unit. Shields and armour work against attacks only.
    pub(super) fn hurt(&mut self, id: UnitId, amount: f32, cause: DamageCause, origin: Origin) {
        let mut amount = amount;
        if let DamageCause::Attack(attacker) | DamageCause::Cast(attacker) = cause {
            if let Some(unit) = self.units.get(attacker) {
                amount *= self.damage_multiplier(attacker);
                self.attack(attacker, id, amount * (1.0 + unit.archetype.extra_threat));
            }
            let victim = &mut self.units[id];
            amount *= victim.auras.product(|aura| aura.damage_taken);
            // A cast that nobody could stop was foreseen, and says nothing of the next seconds.
            let was_announced =
                matches!((cause, origin), (DamageCause::Attack(_), Origin::Spell(..)))
                    && self.enemies.contains_key(attacker);
            victim.recent_damage += if was_announced { 0.0 } else { amount };
            amount = victim.auras.absorb(amount);
        }
        let victim = &mut self.units[id];
        let lost = victim.health.min(amount.into());
        victim.health -= lost;
        if lost > 0.0 {
            victim.auras.break_on_damage(self.now_ms);
        }
        self.happenings.push(Happening::Hurt { unit: id, points: lost, cause, origin });
        // Rounding must not leave a sliver of health after blows that add up to all of it.
        if victim.health < f64::from(amount) * 1e-3 {
            self.kill(id, cause);
        }
    }

    /// What a unit's auras, and being heroic, do to its attacks.
    pub fn damage_multiplier(&self, id: UnitId) -> f32 {
        let is_heroic = self.enemies.get(id).is_some_and(|it| it.encounter.is_heroic);
        let auras = self.units[id].auras.product(|aura| aura.damage_dealt);
        if is_heroic { auras * HEROIC_DAMAGE } else { auras }
    }

    fn heal(&mut self, healer: UnitId, id: UnitId, amount: f32, origin: Origin) {
        let unit = &mut self.units[id];
        let healed = (unit.max_health - unit.health).min(amount.into());
        unit.health += healed;
        let wasted = f64::from(amount) - healed;
        self.happenings.push(Happening::Healed { unit: id, points: healed, wasted, origin });
        self.resent_heal(healer, id, healed as f32);
    }

    fn affect_target(
        &mut self,
        caster: UnitId,
        spell: &Spell,
        effect: SpellEffect,
        target: UnitId,
    ) {
        let (now_ms, from) = (self.now_ms, self.units[caster].at);
        let origin = Origin::Spell(caster, spell.id().aura_id);
        // A boss can be neither controlled, slowed nor moved.
        let is_boss = self.units[target].kind == UnitKind::Enemy(EnemyKind::Boss);
        match effect {
            SpellEffect::DamageShare(share) => {
                let cause = if spell.danger > 0 {
                    DamageCause::Cast(caster)
                } else {
                    DamageCause::Attack(caster)
                };
                self.hurt(target, share * self.units[target].max_health as f32, cause, origin);
            }
            SpellEffect::Dispel => {
                let auras = &mut self.units[target].auras.0;
                if let Some(it) = auras.iter().position(Aura::is_dispellable) {
                    auras.remove(it);
                }
            }
            SpellEffect::Knockback { speed_xy, speed_z } if !is_boss => {
                self.units[target].knocked = Some(Movement::Knockback { from, speed_xy, speed_z });
            }
            SpellEffect::Mark { kind, radius, warn_ms, damage } => {
                self.marks.push(WorldMark {
                    kind,
                    origin,
                    bearer: target,
                    radius,
                    bursts_ms: now_ms + warn_ms,
                    damage,
                });
            }
            SpellEffect::Raise(share) => self.set_health(target, share.into()),
            SpellEffect::Summon(kind) => self.summon(caster, kind),
            SpellEffect::Damage(amount) => self.strike(caster, target, amount, origin),
            SpellEffect::DamagePerCharge(amount) => {
                self.strike(caster, target, amount * f32::from(self.units[caster].charges), origin);
            }
            SpellEffect::Heal(amount) => {
                let amount = self.units[caster].damage_dice.vary(amount);
                self.heal(caster, target, amount, origin);
            }
            SpellEffect::Aura(spec) => {
                let harmful = spell.side() == SpellSide::Enemies;
                let (id, ends_ms) = (spell.id().aura_id, now_ms + spec.duration_ms);
                let unit = &mut self.units[target];
                if !(is_boss && (spec.control.is_some() || spec.speed < 1.0)) {
                    unit.auras.add(Aura { id, caster, from, harmful, ends_ms, spec, stacks: 1 });
                    unit.cast = unit.cast.filter(|_| spec.control.is_none());
                }
                if harmful {
                    self.attack(caster, target, 1.0);
                }
            }
            SpellEffect::Interrupt => self.interrupt(caster, target),
            SpellEffect::Taunt => self.taunt(target, caster),
            SpellEffect::Hazard { form, warn_ms, duration_ms, damage_per_s } => {
                let aim = self.take_next_place(caster, spell).unwrap_or(self.units[target].at);
                let shows_ms = now_ms + TICK_MS;
                let heading = (aim - from).normalize_or(self.units[caster].facing);
                let is_ray = matches!(form.shape, ShapeKind::Cone | ShapeKind::Line);
                let (name, at, hurts_ms) =
                    (None, if is_ray { from } else { aim }, shows_ms + warn_ms);
                let ends_ms = Some(hurts_ms + duration_ms);
                self.hazards.push(Hazard {
                    name,
                    dropped_as: Some(spell.name.text[..].into()),
                    at,
                    heading,
                    form,
                    shows_ms,
                    hurts_ms,
                    ends_ms,
                    damage_per_s,
                });
            }
            // A boss stands firm.
            SpellEffect::Knockback { .. } => {}
            // These act on the caster, once.
            SpellEffect::Resource(_)
            | SpellEffect::GainCharge
            | SpellEffect::SpendCharges
            | SpellEffect::ProcChance(_)
            | SpellEffect::SpendProc
            | SpellEffect::HalveThreat
            | SpellEffect::HealSelf(_)
            | SpellEffect::Recover(_) => {}
            // These are left to the bot's arbiter.
            SpellEffect::Leap { .. } | SpellEffect::Charge => {}
        }
    }

    fn affect_caster(&mut self, caster: UnitId, spell: &Spell, effect: SpellEffect) {
        let unit = &mut self.units[caster];
        match effect {
            SpellEffect::Resource(amount) => unit.gain_resource(amount),
            SpellEffect::GainCharge => unit.charges = (unit.charges + 1).min(MAX_CHARGES),
            SpellEffect::SpendCharges => unit.charges = 0,
            SpellEffect::ProcChance(chance) if unit.proc_dice.chance(chance) => {
                unit.proc_ends_ms = self.now_ms + PROC_MS;
            }
            SpellEffect::HealSelf(amount) if unit.is_alive() => {
                self.heal(caster, caster, amount, Origin::Spell(caster, spell.id().aura_id))
            }
            SpellEffect::Recover(share) => unit.recover(share),
            SpellEffect::SpendProc => unit.proc_ends_ms = 0,
            SpellEffect::HalveThreat => self.halve_threat(caster),
            SpellEffect::ProcChance(_) | SpellEffect::HealSelf(_) => {}
            // These act on each unit that is hit.
            SpellEffect::Damage(_)
            | SpellEffect::DamagePerCharge(_)
            | SpellEffect::Heal(_)
            | SpellEffect::Aura(_)
            | SpellEffect::Interrupt
            | SpellEffect::Taunt
            | SpellEffect::Dispel
            | SpellEffect::Raise(_)
            | SpellEffect::Knockback { .. }
            | SpellEffect::DamageShare(_)
            | SpellEffect::Hazard { .. }
            | SpellEffect::Mark { .. }
            | SpellEffect::Summon(_) => {}
            // These are left to the bot's arbiter.
            SpellEffect::Leap { .. } | SpellEffect::Charge => {}
        }
    }

    /// Threat against an enemy; against a bot, a spell of combat for both.
    fn attack(&mut self, attacker: UnitId, victim: UnitId, threat: f32) {
        self.provoke(victim, attacker, threat);
        // A bot that is struck from outside its cone turns round to look.
        let (from, struck) = (self.units[attacker].at, &mut self.units[victim]);
        if struck.archetype.view.has_cone() && struck.target.is_none() {
            struck.facing = (from - struck.at).normalize_or(struck.facing);
        }
        if self.units[victim].role().is_some() && self.units[attacker].role().is_some() {
            for id in [attacker, victim] {
                let unit = &mut self.units[id];
                unit.combat_ends_ms = if unit.is_alive() { self.now_ms + PVP_COMBAT_MS } else { 0 };
            }
        }
    }

    fn strike(&mut self, caster: UnitId, target: UnitId, amount: f32, origin: Origin) {
        let amount = self.units[caster].damage_dice.vary(amount);
        self.hurt(target, amount, DamageCause::Attack(caster), origin);
    }

    fn interrupt(&mut self, by: UnitId, target: UnitId) {
        let unit = &mut self.units[target];
        if let Some(cast) = unit.cast.take_if(|cast| cast.danger > 0) {
            unit.ready_ms[usize::from(cast.slot.0)] =
                self.now_ms + unit.spell(cast.slot).cooldown_ms;
            unit.gcd_ends_ms = self.now_ms + LOCKOUT_MS;
            self.happenings.push(Happening::Interrupted { by, caster: target, slot: cast.slot });
        }
    }
}
