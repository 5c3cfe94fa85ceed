//! How an enemy chooses whom to attack.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;
use smallvec::SmallVec;

use super::crowds::MOST_INVOLVED;
use super::enemy::Enemy;
use super::{UnitId, World};
use crate::sorting::Sort;

/// A rival needs this multiple of the victim's threat to take over, so that the enemy does not dither.
const OVERTAKE: f32 = 1.1;
/// A bot's group joins its fight from this many yards away, and heals are noticed from as far.
const FIGHT_RADIUS: f32 = 45.0;
/// Threat for each point healed.
const HEAL_THREAT: f32 = 0.5;
/// A table of up to this many bots is quicker to search than to index.
const SHORT: usize = 32;

/// The bots that an enemy is fighting, in the order in which they joined.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct ThreatTable {
    entries: Vec<(UnitId, f32)>,
    /// Where each of the entries after the first [`SHORT`] is.
    #[serde(skip)]
    later: BTreeMap<UnitId, usize>,
}

/// The enemies whose tables list one bot, in order of their ids. Some may have dropped it since.
pub(super) type Opponents = SmallVec<[UnitId; 2]>;

impl ThreatTable {
    pub fn entries(&self) -> &[(UnitId, f32)] {
        &self.entries
    }

    pub fn of(&self, bot: UnitId) -> Option<f32> {
        self.position(bot).map(|place| self.entries[place].1)
    }

    pub fn retain(&mut self, is_kept: impl Fn(UnitId) -> bool) {
        let before = self.entries.len();
        self.entries.retain(|&(bot, _)| is_kept(bot));
        if self.entries.len() < before {
            self.later = self.entries.iter().map(|it| it.0).zip(0..).skip(SHORT).collect();
        }
    }

    pub fn victim(&self, current: Option<UnitId>) -> Option<UnitId> {
        let claim = |&(id, threat): &(UnitId, f32)| {
            if Some(id) == current { threat * OVERTAKE } else { threat }
        };
        // Reversed, because `max_by` takes the last of equals and the first to join should win.
        self.entries.iter().rev().max_by(|a, b| claim(a).total_cmp(&claim(b))).map(|&(id, _)| id)
    }

    /// How many more may join without attacking.
    fn room(&self) -> usize {
        MOST_INVOLVED.saturating_sub(self.entries.len())
    }

    #[inline]
    fn position(&self, bot: UnitId) -> Option<usize> {
        let early = self.entries.iter().take(SHORT).position(|&(id, _)| id == bot);
        early.or_else(|| self.later.get(&bot).copied())
    }

    /// Says whether the bot is new to the table.
    fn add(&mut self, bot: UnitId, amount: f32) -> bool {
        if let Some(place) = self.position(bot) {
            self.entries[place].1 += amount;
            return false;
        }
        if self.entries.len() >= SHORT {
            self.later.insert(bot, self.entries.len());
        }
        self.entries.push((bot, amount));
        true
    }
}

impl Enemy {
    fn is_near(&self, at: Vec2) -> bool {
        self.listed_at.is_some_and(|it| it.distance_squared(at) <= FIGHT_RADIUS * FIGHT_RADIUS)
    }
}

impl World {
    /// Adds threat. A bot that is new to the fight brings its group with it.
    pub(super) fn provoke(&mut self, enemy: UnitId, bot: UnitId, threat: f32) {
        if !self.units.contains_key(bot) || !self.add_threat(enemy, bot, threat) {
            return;
        }
        let (at, group) = (self.units[bot].at, self.units[bot].group);
        let near = self.bot_places.within(at, FIGHT_RADIUS);
        let allies =
            near.filter(|near| self.units.get(near.id).is_some_and(|it| it.group == group));
        let mut allies: Vec<_> = allies.take(self.enemies[enemy].threat.room()).copied().collect();
        allies.order_by_key(|it| it.lot);
        for ally in allies {
            self.add_threat(enemy, ally.id, 0.0);
        }
    }

    /// Puts a bot clearly on top.
    pub(super) fn taunt(&mut self, id: UnitId, bot: UnitId) {
        self.provoke(id, bot, 0.0);
        if let Some(enemy) = self.enemies.get_mut(id) {
            let top = enemy.threat.entries.iter().map(|&(_, threat)| threat).fold(0.0, f32::max);
            enemy.threat.add(bot, top * 1.3 + 100.0 - enemy.threat.of(bot).unwrap_or(0.0));
            enemy.taunter = Some(bot);
        }
    }

    pub(super) fn halve_threat(&mut self, bot: UnitId) {
        for &id in self.opponents.get(bot).into_iter().flatten() {
            if let Some(enemy) = self.enemies.get_mut(id)
                && let Some(threat) = enemy.threat.of(bot)
            {
                enemy.threat.add(bot, -threat / 2.0);
            }
        }
    }

    /// The enemies near a bot that are fighting it turn on its healer.
    pub(super) fn resent_heal(&mut self, healer: UnitId, bot: UnitId, points: f32) {
        let (at, mut index, mut left) = (self.units[bot].at, 0, MOST_INVOLVED);
        while left > 0
            && let Some(&id) = self.opponents.get(bot).and_then(|all| all.get(index))
        {
            index += 1;
            let near = self.enemies.get(id).filter(|it| it.is_near(at));
            let Some(table) = near.map(|it| &it.threat).filter(|it| it.of(bot).is_some()) else {
                continue;
            };
            left -= 1;
            if table.room() > 0 || table.of(healer).is_some() {
                self.add_threat(id, healer, points * HEAL_THREAT);
            }
        }
    }

    /// Says whether the bot is new to the enemy's fight.
    fn add_threat(&mut self, enemy: UnitId, bot: UnitId, amount: f32) -> bool {
        if !self.enemies.get_mut(enemy).is_some_and(|it| it.threat.add(bot, amount)) {
            return false;
        }
        let mut all = self.opponents.remove(bot).unwrap_or_default();
        // Before the list grows, so that it does not fill up with enemies that have gone.
        if all.len() == all.capacity() {
            all.retain(|id| self.enemies.get(*id).is_some_and(|it| it.threat.of(bot).is_some()));
        }
        if let Err(place) = all.binary_search(&enemy) {
            all.insert(place, enemy);
        }
        self.opponents.insert(bot, all);
        true
    }
}
