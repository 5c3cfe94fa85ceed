//! Keep-out zones. Priority alone gets a bot out of the fire, and then a lower source, which knows
//! nothing of fire, walks it back in. A zone bends those lower requests instead of refusing them.

use glam::{Mat2, Vec2};

use super::{Priority, Rules, Scale, Shape, compass, distance_to_segment, tilt};

/// How far outside a zone a bent destination lies, in yards.
const STANDOFF: f32 = 0.4;
/// A yard short of the goal costs as much as this many yards of walking.
const SHORTFALL_COST: f32 = 2.0;

/// The shortest stride with which a walk is checked against a zone, in yards.
const FINEST_STRIDE: f32 = 0.25;

/// Ground that lower requests may neither end on nor cross.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct KeepOut {
    shape: Shape,
    margin: f32,
    /// The game's units in a yard.
    yard: f32,
    /// `None` for a zone with no end in sight.
    left_ms: Option<u32>,
}

impl KeepOut {
    /// A shape, with `margin` yards more all round.
    pub fn new(shape: Shape, margin: f32) -> Self {
        Self { shape, margin, yard: 1.0, left_ms: None }
    }

    /// The same zone, known to end in `left_ms`. A bot waits for that when it is quicker than going
    /// round. The zone does not count down by itself, so hand it in afresh with each update.
    #[must_use]
    pub fn ending_in(self, left_ms: u32) -> Self {
        Self { left_ms: Some(left_ms), ..self }
    }

    pub(super) fn in_scale(self, scale: Scale) -> Self {
        Self { yard: scale.yard, ..self }
    }

    /// A round zone; the radius is in yards.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self::new(Shape::Circle { centre, radius }, 0.0)
    }

    /// Yards from a place to the zone's edge; negative inside.
    pub fn clearance(&self, at: Vec2) -> f32 {
        self.shape.clearance(at) - self.margin
    }

    /// Whether a place is inside the zone.
    pub fn contains(&self, at: Vec2) -> bool {
        self.clearance(at) < 0.0
    }

    /// Whether a straight walk enters the zone. One that starts inside may leave, but go no deeper.
    pub fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        let (centre, radius) = self.shape.bounds();
        let closest = distance_to_segment(centre, from, to) - radius - self.margin;
        if closest >= 0.0 {
            return false;
        }
        let floor = self.clearance(from).min(0.0) - 1e-3 * self.yard;
        if closest >= floor || matches!(self.shape, Shape::Circle { .. }) {
            return closest < floor;
        }
        // Each clearance says how far it is safe to stride before looking again. It strides from the
        // far end, so that a walk which grazes a corner gets the same answer at every step of it.
        let mut at = to;
        while at != from {
            let room = self.clearance(at) - floor;
            if room < 0.0 {
                return true;
            }
            at = at.move_towards(from, room.max(FINEST_STRIDE * self.yard));
        }
        false
    }

    /// Places `offset` yards outside the zone, about `spacing` apart.
    pub fn rim(&self, offset: f32, spacing: f32) -> Vec<Vec2> {
        self.shape.outline(self.margin + offset, spacing)
    }

    /// Few places just outside the zone. The straight walk from each to the next stays outside too.
    pub fn outline(&self) -> Vec<Vec2> {
        // A circle gets 16 at least, and a 16-gon's sides dip by 2% of its radius.
        let curvature = if let Shape::Line { half_width, .. } = self.shape {
            half_width
        } else {
            self.shape.bounds().1
        };
        let offset = STANDOFF * self.yard + (curvature + self.margin) * 0.02;
        self.rim(offset, curvature.max(8.0 * self.yard) * 0.4)
    }

    /// Turns the rim or the outline of a round zone, which begins on the map's x axis, to begin on
    /// that of `orientation`. Any other zone's follows the zone's own direction.
    pub(crate) fn orient(&self, mut places: Vec<Vec2>, orientation: Mat2) -> Vec<Vec2> {
        if let Shape::Circle { centre, .. } | Shape::Ring { centre, .. } = self.shape {
            places.iter_mut().for_each(|at| *at = centre + orientation * (*at - centre));
        }
        places
    }
}

/// The place outside all zones that best stands in for "within `reach` of `anchor`".
///
/// `held` is where the bot stands, or is already bound for. While that is safe, another place has to
/// save `inertia` yards, or two that are nearly as good would take turns. The same goes for where it
/// stands, once `held` is given up.
pub(super) fn bend(
    from: Vec2,
    anchor: Vec2,
    reach: f32,
    (held, inertia): (Vec2, f32),
    zones: &[KeepOut],
    orientation: Mat2,
    is_usable: impl Fn(Vec2) -> bool,
) -> Vec2 {
    let is_outside = |at: Vec2| !zones.iter().any(|zone| zone.contains(at));
    let cost = |at: Vec2| {
        let shortfall = (at.distance(anchor) - reach).max(0.0);
        shortfall * SHORTFALL_COST + at.distance(from) + tilt(at - from, orientation)
    };
    let in_reach = compass(16, orientation).map(|direction| anchor + direction * reach);
    let outlines = zones.iter().flat_map(|zone| zone.orient(zone.outline(), orientation));
    let best = (outlines.chain(in_reach))
        .filter(|&at| is_outside(at) && is_usable(at))
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    let will_do = |&at: &Vec2| {
        is_outside(at) && best.is_none_or(|it| is_usable(at) && cost(it) + inertia >= cost(at))
    };
    [held, from].into_iter().find(will_do).or(best).unwrap_or(from)
}

/// How far a straight walk gets before it has to stop for a zone.
pub(super) fn approach(from: Vec2, to: Vec2, zones: &[KeepOut], yard: f32) -> Vec2 {
    let is_open = |at| !zones.iter().any(|zone| zone.blocks(from, at));
    if is_open(to) {
        return to;
    }
    let (mut open, mut barred) = (from, to);
    for _ in 0..12 {
        let middle = open.midpoint(barred);
        *if is_open(middle) { &mut open } else { &mut barred } = middle;
    }
    open.move_towards(from, STANDOFF * yard)
}

/// The seconds until no zone blocks a straight walk; `None` if one of them has no end.
pub(super) fn wait_for_way(from: Vec2, to: Vec2, zones: &[KeepOut]) -> Option<f32> {
    let mut blocking = zones.iter().filter(|zone| zone.blocks(from, to));
    let longest_ms = blocking.try_fold(0, |longest, zone| Some(zone.left_ms?.max(longest)))?;
    Some(longest_ms as f32 / 1000.0)
}

/// The zones that a source has given to an arbiter.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct KeepOutZones {
    pub zones: Vec<KeepOut>,
    pub priority: Priority,
}

impl KeepOutZones {
    /// The zones that a request of this priority has to mind.
    #[inline]
    pub fn binding(&self, priority: Priority, rules: &Rules) -> &[KeepOut] {
        let is_below = rules.rank(priority) < rules.rank(self.priority);
        if rules.keep_out && is_below { &self.zones } else { &[] }
    }
}
