//! Starting and finishing casts, and the swings in between.

use glam::Vec2;

use super::crowds::MOST_HAZARDS;
use super::unit::Cast;
use super::{
    DamageCause, Happening, Hazard, HazardGeometry, LEEWAY, LONGEST_FORECAST_MS, MELEE_RANGE,
    MOST_ZONES, Origin, RUN_SPEED, Slot, SpellEffect, TICK_MS, Unit, UnitId, World, hundredths,
    keep_nearest,
};
use crate::movement::{Terrain, path_length};

/// The global cooldown: the least time between two spells.
const GCD_MS: u32 = 1500;
/// A cast that is no longer than this draws the global cooldown out to its end. Another spell could
/// only throw most of it away, to begin under a second sooner.
const UNBROKEN_MS: u32 = 2500;
/// A target may drift this many yards out of range during a cast, and still be hit.
const RANGE_GRACE: f32 = 5.0;

/// The time that a bot is allowed for seeing a cast, deciding and acting.
const REACTION_MS: f32 = 300.0;
/// A walk to a caster minds the hazards up to this many yards beyond it.
const DETOUR: f32 = 30.0;

impl World {
    /// Whether the live world allows a cast. A bot chose it from a snapshot, so it may not.
    pub fn can_cast(&self, caster: UnitId, slot: Slot, target: UnitId) -> bool {
        let unit = &self.units[caster];
        unit.is_alive()
            && unit.readiness(slot, self.now_ms).is_ok()
            && !unit.is_waiting_for_gcd(slot, self.now_ms)
            && self.can_land(caster, slot, target, 0.0)
            && (!unit.spell(slot).has(SpellEffect::Interrupt)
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
        let (name, cast_ms, danger) = (spell.id().aura_id, spell.cast_ms, spell.danger);
        let (harm, radius) = (spell.harm(), spell.area.map(|area| area.radius));
        if !spell.off_gcd {
            unit.gcd_ends_ms =
                now_ms + if cast_ms <= UNBROKEN_MS { cast_ms.max(GCD_MS) } else { GCD_MS };
        }
        if cast_ms == 0 {
            self.land(caster, slot, target);
        } else {
            let ends_ms = now_ms + cast_ms;
            if let Some(death) = &mut self.units[target].death {
                death.raised_by_ms = ends_ms;
            }
            let stopper = (danger > 0).then(|| self.best_stopper(caster, cast_ms)).flatten();
            let (started_ms, harm) = (now_ms, harm * self.damage_multiplier(caster));
            self.units[caster].cast = Some(Cast {
                slot,
                spell: name,
                target,
                started_ms,
                ends_ms,
                danger,
                harm,
                radius,
                stopper,
            });
        }
    }

    /// One use of a spell. An instant one lands on every target that it can reach.
    pub(super) fn cast_on_each(&mut self, caster: UnitId, slot: Slot, mut targets: Vec<UnitId>) {
        targets.retain(|&target| self.can_cast(caster, slot, target));
        let Some((&first, others)) = targets.split_first() else { return };
        self.start_cast(caster, slot, first);
        if self.units[caster].cast.is_none() {
            others.iter().for_each(|&target| self.land(caster, slot, target));
        }
    }

    /// The bot that could stop a cast soonest, if any could in time. It is worked out from the live
    /// world, apart from what bots decide, so that it can be held against them.
    fn best_stopper(&self, caster: UnitId, cast_ms: u32) -> Option<UnitId> {
        let at = self.units[caster].at;
        let claims = self.enemies.get(caster)?.threat.entries().iter().filter_map(|&(id, _)| {
            let bot = self
                .units
                .get(id)
                .filter(|bot| bot.target.is_some() && self.layout.can_see(bot.at, at))?;
            let walk = self.safe_walk(bot.at, at, bot.ready_interrupt(self.now_ms)?.range)?;
            (walk / RUN_SPEED * 1000.0 + REACTION_MS <= cast_ms as f32).then_some((walk, id))
        });
        claims.min_by_key(|&(walk, _)| hundredths(walk)).map(|(_, id)| id)
    }

    /// The ground that an enemy's cast is going to hit, as a hazard, if nobody can stop the cast and
    /// there is time to walk out. It does no damage, since bots count the cast's already.
    pub(super) fn announced_area(&self, caster: UnitId, cast: Cast) -> Option<Hazard> {
        let yards = RUN_SPEED * ((cast.ends_ms - cast.started_ms) as f32 - REACTION_MS) / 1000.0;
        let radius = cast.radius.filter(|&radius| cast.harm > 0.0 && radius <= yards)?;
        let mut bots =
            self.enemies.get(caster)?.threat.entries().iter().filter_map(|it| self.units.get(it.0));
        let can_be_stopped =
            cast.danger > 0 && bots.any(|bot| bot.ready_interrupt(self.now_ms).is_some());
        (!can_be_stopped).then(|| Hazard {
            name: None,
            dropped_as: None,
            at: self.units[caster].at,
            heading: Vec2::X,
            form: HazardGeometry::circle(radius),
            shows_ms: cast.started_ms,
            hurts_ms: cast.ends_ms,
            ends_ms: Some(cast.ends_ms + TICK_MS),
            damage_per_s: 0.0,
        })
    }

    /// Yards to walk to within `range` of `to`, giving every hazard a yard's berth.
    fn safe_walk(&self, from: Vec2, to: Vec2, range: f32) -> Option<f32> {
        if from.distance(to) <= range {
            return Some(0.0);
        }
        let near = self.hazards_near(from, from.distance(to) + DETOUR).take(MOST_HAZARDS);
        let mut zones: Vec<_> =
            near.map(|it| it.forecast(self.now_ms, LONGEST_FORECAST_MS, 1.0)).collect();
        let straight = to.move_towards(from, range);
        if self.layout.can_walk(from, straight)
            && !zones.iter().any(|zone| zone.blocks(from, straight))
        {
            return Some(from.distance(straight));
        }
        let spots = self.layout.rings(to, [range], 12).filter(|&spot| {
            self.layout.can_see(spot, to) && !zones.iter().any(|zone| zone.contains(spot))
        });
        let nearest = self.layout.nearest(from, spots)?;
        keep_nearest(&mut zones, from, MOST_ZONES);
        Some(path_length(from, self.ground().find_path(from, nearest, &zones)?))
    }

    /// One living unit's share of a tick of combat.
    pub(super) fn fight_on(&mut self, id: UnitId) {
        self.face_target(id);
        match self.units[id].cast {
            Some(cast) => self.continue_cast(id, cast),
            None => self.swing(id),
        }
    }

    fn continue_cast(&mut self, caster: UnitId, mut cast: Cast) {
        // A bot that has to dodge, loses control, dies or stops another cast is excused.
        cast.stopper = cast.stopper.filter(|&id| {
            let bot = self.units.get(id).filter(|bot| bot.is_alive() && !bot.in_hazard);
            bot.is_some_and(|bot| bot.ready_interrupt(self.now_ms).is_some())
        });
        self.units[caster].cast = Some(cast);
        let spell = self.units[caster].spell(cast.slot);
        if !self.units.get(cast.target).is_some_and(|target| spell.suits(target.is_alive())) {
            self.units[caster].abandon_cast();
        } else if cast.ends_ms <= self.now_ms {
            self.units[caster].cast = None;
            self.happenings.extend(cast.stopper.map(|_| Happening::MissedInterrupt));
            if self.can_land(caster, cast.slot, cast.target, RANGE_GRACE) {
                self.land(caster, cast.slot, cast.target);
            }
        }
    }

    fn swing(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let (Some(swing), Some(target)) = (unit.archetype.swing, unit.target) else { return };
        let is_ready = unit.next_swing_ms <= self.now_ms && !unit.auras.is_controlled();
        let victim = self.units.get(target).filter(|it| is_ready && it.is_alive());
        if victim.is_some_and(|it| self.can_reach(unit, it, MELEE_RANGE)) {
            let unit = &mut self.units[id];
            unit.next_swing_ms = self.now_ms + swing.every_ms;
            let damage = unit.damage_dice.vary(swing.damage);
            self.hurt(target, damage, DamageCause::Attack(id), Origin::Swing(id));
        }
    }

    fn face_target(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let target = unit.target.and_then(|target| self.units.get(target));
        let towards = target.and_then(|target| (target.at - unit.at).try_normalize());
        // With a cone, a bot that looked where it walks would lose its target at the first step aside.
        if let Some(towards) =
            towards.filter(|_| unit.still_ms > 0 || unit.archetype.view.has_cone())
        {
            self.units[id].facing = towards;
        }
    }

    /// `grace` is in yards beyond the spell's range.
    fn can_land(&self, caster: UnitId, slot: Slot, target: UnitId, grace: f32) -> bool {
        let (unit, spell) = (&self.units[caster], self.units[caster].spell(slot));
        let target = self.units.get(target).filter(|it| spell.suits(it.is_alive()));
        target.is_some_and(|it| self.can_reach(unit, it, spell.range + grace))
    }

    fn can_reach(&self, from: &Unit, to: &Unit, range: f32) -> bool {
        to.at.distance(from.at) <= range + LEEWAY && self.layout.can_see(from.at, to.at)
    }
}
