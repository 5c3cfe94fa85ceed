//! Movement that a unit has no say in: knockback, fear and confusion.

use glam::Vec2;

use super::aura::CrowdControl;
use super::{UnitId, WALK_SPEED, World};
use crate::movement::Movement;

/// A frightened unit runs to between these distances from whoever frightened it, in yards.
const FEAR_DISTANCE: [f32; 2] = [28.0, 43.0];
/// A confused unit staggers this many yards at a time.
const STAGGER: f32 = 3.0;

impl World {
    /// What is to be forced on a unit on this tick, given what was on the last.
    #[inline]
    pub fn forced_movement(
        &mut self,
        id: UnitId,
        so_far: Option<Movement<UnitId>>,
    ) -> Option<Movement<UnitId>> {
        let knocked = self.units[id].knocked.take();
        if let Some(knockback @ Movement::Knockback { .. }) = knocked.or(so_far) {
            return Some(knockback);
        }
        let (control, source) =
            self.units[id].auras.control().filter(|it| it.0 != CrowdControl::Stun)?;
        if so_far.is_some() {
            return so_far;
        }
        let unit = &mut self.units[id];
        let (at, roll) = (unit.at, unit.control_dice.in_disc(1.0));
        if control == CrowdControl::Confuse {
            let to = self.layout.walk_towards(at, at + roll.normalize_or(Vec2::X) * STAGGER);
            return Some(Movement::Point { to, speed: Some(WALK_SPEED) });
        }
        let [near, far] = FEAR_DISTANCE;
        let away = ((at - source).normalize_or_zero() + roll * 0.3).normalize_or(Vec2::X);
        let to =
            self.layout.walk_towards(at, source + away * (near + (far - near) * roll.length()));
        // Far enough away, or cornered, it cowers.
        let is_done = at.distance(source) >= near || to.distance(at) < STAGGER;
        Some(if is_done { Movement::Idle } else { Movement::point(to) })
    }
}
