//! With no way round, harm is a cost and not a wall: a bot that a keep-out zone has held up walks
//! through, if it can afford to.

use glam::Vec2;
use serde::Serialize;

use super::Plan;
use super::places::SAFE_MARGIN;
use crate::bots::view::View;
use crate::movement::{Progress, Terrain, path_length};

/// A bot waits this long at a zone before it weighs the harm, and as long between two weighings.
const PATIENCE_MS: u32 = 1500;
/// A hazard that ends sooner than this is waited out.
const LASTING_MS: u32 = 8000;
/// In a fight, a crossing may cost this share of the health that the bot has…
const AFFORDABLE: f32 = 0.2;
/// …and this much between fights, since it can rest afterwards.
const AFFORDABLE_AT_REST: f32 = 0.5;
/// The most yards that are looked ahead along the way.
const LOOK_AHEAD: usize = 60;
/// A crossing that takes longer has been held up, and is given up.
const LONGEST_MS: u32 = 12_000;
/// A target that has lately lost less than this share of its health is not being hurt.
const TRICKLE: f32 = 1e-3;
/// A bot that idle enemies have held up for this long…
const HELD_UP_MS: u32 = 4500;
/// …pays them no heed for this long.
const HEEDLESS_MS: u32 = 8000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Crossing {
    /// Since when the bot has been held up, or when it last weighed the harm.
    barred_ms: Option<u32>,
    /// The first safe ground on the far side.
    exit: Option<Plan>,
    heedless_until_ms: u32,
}

impl Crossing {
    /// Where the bot is crossing to, if it is.
    pub fn update(&mut self, view: &View<'_>) -> Option<Vec2> {
        // The harm is weighed again on the way, since more hazards may come.
        self.exit = self.exit.filter(|plan| {
            view.me.at.distance(plan.to) > 0.1
                && view.now_ms - plan.made_ms < LONGEST_MS
                && exit_towards(view, plan.to).is_some()
        });
        let is_barred = self.exit.is_none() && view.arbiter.progress() == Progress::KeptOut;
        self.barred_ms = is_barred.then(|| self.barred_ms.unwrap_or(view.now_ms));
        if self.barred_ms.take_if(|since_ms| view.now_ms - *since_ms >= PATIENCE_MS).is_some() {
            let goal = view.arbiter.running().and_then(|it| it.waypoints().last());
            // With no harm on the way, it is an idle enemy that bars it.
            let exit = goal.and_then(|goal| exit_towards(view, goal)).filter(|it| it.1 > 0.0);
            self.exit = exit.map(|(to, _)| Plan { to, made_ms: view.now_ms });
            // While the others are hurting its target, it can afford to wait.
            if view.me.still_ms >= HELD_UP_MS
                && view.target.is_none_or(|it| it.recent_damage < TRICKLE)
            {
                self.heedless_until_ms = view.now_ms + HEEDLESS_MS;
            }
        }
        self.exit.map(|plan| plan.to)
    }

    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        self.exit.is_none()
            && self.barred_ms.is_none()
            && view.arbiter.progress() != Progress::KeptOut
    }

    pub fn is_under_way(&self) -> bool {
        self.exit.is_some()
    }

    pub fn minds_idle_enemies(&self, view: &View<'_>) -> bool {
        view.now_ms >= self.heedless_until_ms
    }
}

/// The first safe ground beyond the next hazards on the way to `goal`, with the share of its
/// health that getting there costs the bot. `None` if it cannot afford that.
fn exit_towards(view: &View<'_>, goal: Vec2) -> Option<(Vec2, f32)> {
    let (mut at, mut harm, mut has_entered) = (view.me.at, 0.0, false);
    let path = view.ground().find_path(at, goal, &[])?;
    let (mut corners, length) = (path.iter().peekable(), path_length(at, path.iter().copied()));
    for _ in 0..LOOK_AHEAD.min(length as usize + path.len()) {
        at = at.move_towards(**corners.peek()?, 1.0);
        corners.next_if(|&&corner| corner == at);
        let mut is_clear = true;
        for hazard in view.hazards_near(at, SAFE_MARGIN) {
            if !has_entered && hazard.is_over(view.now_ms + LASTING_MS) {
                return None;
            }
            harm += hazard.damage_per_s / view.me.speed();
            is_clear = false;
        }
        if is_clear && (has_entered || at == goal) {
            let share = if view.is_in_combat() { AFFORDABLE } else { AFFORDABLE_AT_REST };
            return (harm <= view.me.health_share() * share).then_some((at, harm));
        }
        has_entered |= !is_clear;
    }
    None
}
