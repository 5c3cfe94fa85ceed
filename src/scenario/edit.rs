//! Writes a user's edits into a scenario: at time 0 into the scene, and later as events.
//!
//! These work on the bare document, which the caller checks again afterwards.

use super::format::Document;
use super::{BotSpec, EnemySpec, EntitySpec, Event, EventAction, Patch};
use crate::movement::NamedPriority;
use crate::placement::CellId;
use crate::world::{Name, SetupState};

impl Document {
    /// Makes `action` happen at `at_ms`, after everything else that happens then. One that sets
    /// back an edit of the same moment leaves no trace of either.
    pub fn record(&mut self, action: EventAction, at_ms: u32) {
        if let EventAction::Edit { name, set } = action {
            return self.record_edit(name, set, at_ms);
        }
        let Some(action) = self.absorb(action, at_ms) else { return };
        let index = self.withdraw(&action, at_ms).unwrap_or(self.count_until(at_ms));
        if !self.is_in_force(&action, index) {
            self.events.insert(index, Event { at_ms, action });
        }
    }

    /// Makes `action` hold from the time that its subject first exists, by changing or dropping
    /// the events up to `until_ms` that would hide it.
    pub fn record_from_start(&mut self, action: EventAction, until_ms: u32) {
        let born = self.entities().find(|(_, entity)| Some(entity.name()) == action.subject());
        let born_ms = born.map_or(0, |(at_ms, _)| at_ms);
        self.events.retain_mut(|event| {
            let is_hiding = (born_ms + 1..=until_ms).contains(&event.at_ms)
                && action.is_about_same(&event.action);
            !is_hiding || event.action.yield_to(&action)
        });
        self.record(action, born_ms);
    }

    /// Drops the event that `action` would hide at once, and says where that stood. Of two changes
    /// to one thing at one moment only the second can be seen, unless a cell comes or goes between.
    pub fn withdraw(&mut self, action: &EventAction, at_ms: u32) -> Option<usize> {
        let is_unaffected = |event: &Event| {
            !event.action.is_about_same(action) || event.action.is_independent_of(action)
        };
        let index = self.last_at(at_ms, |it| it.action.cell().is_some() || !is_unaffected(it))?;
        action.supersedes(&self.events[index].action).then(|| self.events.remove(index))?;
        Some(index)
    }

    /// Puts every setting back to its default, for the whole run.
    pub fn reset_settings(&mut self) {
        self.events.retain(|event| !matches!(event.action, EventAction::Set { .. }));
        self.settings.clear();
    }

    /// Sends every bot back to the shared table for one source, from `at_ms` up to `until_ms`.
    pub fn clear_own_priorities(&mut self, source: NamedPriority, at_ms: u32, until_ms: u32) {
        let is_its = |action: &EventAction| {
            matches!(action, EventAction::SetPriority {
            source: it, .. } if *it == source)
        };
        if at_ms == 0 {
            for bot in &mut self.bots {
                bot.priorities.remove(&source);
            }
        }
        self.events.retain_mut(|event| {
            let is_within = (at_ms..=until_ms).contains(&event.at_ms);
            if is_within && let EventAction::Place(EntitySpec::Bot(bot)) = &mut event.action {
                bot.priorities.remove(&source);
            }
            !(is_within && is_its(&event.action))
        });
        let end = self.count_until(at_ms);
        let cleared = self.own_priorities(source, at_ms).into_keys().map(|bot| Event {
            at_ms,
            action: EventAction::SetPriority { bot, source, priority: None },
        });
        self.events.splice(end..end, cleared);
    }

    /// Replaces the scene's entries.
    pub(super) fn set_entries(&mut self, entries: Vec<EntitySpec>) {
        (self.bots, self.enemies, self.hazards, self.walls, self.markers) = Default::default();
        for entry in entries {
            match entry {
                EntitySpec::Bot(bot) => self.bots.push(bot),
                EntitySpec::Enemy(enemy) => self.enemies.push(enemy),
                EntitySpec::Hazard(hazard) => self.hazards.push(hazard),
                EntitySpec::Wall(wall) => self.walls.push(wall),
                EntitySpec::Marker(marker) => self.markers.push(marker),
            }
        }
    }

