//! Finds a bot's kit. A scenario's own class goes before a built-in one of the same name, so that
//! a later release can add classes.

use crate::bots::{Class, KitSpec};
use crate::scenario::{BotSpec, Document, EntitySpec};
use crate::world::Name;

#[doc(hidden)]
impl Document {
    /// A class's kits, the usual one first.
    pub fn class(&self, name: &str) -> Option<&[KitSpec]> {
        Some(self.classes.get(name).or_else(|| Some(&Class::named(name)?.specs))?)
    }

    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        let builtin = Class::all().iter().map(|class| class.name);
        builtin
            .filter(|name| !self.classes.contains_key(*name))
            .chain(self.classes.keys().map(|it| &it[..]))
    }

    pub fn all_kits(&self) -> impl Iterator<Item = &KitSpec> {
        self.class_names().filter_map(|name| self.class(name)).flatten()
    }

    /// `None` only before the scenario has been checked.
    pub fn kit_of(&self, bot: &BotSpec) -> Option<&KitSpec> {
        self.class(&bot.class)?.iter().find(|kit| bot.role.is_none_or(|role| kit.role == role))
    }

    /// The name of the pet that comes with a thing.
    pub(in crate::scenario) fn pet_of(&self, entity: &EntitySpec) -> Option<Name> {
        let EntitySpec::Bot(bot) = entity else { return None };
        let pet = self.kit_of(bot)?.pet.as_ref().filter(|_| bot.brain.thinks())?;
        Some(BotSpec::pet_name(&bot.name, &pet.title))
    }

    /// What the names of pets add to their owners', such as "'s wolf".
    pub(in crate::scenario) fn pet_endings(&self) -> impl Iterator<Item = Name> {
        self.all_kits().flat_map(|kit| &kit.pet).map(|pet| BotSpec::pet_name("", &pet.title))
    }

    /// The bot that a pet of this name would belong to. An edit can give any bot a pet.
    pub(in crate::scenario) fn owner_of<'a>(&self, pet: &'a str) -> Option<&'a str> {
        if !pet.contains("'s ") {
            return None;
        }
        self.pet_endings().find_map(|ending| pet.strip_suffix(&*ending))
    }
}
