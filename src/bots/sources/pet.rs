//! A pet's place: at its target's flank, or else at its owner's heel.

use serde::Serialize;

use super::{Pause, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::MELEE_RANGE;

/// Yards, and radians from the way that its owner faces.
const HEEL: (f32, f32) = (2.0, 2.0);
/// Radians from the way that its target faces.
const FLANK: f32 = 1.9;

/// A target that has stood this long is worth walking round.
const STEADY_MS: u32 = 1000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Pet {
    pause: Pause,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Pet) -> Wish {
    let side = if view.me.lot.is_multiple_of(2) { 1.0 } else { -1.0 };
    if let Some(target) = view.target {
        // Its prey turns with it, and a bot never stands still long enough to be flanked.
        let can_flank = target.victim() != Some(view.id)
            && target.role.is_none()
            && target.still_ms >= STEADY_MS;
        let chase = Movement::Chase {
            target: target.id(),
            range: MELEE_RANGE,
            angle: can_flank.then_some(FLANK * side),
        };
        memory.pause = Pause::Due;
        return Wish::Move(chase, Reason::Attack);
    }
    // Its owner may be about to pick the next target.
    if let waiting @ Wish::Move(..) = memory.pause.wish(view, Reason::NoTarget) {
        return waiting;
    }
    match view.me.owner.and_then(|owner| view.snapshot.living(owner)) {
        Some(owner) => {
            let (distance, angle) = (HEEL.0, Some(HEEL.1 * side));
            Wish::Move(
                Movement::Follow { target: owner.id(), distance, angle, once: false },
                Reason::Heel,
            )
        }
        None => Wish::Withdraw(Reason::NoOwner),
    }
}
