//! A bot's liking for one direction. It breaks ties between spots, so that bots which choose at the
//! same moment do not choose the same one.

use std::f64::consts::TAU;

use glam::Vec2;
use serde::Serialize;

use crate::movement::direction;
use crate::world::Dice;

/// The least and the most time for a whole turn. Each bot has its own, so that no boss's rhythm can
/// keep step with them all.
const TURN_MS: [f32; 2] = [20_000.0, 40_000.0];

/// It turns slowly, because a fixed one would lead a long fight off the map, a dodge at a time.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Leaning {
    at_start: Vec2,
    /// Negative for one that turns clockwise.
    turn_ms: f32,
}

impl Leaning {
    pub fn new(mut dice: Dice) -> Self {
        let [least, most] = TURN_MS;
        let sign = if dice.chance(0.5) { 1.0 } else { -1.0 };
        Self { at_start: dice.way(), turn_ms: sign * (least + (most - least) * dice.share()) }
    }

    /// Of length 1.
    pub(super) fn way(self, now_ms: u32) -> Vec2 {
        let turns = f64::from(now_ms) / f64::from(self.turn_ms);
        direction((turns.fract() * TAU) as f32).rotate(self.at_start)
    }
}
