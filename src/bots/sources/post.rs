//! Where a ranged bot may stand to fight. Role and combat positioning both go by this.

use glam::Vec2;

use super::places::is_safe;
use crate::bots::spots::SpotChoice;
use crate::bots::view::View;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::UnitSnapshot;

/// A new post lies this many yards inside the band, so that a small shift does not spoil it.
pub(super) const BAND_MARGIN: f32 = 2.0;
/// Ranged bots like this many yards between them.
pub(super) const ELBOW_ROOM: f32 = 3.0;

/// The unit to stay in range of: for a healer the tank, while it fights, and otherwise the target.
pub(super) fn anchor<'a>(view: &View<'a>, target: &'a UnitSnapshot) -> &'a UnitSnapshot {
    let tank = view.party.boss_tank.or(view.party.tank).filter(|_| view.kit.role == Role::Healer);
    let tank = tank.and_then(|tank| view.snapshot.living(tank));
    tank.filter(|tank| tank.contact.in_combat).unwrap_or(target)
}

pub(super) fn is_in_range(view: &View<'_>, target: &UnitSnapshot, spot: Vec2, margin: f32) -> bool {
    let anchor = anchor(view, target).at();
    spot.distance(anchor) <= view.kit.band[1] - margin && view.layout.can_see(spot, anchor)
}

pub(super) fn is_good(view: &View<'_>, target: &UnitSnapshot, spot: Vec2, margin: f32) -> bool {
    // Backing away is pointless from an enemy that follows; that is for kiting to judge.
    let is_clear =
        target.victim() == Some(view.id) || spot.distance(target.at()) >= view.kit.band[0] + margin;
    is_clear && is_in_range(view, target, spot, margin)
}

/// The best of the good and safe spots that lie a straight walk away.
pub(super) fn choose(view: &View<'_>, target: &UnitSnapshot) -> Option<Vec2> {
    let here = view.me.at;
    let good = view.layout.rings(here, [4.0, 8.0, 13.0], 12).filter(|&spot| {
        is_good(view, target, spot, BAND_MARGIN)
            && is_safe(view, spot)
            && view.layout.can_walk(here, spot)
    });
    SpotChoice::Post.best(view, good)
}
