//! The enemies that a bot sees, and its memory of the last one.

use glam::Vec2;
use serde::Serialize;

use super::view::View;
use crate::perception::Located;
use crate::world::{UnitId, UnitSnapshot};

/// An enemy, as a bot last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Glimpse {
    id: UnitId,
    pub at: Vec2,
    pub at_ms: u32,
}

impl View<'_> {
    /// Whether the bot may know where a unit is. Only sight hides anything, and only enemies.
    #[inline]
    pub fn knows_of(&self, unit: &UnitSnapshot) -> bool {
        !self.own.view.has_cone() || unit.contact.team == self.own.contact.team || self.sees(unit)
    }

    pub fn seen_enemies(&self) -> impl Iterator<Item = &UnitSnapshot> {
        self.snapshot
            .hostiles_near(self.own, self.me.at, self.kit.scan_range)
            .filter(|it| self.sees(it))
    }

    /// An enemy that is no bot has no field of view, and watches only its victim.
    pub fn is_seen_by(&self, enemy: &UnitSnapshot) -> bool {
        match enemy.role {
            Some(_) => enemy.view.look(enemy.pose(), self.me.at, self.layout).is_ok(),
            None => enemy.victim() == Some(self.id),
        }
    }

    /// The enemy that it sees now, or else the one that it still remembers.
    pub fn last_seen(&self) -> Option<Glimpse> {
        let seen =
            self.target.filter(|it| self.sees(it)).or_else(|| self.nearest(self.seen_enemies()));
        let now = seen.map(|it| Glimpse { id: it.id(), at: it.at(), at_ms: self.now_ms });
        now.or(self.memory.filter(|it| self.remembers(it)))
    }

    /// There is no point in looking for an enemy that the bot can see lying dead.
    fn remembers(&self, glimpse: &Glimpse) -> bool {
        self.kit.sight.is_some_and(|sight| self.now_ms - glimpse.at_ms <= sight.memory_ms)
            && !self.snapshot.get(glimpse.id).is_some_and(|it| !it.contact.alive && self.sees(it))
    }

    fn sees(&self, unit: &UnitSnapshot) -> bool {
        self.own.view.look(self.own.pose(), unit.at(), self.layout).is_ok()
    }
}
