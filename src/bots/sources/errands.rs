//! What a group's leader does between fights: levers, quests, loot, exploring, and nothing at all.

use glam::Vec2;

use super::{Memory, Plan, Reason, Wish, cheapest};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::scoring::Role;
use crate::world::{MarkerKind, WALK_SPEED};

/// A leader notices loot and levers within this many yards.
const NOTICE: f32 = 25.0;
/// The longest that a quest waits for looting and healing. Loot that lies in a lasting fire is lost.
const PATIENCE_MS: u32 = 15_000;
/// A group rests until each of its members has this share of its health, if it has a healer.
const FIT: f32 = 0.7;
/// An explorer strolls this many yards at a time…
const STROLL: f32 = 14.0;
/// …and sets off this often.
const STROLL_EVERY_MS: u32 = 9000;

/// Idle waits this long after anyone's request, or it would fill each gap in a repeating order.
const QUIET_MS: u32 = 2000;

pub(super) fn lever(view: &View<'_>, _: &mut Memory) -> Wish {
    go(view, nearest(view, MarkerKind::Lever), Reason::PullLever, Reason::NoLever)
}

pub(super) fn quest(view: &View<'_>, memory: &mut Memory) -> Wish {
    let next = view.snapshot.markers.iter().find(|it| it.kind == MarkerKind::Quest).map(|it| it.at);
    let has_healer = || view.nearby.allies.iter().any(|it| it.role == Some(Role::Healer));
    let is_hurt = || has_healer() && view.nearby.allies.iter().any(|it| it.health < FIT);
    if is_busy(view) {
        memory.pause_began_ms = None;
    } else if next.is_some()
        && leads(view)
        && (is_hurt() || nearest(view, MarkerKind::Loot).is_some())
    {
        // Loot ranks lower than a quest, so it gets its turn only because the quest stands aside.
        if view.now_ms - *memory.pause_began_ms.get_or_insert(view.now_ms) < PATIENCE_MS {
            return Wish::Withdraw(Reason::Pausing);
        }
    } else {
        memory.pause_began_ms = None;
    }
    go(view, next, Reason::Quest, Reason::NoQuest)
}

pub(super) fn loot(view: &View<'_>, _: &mut Memory) -> Wish {
    go(view, nearest(view, MarkerKind::Loot), Reason::Loot, Reason::NoLoot)
}

pub(super) fn explore(view: &View<'_>, memory: &mut Memory) -> Wish {
    let Some(dice) = &mut memory.wanderlust else { return Wish::Rest(Reason::StaysPut) };
    if is_busy(view) || !leads(view) {
        memory.stroll = None;
        return Wish::Withdraw(if leads(view) { Reason::InCombat } else { Reason::LeadersJob });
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

/// The fallback: it takes the movement when nobody has it, and gives way to anyone.
pub(super) fn idle(view: &View<'_>, memory: &mut Memory) -> Wish {
    let is_quiet = || match view.arbiter.history().next_back() {
        Some(last) => view.now_ms - last.at_ms >= QUIET_MS,
        None => view.arbiter.statistics().total == 0,
    };
    if memory.is_anyone_asking || is_busy(view) || view.arbiter.running().is_some() || !is_quiet() {
        Wish::Rest(Reason::Wanted)
    } else {
        Wish::Move(Movement::Idle, Reason::Idle)
    }
}

fn go(view: &View<'_>, place: Option<Vec2>, purpose: Reason, lack: Reason) -> Wish {
    match place {
        None => Wish::Withdraw(lack),
        Some(_) if !leads(view) => Wish::Withdraw(Reason::LeadersJob),
        Some(_) if is_busy(view) => Wish::Withdraw(Reason::InCombat),
        Some(place) => Wish::Move(Movement::point(place), purpose),
    }
}

fn nearest(view: &View<'_>, kind: MarkerKind) -> Option<Vec2> {
    let here = view.me.at;
    let places = view.snapshot.markers.iter().filter(|it| it.kind == kind).map(|it| it.at);
    // Only in a straight line, so that walking towards one never takes it out of sight.
    cheapest(
        places.filter(|&at| at.distance(here) <= NOTICE && view.layout.can_walk(here, at)),
        |at| at.distance(here),
    )
}

fn leads(view: &View<'_>) -> bool {
    view.party.leader == Some(view.id)
}

fn is_busy(view: &View<'_>) -> bool {
    view.is_in_combat() || view.target.is_some()
}
