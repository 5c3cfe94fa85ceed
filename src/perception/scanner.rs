//! Filters and ranks the units in a snapshot.

use std::cmp::Ordering;

use super::{Blacklist, Contact, Grid, Located};

/// A bot leaves alone what is more than this many levels above it.
const LEVEL_GAP: u8 = 10;

/// One bot's search for a target.
#[derive(Clone, Copy, Debug)]
pub struct Scanner<'a, Id> {
    /// The bot that looks.
    pub observer: Contact<Id>,
    /// How far it looks, in yards.
    pub range: f32,
    /// Pitfall: the elite bonus is also a cap, so an elite that attacks you falls from 10 to 6.
    pub elite_cap: bool,
    /// The units to ignore, with the present time.
    blacklist: Option<(&'a Blacklist<Id>, u32)>,
}

/// A unit that passed every filter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting<Id> {
    /// The unit. It may be dead or gone by now.
    pub id: Id,
    /// How much it calls for attention.
    pub priority: TargetPriority,
    /// Yards from the observer.
    pub distance: f32,
}

/// How much a target calls for attention. The higher number wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TargetPriority(pub u8);

impl TargetPriority {
    /// A boss, or anything that attacks the bot or its group.
    pub const CRITICAL: Self = Self(10);
    /// A caster.
    pub const CASTER: Self = Self(8);
    /// An elite in combat.
    pub const ELITE: Self = Self(6);
    /// A unit that is in combat.
    pub const NORMAL: Self = Self(4);
    /// Idle.
    pub const TRIVIAL: Self = Self(2);
}

/// Why a unit is not a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The unit is dead.
    Dead,
    /// The unit is on the bot's team.
    Friendly,
    /// The bot has given up on it.
    Blacklisted,
    /// The unit is no player, and is busy with someone outside the bot's group.
    FightingStranger,
    /// The unit is over ten levels higher, and not attacking.
    TooHighLevel,
    /// The unit is beyond the scan's range.
    OutOfRange,
}

impl<'a, Id: Copy + Ord> Scanner<'a, Id> {
    /// A scan with no blacklist.
    pub fn new(observer: Contact<Id>, range: f32) -> Self {
        Self { observer, range, blacklist: None, elite_cap: false }
    }

    /// The same scan, leaving out the units that are on `blacklist` at `now_ms`.
    #[must_use]
    pub fn ignoring(self, blacklist: &'a Blacklist<Id>, now_ms: u32) -> Self {
        Self { blacklist: Some((blacklist, now_ms)), ..self }
    }

    /// Every valid target, in no particular order.
    pub fn all<S>(&self, snapshot: &Grid<S>) -> impl Iterator<Item = Sighting<Id>>
    where
        S: AsRef<Contact<Id>> + Located + Clone,
    {
        let near = snapshot.within(self.observer.at, self.range);
        near.filter_map(|unit| self.assess(unit.as_ref()).ok())
    }

    /// The closest valid target.
    pub fn nearest<S>(&self, snapshot: &Grid<S>) -> Option<Id>
    where
        S: AsRef<Contact<Id>> + Located + Clone,
    {
        self.all(snapshot).min_by(Sighting::by_distance).map(|sighting| sighting.id)
    }

    /// The valid target that ranks first.
    pub fn best<S>(&self, snapshot: &Grid<S>) -> Option<Id>
    where
        S: AsRef<Contact<Id>> + Located + Clone,
    {
        self.all(snapshot).min_by(Sighting::by_rank).map(|sighting| sighting.id)
    }

    /// A unit as a target, or the first filter that it fails.
    #[inline]
    pub fn assess(&self, unit: &Contact<Id>) -> Result<Sighting<Id>, Filter> {
        let observer = &self.observer;
        let attacks_us = unit.victim.is_some_and(|victim| {
            victim.id == observer.id || (victim.group.is_some() && victim.group == observer.group)
        });
        let distance_squared = unit.at.distance_squared(observer.at);
        if !unit.alive {
            Err(Filter::Dead)
        } else if unit.team == observer.team {
            Err(Filter::Friendly)
        } else if self.blacklist.is_some_and(|(list, now_ms)| list.contains(unit.id, now_ms)) {
            Err(Filter::Blacklisted)
        } else if unit.victim.is_some() && !attacks_us && !unit.player {
            Err(Filter::FightingStranger)
        } else if unit.level > observer.level.saturating_add(LEVEL_GAP) && !attacks_us {
            Err(Filter::TooHighLevel)
        } else if distance_squared > self.range * self.range {
            Err(Filter::OutOfRange)
        } else {
            let priority = self.priority(unit, attacks_us);
            Ok(Sighting { id: unit.id, priority, distance: distance_squared.sqrt() })
        }
    }

    fn priority(&self, unit: &Contact<Id>, attacks_us: bool) -> TargetPriority {
        let plain = if attacks_us || unit.boss {
            TargetPriority::CRITICAL
        } else if unit.caster {
            TargetPriority::CASTER
        } else if unit.in_combat {
            TargetPriority::NORMAL
        } else {
            TargetPriority::TRIVIAL
        };
        if !unit.elite || unit.boss {
            return plain;
        }
        let raised = TargetPriority(plain.0 + 2).min(TargetPriority::ELITE);
        if self.elite_cap { raised } else { raised.max(plain) }
    }
}

impl<Id: Ord> Sighting<Id> {
    /// Sorts the best target first: by priority, then distance, then id.
    pub fn by_rank(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority).then_with(|| self.by_distance(other))
    }

    pub(crate) fn by_distance(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then_with(|| self.id.cmp(&other.id))
    }
}
