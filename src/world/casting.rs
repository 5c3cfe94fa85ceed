//! Starting and finishing casts, and the swings in between.

use super::unit::Cast;
use super::{Cause, Effect, MELEE_RANGE, Slot, UnitId, World};

/// The global cooldown: the least time between two spells.
const GCD_MS: u32 = 1500;
/// A target may drift this many yards out of range during a cast, and still be hit.
const RANGE_GRACE: f32 = 5.0;

impl World {
    /// Whether the live world allows a cast. A bot chose it from a snapshot, so it may not.
    pub fn can_cast(&self, caster: UnitId, slot: Slot, target: UnitId) -> bool {
        let unit = &self.units[caster];
        unit.is_alive()
            && unit.readiness(slot, self.now_ms).is_ok()
            && !unit.is_waiting_for_gcd(slot, self.now_ms)
            && self.can_reach(caster, target, unit.spell(slot).range)
            && (!unit.spell(slot).has(Effect::Interrupt)
                || self.units[target].cast.is_some_and(|cast| cast.danger > 0))
    }

    /// Starts a cast if it can, giving up any other. An instant spell lands at once.
    pub fn start_cast(&mut self, caster: UnitId, slot: Slot, target: UnitId) {
        if !self.can_cast(caster, slot, target) {
            return;
        }
        let (unit, now_ms) = (&mut self.units[caster], self.now_ms);
        unit.abandon_cast();
        let spell = unit.spell(slot);
        let (cast_ms, danger) = (spell.cast_ms, spell.danger);
        if !spell.off_gcd {
            unit.gcd_ends_ms = now_ms + GCD_MS;
        }
        if cast_ms == 0 {
            self.land(caster, slot, target);
        } else {
            let ends_ms = now_ms + cast_ms;
            unit.cast = Some(Cast { slot, target, started_ms: now_ms, ends_ms, danger });
        }
    }

    /// One living unit's share of a tick of combat.
    pub(super) fn fight_on(&mut self, id: UnitId) {
        self.face_target(id);
        match self.units[id].cast {
            Some(cast) => self.continue_cast(id, cast),
            None => self.swing(id),
        }
    }

    fn continue_cast(&mut self, caster: UnitId, cast: Cast) {
        if !self.units.get(cast.target).is_some_and(|target| target.is_alive()) {
            self.units[caster].abandon_cast();
        } else if cast.ends_ms <= self.now_ms {
            self.units[caster].cast = None;
            let range = self.units[caster].spell(cast.slot).range + RANGE_GRACE;
            if self.can_reach(caster, cast.target, range) {
                self.land(caster, cast.slot, cast.target);
            }
        }
    }

    fn swing(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let (Some(swing), Some(target)) = (unit.archetype.swing, unit.target) else { return };
        let is_ready = unit.next_swing_ms <= self.now_ms && !unit.auras.is_stunned();
        if is_ready && self.can_reach(id, target, MELEE_RANGE) {
            let unit = &mut self.units[id];
            unit.next_swing_ms = self.now_ms + swing.every_ms;
            let damage = unit.damage_dice.vary(swing.damage);
            self.hurt(target, damage, Cause::Attack(id));
        }
    }

    fn face_target(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let target = unit.target.and_then(|target| self.units.get(target));
        let towards = target.and_then(|target| (target.at - unit.at).try_normalize());
        if let Some(towards) = towards.filter(|_| unit.still_ms > 0) {
            self.units[id].facing = towards;
        }
    }

    fn can_reach(&self, from: UnitId, target: UnitId, range: f32) -> bool {
        let at = self.units[from].at;
        self.units.get(target).is_some_and(|target| {
            target.is_alive()
                && target.at.distance(at) <= range
                && self.layout.can_see(at, target.at)
        })
    }
}
