//! Draws the cells that live scans and the main thread hold, and an arrow for each wait.

use arbiter_arena::sim::{Cell, LockHolder};
use arena_workspace::words;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

/// Pixels.
const ARROW_HEAD: f32 = 12.0;
/// An arrow keeps this many pixels to its right, so that the two of a deadlock do not cover each other.
const LANE: f32 = 9.0;

impl DrawnFrame<'_> {
    /// A deadlock is always drawn, and an ordinary wait only `in_full`.
    pub fn draw_locks(&self, in_full: bool, labels: &mut Labels) {
        let shown = self.run.standoff().filter(|(_, it)| in_full || it.is_deadlock());
        let Some((_, standoff)) = shown else { return };
        for thread in &standoff.threads {
            let ink = if thread.worker.is_none() { Ink::Warning } else { Ink::Accent };
            for &cell in &thread.holds {
                let [a, b] = self.corners(cell);
                let colour = &self.palette[ink];
                self.pen.rectangle(a, b).fill(colour, 0.14).stroke(colour, 1.5, 0.8);
            }
            if let Some(&cell) = thread.holds.last() {
                let [a, b] = self.corners(cell);
                let owner = Vec2::new(a.x.midpoint(b.x), a.y.min(b.y) + 6.0);
                let text = words::thread(thread.worker);
                labels.add(Label { text, owner, clearance: 0.0, ink, rank: Rank::Watched });
            }
        }
        for thread in &standoff.threads {
            self.draw_wait(thread);
        }
    }

    /// From the last cell that it holds to the one that it wants.
    fn draw_wait(&self, thread: &LockHolder) -> Option<()> {
        let centre = |cell| self.corners(cell).into_iter().sum::<Vec2>() / 2.0;
        let (from, to) = (centre(*thread.holds.last()?), centre(thread.wants?));
        let way = (to - from).try_normalize()?;
        let [from, tip] = [from, to].map(|it| it + way.perp() * LANE);
        let (ink, width) = if thread.is_in_cycle { (Ink::Fire, 3.5) } else { (Ink::Muted, 1.5) };
        let barb = |side: f32| tip - (way + way.perp() * side) * ARROW_HEAD;
        self.pen.path([from, tip, barb(0.5), tip, barb(-0.5)]).stroke(
            &self.palette[ink],
            width,
            0.95,
        );
        Some(())
    }

    /// In pixels, and cut off a little outside the arena.
    fn corners(&self, cell: Cell) -> [Vec2; 2] {
        let limit = self.run.world().half_size() + Cell::SIZE / 4.0;
        let low = Vec2::new(cell.column as f32, cell.row as f32) * Cell::SIZE;
        [low, low + Cell::SIZE].map(|it| self.camera.to_screen(it.clamp(-limit, limit)))
    }
}
