//! What the sources of a group's leader share: markers to go to, between fights.

use glam::Vec2;

use super::spots::cheapest;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::MarkerKind;

/// A leader notices loot and levers within this many yards.
const NOTICE: f32 = 25.0;

/// `lack` is the reason for staying when there is no place.
pub(super) fn go_to(view: &View<'_>, place: Option<Vec2>, purpose: Reason, lack: Reason) -> Wish {
    match place {
        None => Wish::Withdraw(lack),
        Some(_) if !view.is_leader() => Wish::Withdraw(Reason::LeadersJob),
        Some(_) if view.is_busy() => Wish::Withdraw(Reason::InCombat),
        Some(place) => Wish::Move(Movement::point(place), purpose),
    }
}

pub(super) fn nearest_marker(view: &View<'_>, kind: MarkerKind) -> Option<Vec2> {
    let here = view.me.at;
    let places = view.snapshot.markers.iter().filter(|it| it.kind == kind).map(|it| it.at);
    // Only in a straight line, so that walking towards one never takes it out of sight.
    cheapest(
        places.filter(|&at| at.distance(here) <= NOTICE && view.layout.can_walk(here, at)),
        |at| at.distance(here),
    )
}
