//! Formation: spread and stack, for as long as a mark calls for it.

use serde::Serialize;

use super::places::cheapest;
use super::{Pause, Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;
use crate::world::MarkKind;

/// Yards beyond a spread's radius that its bearer aims for.
const SPARE: f32 = 1.5;
/// Those who share a stack come within this part of its radius, so that a knockback or a dodge
/// seldom leaves one of them outside.
const HUDDLE: f32 = 0.55;
/// How far it thinks of going, in yards.
const RINGS: [f32; 4] = [4.0, 8.0, 12.0, 17.0];
/// The least time between two choices of a spot.
const CHOOSE_EVERY_MS: u32 = 1600;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Formation {
    /// Where a spread's bearer is going.
    spot: Option<Plan>,
    pause: Pause,
}

impl Formation {
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        self.pause == Pause::Over && view.snapshot.marks.is_empty()
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Formation) -> Wish {
    let Some(mark) = view.mark_to_obey() else {
        memory.spot = None;
        return memory.pause.wish(view, Reason::NoMark);
    };
    memory.pause = Pause::Due;
    if mark.kind == MarkKind::Stack {
        let walk = view.snapshot.get(mark.bearer).map_or(0.0, |it| view.distance(it) - mark.radius);
        if walk > view.me.speed() * (mark.bursts_ms - view.now_ms) as f32 / 1000.0 {
            return Wish::Move(Movement::Idle, Reason::TooLate);
        }
        let is_bearer = mark.bearer == view.id;
        let gather = if is_bearer {
            Movement::Idle
        } else {
            Movement::chase(mark.bearer, mark.radius * HUDDLE)
        };
        return Wish::Move(gather, Reason::Stack);
    }
    let here = view.me.at;
    let may_choose = memory.spot.is_none_or(|plan| view.now_ms - plan.made_ms >= CHOOSE_EVERY_MS);
    if may_choose && view.is_violating(mark) {
        let spots = view.layout.rings(here, RINGS, 16);
        let (room, [.., widest]) = (mark.radius + SPARE, RINGS);
        let near = view.snapshot.teammates_near(view.own, here, widest + room);
        let near: Vec<_> = near.map(Located::at).collect();
        let spot = cheapest(spots.filter(|&spot| view.layout.can_walk(here, spot)), |spot| {
            let caught = near.iter().filter(|at| at.distance(spot) < room).count();
            here.distance(spot) + caught as f32 * 20.0 + view.drawbacks(spot)
                - view.leaning(spot) * 2.0
        });
        memory.spot = spot.map(|to| Plan { to, made_ms: view.now_ms });
    }
    let under_way = memory.spot.filter(|plan| plan.to.distance(here) > 0.5);
    Wish::Move(under_way.map_or(Movement::Idle, |plan| Movement::point(plan.to)), Reason::CarryAway)
}
