//! All that the names in a scenario may stand for, and the check that each stands for something.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use super::error::nearest;
use super::json::as_key;
use super::ranges::Checked;
use super::references::{HolderFate, Reference, ReferenceHolder, Referent};
use super::{Document, EntityKind, EntitySpec, EventAction, InputError};
use crate::bots::{KitSpec, MatchWord, Relation};
use crate::scoring::Role;
use crate::world::{ADD_INFIX, Name};

#[derive(Default)]
pub(super) struct Vocabulary {
    /// With the pets that bots begin with.
    entities: BTreeMap<Name, EntityKind>,
    /// Such as "'s wolf". An edit can give any bot a pet.
    pet_endings: BTreeSet<Name>,
    /// The first names of those that have an alias, by which the levers of tiles know their walls.
    aliased: BTreeMap<Name, Name>,
    /// The names of the entries that have a `count`.
    crowds: BTreeSet<Name>,
    roles_and_groups: BTreeSet<Name>,
    classes: BTreeSet<Name>,
    brains: BTreeSet<Name>,
    /// What each ability is known as, by that and by its name.
    abilities: BTreeMap<Name, Name>,
    /// The same for mechanics.
    mechanics: BTreeMap<Name, Name>,
}

impl Document {
    pub(super) fn vocabulary(&self) -> Vocabulary {
        let mut words = Vocabulary::default();
        words.roles_and_groups.extend(Role::VARIANTS.iter().map(|role| role.to_string().into()));
        words.classes.extend(self.class_names().map(Name::from));
        words.brains.extend(self.brains.keys().map(|key| Name::from(&key[..])));
        words.pet_endings.extend(self.pet_endings());
        let written = self.entries().chain(self.placements().map(|(_, it)| it.clone()));
        words.crowds.extend(written.filter(|it| it.crowd().0 > 1).map(|it| it.name().clone()));
        if self.repeat.is_some() {
            words.aliased.extend(self.aliases.iter().map(|it| (it.of.clone(), it.name.clone())));
        }
        for (_, entity) in self.entities() {
            words.entities.extend(self.pet_of(&entity).map(|pet| (pet, EntityKind::Bot)));
            words.entities.insert(entity.name().clone(), entity.kind());
            match entity {
                EntitySpec::Bot(bot) => words.roles_and_groups.extend([bot.group.into()]),
                EntitySpec::Enemy(enemy) => {
                    for mechanic in enemy.mechanics() {
                        add_spell(&mut words.mechanics, &mechanic.title(), &mechanic.spell_id());
                    }
                }
                EntitySpec::Hazard(_) | EntitySpec::Wall(_) | EntitySpec::Marker(_) => {}
            }
        }
        for event in &self.events {
            if let EventAction::Edit { set, .. } = &event.action {
                for (name, id) in set.mechanic_names() {
                    add_spell(&mut words.mechanics, name, id);
                }
            }
        }
        for ability in self.all_kits().flat_map(KitSpec::all_abilities) {
            add_spell(&mut words.abilities, &ability.spell.name.text, &ability.spell.id().text);
        }
        words
    }

    /// Checks that every reference stands for something, and spells it as that does.
    pub(super) fn check_references(&mut self) -> Checked {
        let words = self.vocabulary();
        let mut first_fault = None;
        self.visit_references(&mut |reference| {
            if reference.may_dangle || first_fault.is_some() {
                return HolderFate::Keep;
            }
            match words.find(reference.to, reference.name) {
                Some(name) if *name == *reference.name => HolderFate::Keep,
                Some(name) => HolderFate::Rename(name),
                None => {
                    first_fault = Some(words.unknown(&reference));
                    HolderFate::Keep
                }
            }
        });
        first_fault.map_or(Ok(()), Err)
    }
}

/// What a spell is known as goes before another's name.
fn add_spell(spells: &mut BTreeMap<Name, Name>, name: &str, id: &str) {
    spells.entry(name.into()).or_insert_with(|| id.into());
    spells.insert(id.into(), id.into());
}

impl Vocabulary {
    /// The name as a scenario keeps it. Roles, classes, relations and a brain's abilities may be
    /// given in any letter case, and a spell by its new name.
    pub fn find(&self, referent: Referent<'_>, given: &str) -> Option<Name> {
        if self.has(referent, given) {
            return Some(given.into());
        }
        let key = as_key(given.trim());
        match referent {
            Referent::Audience if self.has(referent, &key) => Some(key.into()),
            Referent::Landmark if key.parse::<Relation>().is_ok() => Some(key.into()),
            Referent::Quarry if key.parse::<MatchWord>().is_ok() => Some(key.into()),
            Referent::Spell => self.abilities.get(given).or(self.mechanics.get(given)).cloned(),
            Referent::Ability => {
                let mut fitting = self.abilities.iter().filter(|(name, _)| as_key(name) == key);
                let by_id = fitting.clone().find(|(name, id)| name == id);
                by_id.or(fitting.next()).map(|(_, id)| id.clone())
            }
            _ => None,
        }
    }

    /// Whether a word means several units, or a place, to an order or a rule.
    pub fn is_reserved(&self, word: &str) -> bool {
        self.is_collective(word)
            || word.parse::<Relation>().is_ok()
            || word.parse::<MatchWord>().is_ok()
    }

