//! Boss mechanics: get out of hazards, and tell the arbiter where they are.

use glam::Vec2;
use serde::Serialize;

use super::spots::{SAFE_MARGIN, is_safe, leaning};
use super::{Pause, Reason, Wish};
use crate::bots::view::View;
use crate::movement::{KeepOut, Movement, Terrain, compass, path_length};
use crate::perception::Located;
use crate::world::{Hazard, LONGEST_FORECAST_MS, MOST_ZONES, keep_nearest};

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
/// Yards from the bot at which it looks for safe ground among many hazards.
const RINGS: [f32; 10] = [1.5, 3.0, 5.0, 7.0, 10.0, 13.0, 17.0, 22.0, 28.0, 36.0];
/// The most paths that one choice of a spot searches for.
const MOST_SEARCHES: usize = 24;
/// A bot that has found no way out looks again this much later.
const TRAPPED_RETRY_MS: u32 = 500;
/// The cost of a spot, in yards of walking, for each other hazard on the way to it…
const CROSSING_COST: f32 = 8.0;
/// …for each yard outside the bot's band of range…
const RANGE_COST: f32 = 0.25;
/// …and for each ally that already stands there.
const CROWDING_COST: f32 = 0.5;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Dodge {
    to: Option<Vec2>,
    pause: Pause,
    /// The dodge's last search found no way out, and it does not search again before this.
    pub trapped_until_ms: u32,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Dodge) -> Wish {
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

pub(super) fn keep_out_zones(view: &View<'_>, zones: &mut Vec<KeepOut>) {
    zones.clear();
    zones.extend(view.hazards_near(view.me.at, LOOKOUT).map(|hazard| zone(view, hazard)));
    keep_nearest(zones, view.me.at, MOST_ZONES);
}

/// Looks at all hazards, the walls and the arena's edge together.
fn best_spot(view: &View<'_>) -> Option<Vec2> {
    let here = view.me.at;
    let zones: Vec<_> = view.hazards_near(here, LOOKOUT).map(|hazard| zone(view, hazard)).collect();
    let safe = safe_spots(view, &zones).into_iter();
    let mut spots: Vec<(f32, Vec2)> = safe.map(|spot| (cost(view, &zones, spot), spot)).collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Those that look better than the first straight walk lie behind walls, and need a search each.
    let straight = spots.iter().position(|&(_, spot)| view.layout.can_walk(here, spot));
    let hidden = &spots[..straight.unwrap_or(spots.len())];
    let sample = hidden.iter().step_by(hidden.len().div_ceil(MOST_SEARCHES).max(1));
    let by_path = sample.filter_map(|&(cost, spot)| {
        let path = view.ground().find_path(here, spot, &[])?;
        Some((cost + path_length(here, path) - here.distance(spot), spot))
    });
    let all = by_path.chain(straight.map(|index| spots[index]));
    all.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
}

/// Among a few hazards, the best spot is on a rim. Among many, most rims lie in other hazards, so
/// the bot looks outwards in rings, and then at the rims of the hazards that it is deepest in.
fn safe_spots(view: &View<'_>, zones: &[KeepOut]) -> Vec<Vec2> {
    let rim = |zone: &KeepOut| zone.rim(SAFE_MARGIN + 0.2 - KEEP_OUT_MARGIN, 1.0);
    let if_safe = |spot| Some(view.layout.clamp(spot)).filter(|&spot| is_safe(view, spot));
    if zones.len() <= MOST_ZONES {
        return zones.iter().flat_map(rim).filter_map(if_safe).collect();
    }
    let (here, mut deepest) = (view.me.at, zones.to_vec());
    keep_nearest(&mut deepest, here, 2);
    let rings = RINGS.iter().flat_map(|yards| compass(16).map(move |way| here + way * yards));
    rings.chain(deepest.iter().flat_map(rim)).filter_map(if_safe).take(MOST_SEARCHES).collect()
}

fn cost(view: &View<'_>, zones: &[KeepOut], spot: Vec2) -> f32 {
    let here = view.me.at;
    let crossings = zones.iter().filter(|zone| zone.blocks(here, spot));
    // The way out of the hazard that it is in counts only by its length.
    let crossings = crossings.filter(|zone| zone.clearance(here) > -KEEP_OUT_MARGIN);
    let range_error = view.target.map_or(0.0, |it| view.kit.range_error(spot.distance(it.at())));
    let crowd = view.others().filter(|ally| ally.at().distance(spot) < 1.5);
    here.distance(spot)
        + crossings.count() as f32 * CROSSING_COST
        + range_error * RANGE_COST
        + (crowd.take(2).count() as f32 - leaning(view, spot)) * CROWDING_COST
}

fn zone(view: &View<'_>, hazard: &Hazard) -> KeepOut {
    hazard.forecast(view.now_ms, LONGEST_FORECAST_MS, KEEP_OUT_MARGIN)
}
