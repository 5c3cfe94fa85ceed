//! Role positioning: tanks pick up loose enemies, melee get behind, and the ranged spread out.

use std::f32::consts::PI;

use glam::Vec2;

use super::post::{self, ELBOW_ROOM};
use super::{Memory, Plan, Reason, Wish, cheapest, leaning};
use crate::bots::view::View;
use crate::movement::{Movement, compass};
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{MELEE_RANGE, Seen};

/// A unit that has stood this long is taken to be staying.
const SETTLED_MS: u32 = 700;
/// This many yards past an enemy's middle is behind it.
const BEHIND: f32 = 2.0;
/// Melee bots like this many yards between them.
const MELEE_ROOM: f32 = 1.3;
/// The least time between two choices of a post.
const SPREAD_EVERY_MS: u32 = 3000;
/// Radians between the melee bots behind one enemy.
const FAN: [f32; 5] = [0.0, 0.45, -0.45, 0.9, -0.9];

pub(super) fn wish(view: &View<'_>, memory: &mut Memory) -> Wish {
    let Some(target) = view.target else { return Wish::Withdraw(Reason::NoTarget) };
    if !view.kit.fights_up_close() {
        spread(view, target, memory)
    } else if let Some(spot) = sidestep(view, target, memory) {
        Wish::Move(Movement::point(spot), Reason::Spread)
    } else if view.kit.role == Role::Tank {
        pick_up(view, target)
    } else {
        get_behind(view, target)
    }
}

/// Of two that stand together, the later in the group moves.
fn is_crowded(view: &View<'_>, room: f32) -> bool {
    let is_in_the_way = |ally: &Seen| {
        ally.rank < view.rank() && ally.still_ms >= SETTLED_MS && view.distance(ally) < room
    };
    view.me.still_ms >= SETTLED_MS && view.others().any(is_in_the_way)
}

/// A short step to a free place that is still in reach of the target.
fn sidestep(view: &View<'_>, target: &Seen, memory: &mut Memory) -> Option<Vec2> {
    let (here, last) = (view.me.at, memory.sidestep);
    let may_choose = last.is_none_or(|plan| view.now_ms - plan.made_ms >= SPREAD_EVERY_MS);
    if may_choose && is_crowded(view, MELEE_ROOM) {
        let is_free = |&spot: &Vec2| {
            (BEHIND..MELEE_RANGE - 0.5).contains(&spot.distance(target.at()))
                && view.layout.can_walk(here, spot)
                && view.others().all(|ally| ally.at().distance(spot) >= MELEE_ROOM)
        };
        // Still being here means that the last try came to nothing, so this one goes elsewhere.
        let likeness = |spot: Vec2| last.map_or(0.0, |plan| -plan.to.distance(spot));
        let spots = compass(12).map(|way| here + way * (MELEE_ROOM + 0.7)).filter(is_free);
        let spot = cheapest(spots, |spot| likeness(spot) - leaning(view, spot));
        memory.sidestep = spot.map(|to| Plan { to, made_ms: view.now_ms });
    }
    let plan = memory.sidestep?;
    (view.now_ms - plan.made_ms < SETTLED_MS && here.distance(plan.to) > 0.5).then_some(plan.to)
}

fn pick_up(view: &View<'_>, target: &Seen) -> Wish {
    if view.is_loose(target) && view.distance(target) > MELEE_RANGE {
        Wish::Move(Movement::chase(target.id(), MELEE_RANGE), Reason::PickUp)
    } else {
        Wish::Rest(Reason::WellPlaced)
    }
}

fn get_behind(view: &View<'_>, target: &Seen) -> Wish {
    // An enemy that is after this bot turns with it, so it has no back to get behind.
    if target.victim().is_none_or(|victim| victim == view.id) {
        return Wish::Withdraw(Reason::WellPlaced);
    }
    let is_in_front = target.facing.dot(view.me.at - target.at()) > -BEHIND;
    if is_in_front && target.still_ms >= SETTLED_MS && view.distance(target) < MELEE_RANGE * 2.0 {
        let angle = Some(PI + FAN[view.rank() as usize % FAN.len()]);
        let chase = Movement::Chase { target: target.id(), range: MELEE_RANGE, angle };
        Wish::Move(chase, Reason::GetBehind)
    } else {
        Wish::Rest(Reason::WellPlaced)
    }
}

fn spread(view: &View<'_>, target: &Seen, memory: &mut Memory) -> Wish {
    let Some(post) = memory.post else {
        memory.is_spreading = false;
        return Wish::Withdraw(Reason::WellPlaced);
    };
    if view.now_ms - post.made_ms >= SPREAD_EVERY_MS {
        let better =
            is_crowded(view, ELBOW_ROOM - 0.5).then(|| post::choose(view, target)).flatten();
        memory.is_spreading = better.is_some();
        memory.post = Some(better.map_or(post, |to| Plan { to, made_ms: view.now_ms }));
    }
    match memory.post {
        Some(post) if memory.is_spreading && view.me.at.distance(post.to) > 1.0 => {
            Wish::Move(Movement::point(post.to), Reason::Spread)
        }
        _ => {
            memory.is_spreading = false;
            Wish::Rest(Reason::WellPlaced)
        }
    }
}