    /// Whether it is a role, a group or a class.
    pub fn is_collective(&self, word: &str) -> bool {
        self.roles_and_groups.contains(word) || self.classes.contains(word)
    }

    pub fn is_mechanic(&self, name: &str) -> bool {
        self.mechanics.contains_key(name)
    }

    fn has(&self, referent: Referent<'_>, name: &str) -> bool {
        let is_known_as =
            |spells: &BTreeMap<Name, Name>| spells.get(name).is_some_and(|id| **id == *name);
        let kind = || self.kind_of(name);
        let is_unit = || matches!(kind(), Some(EntityKind::Bot | EntityKind::Enemy));
        match referent {
            Referent::Entity => kind().is_some(),
            Referent::Unit => is_unit(),
            Referent::Bot => kind() == Some(EntityKind::Bot),
            Referent::Marker => kind() == Some(EntityKind::Marker),
            Referent::Wall => {
                let alias = self.aliased.get(name).and_then(|alias| self.kind_of(alias));
                [kind(), alias].contains(&Some(EntityKind::Wall))
            }
            Referent::Addressee => {
                self.roles_and_groups.contains(name) || self.has(Referent::Bot, name)
            }
            Referent::Audience => {
                self.classes.contains(name) || self.has(Referent::Addressee, name)
            }
            Referent::Landmark => is_unit() || kind() == Some(EntityKind::Marker),
            Referent::Quarry => is_unit() || self.crowds.contains(name) || self.is_add(name),
            Referent::Spell => is_known_as(&self.abilities) || is_known_as(&self.mechanics),
            Referent::Ability => is_known_as(&self.abilities),
            Referent::Class => self.classes.contains(name),
            Referent::Brain => self.brains.contains(name),
            Referent::RuleOfBrain(_) | Referent::RuleOfBot(_) => true,
        }
    }

    /// Whether an enemy could summon one of this name.
    fn is_add(&self, name: &str) -> bool {
        name.rsplit_once(ADD_INFIX).is_some_and(|(master, number)| {
            number.parse::<u32>().is_ok() && self.kind_of(master) == Some(EntityKind::Enemy)
        })
    }

    pub fn kind_of(&self, name: &str) -> Option<EntityKind> {
        let is_bot = |owner: &str| self.entities.get(owner) == Some(&EntityKind::Bot);
        let is_pet = |ending: &Name| name.strip_suffix(&**ending).is_some_and(is_bot);
        match self.entities.get(name) {
            None if self.pet_endings.iter().any(is_pet) => Some(EntityKind::Bot),
            kind => kind.copied(),
        }
    }

    /// The error for a name that stands for nothing, with the nearest that does.
    pub fn unknown_name(&self, referent: Referent<'_>, place: &str, given: &str) -> InputError {
        let what = match referent {
            Referent::Entity => "thing called",
            Referent::Unit => "unit called",
            Referent::Bot | Referent::Addressee => "bot called",
            Referent::Wall => "wall called",
            Referent::Marker => "marker called",
            Referent::Audience => "role, class, group or bot called",
            Referent::Landmark => "unit or marker called",
            Referent::Quarry => "unit or sort of enemy called",
            Referent::Spell => "spell or mechanic called",
            Referent::Ability => "ability called",
            Referent::Class => "class",
            Referent::Brain => "brain called",
            Referent::RuleOfBrain(_) | Referent::RuleOfBot(_) => "rule called",
        };
        let relations = Relation::VARIANTS.iter().map(|relation| Name::from(relation.to_string()));
        let sorts = MatchWord::VARIANTS.iter().map(|word| Name::from(word.to_string()));
        let words =
            (self.entities.keys().chain(self.abilities.keys()).chain(self.mechanics.keys()))
                .chain(&self.roles_and_groups)
                .chain(&self.crowds)
                .chain(&self.classes)
                .chain(&self.brains);
        let suggested = if referent == Referent::Addressee { Referent::Bot } else { referent };
        let known: BTreeSet<Name> = (words.filter(|word| self.has(suggested, word)).cloned())
            .chain(relations.filter(|_| referent == Referent::Landmark))
            .chain(sorts.filter(|_| referent == Referent::Quarry))
            .collect();
        // Every class's spells together are too many to list, and a rule mostly means a mechanic.
        if referent == Referent::Spell
            && !self.mechanics.is_empty()
            && nearest(given, known.iter().map(|it| &**it)).is_none()
        {
            return InputError::unknown(place, what, given, self.mechanics.keys());
        }
        // A key has been read with its spaces as underscores.
        let given = if referent == Referent::Ability { &given.replace('_', " ") } else { given };
        InputError::unknown(place, what, given, known)
    }

    fn unknown(&self, reference: &Reference<'_>) -> InputError {
        let error = self.unknown_name(reference.to, &reference.place.to_string(), reference.name);
        match reference.holder {
            ReferenceHolder::Property(entity, _) => error.about(entity, None),
            ReferenceHolder::Rule(rule) => error.in_rule(rule),
            ReferenceHolder::Event | ReferenceHolder::Ability | ReferenceHolder::Goal => error,
        }
    }
}
