//! Boss mechanics: get out of hazards, and tell the arbiter where they are.

use glam::Vec2;
use serde::Serialize;

use super::berth::Berth;
use super::crossing::Crossing;
use super::places::{SAFE_MARGIN, cheapest, is_safe};
use super::{Pause, Reason, Wish};
use crate::bots::spots::{MOST_SEARCHES, MOST_SPOTS, SpotChoice};
use crate::bots::view::View;
use crate::movement::{KeepOut, Movement};
use crate::sorting::Sort;
use crate::world::crowds::MOST_HAZARDS;
use crate::world::{Hazard, LONGEST_FORECAST_MS, MOST_ZONES, hundredths, keep_nearest};

// Yards from a hazard's edge. Each margin is wider than the last, and a safe spot's is the widest,
// so that no rule undoes another.
/// Nearer than this, a bot dodges.
const DANGER_MARGIN: f32 = 0.25;
/// Lower requests keep this far away.
const KEEP_OUT_MARGIN: f32 = 0.5;

/// A bot dodges a moving or growing hazard this long before it arrives.
const DANGER_AHEAD_MS: u32 = 1500;
/// Two ticks of running, in yards: the time that the pause takes to reach the arbiter.
const LAST_STEPS: f32 = 0.75;
/// Hazards farther than this many yards are not yet the bot's concern.
const LOOKOUT: f32 = 30.0;
const CLOSER_LOOKS: [f32; 5] = [DANGER_MARGIN, 1.5, 4.0, 8.0, 16.0];
/// Yards from the bot at which it looks for safe ground among many hazards.
const RINGS: [f32; 10] = [1.5, 3.0, 5.0, 7.0, 10.0, 13.0, 17.0, 22.0, 28.0, 36.0];
/// A bot that has found no way out looks again this much later.
const TRAPPED_RETRY_MS: u32 = 500;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Dodge {
    to: Option<Vec2>,
    pause: Pause,
    pub crossing: Crossing,
    berth: Berth,
    /// The dodge's last search found no way out, and it does not search again before this.
    pub trapped_until_ms: u32,
}

