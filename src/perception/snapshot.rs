//! Two grids: one that is read, and one that is written.

use super::{Grid, Located};

/// A double-buffered [`Grid`]. Readers never see a half-written world, and need no lock; the price
/// is that what they see is a little old.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SnapshotGrid<T> {
    published: Grid<T>,
    #[cfg_attr(feature = "serde", serde(skip))]
    hidden: Grid<T>,
}

impl<T> Default for SnapshotGrid<T> {
    fn default() -> Self {
        Self { published: Grid::default(), hidden: Grid::default() }
    }
}

impl<T: Located + Clone> SnapshotGrid<T> {
    /// Fills the hidden buffer. Readers notice nothing until the [`swap`](Self::swap).
    pub fn write(&mut self, items: impl IntoIterator<Item = T>) {
        self.hidden.rebuild(items);
    }

    /// As [`write`](Self::write), with an item for each source.
    #[cfg(feature = "engine")]
    pub(crate) fn write_from<S: Located>(&mut self, sources: &[S], make: impl Fn(&S) -> T) {
        self.hidden.rebuild_from(sources, make);
    }

    /// Publishes what was written.
    pub fn swap(&mut self) {
        std::mem::swap(&mut self.published, &mut self.hidden);
    }

    /// The buffer that readers see.
    pub fn published(&self) -> &Grid<T> {
        &self.published
    }
}
