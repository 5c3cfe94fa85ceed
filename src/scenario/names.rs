//! The names in a scenario: finding a free one, and changing one wherever it is mentioned.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::format::Document;
use super::ranges::Checked;
use super::references::{
    HolderFate, ReferenceHolder, Referent, visit_references_in, visit_references_in_brain,
};
use super::{BrainSpec, EntityKind, EntitySpec, EventAction, InputError, MarkerSpec};
use crate::scoring::Role;
use crate::world::{ADD_INFIX, Name};

/// Means one entity, also after it has been renamed, and on either side of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityId {
    id: Name,
    /// What it was called then. It tells apart units to which a file has given the same luck.
    name: Name,
}

/// Another name for one of the things that a `count` or a `repeat` makes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an alias: an object with \"of\" and \"name\"")]
pub struct Alias {
    /// The name that it would have had, such as "Wolf 2".
    pub of: Name,
    pub name: Name,
}

impl Document {
    /// Gives a thing that a `count` or a `repeat` has made its alias, and a lever its wall's.
    pub(super) fn use_aliases(&self, entity: &mut EntitySpec) {
        entity.identify(self.alias(entity.name()), entity.id().clone());
        if let EntitySpec::Marker(MarkerSpec { opens: Some(wall), .. }) = entity {
            *wall = self.alias(wall);
        }
    }

    /// The roles and the groups, which an order may be given to.
    pub fn addressees(&self) -> BTreeSet<Name> {
        let groups = self.every_bot().map(|bot| bot.group);
        Role::VARIANTS.iter().map(Role::to_string).chain(groups).map(Name::from).collect()
    }

    /// The name itself, if it has none.
    pub(super) fn alias(&self, name: &Name) -> Name {
        let found = self.aliases.binary_search_by(|alias| alias.of.cmp(name));
        found.map_or(name, |index| &self.aliases[index].name).clone()
    }

    /// A pet goes by its owner's.
    pub fn id_of(&self, name: &str) -> Option<EntityId> {
        let named = |name: &str| self.entities().find(|(_, entity)| **entity.name() == *name);
        let (_, entity) = named(name).or_else(|| named(self.owner_of(name)?))?;
        Some(EntityId { id: entity.id().clone(), name: entity.name().clone() })
    }

    /// What an entity is called now. `None` if it has been deleted.
    pub fn name_of(&self, wanted: &EntityId) -> Option<Name> {
        let fitting = self.entities().filter(|(_, entity)| *entity.id() == wanted.id);
        let names = fitting.map(|(_, entity)| entity.name().clone());
        names.min_by_key(|name| *name != wanted.name)
    }

    /// What `other` calls the entity, or the pet, that has this name here.
    pub fn name_in(&self, other: &Self, name: &str) -> Option<Name> {
        let id = self.id_of(name)?;
        let pet_ending = name.strip_prefix(&*id.name)?;
        Some(format!("{}{pet_ending}", other.name_of(&id)?).into())
    }

    /// An action that was made for this scenario, with the names that its entities have in `other`.
    pub fn action_in(&self, other: &Self, action: &EventAction) -> EventAction {
        let mut translated = action.clone();
        visit_references_in(&mut translated, &mut |reference| match self
            .name_in(other, reference.name)
        {
            Some(name) if reference.to.may_be_entity() => HolderFate::Rename(name),
            _ => HolderFate::Keep,
        });
        translated
    }

    /// All that a brain can name: the units and the markers.
    pub fn roster(&self) -> Vec<EntityId> {
        let all = self.entities().map(|(_, entity)| entity);
        let named = all.filter(|it| !matches!(it, EntitySpec::Hazard(_) | EntitySpec::Wall(_)));
        named.map(|it| EntityId { id: it.id().clone(), name: it.name().clone() }).collect()
    }

    /// Gives a brain that was made for an earlier [roster](Self::roster) the names that they have now.
    pub fn update_names_in(&self, brain: &mut BrainSpec, roster: &[EntityId]) {
        visit_references_in_brain(brain, &mut |reference| {
            let meant = roster.iter().find(|it| *it.name == *reference.name);
            let name =
                meant.filter(|_| reference.to.may_be_entity()).and_then(|it| self.name_of(it));
            name.map_or(HolderFate::Keep, HolderFate::Rename)
        });
    }

