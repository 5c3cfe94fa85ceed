//! The arena's edge and its walls.

use glam::{Mat2, Vec2};
use serde::Serialize;
use slotmap::SlotMap;

use super::walls::{WALL_CLEARANCE, Wall, Walls};
use super::{Unit, UnitId, paths};
use crate::movement::{KeepOut, PathId, Pose, Terrain, compass, tilt};

#[derive(Clone, Debug, Serialize)]
pub struct SceneLayout {
    /// The arena reaches this far from the origin, in each direction.
    pub half_size: Vec2,
    /// The axes that the seed has drawn for this run. Nothing in the game goes by the map's own, so
    /// a scene that is turned or mirrored has the same chances; see `docs/figures.md`.
    pub orientation: Mat2,
    /// The walls that stand at this moment.
    pub walls: Walls,
    /// The walls that are waiting for their time.
    pub lowered: Vec<Wall>,
    /// The custom paths that orders have used, by `PathId`.
    pub paths: Vec<Vec<Vec2>>,
}

/// The world as the movement module sees it: a map, and units either live or from a snapshot.
pub struct Ground<'a, Units = SlotMap<UnitId, Unit>> {
    pub layout: &'a SceneLayout,
    pub units: &'a Units,
}

/// Somewhere to look up a living unit.
pub trait Poses {
    fn pose(&self, unit: UnitId) -> Option<Pose>;
}

impl Poses for SlotMap<UnitId, Unit> {
    fn pose(&self, unit: UnitId) -> Option<Pose> {
        let unit = self.get(unit).filter(|unit| unit.is_alive())?;
        Some(unit.pose())
    }
}

/// A distance or a cost in whole hundredths of a yard, so that two which differ only by rounding tie.
pub fn hundredths(yards: f32) -> i32 {
    (yards * 100.0).round() as i32
}

impl SceneLayout {
    pub fn new(half_size: Vec2, orientation: Mat2) -> Self {
        let (walls, lowered, paths) = Default::default();
        Self { half_size, orientation, walls, lowered, paths }
    }

    /// 1 if this run takes the left where either side would do, and -1 if it takes the right.
    pub fn hand(&self) -> f32 {
        self.orientation.determinant().signum()
    }

    /// `count` places on each of some circles; the radii are in yards.
    pub fn rings(
        &self,
        centre: Vec2,
        radii: impl IntoIterator<Item = f32>,
        count: u8,
    ) -> impl Iterator<Item = Vec2> {
        let ring =
            move |radius| compass(count, self.orientation).map(move |it| centre + it * radius);
        radii.into_iter().flat_map(ring)
    }

    /// In a straight line. The order of the places makes no difference.
    pub fn nearest(&self, from: Vec2, places: impl IntoIterator<Item = Vec2>) -> Option<Vec2> {
        let cost = |at: &Vec2| at.distance(from) + tilt(*at - from, self.orientation);
        places.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// Raises and lowers the walls that come and go.
    pub fn keep_time(&mut self, now_ms: u32) {
        let stands = |wall: &Wall| wall.during.is_none_or(|it| it.contains(now_ms));
        if !self.walls.iter().all(stands) || self.lowered.iter().any(stands) {
            let walls = self.walls.change();
            self.lowered.extend(walls.extract_if(.., |wall| !stands(wall)));
            walls.extend(self.lowered.extract_if(.., |wall| stands(wall)));
        }
    }

    pub fn remove_wall(&mut self, name: &str) {
        self.walls.change().retain(|wall| *wall.name != *name);
        self.lowered.retain(|wall| *wall.name != *name);
    }

    pub fn contains(&self, at: Vec2) -> bool {
        at.abs().cmple(self.half_size).all()
    }

    pub fn clamp(&self, at: Vec2) -> Vec2 {
        at.clamp(-self.half_size, self.half_size)
    }

    pub fn can_stand(&self, at: Vec2) -> bool {
        self.contains(at)
            && !self.walls.any_along(at, at, |wall| wall.distance(at) < WALL_CLEARANCE)
    }

    /// Deeper than a walk that grazes a wall can get.
    pub fn is_in_wall(&self, at: Vec2) -> bool {
        self.walls.any_along(at, at, |wall| wall.distance(at) < WALL_CLEARANCE - 0.05)
    }

    #[inline]
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        !self.walls.block_sight(from, to)
    }

    /// The first wall that hides `to` from `from`, and the place where the line of sight meets it.
    pub fn first_wall(&self, from: Vec2, to: Vec2) -> Option<(&Wall, Vec2)> {
        let crossed =
            self.walls.near(from.min(to), from.max(to)).filter(|wall| wall.crosses(from, to));
        let share = |wall: &Wall| {
            (wall.from - from).perp_dot(wall.to - wall.from)
                / (to - from).perp_dot(wall.to - wall.from)
        };
        let first = crossed.min_by(|a, b| share(a).total_cmp(&share(b)))?;
        Some((first, from.lerp(to, share(first))))
    }

    pub fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.contains(to) && !self.walls.any_along(from, to, |wall| wall.obstructs(from, to))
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
        let rings = self.rings(at, (1..=16_u8).map(|ring| f32::from(ring) * 0.25), 16);
        std::iter::once(at)
            .chain(rings)
            .find(|&spot| self.can_stand(spot) && self.can_walk(at, spot))
            .unwrap_or(at)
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

    fn orientation(&self) -> Mat2 {
        self.layout.orientation
    }
}
