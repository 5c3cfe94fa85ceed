//! Writes a user's edits into a scenario: at time 0 into the scene, and later as events.
//!
//! These work on the bare document, which the caller checks again afterwards.

use std::collections::BTreeSet;

use super::format::Document;
use super::{Action, BotSpec, EnemySpec, Event, SettingValue, Thing};
use crate::placement::CellId;
use crate::world::{Name, SetupState, TICK_MS};

impl Document {
    /// Makes `action` happen at `at_ms`, after everything else that happens then.
    pub fn record(&mut self, action: Action, at_ms: u32) {
        let Some(action) = self.absorb(action, at_ms) else { return };
        let end = self.events.partition_point(|event| event.at_ms <= at_ms);
        // Of two changes to one thing at one moment, only the second can be seen, unless a
        // cell has come or gone between them.
        let same_moment = self.events[..end]
            .iter_mut()
            .rev()
            .take_while(|it| it.at_ms == at_ms && it.action.cell().is_none());
        let mut about_same = same_moment.filter(|event| event.action.is_about_same(&action));
        match about_same.next() {
            Some(last) if action.supersedes(&last.action) => last.action = action,
            _ => self.events.insert(end, Event { at_ms, action }),
        }
    }

    /// Makes `action` hold from the time that its subject first exists, dropping the changes up to
    /// `now_ms` that would hide it.
    pub fn record_from_start(&mut self, action: Action, now_ms: u32) {
        let born = self.things().find(|(_, thing)| Some(thing.name()) == action.subject());
        let born_ms = born.map_or(0, |(at_ms, _)| at_ms);
        let hides = |event: &Event| {
            (born_ms + 1..=now_ms).contains(&event.at_ms) && action.supersedes(&event.action)
        };
        self.events.retain(|event| !hides(event));
        self.record(action, born_ms);
    }

    /// Sets a key from the start, and drops the events that would change it later.
    pub fn set_for_whole_run(&mut self, key: &str, value: SettingValue) {
        self.events.retain(|it| !matches!(&it.action, Action::Set { key: set, .. } if set == key));
        self.settings.insert(key.to_owned(), value);
    }

    /// How a thing was last placed, up to `now_ms`.
    pub fn thing(&self, name: &str, now_ms: u32) -> Option<Thing> {
        let mut versions = self.things().filter(|(_, thing)| **thing.name() == *name);
        let first = versions.next()?;
        let (at_ms, mut thing) = versions.take_while(|it| it.0 <= now_ms).last().unwrap_or(first);
        // Spelt out, so that placing it again later does not start it over.
        if let Thing::Hazard(hazard) = &mut thing {
            hazard.start_ms.get_or_insert(at_ms.next_multiple_of(TICK_MS));
        }
        Some(thing)
    }

    /// `stem`, or `stem` with the first number that makes it a name never used here.
    pub fn fresh_name(&self, stem: &str) -> Name {
        let taken = self.names();
        let numbered = (2..).map(|number| Name::from(format!("{stem} {number}")));
        let mut names = std::iter::once(stem.into()).chain(numbered);
        names.find(|name| !taken.contains(name)).expect("the numbers outlast the names")
    }

    /// Renames a thing wherever it is mentioned.
    pub fn rename(&mut self, old: &str, new: &Name) {
        let in_scene = (self.bots.iter_mut().map(|it| &mut it.name))
            .chain(self.enemies.iter_mut().map(|it| &mut it.name))
            .chain(self.hazards.iter_mut().map(|it| &mut it.name))
            .chain(self.walls.iter_mut().map(|it| &mut it.name))
            .chain(
                self.markers
                    .iter_mut()
                    .flat_map(|it| std::iter::once(&mut it.name).chain(&mut it.opens)),
            );
        let in_events = self.events.iter_mut().flat_map(|event| event.action.names_mut());
        in_scene
            .chain(in_events)
            .filter(|name| ***name == *old)
            .for_each(|name| *name = new.clone());
    }

    /// Drops the events about things that are never placed.
    pub fn drop_orphans(&mut self) {
        let known = self.names();
        self.markers.iter_mut().for_each(|it| _ = it.opens.take_if(|wall| !known.contains(wall)));
        self.events.retain_mut(|event| {
            matches!(event.action, Action::Place(_))
                || event.action.names_mut().all(|name| known.contains(name))
        });
    }

    fn names(&self) -> BTreeSet<Name> {
        self.things()
            .flat_map(|(_, thing)| thing.pet_name().into_iter().chain([thing.name().clone()]))
            .collect()
    }

