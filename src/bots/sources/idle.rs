//! Idle: the fallback, which takes the movement when nobody has it, and gives way to anyone.

use serde::Serialize;

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::{Movement, Progress};

/// A bot is idle once it has had nothing to do for this long. Sooner, idling would fill each gap in a
/// repeating order.
const QUIET_MS: u32 = 2000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Idle {
    /// When it last saw the bot occupied.
    occupied_ms: u32,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Idle) -> Wish {
    let has_arrived = view.arbiter.progress() == Progress::Arrived;
    if view.is_busy() || view.arbiter.running().is_some() || has_arrived {
        memory.occupied_ms = view.now_ms;
    }
    if view.me.still_ms.min(view.now_ms - memory.occupied_ms) < QUIET_MS {
        Wish::Rest(Reason::Wanted)
    } else {
        Wish::Move(Movement::Idle, Reason::Idle)
    }
}
