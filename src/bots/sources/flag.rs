//! Flag capture: fetch the other team's flag, and carry it home.

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::{MarkerKind, flag_base};

/// One bot in this many runs for flags; the rest fight.
const RUNNER_EVERY: u32 = 10;

pub(super) fn wish(view: &View<'_>) -> Wish {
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