    /// An edit at the moment of a thing's birth changes how it is placed. Edits of one moment are
    /// one event. A patch that does not fit is recorded as it is, for the check to refuse.
    fn record_edit(&mut self, name: Name, set: Patch, at_ms: u32) {
        let Some((born_ms, now)) = self.entity_after(&name, self.count_until(at_ms)) else {
            return;
        };
        let at_ms = at_ms.max(born_ms);
        let last = self.last_at(at_ms, |event| {
            event.action.subject() == Some(&name)
                && matches!(event.action, EventAction::Place(_) | EventAction::Edit { .. })
        });
        let (index, before) = match last.map(|index| (index, &mut self.events[index].action)) {
            Some((_, EventAction::Place(entity))) if let Ok(changed) = set.applied_to(entity) => {
                return *entity = changed;
            }
            Some((index, EventAction::Edit { .. })) => {
                self.events.remove(index);
                (index, self.entity_after(&name, index).map_or(now.clone(), |(_, entity)| entity))
            }
            _ => match self.entry(&name).filter(|_| at_ms == 0).map(|it| set.applied_to(&it)) {
                Some(Ok(changed)) => return self.put(changed),
                _ => (self.count_until(at_ms), now.clone()),
            },
        };
        let set = set.applied_to(&now).map_or(set, |after| Patch::between(&before, &after));
        if !set.is_empty() {
            self.events.insert(index, Event { at_ms, action: EventAction::Edit { name, set } });
        }
    }

    /// The index of the last event of one moment that is as asked.
    fn last_at(&self, at_ms: u32, is_wanted: impl Fn(&Event) -> bool) -> Option<usize> {
        let first = self.events.partition_point(|event| event.at_ms < at_ms);
        self.events[first..self.count_until(at_ms)].iter().rposition(is_wanted).map(|it| first + it)
    }

    /// Writes the action into what is already there if it can, and otherwise hands it back.
    fn absorb(&mut self, action: EventAction, at_ms: u32) -> Option<EventAction> {
        if let EventAction::Remove { name } = &action
            && self.unplace(name, at_ms)
        {
            return None;
        }
        // The scene is built before any event, so it cannot come after one that it depends on.
        let is_hidden = (self.events.iter().take_while(|event| event.at_ms == 0)).any(|event| {
            event.action.is_about_same(&action)
                || event.action.cell().is_some_and(|cell| action.destination() == Some(cell))
        });
        if at_ms > 0 || is_hidden {
            return Some(action);
        }
        if let EventAction::Set { key, value } = action {
            self.settings.insert(key, value);
            return None;
        }
        let changed = match (&action, action.subject().and_then(|name| self.entry(name))) {
            (EventAction::Place(entity), Some(_)) => Some(entity.clone()),
            (EventAction::Place(entity), None) => {
                let is_new = self.repeat.is_none() && !self.names().contains(entity.name());
                is_new.then(|| entity.clone())
            }
            (_, entry) => entry.and_then(|entry| entry.changed_by(&action)),
        };
        match changed {
            Some(entity) => self.put(entity),
            None => return Some(action),
        }
        None
    }

    /// Removing a thing at the moment of its birth leaves no trace of it.
    fn unplace(&mut self, name: &Name, at_ms: u32) -> bool {
        let is_it = |entity: &EntitySpec| entity.name() == name && entity.crowd().0 == 1;
        let is_placing =
            |event: &Event| matches!(&event.action, EventAction::Place(it) if is_it(it));
        let is_newborn = match self.events.iter().find(|event| is_placing(event)) {
            _ if self.entry(name).is_some() => at_ms == 0,
            Some(first) => first.at_ms == at_ms && self.scene().all(|entity| entity.name() != name),
            None => false,
        };
        if is_newborn {
            self.set_entries(self.entries().filter(|it| !is_it(it)).collect());
            self.events.retain(|event| !is_placing(event));
            self.drop_orphans();
        }
        is_newborn
    }

    /// The scene's entry for a name, unless it also stands for other things.
    fn entry(&self, name: &str) -> Option<EntitySpec> {
        let is_single = |entity: &EntitySpec| self.repeat.is_none() && entity.crowd().0 == 1;
        self.entries().filter(is_single).find(|entity| **entity.name() == *name)
    }

