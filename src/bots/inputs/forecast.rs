//! The damage and the healing that a bot expects in the next few seconds, as shares of health.

use crate::bots::view::View;
use crate::perception::Located;
use crate::world::{HORIZON_S, Spell, UnitSnapshot};

impl View<'_> {
    /// `None` outside every hazard and warning.
    pub(in crate::bots) fn hazard_damage(&self) -> Option<f32> {
        let until_ms = self.now_ms + (HORIZON_S * 1000.0) as u32;
        let under_foot = self.hazards_near(self.me.at, 0.0);
        under_foot.map(|it| it.damage_until(self.now_ms, until_ms)).reduce(|sum, it| sum + it)
    }

    pub(in crate::bots) fn own_damage_expected(&self) -> f32 {
        self.damage_expected(self.own) + self.hazard_damage().unwrap_or(0.0)
    }

    /// A cast that can be stopped is left out, since it usually is.
    pub(super) fn damage_expected(&self, unit: &UnitSnapshot) -> f32 {
        let announced = self.foes().filter_map(|foe| {
            let cast = foe.cast.filter(|it| it.danger == 0)?;
            cast.hits(unit.id(), unit.at(), foe.at()).then_some(cast.harm)
        });
        unit.recent_damage + announced.sum::<f32>() * unit.damage_taken
    }

    pub(super) fn heals_on_the_way(&self, unit: &UnitSnapshot) -> f32 {
        let called: f32 = self.callouts_on(unit).map(|it| it.healing).sum();
        unit.mending + called / unit.max_health
    }

    pub(in crate::bots) fn health_healed(&self, unit: &UnitSnapshot) -> f32 {
        (unit.health + self.heals_on_the_way(unit)).min(1.0)
    }

    /// The allies that a spell cast on `target` lands on.
    pub(in crate::bots) fn allies_hit<'a>(
        &'a self,
        spell: &Spell,
        target: &'a UnitSnapshot,
    ) -> impl Iterator<Item = &'a UnitSnapshot> + use<'a> {
        let (alone, allies, radius) = match spell.area {
            Some(area) => (None, self.allies, area.radius),
            None => (Some(target), &[][..], 0.0),
        };
        let in_area = allies.iter().filter(move |it| it.at().distance(target.at()) <= radius);
        alone.into_iter().chain(in_area.copied())
    }

    pub(super) fn heal_use(&self, spell: &Spell, target: &UnitSnapshot) -> f32 {
        let (points, seconds) =
            (spell.healing_within(f32::INFINITY), spell.cast_ms as f32 / 1000.0);
        let used = |ally: &UnitSnapshot| {
            let still_to_lose = ally.recent_damage * seconds / HORIZON_S;
            let room = 1.0 - ally.health - self.heals_on_the_way(ally) + still_to_lose;
            (room * ally.max_health / points.max(1.0)).clamp(0.0, 1.0)
        };
        self.allies_hit(spell, target).map(used).sum()
    }
}
