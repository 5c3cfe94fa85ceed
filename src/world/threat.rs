//! How an enemy chooses whom to attack.

use serde::Serialize;

use super::UnitId;

/// A rival needs this multiple of the victim's threat to take over, so that the enemy does not dither.
const OVERTAKE: f32 = 1.1;

/// The bots that an enemy is fighting, in the order in which they joined.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct ThreatTable {
    pub entries: Vec<(UnitId, f32)>,
}

impl ThreatTable {
    pub fn of(&self, bot: UnitId) -> Option<f32> {
        self.entries.iter().find(|&&(id, _)| id == bot).map(|&(_, threat)| threat)
    }

    pub fn add(&mut self, bot: UnitId, amount: f32) {
        match self.entries.iter_mut().find(|(id, _)| *id == bot) {
            Some((_, threat)) => *threat += amount,
            None => self.entries.push((bot, amount)),
        }
    }

    /// Lists the bots that are not yet listed, with no threat. None may come twice.
    pub fn join(&mut self, bots: impl Iterator<Item = UnitId>) {
        let mut listed: Vec<UnitId> = self.entries.iter().map(|&(id, _)| id).collect();
        listed.sort_unstable();
        let new = bots.filter(|bot| listed.binary_search(bot).is_err());
        self.entries.extend(new.map(|bot| (bot, 0.0)));
    }

    /// Puts a bot clearly on top.
    pub fn taunt(&mut self, bot: UnitId) {
        let top = self.entries.iter().map(|&(_, threat)| threat).fold(0.0, f32::max);
        self.add(bot, top * 1.3 + 100.0 - self.of(bot).unwrap_or(0.0));
    }

    pub fn halve(&mut self, bot: UnitId) {
        if let Some(threat) = self.of(bot) {
            self.add(bot, -threat / 2.0);
        }
    }

    pub fn victim(&self, current: Option<UnitId>) -> Option<UnitId> {
        let claim = |&(id, threat): &(UnitId, f32)| {
            if Some(id) == current { threat * OVERTAKE } else { threat }
        };
        // Reversed, because `max_by` takes the last of equals and the first to join should win.
        self.entries.iter().rev().max_by(|a, b| claim(a).total_cmp(&claim(b))).map(|&(id, _)| id)
    }
}
