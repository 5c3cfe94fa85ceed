//! One wall's geometry.

use glam::Vec2;
use serde::Serialize;

use crate::movement::distance_to_segment;
use crate::world::{Name, TimeWindow, UNIT_RADIUS};

/// Half a wall's thickness, in yards.
pub const WALL_HALF_WIDTH: f32 = 0.3;
/// How close a unit's centre can come to a wall's centre line.
pub const WALL_CLEARANCE: f32 = WALL_HALF_WIDTH + UNIT_RADIUS;

/// Blocks both walking and sight.
#[derive(Clone, Debug, Serialize)]
pub struct Wall {
    pub name: Name,
    pub from: Vec2,
    pub to: Vec2,
    /// The times of the run at which it stands. `None` is always.
    pub during: Option<TimeWindow>,
}

impl Wall {
    pub fn distance(&self, at: Vec2) -> f32 {
        distance_to_segment(at, self.from, self.to)
    }

    /// Places from which to get round it, with a little room to spare: both sides of each end.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        let along = (self.to - self.from).normalize_or(Vec2::X) * (WALL_CLEARANCE + 0.1);
        let (start, end, across) = (self.from - along, self.to + along, along.perp());
        [start + across, start - across, end + across, end - across]
    }

    /// The least distance between the wall and a straight walk.
    fn gap(&self, from: Vec2, to: Vec2) -> f32 {
        if self.crosses(from, to) {
            return 0.0;
        }
        let past = |end| distance_to_segment(end, from, to);
        self.distance(from).min(self.distance(to)).min(past(self.from)).min(past(self.to))
    }

    pub(crate) fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let sides =
            |a: Vec2, b: Vec2, p: Vec2, q: Vec2| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a);
        // A line through the very end counts, or the joint of two walls would be a peephole.
        sides(self.from, self.to, from, to) < 0.0 && sides(from, to, self.from, self.to) <= 0.0
    }

    /// A unit that is already too close may walk away, but no closer.
    pub(crate) fn obstructs(&self, from: Vec2, to: Vec2) -> bool {
        let is_far = (from.min(to) - WALL_CLEARANCE).cmpgt(self.from.max(self.to)).any()
            || (from.max(to) + WALL_CLEARANCE).cmplt(self.from.min(self.to)).any();
        !is_far && self.gap(from, to) < WALL_CLEARANCE.min(self.distance(from)) - 1e-3
    }
}
