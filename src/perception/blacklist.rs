//! Targets that a bot has given up on for a while.

/// How long an entry lasts.
const BLACKLIST_MS: u32 = 30_000;

/// Units to ignore for 30 s, such as one that turned out to be unreachable.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Blacklist<Id> {
    /// Each unit with the time at which it is forgiven.
    entries: Vec<(Id, u32)>,
}

impl<Id> Default for Blacklist<Id> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<Id: Copy + PartialEq> Blacklist<Id> {
    /// Adds a unit, or starts its 30 s again.
    pub fn add(&mut self, id: Id, now_ms: u32) {
        self.entries.retain(|&(listed, until_ms)| listed != id && until_ms > now_ms);
        self.entries.push((id, now_ms.saturating_add(BLACKLIST_MS)));
    }

    /// The units that are being ignored, each with the milliseconds that are left.
    pub fn entries(&self, now_ms: u32) -> impl Iterator<Item = (Id, u32)> {
        let current = self.entries.iter().filter(move |&&(_, until_ms)| until_ms > now_ms);
        current.map(move |&(id, until_ms)| (id, until_ms - now_ms))
    }

    /// Whether a unit is being ignored.
    pub fn contains(&self, id: Id, now_ms: u32) -> bool {
        self.entries(now_ms).any(|(listed, _)| listed == id)
    }
}
