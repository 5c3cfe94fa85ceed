//! Fleeing: a bot that is nearly dead runs from its attackers.

use serde::Serialize;

use super::places::best_escape;
use super::{Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::scoring::Role;

/// Below this share of its health, a bot that is being hit runs.
const FLEE_HEALTH: f32 = 0.1;
/// An attacker within this many yards is hitting it.
const UNDER_ATTACK: f32 = 7.0;
const FLIGHT_MS: u32 = 2500;
/// Running does not heal, so between flights it stands and fights.
const FLEE_EVERY_MS: u32 = 15_000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Flee {
    run: Option<Plan>,
}

impl Flee {
    /// A heal on the way does not turn a flight round, or the next hit would turn it again.
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        view.own.health >= FLEE_HEALTH
            && self.run.is_none_or(|plan| view.now_ms - plan.made_ms >= FLIGHT_MS)
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Flee) -> Wish {
    if memory.is_dormant(view) {
        return Wish::Withdraw(Reason::Healthy);
    }
    if view.kit.role == Role::Tank {
        return Wish::Rest(Reason::StandsItsGround);
    }
    let is_rested = memory.run.is_none_or(|plan| view.now_ms - plan.made_ms >= FLEE_EVERY_MS);
    if is_rested && view.pursuers().any(|foe| view.distance(foe) <= UNDER_ATTACK) {
        memory.run = best_escape(view).map(|to| Plan { to, made_ms: view.now_ms });
    }
    match memory.run {
        Some(plan) if view.now_ms - plan.made_ms < FLIGHT_MS => {
            // Having got there early, it does not rush straight back.
            let is_there = view.me.at.distance(plan.to) < 1.0;
            Wish::Move(
                if is_there { Movement::Idle } else { Movement::point(plan.to) },
                Reason::Flee,
            )
        }
        _ => Wish::Rest(Reason::StandsItsGround),
    }
}
