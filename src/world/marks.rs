//! Marks: a circle that follows a bot, and bursts.

use glam::Vec2;
use serde::Serialize;

use super::{AuraId, DamageCause, Hazard, HazardGeometry, LEEWAY, Origin, TICK_MS, UnitId, World};

/// The time that a bearer has to step out of its own pool.
const POOL_WARNING_MS: u32 = 1500;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct WorldMark {
    pub kind: MarkKind,
    pub origin: Origin,
    pub bearer: UnitId,
    /// Yards.
    pub radius: f32,
    pub bursts_ms: u32,
    /// A fraction of maximum health.
    pub damage: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum MarkKind {
    /// Every other bot inside takes the damage.
    Spread,
    /// The bots inside share it.
    Stack,
    /// As a spread, and then the circle stays as a hazard. No bot knows by itself to carry it away.
    Pool { duration_ms: u32, damage_per_s: f32 },
}

impl WorldMark {
    pub fn is_of(&self, spell: AuraId) -> bool {
        matches!(self.origin, Origin::Spell(_, it) if it == spell)
    }
}

impl World {
    pub(super) fn burst_marks(&mut self) {
        self.marks.retain(|mark| self.units.get(mark.bearer).is_some_and(|it| it.is_alive()));
        while let Some(due) = self.marks.iter().position(|mark| mark.bursts_ms <= self.now_ms) {
            let WorldMark { kind, origin, bearer, radius, damage, .. } = self.marks.remove(due);
            let (at, team) = (self.units[bearer].at, self.units[bearer].team);
            let is_hit = |id: &UnitId| {
                let unit = &self.units[*id];
                unit.team == team
                    && unit.is_player()
                    && unit.is_alive()
                    && (kind == MarkKind::Stack || *id != bearer)
            };
            let hit: Vec<UnitId> = self
                .places
                .within(at, radius + LEEWAY)
                .map(|near| near.id)
                .filter(is_hit)
                .collect();
            let (share, cause) = match kind {
                MarkKind::Spread | MarkKind::Pool { .. } => (damage, DamageCause::Spread),
                MarkKind::Stack => (damage / hit.len() as f32, DamageCause::Stack),
            };
            for id in hit.into_iter().filter(|_| share > 0.0) {
                self.hurt(id, share * self.units[id].max_health as f32, cause, origin);
            }
            if let MarkKind::Pool { duration_ms, damage_per_s } = kind {
                let (shows_ms, name) = (self.now_ms + TICK_MS, self.spell_of(origin));
                self.hazards.push(Hazard {
                    name: None,
                    dropped_as: name.map(|spell| spell.name.text[..].into()),
                    at,
                    heading: Vec2::X,
                    form: HazardGeometry::circle(radius),
                    shows_ms,
                    hurts_ms: shows_ms + POOL_WARNING_MS,
                    ends_ms: Some(shows_ms + POOL_WARNING_MS + duration_ms),
                    damage_per_s,
                });
            }
        }
    }
}
