//! Jumps, charges and knockbacks: straight lines at their own speed, which nothing bends.

use glam::Vec2;

use super::{Body, Movement, Scale, Terrain};

/// Yards a second.
const CHARGE_SPEED: f32 = 42.0;
/// A charge ends this many yards short of its target.
const CHARGE_GAP: f32 = 3.0;

impl Scale {
    /// How far a knockback throws a body.
    pub(crate) fn carry(self, speed_xy: f32, speed_z: f32) -> f32 {
        2.0 * speed_z / self.gravity * speed_xy
    }
}

/// Where a flight that begins where the body stands lands, and its speed. `None` for walking, or a lost target.
pub(super) fn plan<T: Copy>(
    movement: &Movement<T>,
    Body { at, scale, .. }: Body,
    terrain: &impl Terrain<T>,
) -> Option<(Vec2, f32)> {
    match *movement {
        Movement::Jump { to, speed } => Some((to, speed)),
        Movement::Charge { target } => {
            let landing = terrain.locate(target)?.at.move_towards(at, CHARGE_GAP * scale.yard);
            Some((landing, CHARGE_SPEED * scale.yard))
        }
        Movement::Knockback { from, speed_xy, speed_z } => {
            let carry = scale.carry(speed_xy, speed_z);
            let away = (at - from).normalize_or(terrain.orientation().x_axis);
            Some((at + away * carry, speed_xy))
        }
        _ => None,
    }
}
