//! Flag capture: fetch the other team's flag, and carry it home.

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::MarkerKind;

/// One bot in this many runs for flags, and the rest fight. The runners are the first of the living in rank, who are
/// the likeliest to come back alive.
const RUNNER_EVERY: usize = 10;

pub(super) fn wish(view: &View<'_>) -> Wish {
    let (markers, me) = (&view.snapshot.markers, view.me);
    let theirs =
        || markers.iter().filter(|it| it.kind == MarkerKind::Flag && it.team != Some(me.team));
    if theirs().any(|flag| flag.carrier == Some(view.id)) {
        return Wish::Move(Movement::point(view.layout.flag_base(markers, me)), Reason::CarryFlag);
    }
    let at_home = theirs().filter(|flag| flag.carrier.is_none() && flag.back_ms <= view.now_ms);
    match view.layout.nearest(me.at, at_home.map(|flag| flag.at)) {
        Some(_) if !is_runner(view) => Wish::Withdraw(Reason::NotRunner),
        Some(flag) => Wish::Move(Movement::point(flag), Reason::TakeFlag),
        None => Wish::Withdraw(Reason::NoFlag),
    }
}

fn is_runner(view: &View<'_>) -> bool {
    let squad = || view.snapshot.members(view.own).filter(|it| it.owner.is_none());
    let ahead = squad().filter(|it| it.contact.alive && it.rank < view.me.rank).count();
    ahead * RUNNER_EVERY < squad().count()
}