    /// `stem`, or `stem` with the first number that makes it no thing's name or id.
    pub fn fresh_name(&self, stem: &str) -> Name {
        let mut taken = self.names();
        taken.extend(self.entities().map(|(_, entity)| entity.id().clone()));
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
        self.check_word_is_free(new)?;
        let placed: BTreeSet<Name> = self.entities().map(|(_, it)| it.name().clone()).collect();
        let pet_endings: Vec<Name> = self.pet_endings().collect();
        // A file may call an entity "priest". Whatever meant the class by that has to go on doing so.
        let words = self.vocabulary();
        let is_collective = words.is_collective(old);
        let is_bot = words.kind_of(old) == Some(EntityKind::Bot);
        let relabel = |entity: &mut EntitySpec| {
            if entity.name() == old && entity.crowd().0 == 1 {
                entity.identify(new.clone(), entity.id().clone());
            }
        };
        if self.is_generated(old) {
            self.set_alias(old, new);
        } else {
            let mut entries: Vec<EntitySpec> = self.entries().collect();
            entries.iter_mut().for_each(relabel);
            self.set_entries(entries);
        }
        for event in &mut self.events {
            if let EventAction::Place(entity) = &mut event.action {
                relabel(entity);
            }
        }
        // The tiles' levers are written once, so they find their walls through the aliases.
        let is_tiled = self.repeat.is_some() && self.is_generated(new);
        let levers_of_tiles = is_tiled.then(|| self.markers.clone());
        self.visit_references(&mut |reference| match reference.name.strip_prefix(&**old) {
            _ if !reference.to.may_be_entity() => HolderFate::Keep,
            Some("") if is_collective && reference.to == Referent::Audience => HolderFate::Keep,
            Some("") if !is_bot && reference.to == Referent::Addressee => HolderFate::Keep,
            Some("") => HolderFate::Rename(new.clone()),
            Some(ending)
                if (pet_endings.contains(&ending.into()) || ending.starts_with(ADD_INFIX))
                    && !placed.contains(reference.name) =>
            {
                HolderFate::Rename(format!("{new}{ending}").into())
            }
            _ => HolderFate::Keep,
        });
        for BrainSpec { rules, targets, .. } in self.brains.values_mut() {
            let audiences = rules
                .iter_mut()
                .map(|it| &mut it.who)
                .chain(targets.iter_mut().map(|it| &mut it.who));
            audiences
                .filter(|who| is_bot && who.contains(old))
                .for_each(|who| who.push(new.clone()));
        }
        if let Some(markers) = levers_of_tiles {
            self.markers = markers;
        }
        Ok(())
    }

    /// Refuses a new name for a unit, a group or a class that rules and orders would take for another.
    pub fn check_word_is_free(&self, word: &str) -> Checked {
        let words = self.vocabulary();
        if words.is_reserved(word) {
            let cause =
                format!("to rules and orders, {word:?} is a role, a class, a group or a place");
            return Err(InputError::new("name", cause));
        }
        match words.kind_of(word) {
            Some(_) => Err(name_is_taken("name", word)),
            None => Ok(()),
        }
    }

    /// Clears the references to things that are never placed.
    pub fn drop_orphans(&mut self) {
        let words = self.vocabulary();
        self.visit_references(&mut |reference| {
            let is_orphan =
                reference.to.may_be_entity() && words.find(reference.to, reference.name).is_none();
            if is_orphan { HolderFate::Clear } else { HolderFate::Keep }
        });
    }

    /// In words, the references that were cleared when this scenario became `after`.
    pub fn references_lost_in(&self, after: &Self) -> Vec<String> {
        let words = after.vocabulary();
        let (mut lost, mut events) = (BTreeSet::new(), 0);
        self.clone().visit_references(&mut |reference| {
            if reference.to.may_be_entity() && words.find(reference.to, reference.name).is_none() {
                match reference.holder {
                    ReferenceHolder::Property(entity, key) if words.kind_of(entity).is_some() => {
                        let property = if *key == "opens" { "wall" } else { "main tank" };
                        lost.insert(format!("{entity}'s {property}"));
                    }
                    ReferenceHolder::Rule(rule) => {
                        lost.insert(format!("its place in the rule “{rule}”"));
                    }
                    ReferenceHolder::Goal => {
                        lost.insert("the scene's goal".into());
                    }
                    ReferenceHolder::Event if !reference.may_dangle => events += 1,
                    _ => {}
                }
                return HolderFate::Clear;
            }
            HolderFate::Keep
        });
        let events = match events {
            0 => None,
            1 => Some("1 event about it".into()),
            _ => Some(format!("{events} events about it")),
        };
        lost.into_iter().chain(events).collect()
    }

    pub(super) fn rename_references(
        &mut self,
        is_meant: impl Fn(Referent<'_>) -> bool,
        old: &str,
        new: &str,
    ) {
        self.visit_references(&mut |reference| {
            let is_its = is_meant(reference.to) && reference.name == old;
            if is_its { HolderFate::Rename(new.into()) } else { HolderFate::Keep }
        });
    }

    pub(super) fn clear_references(&mut self, is_meant: impl Fn(Referent<'_>) -> bool, name: &str) {
        self.visit_references(&mut |reference| {
            if is_meant(reference.to) && reference.name == name {
                HolderFate::Clear
            } else {
                HolderFate::Keep
            }
        });
    }

    pub(super) fn names(&self) -> BTreeSet<Name> {
        self.entities()
            .flat_map(|(_, entity)| self.pet_of(&entity).into_iter().chain([entity.name().clone()]))
            .collect()
    }

    /// Whether a `count` or a `repeat` has made this name, so that it is written nowhere.
    fn is_generated(&self, name: &Name) -> bool {
        let is_crowd = |entity: &EntitySpec| entity.crowd().0 > 1;
        let entries = self.entries().filter(|it| self.repeat.is_some() || is_crowd(it));
        let placed = self.placements().map(|(_, it)| it.clone()).filter(is_crowd);
        (entries.flat_map(|it| self.copies(it)).chain(placed.flat_map(|it| self.members(it))))
            .any(|entity| entity.name() == name)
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
