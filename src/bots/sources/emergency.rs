//! Two emergencies that are not hazards: being caught in a wall, and being nearly dead.

use super::{Memory, Plan, Reason, Wish, kiting};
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

pub(super) fn obstacle(view: &View<'_>, _: &mut Memory) -> Wish {
    let here = view.me.at;
    if view.layout.is_in_wall(here) {
        let room = view.layout.standing_room(here);
        if room != here {
            return Wish::Move(Movement::point(room), Reason::LeaveWall);
        }
    }
    Wish::Rest(Reason::Clear)
}

pub(super) fn flee(view: &View<'_>, memory: &mut Memory) -> Wish {
    if view.me.health_share() >= FLEE_HEALTH {
        return Wish::Withdraw(Reason::Healthy);
    }
    if view.kit.role == Role::Tank {
        return Wish::Rest(Reason::StandsItsGround);
    }
    let is_rested = memory.flight.is_none_or(|plan| view.now_ms - plan.made_ms >= FLEE_EVERY_MS);
    if is_rested && view.pursuers().any(|foe| view.distance(foe) <= UNDER_ATTACK) {
        memory.flight = kiting::best_run(view).map(|to| Plan { to, made_ms: view.now_ms });
    }
    match memory.flight {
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
