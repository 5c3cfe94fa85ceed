//! Keep-out zones. Priority alone gets a bot out of the fire, and then a lower source, which knows
//! nothing of fire, walks it back in. A zone bends those lower requests instead of refusing them.

use glam::Vec2;
use serde::Serialize;

use super::{compass, distance_to_segment};

/// How far outside a zone a bent destination lies, in yards.
const STANDOFF: f32 = 0.4;
/// A yard short of the goal costs as much as this many yards of walking.
const SHORTFALL_COST: f32 = 2.0;

/// Ground that lower requests may neither end on nor cross.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct KeepOut {
    centre: Vec2,
    radius: f32,
}

impl KeepOut {
    /// A round zone; the radius is in yards.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self { centre, radius }
    }

    /// Whether a place is inside the zone.
    pub fn contains(&self, at: Vec2) -> bool {
        at.distance_squared(self.centre) < self.radius * self.radius
    }

    /// Whether a straight walk enters the zone. One that starts inside may leave, but go no deeper.
    pub fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        let allowed = self.radius.min(from.distance(self.centre));
        distance_to_segment(self.centre, from, to) < allowed - 1e-3
    }

    /// Places just outside the zone. The straight walk from each to the next stays outside too.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> + use<> {
        // A 16-gon's sides dip to cos(π/16) = 0.981 of its radius.
        let (centre, radius) = (self.centre, self.radius / 0.98 + STANDOFF);
        compass(16).map(move |direction| centre + direction * radius)
    }
}

/// The place outside all zones that best stands in for "within `reach` of `anchor`".
///
/// The cost counts the walk, so a spot only gets better as the bot approaches it, and the choice
/// holds from tick to tick. It has to save `inertia` yards to be worth leaving a safe place.
pub(super) fn bend(
    from: Vec2,
    anchor: Vec2,
    reach: f32,
    inertia: f32,
    zones: &[KeepOut],
    is_usable: impl Fn(Vec2) -> bool,
) -> Vec2 {
    let is_outside = |at: Vec2| !zones.iter().any(|zone| zone.contains(at));
    let cost =
        |at: Vec2| (at.distance(anchor) - reach).max(0.0) * SHORTFALL_COST + at.distance(from);
    let in_reach = compass(16).map(|direction| anchor + direction * reach);
    let best = (zones.iter().flat_map(KeepOut::outline).chain(in_reach))
        .filter(|&at| is_outside(at) && is_usable(at))
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    match best {
        Some(best) if !is_outside(from) || cost(best) + inertia < cost(from) => best,
        _ => from,
    }
}
