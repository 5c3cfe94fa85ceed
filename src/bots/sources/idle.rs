//! Idle: the fallback, which takes the movement when nobody has it, and gives way to anyone.

use super::{Reason, Shared, Wish};
use crate::bots::view::View;
use crate::movement::Movement;

/// Idle waits this long after anyone's request, or it would fill each gap in a repeating order.
const QUIET_MS: u32 = 2000;

pub(super) fn wish(view: &View<'_>, shared: &Shared) -> Wish {
    let is_quiet = || match view.arbiter.history().next_back() {
        Some(last) => view.now_ms - last.at_ms >= QUIET_MS,
        None => view.arbiter.statistics().total == 0,
    };
    if shared.is_anyone_asking || view.is_busy() || view.arbiter.running().is_some() || !is_quiet()
    {
        Wish::Rest(Reason::Wanted)
    } else {
        Wish::Move(Movement::Idle, Reason::Idle)
    }
}
