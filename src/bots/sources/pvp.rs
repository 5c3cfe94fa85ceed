//! Fighting other bots: running flags, and finding the other team.

use super::{Memory, Reason, Wish, cheapest};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::{MarkerKind, Seen, flag_base};

/// One bot in this many runs for flags; the rest fight.
const RUNNER_EVERY: u32 = 10;
/// It closes to this many yards of the other team, which is within every kit's scan.
const CONTACT: f32 = 9.0;
/// The time for which it keeps to one quarry.
const QUARRY_MS: u32 = 3000;

pub(super) fn flag(view: &View<'_>, _: &mut Memory) -> Wish {
    let (markers, me) = (&view.snapshot.markers, view.me);
    let theirs =
        || markers.iter().filter(|it| it.kind == MarkerKind::Flag && it.team != Some(me.team));
    if theirs().any(|flag| flag.carrier == Some(view.id)) {
        return Wish::Move(
            Movement::point(flag_base(markers, me.team, me.start)),
            Reason::CarryFlag,
        );
    }
    match theirs().find(|flag| flag.carrier.is_none() && flag.back_ms <= view.now_ms) {
        Some(_) if !view.rank().is_multiple_of(RUNNER_EVERY) => Wish::Withdraw(Reason::NotRunner),
        Some(flag) => Wish::Move(Movement::point(flag.at), Reason::TakeFlag),
        None => Wish::Withdraw(Reason::NoFlag),
    }
}

/// With nobody to fight, it goes for whoever has its flag, or else for the nearest rival.
pub(super) fn tactics(view: &View<'_>, memory: &mut Memory) -> Wish {
    if view.target.is_some() || !view.snapshot.is_pvp() {
        memory.quarry = None;
        return Wish::Withdraw(if view.snapshot.is_pvp() {
            Reason::InCombat
        } else {
            Reason::NoRivals
        });
    }
    let kept = memory.quarry.filter(|&(id, since_ms)| {
        view.now_ms - since_ms < QUARRY_MS && view.snapshot.living(id).is_some()
    });
    memory.quarry = kept.or_else(|| {
        let ours = view.snapshot.markers.iter().filter(|it| it.team == Some(view.me.team));
        let thief = ours.filter_map(|flag| view.snapshot.living(flag.carrier?)).next();
        let is_rival = |it: &&Seen| {
            it.contact.alive && it.role.is_some() && it.contact.team.0 != view.me.team as u8
        };
        let rivals = view.snapshot.units().items().iter().filter(is_rival);
        let nearest = || cheapest(rivals, |rival| view.distance(rival));
        Some((thief.or_else(nearest)?.id(), view.now_ms))
    });
    match memory.quarry {
        Some((id, _)) => Wish::Move(Movement::chase(id, CONTACT), Reason::Advance),
        None => Wish::Withdraw(Reason::NoRivals),
    }
}
