//! Dungeon mechanics: a leader pulls the levers that it sees.

use super::leading::Goals;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::world::MarkerKind;

pub(super) fn wish(view: &View<'_>, goals: &mut Goals) -> Wish {
    let place = goals.nearest(view, MarkerKind::Lever);
    goals.go_to(view, place, Reason::PullLever, Reason::NoLever)
}