    /// Writes the action into what is already there if it can, and otherwise hands it back.
    fn absorb(&mut self, action: Action, at_ms: u32) -> Option<Action> {
        if let Action::Remove { name } = &action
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
        if let Action::Set { key, value } = action {
            self.settings.insert(key, value);
            return None;
        }
        let changed = match (&action, action.subject().and_then(|name| self.entry(name))) {
            (Action::Place(thing), Some(_)) => Some(thing.clone()),
            (Action::Place(thing), None) => {
                let is_new = self.repeat.is_none() && !self.names().contains(thing.name());
                is_new.then(|| thing.clone())
            }
            (_, entry) => entry.and_then(|entry| entry.changed_by(&action)),
        };
        match changed {
            Some(thing) => self.put(thing),
            None => return Some(action),
        }
        None
    }

    /// Removing a thing at the moment of its birth leaves no trace of it.
    fn unplace(&mut self, name: &Name, at_ms: u32) -> bool {
        let is_placing = |event: &Event| matches!(&event.action, Action::Place(thing) if thing.name() == name && thing.crowd().0 == 1);
        let is_newborn = match self.events.iter().find(|event| is_placing(event)) {
            _ if self.entry(name).is_some() => at_ms == 0,
            Some(first) => first.at_ms == at_ms && self.scene().all(|thing| thing.name() != name),
            None => false,
        };
        if is_newborn {
            self.bots.retain(|it| it.name != *name);
            self.enemies.retain(|it| it.name != *name);
            self.hazards.retain(|it| it.name != *name);
            self.walls.retain(|it| it.name != *name);
            self.markers.retain(|it| it.name != *name);
            self.events.retain(|event| !is_placing(event));
            self.drop_orphans();
        }
        is_newborn
    }

    /// The scene's entry for a name, unless it also stands for other things.
    fn entry(&self, name: &str) -> Option<Thing> {
        let is_single = |thing: &Thing| self.repeat.is_none() && thing.crowd().0 == 1;
        self.entries().find(|thing| **thing.name() == *name).filter(is_single)
    }

    fn put(&mut self, thing: Thing) {
        fn put_in<T>(list: &mut Vec<T>, new: T, name: fn(&T) -> &Name) {
            match list.iter().position(|old| name(old) == name(&new)) {
                Some(index) => list[index] = new,
                None => list.push(new),
            }
        }
        match thing {
            Thing::Bot(bot) => put_in(&mut self.bots, bot, |it| &it.name),
            Thing::Enemy(enemy) => put_in(&mut self.enemies, enemy, |it| &it.name),
            Thing::Hazard(hazard) => put_in(&mut self.hazards, hazard, |it| &it.name),
            Thing::Marker(marker) => put_in(&mut self.markers, marker, |it| &it.name),
            Thing::Wall(wall) => put_in(&mut self.walls, wall, |it| &it.name),
        }
    }
}

impl Thing {
    /// The thing as an action leaves it, if its own fields can say so.
    fn changed_by(mut self, action: &Action) -> Option<Self> {
        match (action, &mut self) {
            (
                Action::Teleport { to, legacy: false, .. },
                Self::Bot(BotSpec { at, spread, .. }) | Self::Enemy(EnemySpec { at, spread, .. }),
            ) => (*at, *spread) = (*to, None),
            (
                Action::SetHealth { health: new, .. },
                Self::Bot(BotSpec { health, .. }) | Self::Enemy(EnemySpec { health, .. }),
            ) => *health = *new,
            (
                Action::SetBody { body: new, .. },
                Self::Bot(BotSpec { body, .. }) | Self::Enemy(EnemySpec { body, .. }),
            ) if new.setup != SetupState::Unavailable => body.clone_from(new),
            (Action::SetPriority { source, priority, .. }, Self::Bot(bot)) => {
                bot.priorities.remove(source);
                bot.priorities.extend(priority.map(|priority| (*source, priority)));
            }
            _ => return None,
        }
        Some(self)
    }
}

impl Action {
    /// The cell that it loads or unloads.
    fn cell(&self) -> Option<CellId> {
        let (Self::UnloadCell { at } | Self::LoadCell { at }) = self else { return None };
        at.cell()
    }

    /// The cell that it sends a unit to.
    fn destination(&self) -> Option<CellId> {
        match self {
            Self::Teleport { to: at, .. }
            | Self::Place(Thing::Bot(BotSpec { at, .. }) | Thing::Enemy(EnemySpec { at, .. })) => {
                at.cell()
            }
            _ => None,
        }
    }

    /// Whether two actions change the same setting or the same thing. Orders change neither.
    fn is_about_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set { key, .. }, Self::Set { key: other, .. }) => key == other,
            (Self::Order(_) | Self::Cancel { .. }, _)
            | (_, Self::Order(_) | Self::Cancel { .. }) => false,
            _ => self.subject().is_some() && self.subject() == other.subject(),
        }
    }

    fn supersedes(&self, earlier: &Self) -> bool {
        self.is_about_same(earlier)
            && match (self, earlier) {
                (Self::SetPriority { source, .. }, Self::SetPriority { source: other, .. }) => {
                    source == other
                }
                (Self::Change { .. }, _) => false,
                _ => std::mem::discriminant(self) == std::mem::discriminant(earlier),
            }
    }
}
