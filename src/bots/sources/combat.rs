//! Combat positioning: be in range of the target. A ranged bot picks a post and returns to it.

use serde::Serialize;

use super::post::{self, BAND_MARGIN};
use super::{Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::UnitSnapshot;

/// Within this many yards of its post, a bot is there.
const AT_POST: f32 = 2.5;
/// A bot that has stood this long short of its post makes do with where it is.
const PATIENCE_MS: u32 = 2000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Combat {
    post: Option<Plan>,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Combat) -> Wish {
    let Some(target) = view.target else {
        memory.post = None;
        return Wish::Withdraw(if view.is_resting { Reason::Pausing } else { Reason::NoTarget });
    };
    let reach = view.kit.band[1];
    if !view.kit.fights_up_close() {
        hold_post(view, target, memory)
    } else if view.distance(target) > reach || !view.can_see(target) {
        Wish::Move(Movement::chase(target.id(), reach), Reason::GetInRange)
    } else {
        Wish::Hold(Movement::chase(target.id(), reach), Reason::StayInRange)
    }
}

fn hold_post(view: &View<'_>, target: &UnitSnapshot, memory: &mut Combat) -> Wish {
    let here = view.me.at;
    let is_away = |post: &Plan| here.distance(post.to) > AT_POST;
    let has_waited = |post: &Plan| view.me.still_ms.min(view.now_ms - post.made_ms) >= PATIENCE_MS;
    memory.post = memory.post.filter(|post| {
        post::is_good(view, target, post.to, 0.0) && !(is_away(post) && has_waited(post))
    });
    if memory.post.is_none() {
        if !post::is_in_range(view, target, here, BAND_MARGIN) {
            let (anchor, range) = (post::anchor(view, target), view.kit.band[1] - BAND_MARGIN);
            return Wish::Move(Movement::chase(anchor.id(), range), Reason::GetInRange);
        }
        let is_good_here = post::is_good(view, target, here, 0.0);
        let spot = if is_good_here { Some(here) } else { post::choose(view, target) };
        memory.post = spot.map(|to| Plan { to, made_ms: view.now_ms });
    }
    match memory.post {
        Some(post) if is_away(&post) || !post::is_in_range(view, target, here, 0.0) => {
            Wish::Move(Movement::point(post.to), Reason::TakePost)
        }
        _ => Wish::Hold(Movement::Idle, Reason::StayInRange),
    }
}
