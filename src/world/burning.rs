//! What hazards do to the bots that stand in them.

use glam::Vec2;

use super::{DamageCause, Hazard, LEEWAY, Origin, TICK_SECONDS, World};

impl World {
    pub(super) fn index_hazards(&mut self) {
        self.hazards.retain(|hazard| !hazard.is_over(self.now_ms));
        self.hazard_index.rebuild(&self.hazards, self.now_ms);
    }

    /// The showing hazards that may come within `range` of a place. It holds until the tick's events.
    pub(crate) fn hazards_near(&self, at: Vec2, range: f32) -> impl Iterator<Item = &Hazard> {
        self.hazard_index.near(at, range).map(|index| &self.hazards[index])
    }

    pub(super) fn burn(&mut self) {
        let (now_ms, mut burns) = (self.now_ms, std::mem::take(&mut self.burns));
        self.units.values_mut().for_each(|unit| unit.in_hazard = false);
        for (bot, place) in self.bot_places.items().iter().enumerate() {
            let is_in =
                |&it: &usize| self.hazards[it].alarm_zone(now_ms).clearance(place.at) <= LEEWAY;
            for hazard in self.hazard_index.near(place.at, 0.0).filter(is_in) {
                burns.push((hazard, bot));
            }
        }
        // Hazard by hazard, the oldest first.
        burns.sort_unstable();
        for (index, bot) in burns.drain(..) {
            let (hazard, id) = (&self.hazards[index], self.bot_places.items()[bot].id);
            let unit = &mut self.units[id];
            unit.in_hazard = unit.is_alive();
            if unit.in_hazard
                && hazard.is_hurting(now_ms)
                && hazard.damage_per_s > 0.0
                && hazard.shape(now_ms).clearance(unit.at) <= LEEWAY
            {
                let damage = hazard.damage_per_s * TICK_SECONDS * unit.max_health as f32;
                self.hurt(id, damage, DamageCause::Hazard, Origin::Hazard(index));
            }
        }
        self.burns = burns;
    }
}
