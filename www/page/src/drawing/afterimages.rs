//! The last moments of the run: where units were.

use std::collections::VecDeque;

use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{Unit, UnitId};
use glam::Vec2;
use slotmap::SecondaryMap;

use super::DrawnFrame;
use super::units::Look;

/// A trail is this many ticks long, which is enough to make jitter show.
const TRAIL_TICKS: usize = 24;

/// With more units than this, only the last step is kept, for smooth movement.
const MOST_TRAILS: usize = 200;

/// Yards; more than a charge covers in a tick.
const LONGEST_STEP: f32 = 3.0;

#[derive(Default)]
pub struct Afterimages {
    /// The tick that these lead up to.
    tick: u32,
    /// The newest place first.
    trails: SecondaryMap<UnitId, VecDeque<Vec2>>,
}

impl Afterimages {
    pub fn observe(&mut self, run: &Simulation) {
        if self.tick + 1 != run.tick() {
            *self = Self::default();
        }
        self.tick = run.tick();
        let units = run.world().units();
        let is_crowd = units.count() > MOST_TRAILS;
        for (id, unit) in units.iter() {
            if let Some(trail) = self.trails.entry(id).map(|entry| entry.or_default()) {
                // It was carried there, and left no trail.
                let has_jumped =
                    trail.front().is_some_and(|last| last.distance(unit.at) > LONGEST_STEP);
                trail.truncate(if has_jumped {
                    0
                } else if is_crowd {
                    1
                } else {
                    TRAIL_TICKS
                });
                trail.push_front(unit.at);
            }
        }
    }
}

impl DrawnFrame<'_> {
    /// Where a unit is drawn, in pixels: part of the way from its last place to its present one.
    pub fn place_of(&self, id: UnitId, unit: &Unit) -> Vec2 {
        let before = self.trail(id).nth(1).unwrap_or(unit.at);
        self.camera.to_screen(before.lerp(unit.at, self.between_ticks))
    }

    pub fn draw_afterimages(&self) {
        let units = &self.run.world().units();
        if self.afterimages.tick != self.run.tick() || units.count() > MOST_TRAILS {
            return;
        }
        for (id, unit) in units.iter().filter(|(_, unit)| unit.role().is_some()) {
            let past = self.trail(id).skip(1).map(|at| self.camera.to_screen(at));
            let trail = std::iter::once(self.place_of(id, unit)).chain(past);
            self.pen.path(trail).stroke(&self.palette[Look::from(unit).ink()], 3.0, 0.22);
        }
    }

    fn trail(&self, id: UnitId) -> impl Iterator<Item = Vec2> {
        let is_current = self.afterimages.tick == self.run.tick();
        self.afterimages.trails.get(id).filter(|_| is_current).into_iter().flatten().copied()
    }
}
