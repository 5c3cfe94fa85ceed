//! Dungeon mechanics: a leader pulls the levers that it sees.

use super::leading::{go_to, nearest_marker};
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::world::MarkerKind;

pub(super) fn wish(view: &View<'_>) -> Wish {
    go_to(view, nearest_marker(view, MarkerKind::Lever), Reason::PullLever, Reason::NoLever)
}
