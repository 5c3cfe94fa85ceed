//! Ground that hurts.

use glam::Vec2;
use serde::Serialize;

use super::Name;
use crate::perception::Located;

/// A circle that shows a warning, then hurts the bots whose centres are in it.
#[derive(Clone, Debug, Serialize)]
pub struct Hazard {
    /// `None` for one that an enemy dropped.
    pub name: Option<Name>,
    pub at: Vec2,
    pub radius: f32,
    pub shows_ms: u32,
    /// Not before `shows_ms`.
    pub hurts_ms: u32,
    /// `None` lasts for ever.
    pub ends_ms: Option<u32>,
    /// A fraction of the victim's maximum health.
    pub damage_per_s: f32,
}

impl Hazard {
    pub fn is_showing(&self, now_ms: u32) -> bool {
        self.shows_ms <= now_ms && !self.is_over(now_ms)
    }

    pub fn is_hurting(&self, now_ms: u32) -> bool {
        self.hurts_ms <= now_ms && !self.is_over(now_ms)
    }

    pub fn is_over(&self, now_ms: u32) -> bool {
        self.ends_ms.is_some_and(|ends_ms| ends_ms <= now_ms)
    }

    /// Yards from a place to the edge; negative inside.
    pub fn clearance(&self, at: Vec2) -> f32 {
        at.distance(self.at) - self.radius
    }

    /// The share of its health that a bot loses by standing inside from now until `until_ms`.
    pub fn damage_until(&self, now_ms: u32, until_ms: u32) -> f32 {
        let end_ms = self.ends_ms.map_or(until_ms, |ends_ms| ends_ms.min(until_ms));
        end_ms.saturating_sub(self.hurts_ms.max(now_ms)) as f32 / 1000.0 * self.damage_per_s
    }
}

impl Located for Hazard {
    fn at(&self) -> Vec2 {
        self.at
    }
}
