//! The corpse run: a ghost runs back, and rises where that is safe.

use glam::Vec2;
use serde::Serialize;

use super::places::{cheapest, is_safe};
use super::{Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;

/// A ghost rises no nearer than this to a hostile unit, in yards, if it has the choice.
const ROOM: f32 = 20.0;
/// How far from its corpse it looks for a spot, in yards.
const RINGS: [f32; 6] = [0.0, 6.0, 12.0, 20.0, 28.0, 40.0];
/// The least time between two choices of a spot.
const CHOOSE_EVERY_MS: u32 = 2000;
/// This long after dying, it stops being choosy, so that it is up within two minutes.
const PATIENCE_MS: u32 = 100_000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Recovery {
    /// Where the ghost means to rise.
    spot: Option<Plan>,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Recovery) -> Wish {
    let Some(death) = view.me.death else { return Wish::Withdraw(Reason::Alive) };
    if !death.is_ghost {
        return Wish::Rest(Reason::NotReleased);
    }
    let (here, is_impatient) = (view.me.at, view.now_ms - death.at_ms >= PATIENCE_MS);
    let is_good = |spot: Vec2| is_safe(view, spot) && (is_impatient || danger(view, spot) == 0.0);
    let has_arrived = memory.spot.is_some_and(|plan| plan.to.distance(here) < 0.5);
    if (has_arrived || is_impatient) && is_good(here) {
        memory.spot = None;
        return Wish::Withdraw(Reason::Rising);
    }
    let may_choose = |plan: Plan| {
        view.now_ms - plan.made_ms >= CHOOSE_EVERY_MS && (is_impatient || !is_good(plan.to))
    };
    if memory.spot.is_none_or(may_choose) {
        let centre = if is_impatient { here } else { death.corpse };
        let spots = view.layout.rings(centre, RINGS, 12);
        let cost = |spot: Vec2| {
            let hidden = if view.layout.can_see(spot, centre) { 0.0 } else { ROOM };
            spot.distance(centre) + spot.distance(here) * 0.2 + danger(view, spot) * 10.0 + hidden
        };
        let to = cheapest(spots.filter(|&spot| is_safe(view, spot)), cost).unwrap_or(here);
        memory.spot = Some(Plan { to, made_ms: view.now_ms });
    }
    memory.spot.map_or(Wish::Rest(Reason::Trapped), |plan| {
        Wish::Move(Movement::point(plan.to), Reason::RunBack)
    })
}

/// Yards by which the nearest hostile unit is too close.
fn danger(view: &View<'_>, spot: Vec2) -> f32 {
    let hostile = view.snapshot.hostiles_near(view.own, spot, ROOM);
    hostile.map(|it| ROOM - it.at().distance(spot)).fold(0.0, f32::max)
}
