//! Interrupts: run to a caster, if this bot is the one to stop it and can get there in time.

use serde::Serialize;

use super::{Pause, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::UnitId;

/// A bot that has stood this long on its way to a caster cannot get through…
const STUCK_MS: u32 = 1000;
/// …and does not try again for this long.
const RETRY_MS: u32 = 8000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Interrupt {
    pause: Pause,
    set_off_ms: Option<u32>,
    next_try_ms: u32,
}

impl Interrupt {
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        self.pause == Pause::Over && view.foes().all(|foe| foe.cast.is_none())
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Interrupt) -> Wish {
    if view.now_ms < memory.next_try_ms {
        return Wish::Withdraw(Reason::Stuck);
    }
    match judge(view, memory.set_off_ms.is_some()) {
        Ok(chase) => {
            let tried_ms = view.now_ms - *memory.set_off_ms.get_or_insert(view.now_ms);
            if tried_ms.min(view.me.still_ms) >= STUCK_MS {
                *memory = Interrupt { next_try_ms: view.now_ms + RETRY_MS, ..Default::default() };
                return Wish::Withdraw(Reason::Stuck);
            }
            memory.pause = Pause::Due;
            Wish::Move(chase, Reason::ReachCaster)
        }
        Err(reason) => {
            memory.set_off_ms = None;
            memory.pause.wish(view, reason)
        }
    }
}

/// The run to make, or the reason for making none.
fn judge(view: &View<'_>, has_set_off: bool) -> Result<Movement<UnitId>, Reason> {
    // Other bots cast all the time; theirs are stopped only when they happen to be in range.
    let casts = view
        .foes()
        .filter(|foe| foe.role.is_none() && !view.is_forbidden(foe))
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
