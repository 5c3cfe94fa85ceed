//! Loot: a leader picks up what it sees.

use super::leading::Goals;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::world::MarkerKind;

pub(super) fn wish(view: &View<'_>, goals: &mut Goals) -> Wish {
    let place = goals.nearest(view, MarkerKind::Loot);
    goals.go_to(view, place, Reason::Loot, Reason::NoLoot)
}
