//! Follow: out of combat, keep a place in a fan behind the leader.

use std::f32::consts::PI;

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;

/// Radians from straight behind, for the places in one row.
const ROW: [f32; 4] = [0.4, -0.4, 1.2, -1.2];
/// Yards from the leader to the first row, and from row to row.
const FIRST_ROW: f32 = 4.0;
const ROW_GAP: f32 = 2.5;
/// A bot this many yards beyond its row sets off even after a leader that stands still.
const LEASH: f32 = 3.0;

/// Yards behind the leader, for the follower in this place of the fan.
pub(in crate::bots) fn following_distance(place: u32) -> f32 {
    FIRST_ROW + ROW_GAP * (place as usize / ROW.len()) as f32
}

pub(super) fn wish(view: &View<'_>) -> Wish {
    if view.is_busy() {
        return Wish::Withdraw(Reason::InCombat);
    }
    let leader = view.party.leader.filter(|&leader| leader != view.id);
    let Some(leader) = leader.and_then(|leader| view.snapshot.living(leader)) else {
        return Wish::Withdraw(Reason::Leads);
    };
    let place = view.me.rank - u32::from(view.me.rank > leader.rank);
    let distance = following_distance(place);
    let is_near = view.distance(leader) <= distance + LEASH && view.can_see(leader);
    let is_underfoot = view.others().any(|ally| ally.at().distance(view.me.at) < 1.0);
    // A leader's few steps for loot are not worth setting off for.
    let is_on_the_way = leader.still_ms == 0 && view.is_moving();
    if is_near && !is_on_the_way && !is_underfoot {
        return Wish::Rest(Reason::BesideLeader);
    }
    let angle = Some(PI + ROW[place as usize % ROW.len()] * view.layout.hand());
    Wish::Move(
        Movement::Follow { target: leader.id(), distance, angle, once: false },
        Reason::KeepUp,
    )
}
