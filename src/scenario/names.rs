//! The names in a scenario: finding a free one, and changing one wherever it is mentioned.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[cfg(feature = "unstable")]
use super::Action;
use super::format::Document;
use super::{InputError, MarkerSpec, Thing};
use crate::scoring::Role;
use crate::world::Name;

/// Another name for one of the things that a `count` or a `repeat` makes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an alias: an object with \"of\" and \"name\"")]
pub struct Alias {
    /// The name that it would have had, such as "Wolf 2".
    pub of: Name,
    pub name: Name,
}

impl Document {
    /// Gives a thing that a `count` or a `repeat` has made its alias, and a lever its wall's.
    pub(super) fn use_aliases(&self, thing: &mut Thing) {
        thing.identify(self.alias(thing.name()), thing.id().clone());
        if let Thing::Marker(MarkerSpec { opens: Some(wall), .. }) = thing {
            *wall = self.alias(wall);
        }
    }

    /// The roles and the groups, which an order may be given to.
    pub fn addressees(&self) -> BTreeSet<Name> {
        let groups = self.things().filter_map(|(_, thing)| match thing {
            Thing::Bot(bot) => Some(bot.group),
            _ => None,
        });
        Role::VARIANTS.iter().map(Role::to_string).chain(groups).map(Name::from).collect()
    }

    /// The name itself, if it has none.
    pub(super) fn alias(&self, name: &Name) -> Name {
        let found = self.aliases.binary_search_by(|alias| alias.of.cmp(name));
        found.map_or(name, |index| &self.aliases[index].name).clone()
    }
}

#[cfg(feature = "unstable")]
impl Document {
    /// `stem`, or `stem` with the first number that makes it no thing's name or id.
    pub fn fresh_name(&self, stem: &str) -> Name {
        let mut taken = self.names();
        taken.extend(self.things().map(|(_, thing)| thing.id().clone()));
        let numbered = (2..).map(|number| Name::from(format!("{stem} {number}")));
        let mut names = std::iter::once(stem.into()).chain(numbered);
        names.find(|name| !taken.contains(name)).expect("the numbers outlast the names")
    }

    /// Changes what a thing is called, wherever it is mentioned. A unit keeps its id, and so its luck.
    pub fn rename(&mut self, old: &Name, new: &Name) -> Result<(), InputError> {
        let names = self.names();
        if old == new || !names.contains(old) {
            return Ok(());
        }
        if names.contains(new) {
            return Err(name_is_taken("name", new));
        }
        let placed: BTreeSet<Name> = self.things().map(|(_, it)| it.name().clone()).collect();
        let is_written = |it: &Thing| it.name() == old && it.crowd().0 == 1;
        let relabel = |it: &mut Thing| it.identify(new.clone(), it.id().clone());
        let before = self.clone();
        let mention = |name: &mut Name| {
            if name == old {
                *name = new.clone();
            } else if before.owner_of(name) == Some(old) && !placed.contains(name) {
                *name = format!("{new}{}", &name[old.len()..]).into();
            }
        };

        if self.is_generated(old) {
            self.set_alias(old, new);
        } else {
            let mut entries: Vec<Thing> = self.entries().collect();
            entries.iter_mut().filter(|it| is_written(it)).for_each(relabel);
            self.set_entries(entries);
        }
        // The tiles' levers are written once, so they find their walls through the aliases.
        if self.repeat.is_none() || !self.is_generated(new) {
            self.markers.iter_mut().flat_map(|it| &mut it.opens).for_each(mention);
        }
        self.rename_in_rules(old, new);
        self.enemies.iter_mut().flat_map(|it| &mut it.main_tank).for_each(mention);
        for event in &mut self.events {
            match &mut event.action {
                Action::Place(thing) if is_written(thing) => relabel(thing),
                Action::Place(Thing::Enemy(it)) => it.main_tank.iter_mut().for_each(mention),
                Action::Place(Thing::Marker(it)) => it.opens.iter_mut().for_each(mention),
                Action::Place(_) => {}
                action => action.for_each_mention(mention),
            }
        }
        Ok(())
    }

    /// Drops the events about things that are never placed.
    pub fn drop_orphans(&mut self) {
        let mut known = self.names();
        known.extend(self.walls.iter().map(|wall| wall.name.clone()));
        known.extend(self.addressees());
        let before = Self { events: Vec::new(), ..self.clone() };
        let is_known = |name: &Name| {
            known.contains(name) || before.owner_of(name).is_some_and(|it| known.contains(it))
        };
        self.markers.iter_mut().for_each(|it| _ = it.opens.take_if(|wall| !is_known(wall)));
        self.enemies.iter_mut().for_each(|it| _ = it.main_tank.take_if(|bot| !is_known(bot)));
        self.events.retain_mut(|event| {
            if let Action::Place(Thing::Enemy(enemy)) = &mut event.action {
                enemy.main_tank.take_if(|bot| !is_known(bot));
            }
            let mut is_orphan = false;
            event.action.for_each_mention(|name| is_orphan |= !is_known(name));
            !is_orphan
        });
    }

    pub(super) fn names(&self) -> BTreeSet<Name> {
        self.things()
            .flat_map(|(_, thing)| self.pet_of(&thing).into_iter().chain([thing.name().clone()]))
            .collect()
    }

    /// Whether a `count` or a `repeat` has made this name, so that it is written nowhere.
    fn is_generated(&self, name: &Name) -> bool {
        let is_crowd = |thing: &Thing| thing.crowd().0 > 1;
        let entries = self.entries().filter(|it| self.repeat.is_some() || is_crowd(it));
        let placed = self.placements().map(|(_, it)| it.clone()).filter(is_crowd);
        (entries.flat_map(|it| self.copies(it)).chain(placed.flat_map(|it| self.members(it))))
            .any(|thing| thing.name() == name)
    }

    fn set_alias(&mut self, old: &Name, new: &Name) {
        let earlier = self.aliases.iter().position(|alias| alias.name == *old);
        let of = earlier.map_or_else(|| old.clone(), |index| self.aliases.remove(index).of);
        if of != *new {
            let index = self.aliases.partition_point(|alias| alias.of < of);
            self.aliases.insert(index, Alias { of, name: new.clone() });
        }
    }
}

pub(super) fn name_is_taken(place: &str, name: &str) -> InputError {
    InputError::new(place, format!("something else is already called {name:?}"))
}
