//! Flag capture: fetch the other team's flag, and carry it home.

use glam::Vec2;

use super::{Pause, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::MarkerKind;

/// One bot in this many runs for flags, and the rest fight. The runners are the first of the living in rank, who are
/// the likeliest to come back alive.
const RUNNER_EVERY: usize = 10;

pub(super) fn is_dormant(view: &View<'_>, pause: Pause) -> bool {
    !view.snapshot.has_flags && pause == Pause::Over
}

pub(super) fn wish(view: &View<'_>, pause: &mut Pause) -> Wish {
    match errand(view) {
        Ok((to, reason)) => {
            *pause = Pause::Due;
            Wish::Move(Movement::point(to), reason)
        }
        Err(reason) => pause.wish(view, reason),
    }
}

/// Where to run and why, or the reason for not running.
fn errand(view: &View<'_>) -> Result<(Vec2, Reason), Reason> {
    let (markers, me) = (&view.snapshot.markers, view.me);
    let theirs =
        || markers.iter().filter(|it| it.kind == MarkerKind::Flag && it.team != Some(me.team));
    if theirs().any(|flag| flag.carrier == Some(view.id)) {
        return Ok((view.layout.flag_base(markers, me), Reason::CarryFlag));
    }
    let at_home = theirs().filter(|flag| flag.carrier.is_none() && flag.back_ms <= view.now_ms);
    match view.layout.nearest(me.at, at_home.map(|flag| flag.at)) {
        Some(_) if !is_runner(view) => Err(Reason::NotRunner),
        Some(flag) => Ok((flag, Reason::TakeFlag)),
        None => Err(Reason::NoFlag),
    }
}

fn is_runner(view: &View<'_>) -> bool {
    let squad = || view.snapshot.members(view.own).filter(|it| it.owner.is_none());
    let ahead = squad().filter(|it| it.contact.alive && it.rank < view.me.rank).count();
    ahead * RUNNER_EVERY < squad().count()
}
