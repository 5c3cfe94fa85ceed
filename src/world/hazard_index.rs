//! Finds the hazards near a place. A grid does that while they are spread out. Where they are heaped
//! up, neighbours are put side by side and boxed in runs, so that a query skips a far run at once.

use glam::Vec2;

use super::Hazard;
use super::crowds::MOST_HAZARDS;
use crate::perception::{Grid, Located};
use crate::sorting::Sort;

/// A run is this many entries, or this many runs of the level below.
const RUN: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct HazardIndex {
    grid: Grid<IndexedHazard>,
    /// The greatest of the hazards' extents.
    widest: f32,
    /// The runs of each level, the shortest first. Empty unless the hazards are heaped up.
    runs: Vec<Vec<Bounds>>,
}

/// The rectangle round some hazards' centres, and the greatest of their reaches.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    low: Vec2,
    high: Vec2,
    reach: f32,
}

#[derive(Clone, Copy, Debug)]
struct IndexedHazard {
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
        self.grid.rebuild(showing().map(|(index, it)| IndexedHazard {
            at: it.at,
            reach: reach(it),
            index,
        }));
        self.runs.clear();
        if self.grid.fullest_cell() > MOST_HAZARDS {
            self.box_runs();
        }
    }

    fn box_runs(&mut self) {
        let mut entries = self.grid.items().to_vec();
        entries.order_by_key(|it| z_order(it.at));
        self.grid.rebuild(entries);
        let bounds = |it: &IndexedHazard| Bounds { low: it.at, high: it.at, reach: it.reach };
        let mut level: Vec<Bounds> = self.grid.items().iter().map(bounds).collect();
        while level.len() > 1 {
            level = level
                .chunks(RUN)
                .filter_map(|run| run.iter().copied().reduce(Bounds::union))
                .collect();
            self.runs.push(level.clone());
        }
    }

    /// The length of the longest run that begins at an entry out of range, and is all out of range.
    fn far_run(&self, first: usize, at: Vec2, range: f32) -> usize {
        let (mut length, mut far) = (RUN, 1);
        for level in &self.runs {
            if !first.is_multiple_of(length) || !level[first / length].is_beyond(at, range) {
                break;
            }
            far = length;
            length *= RUN;
        }
        far
    }

    /// The indices of the hazards that may come within `range` of a place.
    #[inline]
    pub fn near(&self, at: Vec2, range: f32) -> impl Iterator<Item = usize> {
        let (mut rows, mut row) = (self.grid.rows(at, range + self.widest), 0..0);
        std::iter::from_fn(move || {
            loop {
                let Some(next) = row.next() else {
                    row = rows.next()?;
                    continue;
                };
                let IndexedHazard { at: centre, reach, index } = self.grid.items()[next];
                if centre.distance_squared(at) <= (range + reach) * (range + reach) {
                    return Some(index as usize);
                }
                row.start = next + self.far_run(next, at, range);
            }
        })
    }
}

impl Bounds {
    fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            reach: self.reach.max(other.reach),
        }
    }

    fn is_beyond(&self, at: Vec2, range: f32) -> bool {
        at.clamp(self.low, self.high).distance(at) > range + self.reach
    }
}

/// A key under which places that are close mostly sort close: the bits of x and y, in turn. It goes
/// by quarters of a yard.
fn z_order(at: Vec2) -> u32 {
    let [x, y] = at.to_array().map(|yards| u32::from((yards * 4.0 + 32_768.0) as u16));
    (0..16).map(|bit| (x >> bit & 1 | (y >> bit & 1) << 1) << (2 * bit)).sum()
}

impl Located for IndexedHazard {
    fn at(&self) -> Vec2 {
        self.at
    }
}