    /// Adds an entry to the scene, or replaces its namesake.
    fn put(&mut self, entity: EntitySpec) {
        let mut entries: Vec<EntitySpec> = self.entries().collect();
        match entries.iter_mut().find(|old| old.name() == entity.name() && old.crowd().0 == 1) {
            Some(old) => *old = entity,
            None => entries.push(entity),
        }
        self.set_entries(entries);
    }
}

impl EntitySpec {
    /// The thing as an action leaves it, if its own fields can say so.
    fn changed_by(mut self, action: &EventAction) -> Option<Self> {
        match (action, &mut self) {
            (
                EventAction::Teleport { to, legacy: false, .. },
                Self::Bot(BotSpec { at, spread, .. }) | Self::Enemy(EnemySpec { at, spread, .. }),
            ) => (*at, *spread) = (*to, None),
            (
                EventAction::SetHealth { health: new, .. },
                Self::Bot(BotSpec { health, .. }) | Self::Enemy(EnemySpec { health, .. }),
            ) => *health = *new,
            (
                EventAction::SetBody { body: new, .. },
                Self::Bot(BotSpec { body, .. }) | Self::Enemy(EnemySpec { body, .. }),
            ) if new.setup != SetupState::Unavailable => body.clone_from(new),
            (EventAction::SetPriority { source, priority, .. }, Self::Bot(bot)) => {
                bot.priorities.remove(source);
                bot.priorities.extend(priority.map(|priority| (*source, priority)));
            }
            _ => return None,
        }
        Some(self)
    }
}

impl EventAction {
    /// The cell that it loads or unloads.
    fn cell(&self) -> Option<CellId> {
        let (Self::UnloadCell { at } | Self::LoadCell { at }) = self else { return None };
        at.cell()
    }

    /// The cell that it sends a unit to.
    fn destination(&self) -> Option<CellId> {
        match self {
            Self::Teleport { to: at, .. }
            | Self::Place(
                EntitySpec::Bot(BotSpec { at, .. }) | EntitySpec::Enemy(EnemySpec { at, .. }),
            ) => at.cell(),
            _ => None,
        }
    }

    /// Whether two actions change the same setting or the same thing. Orders change neither.
    pub(super) fn is_about_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set { key, .. }, Self::Set { key: other, .. }) => key == other,
            (Self::Order(_) | Self::Cancel { .. } | Self::Answer { .. }, _)
            | (_, Self::Order(_) | Self::Cancel { .. } | Self::Answer { .. }) => false,
            _ => self.subject().is_some() && self.subject() == other.subject(),
        }
    }

    /// Whether two changes to one thing give the same in either order.
    fn is_independent_of(&self, other: &Self) -> bool {
        let is_priority = |it: &Self| matches!(it, Self::SetPriority { .. });
        match (self, other) {
            (Self::Place(_) | Self::Remove { .. }, _)
            | (_, Self::Place(_) | Self::Remove { .. }) => false,
            (Self::Edit { .. }, _)
            | (Self::Teleport { .. }, Self::SetHealth { .. })
            | (Self::SetHealth { .. }, Self::Teleport { .. }) => true,
            _ => (is_priority(self) || is_priority(other)) && !other.supersedes(self),
        }
    }

    /// Stops hiding an earlier action on the same thing. Says whether anything is left of it.
    fn yield_to(&mut self, earlier: &Self) -> bool {
        match (&mut *self, earlier) {
            (Self::Edit { set, .. }, Self::Edit { set: earlier, .. }) => {
                set.yield_to(earlier);
                return !set.is_empty();
            }
            (Self::Place(entity), Self::Edit { set, .. }) => {
                *entity = set.applied_to(entity).unwrap_or_else(|_| entity.clone());
            }
            (Self::Place(entity), Self::SetPriority { .. }) => {
                *entity = entity.clone().changed_by(earlier).unwrap_or_else(|| entity.clone());
            }
            _ => {}
        }
        !earlier.supersedes(self)
    }

    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        self.is_about_same(earlier)
            && match (self, earlier) {
                (Self::SetPriority { source, .. }, Self::SetPriority { source: other, .. }) => {
                    source == other
                }
                (Self::Change { .. } | Self::Edit { .. }, _) => false,
                _ => std::mem::discriminant(self) == std::mem::discriminant(earlier),
            }
    }
}
