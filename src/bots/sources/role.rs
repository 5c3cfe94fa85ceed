//! Role positioning: tanks pick up and place their enemies, melee get behind, and the ranged spread out.

use std::f32::consts::PI;

use glam::Vec2;
use serde::Serialize;

use super::places::{SAFE_LANDING, cheapest};
use super::post::{self, ELBOW_ROOM};
use super::tanking::Tanking;
use super::{Reason, Wish};
use crate::bots::spots::SpotChoice;
use crate::bots::view::View;
use crate::movement::{Movement, direction};
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{MELEE_RANGE, STANCE, UnitId, UnitSnapshot};

/// A unit that has stood this long is taken to be staying.
const SETTLED_MS: u32 = 700;
/// Melee bots like this many yards between them.
const MELEE_ROOM: f32 = 1.2;
/// The time allowed for getting to a side.
const SIDE_MS: u32 = 1600;
/// The least time between two choices of a place.
const SPREAD_EVERY_MS: u32 = 3000;
/// Yards of [drawbacks](View::drawbacks) that a bot takes on for the sake of a side.
const TOLERABLE: f32 = 15.0;
/// The places behind an enemy, in radians from straight behind.
const FAN: [f32; 7] = [0.0, 0.45, -0.45, 0.9, -0.9, 1.35, -1.35];

/// A melee bot's chosen place round its target.
#[derive(Clone, Copy, Debug, Serialize)]
struct MeleeSide {
    target: UnitId,
    angle: f32,
    /// The target's, at the time.
    facing: Vec2,
    made_ms: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct RolePositioning {
    side: Option<MeleeSide>,
    /// Where the bot is going, to have room.
    spot: Option<Vec2>,
    next_spread_ms: u32,
    tanking: Tanking,
}

pub(super) fn wish(view: &View<'_>, memory: &mut RolePositioning) -> Wish {
    let Some(target) = view.target else { return Wish::Withdraw(Reason::NoTarget) };
    if !view.kit.fights_up_close() {
        let is_good = |at| post::is_good(view, target, at, 0.0);
        spread(view, memory, ELBOW_ROOM - 0.5, is_good, || post::choose(view, target))
    } else if target.role.is_some() {
        // Another bot keeps turning, so a place round it is a spot on the ground and not a side.
        let is_good = |at: Vec2| {
            at.distance(target.at()) < MELEE_RANGE && view.layout.can_see(at, target.at())
        };
        let open = view
            .layout
            .rings(target.at(), [STANCE], 12)
            .filter(|&at| view.layout.can_walk(view.me.at, at));
        spread(view, memory, MELEE_ROOM, is_good, || SpotChoice::Flank.best(view, open))
    } else if view.kit.role == Role::Tank
        && view.is_loose(target)
        && view.distance(target) > MELEE_RANGE
    {
        Wish::Move(Movement::chase(target.id(), MELEE_RANGE), Reason::PickUp)
    } else if view.kit.role == Role::Tank
        && let Some(wish) = memory.tanking.wish(view, target)
    {
        wish
    } else {
        take_a_side(view, target, memory)
    }
}

/// Of two that stand together, the one with the higher lot moves, unless it holds an enemy in place.
fn is_crowded(view: &View<'_>, room: f32) -> bool {
    let holds_target =
        |ally: &UnitSnapshot| view.target.is_some_and(|it| it.victim() == Some(ally.id()));
    let is_in_the_way = |ally: &UnitSnapshot| {
        view.distance(ally) < room
            && ally.still_ms >= SETTLED_MS
            && (ally.lot < view.me.lot || holds_target(ally))
    };
    view.me.still_ms >= SETTLED_MS && view.others().any(is_in_the_way)
}

/// A free place at the target's back.
fn take_a_side(view: &View<'_>, target: &UnitSnapshot, memory: &mut RolePositioning) -> Wish {
    // An enemy that is after this bot turns with it.
    let is_steady = target.victim() != Some(view.id) && target.still_ms >= SETTLED_MS;
    let spot = |angle: f32| target.at() + direction(angle).rotate(target.facing) * STANCE;
    memory.side = memory.side.filter(|side| side.target == target.id());
    let last = memory.side;
    let age_ms = last.map_or(u32::MAX, |side| view.now_ms - side.made_ms);
    let is_in_front = view.kit.role != Role::Tank
        && target.victim().is_some()
        && target.facing.dot(view.me.at - target.at()) > 0.0;
    let has_settled = view.me.still_ms >= SETTLED_MS && view.distance(target) <= MELEE_RANGE;
    if is_steady
        && has_settled
        && age_ms >= SPREAD_EVERY_MS
        && (is_in_front
            || is_crowded(view, MELEE_ROOM)
            || view.landing_clearance(view.me.at) < SAFE_LANDING)
    {
        let cost = |angle: f32| {
            let crowd = view
                .others()
                .filter(|ally| ally.at().distance(spot(angle)) < MELEE_ROOM + 0.2)
                .count();
            // Still needing to move means that the last choice came to nothing.
            let is_stale = last.is_some_and(|side| side.angle == angle);
            let walk = view.me.at.distance(spot(angle)) * 0.3 - view.leaning(spot(angle));
            walk + (crowd + usize::from(is_stale)) as f32 * 10.0 + view.drawbacks(spot(angle))
        };
        let sides = FAN.into_iter().map(|offset| PI + offset);
        let angle = cheapest(
            sides.filter(|&it| view.drawbacks(spot(it)) <= view.drawbacks(view.me.at) + TOLERABLE),
            cost,
        );
        memory.side = angle.map(|angle| MeleeSide {
            target: target.id(),
            angle,
            facing: target.facing,
            made_ms: view.now_ms,
        });
    }
    // If the target turns, the place swings round with it, and is not worth running after.
    match memory.side.filter(|side| is_steady && side.facing.dot(target.facing) > 0.95) {
        Some(MeleeSide { angle, made_ms, .. })
            if view.now_ms - made_ms < SIDE_MS && view.marks_allow(spot(angle)) =>
        {
            let chase =
                Movement::Chase { target: target.id(), range: MELEE_RANGE, angle: Some(angle) };
            Wish::Move(chase, Reason::GetBehind)
        }
        _ => Wish::Withdraw(Reason::WellPlaced),
    }
}

/// Leaves a good place that has less than `room` yards to an ally, for the one that `choose` gives.
fn spread(
    view: &View<'_>,
    memory: &mut RolePositioning,
    room: f32,
    is_good: impl Fn(Vec2) -> bool,
    choose: impl FnOnce() -> Option<Vec2>,
) -> Wish {
    let here = view.me.at;
    if view.now_ms >= memory.next_spread_ms {
        memory.spot = None;
        if is_good(here) && is_crowded(view, room) {
            memory.spot = choose();
            memory.next_spread_ms = view.now_ms + SPREAD_EVERY_MS;
        }
    }
    memory.spot =
        memory.spot.filter(|&to| here.distance(to) > 0.4 && view.marks_allow(to) && is_good(to));
    memory.spot.map_or(Wish::Withdraw(Reason::WellPlaced), |to| {
        Wish::Move(Movement::point(to), Reason::Spread)
    })
}
