//! The walls that stand, with what is worked out from them and kept until they change.

mod index;
mod roadmap;
mod wall;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use serde::Serialize;

use super::SceneLayout;
use index::WallIndex;
use roadmap::Roadmap;
pub(super) use wall::WALL_CLEARANCE;
pub use wall::{WALL_HALF_WIDTH, Wall};

/// Up to this many walls are quicker to look at one by one than to look up.
pub(super) const FEW_WALLS: usize = 32;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Walls {
    standing: Vec<Wall>,
    /// All copies of a run share it, so a rewind does not work it out again.
    #[serde(skip)]
    derived: Arc<Derived>,
}

/// Each is made when first needed. They follow from the walls alone, so when makes no difference.
#[derive(Debug, Default)]
struct Derived {
    index: OnceLock<WallIndex>,
    roadmap: OnceLock<Roadmap>,
}

impl Walls {
    pub(crate) fn change(&mut self) -> &mut Vec<Wall> {
        self.derived = Arc::default();
        &mut self.standing
    }

    /// Whether `test` holds for a wall. It may leave out those that a walk from `from` to `to` cannot touch.
    #[inline]
    pub(super) fn any_along(&self, from: Vec2, to: Vec2, test: impl Fn(&Wall) -> bool) -> bool {
        match self.standing.len() {
            0 => false,
            1..=FEW_WALLS => self.standing.iter().any(test),
            _ => self.index().any_along(from, to, &|index| test(&self.standing[index])),
        }
    }

    pub(super) fn block_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.any_along(from, to, |wall| wall.crosses(from, to))
    }

    /// The walls that may come into a rectangle, in the order of their placing.
    pub(super) fn near(&self, low: Vec2, high: Vec2) -> impl ExactSizeIterator<Item = &Wall> {
        self.index().within(low, high).into_iter().map(|index| &self.standing[index as usize])
    }

    /// The most walls that a look at one place has to test.
    pub(crate) fn most_in_one_place(&self) -> usize {
        if self.len() <= FEW_WALLS { self.len() } else { self.index().fullest_cell() }
    }

    fn index(&self) -> &WallIndex {
        self.derived.index.get_or_init(|| WallIndex::new(&self.standing))
    }
}

impl SceneLayout {
    pub(super) fn roadmap(&self) -> &Roadmap {
        self.walls.derived.roadmap.get_or_init(|| Roadmap::new(self, self.walls.index()))
    }
}

impl Deref for Walls {
    type Target = [Wall];

    fn deref(&self) -> &[Wall] {
        &self.standing
    }
}
