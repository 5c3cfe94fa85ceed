//! Quests: a leader takes its group to the next one.

use serde::Serialize;

use super::leading::go_to;
use super::{Reason, Wish};
use crate::bots::view::View;
use crate::scoring::Role;
use crate::world::MarkerKind;

/// A group gets its breath back for this long after a fight.
const BREATHER_MS: u32 = 4000;
/// The longest that a quest waits for healing.
const PATIENCE_MS: u32 = 15_000;
/// A group rests until each of its members has this share of its health, if it has a healer.
const FIT: f32 = 0.7;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Quest {
    pause_began_ms: Option<u32>,
    breather_ends_ms: u32,
}

pub(super) fn wish(view: &View<'_>, memory: &mut Quest) -> Wish {
    let next = view.snapshot.markers.iter().find(|it| it.kind == MarkerKind::Quest).map(|it| it.at);
    let has_healer = || view.nearby.allies.iter().any(|it| it.role == Some(Role::Healer));
    let is_hurt = || has_healer() && view.nearby.allies.iter().any(|it| it.health < FIT);
    if view.is_busy() {
        *memory = Quest { pause_began_ms: None, breather_ends_ms: view.now_ms + BREATHER_MS };
    } else if next.is_some()
        && view.is_leader()
        && (view.now_ms < memory.breather_ends_ms || is_hurt())
    {
        if view.now_ms - *memory.pause_began_ms.get_or_insert(view.now_ms) < PATIENCE_MS {
            return Wish::Withdraw(Reason::Pausing);
        }
    } else {
        memory.pause_began_ms = None;
    }
    go_to(view, next, Reason::Quest, Reason::NoQuest)
}
