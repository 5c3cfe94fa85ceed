//! Kiting: a ranged bot runs from a melee attacker that is slower than itself.

use serde::Serialize;

use super::places::{best_escape, cheapest};
use super::{Pause, Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;
use crate::world::{MELEE_RANGE, UnitId};

/// A bot runs when an attacker comes within this many yards…
const TOO_CLOSE: f32 = 8.0;
/// …and has no more than this share of its own speed. Running from a faster one only wastes casts.
const SLOW_ENOUGH: f32 = 0.75;
/// A run that has not got there by now has been held up, and is given up.
const PATIENCE_MS: u32 = 4000;

/// A melee bot that has stood this long short of a caster gives up on getting there…
const STUCK_MS: u32 = 3000;
/// …and backs off this many yards, for this long at most.
const DRAW: f32 = 35.0;
const DRAW_MS: u32 = 6000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Kiting {
    run: Option<Plan>,
    pause: Pause,
    /// The caster that a melee bot is after, and since when.
    caster: Option<(UnitId, u32)>,
}

impl Kiting {
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        self.run.is_none()
            && self.caster.is_none()
            && self.pause == Pause::Over
            && !view.foes().any(|foe| foe.victim() == Some(view.id))
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Kiting) -> Wish {
    if view.kit.fights_up_close() {
        return draw_out(view, memory);
    }
    let Some(nearest) = view.nearest(view.pursuers()) else {
        memory.run = None;
        return memory.pause.wish(view, Reason::NotChased);
    };
    memory.run = memory.run.filter(|plan| {
        view.me.at.distance(plan.to) > 1.0 && view.now_ms - plan.made_ms < PATIENCE_MS
    });
    if memory.run.is_none() {
        if view.distance(nearest) > TOO_CLOSE {
            return memory.pause.wish(view, Reason::NotChased);
        }
        if nearest.speed <= view.me.speed() * SLOW_ENOUGH {
            memory.run = best_escape(view).map(|to| Plan { to, made_ms: view.now_ms });
        }
    }
    let Some(plan) = memory.run else { return memory.pause.wish(view, Reason::CannotOutrun) };
    memory.pause = Pause::Due;
    Wish::Move(Movement::point(plan.to), Reason::Outrun)
}

/// A melee bot that cannot get at a caster backs out of range, so that the caster has to move.
fn draw_out(view: &View<'_>, memory: &mut Kiting) -> Wish {
    let caster = view
        .target
        .filter(|it| it.contact.caster && it.role.is_none() && it.victim() == Some(view.id));
    let Some(caster) = caster else {
        (memory.run, memory.caster) = (None, None);
        return Wish::Withdraw(Reason::FightsUpClose);
    };
    let kept = memory.caster.filter(|it| it.0 == caster.id());
    let (_, since_ms) = *memory.caster.insert(kept.unwrap_or((caster.id(), view.now_ms)));
    let here = view.me.at;
    memory.run = memory
        .run
        .filter(|plan| here.distance(plan.to) > 1.0 && view.now_ms - plan.made_ms < DRAW_MS);
    if memory.run.is_none()
        && view.me.still_ms.min(view.now_ms - since_ms) >= STUCK_MS
        && view.distance(caster) > MELEE_RANGE
    {
        let ends = view.layout.rings(here, [DRAW], 16).map(|to| view.layout.walk_towards(here, to));
        memory.run = cheapest(ends, |to| -to.distance(caster.at()))
            .map(|to| Plan { to, made_ms: view.now_ms });
    }
    memory.run.map_or(Wish::Withdraw(Reason::FightsUpClose), |plan| {
        Wish::Move(Movement::point(plan.to), Reason::DrawOut)
    })
}
