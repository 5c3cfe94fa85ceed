//! A uniform grid that answers "what is near here?".

use std::ops::Range;

use glam::Vec2;

/// A cell's side, in yards. See `docs/perception.md` for the measurement behind it.
const CELL_SIZE: f32 = 32.0;

/// Something with a place.
pub trait Located {
    /// Where it is, in yards.
    fn at(&self) -> Vec2;
}

/// Items sorted by cell, row by row, so that a query reads one slice for each row that it touches.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid<T> {
    items: Vec<T>,
    /// Where each cell's items begin, and at the end their number.
    #[cfg_attr(feature = "serde", serde(skip))]
    starts: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    cells: GridCells,
    #[cfg_attr(feature = "serde", serde(skip))]
    wanted_cell_size: f32,
    /// Kept only so that a rebuild allocates nothing.
    #[cfg_attr(feature = "serde", serde(skip))]
    unsorted: Vec<T>,
    /// The same. For each item, its place among the unsorted.
    #[cfg_attr(feature = "serde", serde(skip))]
    order: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    cell_of: Vec<u32>,
}

/// The cells cover the items' bounding box; a place outside it counts as the nearest cell.
#[derive(Clone, Copy, Debug)]
struct GridCells {
    origin: Vec2,
    size: f32,
    columns: usize,
    rows: usize,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::with_cell_size(CELL_SIZE)
    }
}

impl<T> Grid<T> {
    /// An empty grid with cells of `size` yards, at least 1. They grow when items are sparse.
    pub fn with_cell_size(size: f32) -> Self {
        let size = size.max(1.0);
        Self {
            items: Vec::new(),
            starts: vec![0, 0],
            cells: GridCells { origin: Vec2::ZERO, size, columns: 1, rows: 1 },
            wanted_cell_size: size,
            unsorted: Vec::new(),
            order: Vec::new(),
            cell_of: Vec::new(),
        }
    }

    /// Everything in the grid.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Replaces the contents by one item for each source, which has to be at that source's place.
    /// Large items are then made where they stay, and never copied.
    pub(crate) fn rebuild_from<S: Located>(&mut self, sources: &[S], make: impl Fn(&S) -> T) {
        self.cells = GridCells::covering(sources, self.wanted_cell_size);
        self.starts.clear();
        self.items.clear();
        if self.cells.is_single() {
            self.starts.extend([0, sources.len() as u32]);
            self.items.extend(sources.iter().map(make));
            return;
        }

        // A counting sort: find where each cell ends, then fill each from its end backwards.
        self.starts.resize(self.cells.columns * self.cells.rows + 1, 0);
        self.cell_of.clear();
        self.cell_of.extend(sources.iter().map(|source| self.cells.index(source.at()) as u32));
        for &cell in &self.cell_of {
            self.starts[cell as usize] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.order.resize(sources.len(), 0);
        for (index, &cell) in self.cell_of.iter().enumerate().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.order[*start as usize] = index as u32;
        }
        self.items.extend(self.order.iter().map(|&index| make(&sources[index as usize])));
    }

    /// Replaces the contents by what `pick` makes of another grid's items and their indices. It
    /// takes over that grid's cells and order, so nothing is sorted.
    #[cfg(feature = "engine")]
    pub(crate) fn select_from<S>(&mut self, all: &Grid<S>, pick: impl Fn(usize, &S) -> Option<T>) {
        self.cells = all.cells;
        self.items.clear();
        self.starts.clear();
        let mut next = 0;
        for &start in &all.starts {
            while next < start as usize {
                if let Some(item) = pick(next, &all.items[next]) {
                    self.items.push(item);
                }
                next += 1;
            }
            self.starts.push(self.items.len() as u32);
        }
    }

    /// As [`within`](Self::within), but of cells that hold over `most` items it reads only an even
    /// sample of that many. Askers with different `turn`s get different samples.
    #[cfg(feature = "engine")]
    pub(crate) fn sample(
        &self,
        centre: Vec2,
        radius: f32,
        most: usize,
        turn: u32,
    ) -> impl Iterator<Item = &T>
    where
        T: Located,
    {
        let count: usize = self.rows(centre, radius).map(|row| row.len()).sum();
        let stride = count.div_ceil(most).max(1);
        let near = self.rows(centre, radius).flat_map(|row| &self.items[row]);
        let read = near.skip(turn as usize % stride).step_by(stride);
        read.filter(move |item| item.at().distance_squared(centre) <= radius * radius)
    }

    #[cfg(feature = "engine")]
    pub(crate) fn fullest_cell(&self) -> usize {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0) as usize
    }

    /// The indices of the items in the cells that a circle touches, row by row.
    #[inline]
    pub(crate) fn rows(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Range<usize>> {
        // The allowance covers an item that rounding puts just across a cell's border.
        let reach = Vec2::splat(radius.max(0.0) + 0.01);
        let (left, bottom) = self.cells.locate(centre - reach);
        let (right, top) = self.cells.locate(centre + reach);
        (bottom..top + 1).map(move |row| {
            let start = |column| self.starts[row * self.cells.columns + column] as usize;
            start(left)..start(right + 1)
        })
    }
}

impl<T: Located + Clone> Grid<T> {
    /// Replaces the contents.
    pub fn rebuild(&mut self, items: impl IntoIterator<Item = T>) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.extend(items);
        self.rebuild_from(&unsorted, T::clone);
        unsorted.clear();
        self.unsorted = unsorted;
    }

    /// The items at most `radius` from `centre`.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &T> {
        let near = self.rows(centre, radius).flat_map(|row| &self.items[row]);
        near.filter(move |item| item.at().distance_squared(centre) <= radius * radius)
    }
}

#[doc(hidden)]
impl<T> Grid<T> {
    /// The cells that a query reads, each as two opposite corners.
    #[cfg(feature = "engine")]
    pub(crate) fn cells_read(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = [Vec2; 2]> {
        let GridCells { origin, size, .. } = self.cells;
        let [(left, bottom), (right, top)] =
            [centre - radius, centre + radius].map(|it| self.cells.locate(it));
        (bottom..=top).flat_map(move |row| {
            (left..=right).map(move |column| {
                let low = origin + Vec2::new(column as f32, row as f32) * size;
                [low, low + size]
            })
        })
    }
}

impl GridCells {
    fn covering(items: &[impl Located], wanted_size: f32) -> Self {
        let places = items.iter().map(Located::at).filter(|at| at.is_finite());
        let corners = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (origin, extent) = corners.map(|(low, high)| (low, high - low)).unwrap_or_default();
        // About four cells an item at most, so that a few far-flung units cost little memory.
        let most_across = (2.0 * (items.len() as f32).sqrt()).max(8.0);
        let size = wanted_size.max(extent.max_element() / most_across);
        let count = |length: f32| (length / size) as usize + 1;
        Self { origin, size, columns: count(extent.x), rows: count(extent.y) }
    }

    /// A small fight mostly fits into one cell, and then needs neither sorting nor division.
    fn is_single(&self) -> bool {
        self.columns == 1 && self.rows == 1
    }

    #[inline]
    fn locate(&self, at: Vec2) -> (usize, usize) {
        if self.is_single() {
            return (0, 0);
        }
        // Casting to `usize` turns anything below the origin into 0.
        let cell = (at - self.origin) / self.size;
        ((cell.x as usize).min(self.columns - 1), (cell.y as usize).min(self.rows - 1))
    }

    fn index(&self, at: Vec2) -> usize {
        let (column, row) = self.locate(at);
        row * self.columns + column
    }
}
