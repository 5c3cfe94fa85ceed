//! Whether a group is resting, or gathering, between fights. While it is, nobody starts one, and its
//! leader stays.

use serde::Serialize;

use super::sources::following_distance;
use crate::perception::Located;
use crate::world::{Snapshot, UnitSnapshot};

/// A group rests once a member lacks this share of its health or mana…
const WEARY: f32 = 0.4;
/// …until none lacks more than this.
const RESTED: f32 = 0.1;
/// It also waits once a member is this many yards behind its place…
const LEFT_BEHIND: f32 = 24.0;
/// …until none is more than this.
const CAUGHT_UP: f32 = 10.0;
/// A member that has stood this long is not coming. That is over the time between its slowest updates.
const STAYING_MS: u32 = 3000;
/// The longest rest. A ghost may be a long way off.
const PATIENCE_MS: u32 = 30_000;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Resting {
    /// When the need arose.
    since_ms: Option<u32>,
}

impl Resting {
    pub fn update(&mut self, me: &UnitSnapshot, snapshot: &Snapshot, may_rise: bool, now_ms: u32) {
        let party = snapshot.party(me.contact.group);
        let (weary, behind) =
            if self.since_ms.is_some() { (RESTED, CAUGHT_UP) } else { (WEARY, LEFT_BEHIND) };
        let is_needed = !me.contact.in_combat
            && (party.weariness > weary
                || party.has_fallen && may_rise
                || has_straggler(me, snapshot, behind));
        self.since_ms = is_needed.then(|| self.since_ms.unwrap_or(now_ms));
    }

    pub fn is_on(self, now_ms: u32) -> bool {
        self.since_ms.is_some_and(|since_ms| now_ms - since_ms < PATIENCE_MS)
    }
}

/// Whether a member that is on its way is over `yards` behind its place.
fn has_straggler(me: &UnitSnapshot, snapshot: &Snapshot, yards: f32) -> bool {
    let Some(leader) = snapshot.party(me.contact.group).leader.and_then(|id| snapshot.get(id))
    else {
        return false;
    };
    let followers =
        snapshot.members(me).filter(|it| it.contact.alive && it.owner.is_none() && !it.is_puppet);
    followers
        .filter(|it| it.still_ms < STAYING_MS)
        .any(|it| it.at().distance(leader.at()) > following_distance(it.rank) + yards)
}
