//! A grid that lists, for each cell, the walls that a unit in it could touch.

use std::ops::Range;

use glam::Vec2;

use super::{WALL_CLEARANCE, Wall};
use crate::sorting::Sort;

/// Yards.
const SMALLEST_CELL: f32 = 3.0;
const MOST_ACROSS: f32 = 128.0;
/// Yards. It covers the rounding of a line's course, in the largest arena.
const SLACK: f32 = 0.05;

#[derive(Debug)]
pub(super) struct WallIndex {
    pub cells: WallCells,
    /// Where each cell's walls begin, and at the end their number.
    starts: Vec<u32>,
    walls: Vec<u32>,
}

/// They cover the walls and a border of one cell. A place outside counts as the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct WallCells {
    origin: Vec2,
    /// Yards.
    pub size: f32,
    columns: usize,
    rows: usize,
}

impl WallIndex {
    pub fn new(walls: &[Wall]) -> Self {
        let cells = WallCells::covering(walls);
        let touched =
            |wall: &Wall| cells.along(wall.from, wall.to, WALL_CLEARANCE + SLACK).flatten();
        // A counting sort, as in a `Grid`.
        let mut starts = vec![0; cells.columns * cells.rows + 1];
        walls.iter().flat_map(touched).for_each(|cell| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut listed = vec![0; starts[starts.len() - 1] as usize];
        for (index, wall) in (0..).zip(walls) {
            for cell in touched(wall) {
                starts[cell] -= 1;
                listed[starts[cell] as usize] = index;
            }
        }
        Self { cells, starts, walls: listed }
    }

    /// A wall may be tested more than once.
    pub fn any_along(&self, from: Vec2, to: Vec2, test: &dyn Fn(usize) -> bool) -> bool {
        let mut rows = self.cells.along(from, to, SLACK);
        rows.any(|row| self.listed_in(row).iter().any(|&wall| test(wall as usize)))
    }

    /// In ascending order.
    pub fn within(&self, low: Vec2, high: Vec2) -> Vec<u32> {
        let rows = self.cells.row(low.y)..=self.cells.row(high.y);
        let listed = rows.flat_map(|row| self.listed_in(self.cells.span(row, low.x, high.x)));
        let mut walls: Vec<u32> = listed.copied().collect();
        walls.sort_unstable();
        walls.dedup();
        walls
    }

    pub fn fullest_cell(&self) -> usize {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0) as usize
    }

    fn listed_in(&self, cells: Range<usize>) -> &[u32] {
        &self.walls[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}

impl WallCells {
    /// About one cell for each wall, where most of the walls are. A few far ones do not stretch that.
    fn covering(walls: &[Wall]) -> Self {
        let spread = |axis: usize| {
            let mut middles: Vec<f32> =
                walls.iter().map(|it| it.from.midpoint(it.to)[axis]).collect();
            middles.order_by(f32::total_cmp);
            let tenth = middles.len() / 10;
            let ends = middles.iter().nth_back(tenth).zip(middles.get(tenth));
            ends.map_or(0.0, |(high, low)| (high - low) / 0.8)
        };
        let ends = || walls.iter().flat_map(|wall| [wall.from, wall.to]);
        let [low, high] = [Vec2::min, Vec2::max].map(|it| ends().reduce(it).unwrap_or_default());
        let size = (spread(0) * spread(1) / walls.len().max(1) as f32).sqrt();
        let size = size.max(SMALLEST_CELL).max((high - low).max_element() / MOST_ACROSS);
        let count = |length: f32| (length / size) as usize + 3;
        Self {
            origin: low - size,
            size,
            columns: count(high.x - low.x),
            rows: count(high.y - low.y),
        }
    }

    pub fn centres(self) -> impl Iterator<Item = Vec2> {
        let centre = move |column, row| {
            self.origin + (Vec2::new(column as f32, row as f32) + 0.5) * self.size
        };
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| centre(column, row)))
    }

    /// The cells within `margin` of a line, row by row.
    fn along(self, from: Vec2, to: Vec2, margin: f32) -> impl Iterator<Item = Range<usize>> {
        let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (first, last) = (self.row(low.y - margin), self.row(high.y + margin));
        let x_at = move |y: f32| match y {
            _ if y <= low.y => low.x,
            _ if y >= high.y => high.x,
            _ => low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)),
        };
        (first..last + 1).map(move |row| {
            let bottom = self.origin.y + row as f32 * self.size;
            let enters = if row == first { low.x } else { x_at(bottom - margin) };
            let leaves = if row == last { high.x } else { x_at(bottom + self.size + margin) };
            self.span(row, enters.min(leaves) - margin, enters.max(leaves) + margin)
        })
    }

    fn row(self, y: f32) -> usize {
        // Casting to `usize` turns anything below the origin into 0.
        (((y - self.origin.y) / self.size) as usize).min(self.rows - 1)
    }

    fn span(self, row: usize, left: f32, right: f32) -> Range<usize> {
        let column = |x: f32| (((x - self.origin.x) / self.size) as usize).min(self.columns - 1);
        row * self.columns + column(left)..row * self.columns + column(right) + 1
    }
}
