//! What several sources need to know of places.

use glam::Vec2;

use crate::bots::spots::SpotChoice;
use crate::bots::view::View;
use crate::world::hundredths;

/// The length of one run, in yards.
const RUN: f32 = 14.0;
/// A safe spot is at least this many yards from any hazard.
pub(super) const SAFE_MARGIN: f32 = 0.8;

/// A bot moves if a knockback would leave it nearer than this to a hazard, in yards.
pub(super) const SAFE_LANDING: f32 = 5.0;

/// The choice that costs least, in yards; of equals, the first.
pub(super) fn cheapest<T: Copy>(
    choices: impl Iterator<Item = T>,
    cost: impl Fn(T) -> f32,
) -> Option<T> {
    choices.min_by_key(|&it| hundredths(cost(it)))
}

pub(super) fn is_safe(view: &View<'_>, spot: Vec2) -> bool {
    view.hazards_near(spot, SAFE_MARGIN).next().is_none() && view.layout.can_stand(spot)
}

/// The end of the straight run that best gets a bot away from its pursuers.
pub(super) fn best_escape(view: &View<'_>) -> Option<Vec2> {
    let here = view.me.at;
    let open = view.layout.rings(here, [RUN], 16).filter(|&to| view.layout.can_walk(here, to));
    SpotChoice::Escape.best(view, open)
}
