//! The arena's edge and its walls.

use glam::Vec2;
use serde::Serialize;
use slotmap::SlotMap;

use super::{Name, UNIT_RADIUS, Unit, UnitId, Window, paths};
use crate::movement::{KeepOut, PathId, Pose, Terrain, distance_to_segment};

/// Half a wall's thickness, in yards.
pub const WALL_HALF_WIDTH: f32 = 0.3;
/// How close a unit's centre can come to a wall's centre line.
pub(super) const WALL_CLEARANCE: f32 = WALL_HALF_WIDTH + UNIT_RADIUS;

#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    /// The arena reaches this far from the origin, in each direction.
    pub half_size: Vec2,
    /// The walls that stand at this moment.
    pub walls: Vec<Wall>,
    /// The walls that are waiting for their time.
    pub lowered: Vec<Wall>,
    /// The custom paths that orders have used, by `PathId`.
    pub paths: Vec<Vec<Vec2>>,
}

/// Blocks both walking and sight.
#[derive(Clone, Debug, Serialize)]
pub struct Wall {
    pub name: Name,
    pub from: Vec2,
    pub to: Vec2,
    /// The times of the run at which it stands. `None` is always.
    pub during: Option<Window>,
}

/// The world as the movement module sees it: a map, and units either live or from a snapshot.
pub struct Ground<'a, Units = SlotMap<UnitId, Unit>> {
    pub layout: &'a Layout,
    pub units: &'a Units,
}

/// Somewhere to look up a living unit.
pub trait Poses {
    fn pose(&self, unit: UnitId) -> Option<Pose>;
}

impl Poses for SlotMap<UnitId, Unit> {
    fn pose(&self, unit: UnitId) -> Option<Pose> {
        let unit = self.get(unit).filter(|unit| unit.is_alive())?;
        Some(Pose { at: unit.at, facing: unit.facing })
    }
}

impl Layout {
    pub fn new(half_size: Vec2) -> Self {
        Self { half_size, walls: Vec::new(), lowered: Vec::new(), paths: Vec::new() }
    }

    /// Raises and lowers the walls that come and go.
    pub fn keep_time(&mut self, now_ms: u32) {
        let stands = |wall: &Wall| wall.during.is_none_or(|it| it.contains(now_ms));
        self.lowered.extend(self.walls.extract_if(.., |wall| !stands(wall)));
        self.walls.extend(self.lowered.extract_if(.., |wall| stands(wall)));
    }

    pub fn remove_wall(&mut self, name: &str) {
        self.walls.retain(|wall| *wall.name != *name);
        self.lowered.retain(|wall| *wall.name != *name);
    }

    pub fn contains(&self, at: Vec2) -> bool {
        at.abs().cmple(self.half_size).all()
    }

    pub fn clamp(&self, at: Vec2) -> Vec2 {
        at.clamp(-self.half_size, self.half_size)
    }

    pub fn can_stand(&self, at: Vec2) -> bool {
        self.contains(at) && self.walls.iter().all(|wall| wall.distance(at) >= WALL_CLEARANCE)
    }

    /// Deeper than a walk that grazes a wall can get.
    pub fn is_in_wall(&self, at: Vec2) -> bool {
        self.walls.iter().any(|wall| wall.distance(at) < WALL_CLEARANCE - 0.05)
    }

    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        !self.walls.iter().any(|wall| wall.crosses(from, to))
    }

    pub fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.contains(to) && !self.walls.iter().any(|wall| wall.obstructs(from, to))
    }

    /// The farthest point of a straight walk that can be reached, to within a yard.
    pub fn walk_towards(&self, from: Vec2, to: Vec2) -> Vec2 {
        let yards =
            (1..=from.distance(to).ceil() as u16).map(|yards| from.move_towards(to, yards.into()));
        yards.take_while(|&at| self.can_walk(from, at)).last().unwrap_or(from)
    }

    /// The nearest place to `at` with room to stand, looking a few yards at most.
    pub fn standing_room(&self, at: Vec2) -> Vec2 {
        let at = self.clamp(at);
        let rings = (1..=16_u8).flat_map(|ring| {
            crate::movement::compass(16).map(move |way| at + way * f32::from(ring) * 0.25)
        });
        std::iter::once(at)
            .chain(rings)
            .find(|&spot| self.can_stand(spot) && self.can_walk(at, spot))
            .unwrap_or(at)
    }
}

impl Wall {
    pub fn distance(&self, at: Vec2) -> f32 {
        distance_to_segment(at, self.from, self.to)
    }

    /// The least distance between the wall and a straight walk.
    fn gap(&self, from: Vec2, to: Vec2) -> f32 {
        if self.crosses(from, to) {
            return 0.0;
        }
        let past = |end| distance_to_segment(end, from, to);
        self.distance(from).min(self.distance(to)).min(past(self.from)).min(past(self.to))
    }

    fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let sides =
            |a: Vec2, b: Vec2, p: Vec2, q: Vec2| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a);
        // A line through the very end counts, or the joint of two walls would be a peephole.
        sides(self.from, self.to, from, to) < 0.0 && sides(from, to, self.from, self.to) <= 0.0
    }

    /// A unit that is already too close may walk away, but no closer.
    pub(super) fn obstructs(&self, from: Vec2, to: Vec2) -> bool {
        let is_far = (from.min(to) - WALL_CLEARANCE).cmpgt(self.from.max(self.to)).any()
            || (from.max(to) + WALL_CLEARANCE).cmplt(self.from.min(self.to)).any();
        !is_far && self.gap(from, to) < WALL_CLEARANCE.min(self.distance(from)) - 1e-3
    }
}

impl<Units: Poses> Terrain<UnitId> for Ground<'_, Units> {
    fn locate(&self, unit: UnitId) -> Option<Pose> {
        self.units.pose(unit)
    }

    fn can_stand(&self, at: Vec2) -> bool {
        self.layout.can_stand(at)
    }

    fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.layout.can_see(from, to)
    }

    fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.layout.can_walk(from, to)
    }

    fn find_path(&self, from: Vec2, to: Vec2, zones: &[KeepOut]) -> Option<Vec<Vec2>> {
        paths::find(self.layout, from, to, zones)
    }

    fn places(&self, path: PathId) -> &[Vec2] {
        &self.layout.paths[path.0 as usize]
    }
}
