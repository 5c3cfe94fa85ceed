//! Whether a group is resting between fights. While it is, nobody starts one, and its leader stays.

use serde::Serialize;

use crate::world::Party;

/// A group rests once a member lacks this share of its health or mana…
const WEARY: f32 = 0.4;
/// …until none lacks more than this.
const RESTED: f32 = 0.1;
/// The longest rest. A ghost may be a long way off.
const PATIENCE_MS: u32 = 30_000;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Resting {
    /// When the need arose.
    since_ms: Option<u32>,
}

impl Resting {
    pub fn update(&mut self, party: &Party, may_rise: bool, is_in_combat: bool, now_ms: u32) {
        let limit = if self.since_ms.is_some() { RESTED } else { WEARY };
        let is_needed = !is_in_combat && (party.weariness > limit || party.has_fallen && may_rise);
        self.since_ms = is_needed.then(|| self.since_ms.unwrap_or(now_ms));
    }

    pub fn is_on(self, now_ms: u32) -> bool {
        self.since_ms.is_some_and(|since_ms| now_ms - since_ms < PATIENCE_MS)
    }
}
