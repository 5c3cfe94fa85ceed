//! Exploration: with nothing else to do, a leader that is an explorer strolls about.

use serde::Serialize;

use super::{Plan, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::{Dice, WALK_SPEED};

/// An explorer strolls this many yards at a time…
const STROLL: f32 = 14.0;
/// …and sets off this often.
const STROLL_EVERY_MS: u32 = 9000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Exploration {
    /// `None` for a bot that does not explore.
    pub dice: Option<Dice>,
    pub stroll: Option<Plan>,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Exploration) -> Wish {
    let Some(dice) = &mut memory.dice else { return Wish::Rest(Reason::StaysPut) };
    if view.is_busy() || !view.is_leader() {
        memory.stroll = None;
        return Wish::Withdraw(if view.is_leader() {
            Reason::InCombat
        } else {
            Reason::LeadersJob
        });
    }
    if view.is_resting {
        memory.stroll = None;
        return Wish::Withdraw(Reason::Pausing);
    }
    let here = view.me.at;
    if memory.stroll.is_none_or(|plan| view.now_ms - plan.made_ms >= STROLL_EVERY_MS) {
        let to =
            view.layout.walk_towards(here, here + dice.in_disc(1.0).normalize_or_zero() * STROLL);
        memory.stroll = Some(Plan { to, made_ms: view.now_ms });
    }
    match memory.stroll.filter(|plan| plan.to.distance(here) > 1.0) {
        Some(Plan { to, .. }) => {
            Wish::Move(Movement::Point { to, speed: Some(WALK_SPEED) }, Reason::Explore)
        }
        None => Wish::Rest(Reason::Pausing),
    }
}
