//! Boss mechanics: get out of hazards, and tell the arbiter where they are.

use glam::Vec2;

use super::{Memory, Reason, Wish, cheapest, leaning};
use crate::bots::view::View;
use crate::movement::{KeepOut, Movement, Terrain};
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
    memory.dodge_to = kept.or_else(|| best_spot(view));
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
    let hazards = || view.snapshot.hazards_near(here, LOOKOUT);
    let straight_out = hazards()
        .filter(|hazard| hazard.clearance(here) < DANGER_MARGIN)
        .map(|it| it.at + (here - it.at).normalize_or(Vec2::Y) * (it.radius + SAFE_MARGIN + 0.1));
    let spots = || {
        let outlines = hazards().flat_map(|hazard| zone(hazard).outline());
        outlines.map(|spot| view.layout.clamp(spot))
    };
    let cost = |spot: Vec2| {
        let crossings = hazards()
            .filter(|hazard| hazard.clearance(here) > 0.0 && zone(hazard).blocks(here, spot));
        let range_error =
            view.target.map_or(0.0, |target| view.kit.range_error(spot.distance(target.at())));
        let crowd = view.others().filter(|ally| ally.at().distance(spot) < 1.5);
        here.distance(spot)
            + crossings.count() as f32 * CROSSING_COST
            + range_error * RANGE_COST
            + (crowd.count().min(2) as f32 - leaning(view, spot)) * CROWDING_COST
    };
    let safe = |spot: &Vec2| is_safe(view, *spot);
    let in_a_straight_line =
        straight_out.chain(spots()).filter(safe).filter(|&spot| view.layout.can_walk(here, spot));
    cheapest(in_a_straight_line, cost).or_else(|| {
        let path_length = |spot| {
            let path = view.ground().find_path(here, spot, &[])?;
            Some(
                path.iter()
                    .fold((0.0, here), |(sum, last), &next| (sum + last.distance(next), next))
                    .0,
            )
        };
        let reachable = spots().filter(safe).filter_map(|spot| Some((path_length(spot)?, spot)));
        reachable.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    })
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
