//! Finds the hazards near a place.

use glam::Vec2;

use super::Hazard;
use crate::perception::{Grid, Located};

#[derive(Clone, Debug, Default)]
pub(super) struct HazardIndex {
    grid: Grid<Entry>,
    /// The greatest of the hazards' extents.
    widest: f32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    at: Vec2,
    /// No forecast of the hazard reaches farther than this from `at`.
    reach: f32,
    index: u32,
}

impl HazardIndex {
    /// Lists the hazards that are showing.
    pub fn rebuild(&mut self, hazards: &[Hazard], now_ms: u32) {
        let showing = || (0..).zip(hazards).filter(|(_, it)| it.is_showing(now_ms));
        self.widest = showing().map(|(_, it)| it.extent(now_ms)).fold(0.0, f32::max);
        let reach = |it: &Hazard| it.fixed_reach().unwrap_or(self.widest);
        self.grid.rebuild(showing().map(|(index, it)| Entry {
            at: it.at,
            reach: reach(it),
            index,
        }));
    }

    /// The indices of the hazards that may come within `range` of a place.
    pub fn near(&self, at: Vec2, range: f32) -> impl Iterator<Item = usize> {
        let (mut rows, mut row) = (self.grid.rows(at, range + self.widest), 0..0);
        std::iter::from_fn(move || {
            loop {
                let Some(next) = row.next() else {
                    row = rows.next()?;
                    continue;
                };
                let Entry { at: centre, reach, index } = self.grid.items()[next];
                if centre.distance_squared(at) <= (range + reach) * (range + reach) {
                    return Some(index as usize);
                }
            }
        })
    }
}

impl Located for Entry {
    fn at(&self) -> Vec2 {
        self.at
    }
}
