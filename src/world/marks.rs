//! Spread and stack: a circle that follows a bot, and bursts.

use serde::Serialize;

use super::{Cause, Origin, UnitId, World};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mark {
    pub kind: MarkKind,
    pub origin: Origin,
    pub bearer: UnitId,
    /// Yards.
    pub radius: f32,
    pub bursts_ms: u32,
    /// A fraction of maximum health.
    pub damage: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum MarkKind {
    /// Every other bot inside takes the damage.
    Spread,
    /// The bots inside share it.
    Stack,
}

impl World {
    pub(super) fn burst_marks(&mut self) {
        self.marks.retain(|mark| self.units.get(mark.bearer).is_some_and(|it| it.is_alive()));
        while let Some(due) = self.marks.iter().position(|mark| mark.bursts_ms <= self.now_ms) {
            let Mark { kind, origin, bearer, radius, damage, .. } = self.marks.remove(due);
            let (at, team) = (self.units[bearer].at, self.units[bearer].team);
            let is_hit = |id: &UnitId| {
                let unit = &self.units[*id];
                unit.team == team
                    && unit.is_player()
                    && unit.is_alive()
                    && (kind == MarkKind::Stack || *id != bearer)
            };
            let hit: Vec<UnitId> =
                self.places.within(at, radius).map(|near| near.id).filter(is_hit).collect();
            let (share, cause) = match kind {
                MarkKind::Spread => (damage, Cause::Spread),
                MarkKind::Stack => (damage / hit.len() as f32, Cause::Stack),
            };
            for id in hit {
                self.hurt(id, share * self.units[id].max_health as f32, cause, origin);
            }
        }
    }
}
