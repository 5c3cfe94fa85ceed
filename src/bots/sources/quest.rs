//! Quests: a leader takes its group to the next one.

use serde::Serialize;

use super::leading::Goals;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::world::MarkerKind;

/// A group gets its breath back for this long after a fight, even if it needs no rest.
const BREATHER_MS: u32 = 4000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Quest {
    goals: Goals,
    breather_ends_ms: u32,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Quest) -> Wish {
    let next = memory.goals.first(view, MarkerKind::Quest);
    let is_pausing = view.is_resting || view.now_ms < memory.breather_ends_ms;
    if view.is_busy() {
        memory.breather_ends_ms = view.now_ms + BREATHER_MS;
    } else if next.is_some() && view.is_leader() && is_pausing {
        return memory.goals.go_to(view, None, Reason::Quest, Reason::Pausing);
    }
    memory.goals.go_to(view, next, Reason::Quest, Reason::NoQuest)
}
