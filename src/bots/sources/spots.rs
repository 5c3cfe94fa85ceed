//! Choosing among spots, for any source.

use glam::Vec2;

use crate::bots::view::View;
use crate::movement::compass;
use crate::perception::Located;

/// The length of one run, in yards.
const RUN: f32 = 14.0;
/// Nearer the edge than this many yards, a bot would soon be cornered.
const ROOM: f32 = 12.0;
/// A safe spot is at least this many yards from any hazard.
pub(super) const SAFE_MARGIN: f32 = 0.8;

/// The choice that costs least; of equals, the first.
pub(super) fn cheapest<T: Copy>(
    choices: impl Iterator<Item = T>,
    cost: impl Fn(T) -> f32,
) -> Option<T> {
    choices.map(|it| (cost(it), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

/// From -1 to 1: how well the way to a spot suits this bot. It breaks ties differently for each
/// member of a group, so that bots which choose at the same moment do not choose the same spot.
pub(super) fn leaning(view: &View<'_>, spot: Vec2) -> f32 {
    const GOLDEN_ANGLE: f32 = 2.4;
    Vec2::from_angle(view.rank() as f32 * GOLDEN_ANGLE).dot((spot - view.me.at).normalize_or_zero())
}

pub(super) fn is_safe(view: &View<'_>, spot: Vec2) -> bool {
    view.hazards_near(spot, SAFE_MARGIN).next().is_none() && view.layout.can_stand(spot)
}

/// The end of the straight run that best gets a bot away from its pursuers.
pub(super) fn best_escape(view: &View<'_>) -> Option<Vec2> {
    let here = view.me.at;
    let open = compass(16).map(|way| here + way * RUN).filter(|&to| view.layout.can_walk(here, to));
    cheapest(open, |to| {
        let lead = view.pursuers().map(|foe| foe.at().distance(to)).fold(f32::INFINITY, f32::min);
        let room = (view.layout.half_size - to.abs()).min(Vec2::splat(ROOM));
        -lead - room.element_sum() * 0.6
    })
}
