//! Boss mechanics: get out of hazards, and tell the arbiter where they are.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Memory, Reason, Wish, leaning};
use crate::bots::view::View;
use crate::movement::{KeepOut, Movement, Terrain, compass, path_length};
use crate::perception::Located;
use crate::world::Hazard;

// Yards from a hazard's edge. Each margin is wider than the last, so that no rule undoes another.
/// Nearer than this, a bot dodges.
const DANGER_MARGIN: f32 = 0.25;
/// Lower requests keep this far away.
const KEEP_OUT_MARGIN: f32 = 0.5;
/// A dodge ends at least this far away.
const SAFE_MARGIN: f32 = 0.8;

/// Hazards farther than this many yards are not yet the bot's concern.
const LOOKOUT: f32 = 30.0;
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

pub(super) fn wish(view: &View<'_>, memory: &mut Memory) -> Wish {
    let here = view.me.at;
    if clearance(view, here) >= DANGER_MARGIN {
        memory.dodge_to = None;
        return Wish::Rest(Reason::Safe);
    }
    let kept = memory.dodge_to.filter(|&spot| is_safe(view, spot));
    let may_search = view.now_ms >= memory.trapped_until_ms;
    memory.dodge_to = kept.or_else(|| may_search.then(|| best_spot(view))?);
    if may_search && memory.dodge_to.is_none() {
        memory.trapped_until_ms = view.now_ms + TRAPPED_RETRY_MS;
    }
    match memory.dodge_to {
        Some(spot) => Wish::Move(Movement::point(spot), Reason::LeaveHazard),
        None => Wish::Withdraw(Reason::Trapped),
    }
}

pub(super) fn lodge_zones(view: &View<'_>, zones: &mut Vec<KeepOut>) {
    zones.clear();
    zones.extend(view.snapshot.hazards_near(view.me.at, LOOKOUT).map(zone));
}

/// Looks at all hazards, the walls and the arena's edge together.
fn best_spot(view: &View<'_>) -> Option<Vec2> {
    let here = view.me.at;
    let rims = view.snapshot.hazards_near(here, LOOKOUT).flat_map(|hazard| rim(hazard, here));
    let safe = rims.map(|spot| view.layout.clamp(spot)).filter(|&spot| is_safe(view, spot));
    let mut spots: Vec<(f32, Vec2)> = safe.map(|spot| (cost(view, spot), spot)).collect();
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

/// Places about a yard apart just outside a hazard, beginning with the one straight out from `here`.
fn rim(hazard: &Hazard, here: Vec2) -> impl Iterator<Item = Vec2> {
    let out = (here - hazard.at).normalize_or(Vec2::Y) * (hazard.radius + SAFE_MARGIN + 0.2);
    let count = (out.length() * TAU).clamp(16.0, 255.0) as u8;
    compass(count).map(move |turn| hazard.at + turn.rotate(out))
}

fn cost(view: &View<'_>, spot: Vec2) -> f32 {
    let here = view.me.at;
    let crossings = (view.snapshot.hazards_near(here, LOOKOUT))
        .filter(|hazard| hazard.clearance(here) > 0.0 && zone(hazard).blocks(here, spot));
    let range_error = view.target.map_or(0.0, |it| view.kit.range_error(spot.distance(it.at())));
    let crowd = view.others().filter(|ally| ally.at().distance(spot) < 1.5);
    here.distance(spot)
        + crossings.count() as f32 * CROSSING_COST
        + range_error * RANGE_COST
        + (crowd.take(2).count() as f32 - leaning(view, spot)) * CROWDING_COST
}

fn is_safe(view: &View<'_>, spot: Vec2) -> bool {
    clearance(view, spot) >= SAFE_MARGIN && view.layout.can_stand(spot)
}

/// Yards to the nearest hazard's edge, looking no farther than matters.
fn clearance(view: &View<'_>, at: Vec2) -> f32 {
    let near = view.snapshot.hazards_near(at, SAFE_MARGIN);
    near.map(|hazard| hazard.clearance(at)).fold(SAFE_MARGIN, f32::min)
}

fn zone(hazard: &Hazard) -> KeepOut {
    KeepOut::circle(hazard.at, hazard.radius + KEEP_OUT_MARGIN)
}