impl Dodge {
    /// The `zones` are wider than any danger, so a bot outside them all has none.
    pub fn is_dormant(&self, view: &View<'_>, zones: &[KeepOut]) -> bool {
        self.to.is_none()
            && self.pause == Pause::Over
            && self.crossing.is_dormant(view)
            && !zones.iter().any(|zone| zone.contains(view.me.at))
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Dodge) -> Wish {
    if let Some(exit) = memory.crossing.update(view) {
        memory.to = None;
        memory.pause = Pause::Over;
        return Wish::Move(Movement::point(exit), Reason::Cross);
    }
    let here = view.me.at;
    let is_close = |hazard: &Hazard| {
        hazard.forecast(view.now_ms, DANGER_AHEAD_MS, DANGER_MARGIN).contains(here)
    };
    if !view.hazards_near(here, DANGER_MARGIN).any(is_close) {
        return finish(view, memory);
    }
    memory.pause = Pause::Due;
    let kept = memory.to.filter(|&spot| is_safe(view, spot));
    let may_search = view.now_ms >= memory.trapped_until_ms;
    memory.to = kept.or_else(|| may_search.then(|| best_spot(view))?);
    if may_search && memory.to.is_none() {
        memory.trapped_until_ms = view.now_ms + TRAPPED_RETRY_MS;
    }
    match memory.to {
        Some(spot) => Wish::Move(Movement::point(spot), Reason::LeaveHazard),
        None => Wish::Withdraw(Reason::Trapped),
    }
}

/// Out of danger, it lets the last steps of the dodge run, and then pauses.
fn finish(view: &View<'_>, memory: &mut Dodge) -> Wish {
    let running = view.arbiter.running().map(|it| it.request().movement);
    if memory.to.is_some_and(|spot| {
        running == Some(Movement::point(spot)) && view.me.at.distance(spot) > LAST_STEPS
    }) {
        return Wish::Rest(Reason::Safe);
    }
    memory.to = None;
    memory.pause.wish(view, Reason::Safe)
}

/// The hazards, and the ground round the enemies that the bot is to leave alone.
pub(super) fn keep_out_zones(view: &View<'_>, memory: &mut Dodge, zones: &mut Vec<KeepOut>) {
    hazard_zones(view, zones);
    if memory.crossing.minds_idle_enemies(view) {
        memory.berth.add_zones(view, LOOKOUT, zones);
    }
    keep_nearest(zones, view.me.at, MOST_ZONES);
}

/// The hazards within the bot's lookout. Among too many to list, it looks only as far as it has to.
fn hazard_zones(view: &View<'_>, zones: &mut Vec<KeepOut>) {
    let mut look = |range: f32| {
        zones.clear();
        for hazard in view.hazards_near(view.me.at, range) {
            zones.push(zone(view, hazard));
        }
        zones.len()
    };
    if look(LOOKOUT) == MOST_HAZARDS {
        _ = CLOSER_LOOKS.into_iter().chain([LOOKOUT]).any(|range| look(range) > MOST_ZONES);
    }
}

/// Looks at all hazards, the walls and the arena's edge together.
fn best_spot(view: &View<'_>) -> Option<Vec2> {
    let (here, mut zones) = (view.me.at, Vec::new());
    hazard_zones(view, &mut zones);
    let mut spots = safe_spots(view, &zones);
    keep_stack_together(view, &mut spots);
    SpotChoice::Dodge.scorer(view).best_by_path(within_budget(spots, here))
}

/// Those who share a stack all leave on the side that is nearest to the middle of them. Each reads
/// the same snapshot, so they agree without talking.
fn keep_stack_together(view: &View<'_>, spots: &mut Vec<Vec2>) {
    let Some((stack, middle)) = view.stack_and_middle() else { return };
    if let Some(side) = cheapest(spots.iter().copied(), |spot| spot.distance(middle)) {
        spots.retain(|spot| spot.distance(side) <= stack.radius / 2.0);
    }
}

/// The nearest spots, and a sample of the rest in case those all lie behind walls.
fn within_budget(mut spots: Vec<Vec2>, here: Vec2) -> impl Iterator<Item = Vec2> {
    const NEAREST: usize = MOST_SPOTS / 2;
    spots.order_by_key(|at| hundredths(at.distance(here)));
    let rest = spots.split_off(spots.len().min(NEAREST));
    let stride = rest.len().div_ceil(MOST_SPOTS - NEAREST).max(1);
    spots.into_iter().chain(rest.into_iter().step_by(stride))
}

/// Among a few hazards, the best spot is on a rim. Among many, most rims lie in other hazards, so
/// the bot looks outwards in rings, and then at the rims of the hazards that it is deepest in.
fn safe_spots(view: &View<'_>, zones: &[KeepOut]) -> Vec<Vec2> {
    let rim = |zone: &KeepOut| {
        zone.orient(zone.rim(SAFE_MARGIN + 0.2 - KEEP_OUT_MARGIN, 1.0), view.layout.orientation)
    };
    let if_safe = |spot| Some(view.layout.clamp(spot)).filter(|&spot| is_safe(view, spot));
    if zones.len() <= MOST_ZONES {
        return zones.iter().flat_map(rim).filter_map(if_safe).collect();
    }
    let (here, mut deepest) = (view.me.at, zones.to_vec());
    keep_nearest(&mut deepest, here, 2);
    view.layout
        .rings(here, RINGS, 16)
        .chain(deepest.iter().flat_map(rim))
        .filter_map(if_safe)
        .take(MOST_SEARCHES)
        .collect()
}

fn zone(view: &View<'_>, hazard: &Hazard) -> KeepOut {
    let zone = hazard.forecast(view.now_ms, LONGEST_FORECAST_MS, KEEP_OUT_MARGIN);
    let left_ms = hazard.ends_ms.map(|ends_ms| ends_ms.saturating_sub(view.now_ms));
    // A longer wait would look like a goal that cannot be reached.
    left_ms.filter(|&ms| ms <= LONGEST_FORECAST_MS).map_or(zone, |ms| zone.ending_in(ms))
}
