//! The arbiter's settings, and the two comparisons that they control.

use glam::Vec2;

use super::{Mapping, MotionMode, Movement, Priority, Request, Scale};

/// The side of a cell in the `grid_dedup` pitfall, in yards.
const DEDUP_CELL: f32 = 5.0;

/// How an arbiter judges. The three pitfalls each restore a rule that looks right and is not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The game's units and gravity.
    pub scale: Scale,
    /// How long a request that has arrived still suppresses its duplicates.
    pub dedup_window_ms: u32,
    /// Destinations this close, in yards whatever the scale, are the same.
    pub dedup_distance: f32,
    /// The most requests that may wait for one tick's arbitration.
    pub queue_limit: u32,
    /// Whether keep-out zones bend the requests below them.
    pub keep_out: bool,
    /// Pitfall: compare the mapped mode first, as `MotionMaster` does, so that kiting at 175 beats an interrupt at 220.
    pub mode_first: bool,
    /// Pitfall: destinations are the same when they share a 5 yd cell, within the window.
    pub grid_dedup: bool,
    /// Pitfall: nothing but arrival makes a request let go.
    pub no_release: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            scale: Scale::YARDS,
            dedup_window_ms: 100,
            dedup_distance: 0.3,
            queue_limit: 100,
            keep_out: true,
            mode_first: false,
            grid_dedup: false,
            no_release: false,
        }
    }
}

impl Rules {
    /// A key that sorts priorities from weakest to strongest.
    pub fn rank(&self, priority: Priority) -> impl Ord + Copy + use<> {
        // Within one mode the mapped priority rises with the number, so the number can stand in.
        let mode = if self.mode_first { Mapping::from(priority).mode } else { MotionMode::Default };
        (mode, priority)
    }

    /// Whether two requests ask for the same thing, whoever made them.
    pub fn are_duplicates<T: PartialEq>(&self, a: &Request<T>, b: &Request<T>) -> bool {
        a.priority == b.priority
            && match (&a.movement, &b.movement) {
                (Movement::Point { to, speed }, Movement::Point { to: other, speed: pace }) => {
                    speed == pace && self.is_same_place(*to, *other)
                }
                (Movement::Jump { to, speed }, Movement::Jump { to: other, speed: pace }) => {
                    speed == pace && self.is_same_place(*to, *other)
                }
                (
                    Movement::Knockback { from, speed_xy, speed_z },
                    Movement::Knockback { from: other, speed_xy: along, speed_z: up },
                ) => (speed_xy, speed_z) == (along, up) && self.is_same_place(*from, *other),
                (a, b) => a == b,
            }
    }

    fn is_same_place(&self, a: Vec2, b: Vec2) -> bool {
        let [a, b] = [a, b].map(|place| place / self.scale.yard);
        if self.grid_dedup {
            (a / DEDUP_CELL).floor() == (b / DEDUP_CELL).floor()
        } else {
            // The allowance keeps "exactly 0.3 apart" inside, whichever way the floats round.
            a.distance(b) <= self.dedup_distance + 1e-4
        }
    }
}
