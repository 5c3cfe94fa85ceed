//! Interrupts: run to a caster, if this bot is the one to stop it and can get there in time.

use serde::Serialize;

use super::{Pause, Reason, Shared, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::UnitId;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Interrupt {
    pause: Pause,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Interrupt, shared: &Shared) -> Wish {
    if view.kit.fights_up_close() && shared.is_kiting {
        // It is drawing a caster out, having found that it cannot get there.
        memory.pause = Pause::Over;
        return Wish::Withdraw(Reason::TooLate);
    }
    match judge(view, matches!(memory.pause, Pause::Due)) {
        Ok(chase) => {
            memory.pause = Pause::Due;
            Wish::Move(chase, Reason::ReachCaster)
        }
        Err(reason) => memory.pause.wish(view, reason),
    }
}

/// The run to make, or the reason for making none.
fn judge(view: &View<'_>, has_set_off: bool) -> Result<Movement<UnitId>, Reason> {
    // Other bots cast all the time; theirs are stopped only when they happen to be in range.
    let casts = view
        .nearby
        .foes
        .iter()
        .filter(|foe| foe.role.is_none())
        .filter_map(|foe| Some((foe, foe.dangerous_cast()?)));
    let Some((caster, cast)) = casts.max_by_key(|(foe, cast)| {
        (view.is_assigned_to_interrupt(foe), cast.danger, std::cmp::Reverse(cast.ends_ms))
    }) else {
        return Err(Reason::NoCast);
    };
    let Some(spell) = view.me.ready_interrupt(view.now_ms) else {
        return Err(Reason::NoInterrupt);
    };

    let walk = view.distance(caster) - spell.range;
    let seconds_left = cast.ends_ms.saturating_sub(view.now_ms) as f32 / 1000.0;
    if !has_set_off && !view.is_assigned_to_interrupt(caster) {
        Err(Reason::AllyInterrupts)
    } else if walk > view.me.speed() * seconds_left {
        Err(Reason::TooLate)
    } else if walk <= 0.0 && view.can_see(caster) && !has_set_off {
        Err(Reason::InRange)
    } else {
        // Once it has set off it holds on until the cast is stopped, or it would be led away again.
        Ok(Movement::chase(caster.id(), spell.range))
    }
}
