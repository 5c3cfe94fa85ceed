//! A tank places its enemy: out of hazards, so that melee can reach it, and with its back to the group.

use glam::Vec2;
use serde::Serialize;

use super::places::{SAFE_LANDING, is_safe};
use super::{Plan, Reason, Wish};
use crate::bots::spots::SpotChoice;
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{MELEE_RANGE, STANCE, UnitSnapshot};

/// The tank and its enemy have to have stood this long, so that the tank judges a settled scene.
const SETTLED_MS: u32 = 1000;
/// The least time between two looks, and the most that one move may take.
const LOOK_EVERY_MS: u32 = 3000;
/// An enemy is led out of a hazard that lasts this much longer.
const LASTING_MS: u32 = 3000;
/// An enemy is turned once a caster is within this many degrees of its facing…
const IN_FRONT: f32 = 70.0;
/// …if that gains this many.
const WORTH_TURNING: f32 = 25.0;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Tanking {
    /// The last look, with the place that it chose.
    plan: Option<Plan>,
    /// Why the tank is going there; `None` if it is not.
    reason: Option<Reason>,
}

impl Tanking {
    /// `None` unless the tank has somewhere to take its enemy.
    pub fn wish(&mut self, view: &View<'_>, enemy: &UnitSnapshot) -> Option<Wish> {
        let follows = enemy.role.is_none() && view.is_pursued_by(enemy);
        self.plan = self.plan.filter(|plan| view.now_ms - plan.made_ms < LOOK_EVERY_MS);
        let has_settled = view.me.still_ms.min(enemy.still_ms) >= SETTLED_MS
            && view.distance(enemy) <= MELEE_RANGE;
        if self.plan.is_none() && follows && has_settled {
            let found = (draw_clear(view, enemy).map(|to| (to, Reason::DrawClear)))
                .or_else(|| Some((turn_from_hazard(view, enemy)?, Reason::MindItsBack)))
                .or_else(|| Some((turn(view, enemy)?, Reason::TurnAway)));
            let to = found.map_or(view.me.at, |it| it.0);
            self.plan = Some(Plan { to, made_ms: view.now_ms });
            self.reason = found.map(|it| it.1);
        }
        let to = self.plan?.to;
        self.reason =
            self.reason.filter(|_| follows && to.distance(view.me.at) > 0.4 && is_safe(view, to));
        Some(Wish::Move(Movement::point(to), self.reason?))
    }
}

fn draw_clear(view: &View<'_>, enemy: &UnitSnapshot) -> Option<Vec2> {
    view.hazards_near(enemy.at(), 0.0).find(|it| !it.is_over(view.now_ms + LASTING_MS))?;
    view.others().find(|ally| ally.role == Some(Role::Melee))?;
    let places = view.layout.rings(view.me.at, [4.0, 7.0, 10.0, 14.0, 19.0], 12);
    SpotChoice::DrawClear.best(view, places.filter(|&at| is_open(view, at)))
}

fn turn(view: &View<'_>, enemy: &UnitSnapshot) -> Option<Vec2> {
    let present = view.angle_from_group(enemy, view.me.at);
    if present >= IN_FRONT || !(enemy.contact.boss || enemy.contact.elite) {
        return None;
    }
    let best = best_side(view, enemy).filter(|&at| view.landing_clearance(at) >= SAFE_LANDING);
    best.filter(|&at| view.angle_from_group(enemy, at) >= present + WORTH_TURNING)
}

fn turn_from_hazard(view: &View<'_>, enemy: &UnitSnapshot) -> Option<Vec2> {
    let present = Some(view.landing_clearance(view.me.at)).filter(|&yards| yards < SAFE_LANDING)?;
    best_side(view, enemy).filter(|&at| view.landing_clearance(at) > present + 1.0)
}

fn best_side(view: &View<'_>, enemy: &UnitSnapshot) -> Option<Vec2> {
    SpotChoice::Turn
        .best(view, view.layout.rings(enemy.at(), [STANCE], 16).filter(|&at| is_open(view, at)))
}

fn is_open(view: &View<'_>, at: Vec2) -> bool {
    is_safe(view, at) && view.layout.can_walk(view.me.at, at)
}
