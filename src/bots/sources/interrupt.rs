//! Interrupts: run to a caster, if this bot is the one to stop it and can get there in time.

use super::{Memory, Reason, Wish};
use crate::bots::view::View;
use crate::movement::{Movement, NamedPriority};
use crate::world::Effect;

pub(super) fn wish(view: &View<'_>, memory: &mut Memory) -> Wish {
    let casts = view.nearby.foes.iter().filter_map(|foe| Some((foe, foe.dangerous_cast()?)));
    let Some((caster, cast)) = casts.max_by_key(|(foe, cast)| {
        (view.is_assigned_to_interrupt(foe), cast.danger, std::cmp::Reverse(cast.ends_ms))
    }) else {
        return Wish::Withdraw(Reason::NoCast);
    };
    let interrupt = view.me.spells().find(|&(slot, spell)| {
        spell.has(Effect::Interrupt) && view.me.readiness(slot, view.now_ms).is_ok()
    });
    let Some((_, spell)) = interrupt else { return Wish::Withdraw(Reason::NoInterrupt) };

    let walk = view.distance(caster) - spell.range;
    let seconds_left = cast.ends_ms.saturating_sub(view.now_ms) as f32 / 1000.0;
    let has_set_off = memory.has_asked[NamedPriority::InterruptPositioning];
    if !view.is_assigned_to_interrupt(caster) {
        Wish::Withdraw(Reason::AllyInterrupts)
    } else if walk > view.me.speed() * seconds_left {
        Wish::Withdraw(Reason::TooLate)
    } else if walk <= 0.0 && view.can_see(caster) && !has_set_off {
        Wish::Rest(Reason::InRange)
    } else {
        // Once it has set off it holds on until the cast is stopped, or it would be led away again.
        Wish::Move(Movement::chase(caster.id(), spell.range), Reason::ReachCaster)
    }
}
