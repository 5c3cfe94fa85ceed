//! Writes a user's changes to abilities and to the scenario's own classes. They hold from its start.

use std::collections::BTreeSet;

use super::editing::free_key;
use super::{key_of, title_of};
use crate::bots::TargetRule;
use crate::bots::{AbilityOverride, AbilitySpec, AbilityTier, EvaluatorSpec, KitSpec, Rule};
use crate::scenario::references::{HolderFate, Referent, visit_references_in_rule};
use crate::scenario::references::{Reference, visit_references_in_target_rule};
use crate::scenario::{BotSpec, Document, EntitySpec, EventAction, InputError, Patch};
use crate::scoring::{Category, Role};
use crate::world::{Aim, Archetype, Mechanic, Name, ResourceKind, Spell, SpellEffect, SpellName};

/// Where a change to an ability's curves, scores and tier is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TacticsHome {
    /// So that the brain's file and its verdict have it.
    Brain,
    /// For a task that allows no change to brains.
    Class,
}

impl Document {
    /// What people call a class.
    pub fn class_title(&self, key: &str) -> String {
        let mut titles = self.classes.get(key).into_iter().flatten().map(|kit| &kit.title);
        titles.find(|title| key_of(title) == key).cloned().unwrap_or_else(|| title_of(key))
    }

    /// What the scene's bots and enemies now call the spells that are known as `id`.
    pub fn spell_title(&self, id: &str) -> String {
        let mut titles = BTreeSet::new();
        for entity in self.entries().chain(self.placements().map(|(_, placed)| placed.clone())) {
            match entity {
                EntitySpec::Bot(bot) => {
                    let abilities = self.kit_of(&bot).into_iter().flat_map(KitSpec::all_abilities);
                    let spells = abilities.map(|it| &it.spell).filter(|it| it.id().text == id);
                    titles.extend(spells.map(|spell| spell.name.text.clone()));
                }
                EntitySpec::Enemy(enemy) => {
                    let mechanics = enemy.mechanics().iter().filter(|it| it.spell_id() == id);
                    titles.extend(mechanics.map(Mechanic::title));
                }
                EntitySpec::Hazard(_) | EntitySpec::Wall(_) | EntitySpec::Marker(_) => {}
            }
        }
        if titles.is_empty() { id.into() } else { Vec::from_iter(titles).join(" or ") }
    }

    /// A rule for people to read, with its spells as they are called now.
    pub fn with_spell_titles(&self, rule: &Rule) -> Rule {
        let mut titled = rule.clone();
        visit_references_in_rule(&mut titled, &mut |reference| self.as_title(&reference));
        titled
    }

    pub fn target_rule_with_spell_titles(&self, rule: &TargetRule) -> TargetRule {
        let mut titled = rule.clone();
        visit_references_in_target_rule(&mut titled, &mut |reference| self.as_title(&reference));
        titled
    }

    fn as_title(&self, reference: &Reference<'_>) -> HolderFate {
        match reference.to {
            Referent::Spell => HolderFate::Rename(self.spell_title(reference.name).into()),
            _ => HolderFate::Keep,
        }
    }

    /// Makes a class of a bot's kit, and gives it to that bot. Rules for the old class still mean it.
    pub fn copy_class_of(&mut self, name: &str, now_ms: u32) {
        let Some(class) = self.bot(name, now_ms).map(|bot| bot.class) else { return };
        let words = self.vocabulary();
        let is_taken = |key: &str| words.is_reserved(key) || words.kind_of(key).is_some();
        let key = free_key(&format!("my_{class}"), is_taken);

        // Events may give it other classes and roles, and the copy must change no fight.
        let mut versions = self.versions_of_bot(name);
        versions.retain(|(_, bot)| bot.class == class);
        let mut kits = self.class(&class).unwrap_or_default().to_vec();
        kits.retain(|kit| versions.iter().any(|(_, bot)| self.kit_of(bot) == Some(kit)));
        for kit in &mut kits {
            kit.known_as.push(class.clone());
        }
        let has_one_role = kits.len() == 1;
        self.classes.insert(key.clone(), kits);

        for (at_ms, _) in versions {
            let Some(before) = self.bot(name, at_ms) else { continue };
            let role = if has_one_role { None } else { before.role };
            let after = BotSpec { class: key.clone(), role, ..before.clone() };
            let set = Patch::between(&EntitySpec::Bot(before), &EntitySpec::Bot(after));
            if !set.is_empty() {
                self.record(EventAction::Edit { name: name.into(), set }, at_ms);
            }
        }
    }

    /// Gives a bot a class of its own, which has a plain body and no abilities.
    pub fn start_class_for(&mut self, bot: &Name, now_ms: u32) {
        let words = self.vocabulary();
        let key =
            free_key("my_class", |key| words.is_reserved(key) || words.kind_of(key).is_some());
        let kit = KitSpec {
            role: Role::Melee,
            title: title_of(&key),
            known_as: Vec::new(),
            scan_range: 20.0,
            sight: None,
            band: None,
            body: Archetype {
                max_health: 500.0,
                resource: ResourceKind::Energy,
                ..Archetype::default()
            },
            abilities: Vec::new(),
            pet: None,
        };
        self.classes.insert(key.clone(), vec![kit]);
        self.amend_bot_from_start(bot, now_ms, |it| (it.class, it.role) = (key, None));
    }

    /// Changes a bot's kit, if its class is the scenario's own.
    pub fn amend_kit_of(&mut self, bot: &str, now_ms: u32, change: impl FnOnce(&mut KitSpec)) {
        if let Some(kit) = self.bot(bot, now_ms).and_then(|bot| self.own_kit_mut(&bot)) {
            change(kit);
        }
    }

    /// A bot as it is at the start, and after each time at which it may be placed or edited.
    fn versions_of_bot(&self, name: &str) -> Vec<(u32, BotSpec)> {
        let mut times = vec![0];
        for event in &self.events {
            match &event.action {
                EventAction::Place(EntitySpec::Bot(_)) => times.push(event.at_ms),
                EventAction::Edit { name: edited, .. } if **edited == *name => {
                    times.push(event.at_ms)
                }
                _ => {}
            }
        }
        times.dedup();
        times.into_iter().filter_map(|at_ms| Some((at_ms, self.bot(name, at_ms)?))).collect()
    }

    /// Gives a bot's own class a title, and the key that goes with it.
    pub fn rename_class_of(
        &mut self,
        bot: &str,
        now_ms: u32,
        title: &str,
    ) -> Result<(), InputError> {
        let Some(bot) = self.bot(bot, now_ms) else { return Ok(()) };
        let (old, new) = (&bot.class, key_of(title));
        if new != *old {
            self.check_word_is_free(&new)?;
        }
        let Some(kit) = self.own_kit_mut(&bot) else { return Ok(()) };
        kit.title = title.trim().into();
        let kits = self.classes.remove(old).unwrap_or_default();
        self.rename_references(|to| matches!(to, Referent::Class | Referent::Audience), old, &new);
        self.classes.insert(new, kits);
        Ok(())
    }

    /// A name for a new ability, which no spell has or is known as.
    pub fn fresh_ability_name(&self) -> String {
        let words = self.vocabulary();
        let mut names = (1..).map(|number| format!("Ability {number}"));
        let is_free = |name: &String| words.find(Referent::Spell, name).is_none();
        names.find(is_free).expect("the numbers outlast the names")
    }

    /// Adds a plain attack to a bot's own class, unless it has one of this name.
    pub fn add_ability_to(&mut self, bot: &str, now_ms: u32, name: &str) {
        let Some(kit) = self.bot(bot, now_ms).and_then(|bot| self.own_kit_mut(&bot)) else {
            return;
        };
        if kit.abilities.iter().any(|ability| ability.spell.id().text == name) {
            return;
        }
        let plain = Spell::new(name, Aim::Enemy, vec![SpellEffect::Damage(100.0)]);
        let range = kit.band.map_or(plain.range, |[_, farthest]| farthest + 2.0);
        let value = EvaluatorSpec { base: 0.5, ..EvaluatorSpec::default() };
        kit.abilities.push(AbilitySpec {
            spell: Spell { range, cooldown_ms: 6000, ..plain },
            tier: AbilityTier::Rotation,
            when: Vec::new(),
            list_when: Vec::new(),
            consider: Vec::new(),
            any_enemy: false,
            approach: false,
            score: [(Category::Damage, value)].into(),
        });
    }

    /// Takes an ability out of a bot's own class, and out of the brains if no other class has it.
    pub fn remove_ability_of(&mut self, bot: &str, now_ms: u32, id: &str) {
        let Some(kit) = self.bot(bot, now_ms).and_then(|bot| self.own_kit_mut(&bot)) else {
            return;
        };
        kit.abilities.retain(|ability| ability.spell.id().text != id);
        if self.count_abilities_known_as(id) == 0 {
            self.clear_references(|to| to == Referent::Ability, id);
        }
    }

    /// Changes an ability as a bot has it. Its spell can change only in the scenario's own class.
    pub fn amend_ability_of(
        &mut self,
        bot: &str,
        now_ms: u32,
        id: &str,
        home: TacticsHome,
        change: impl FnOnce(&mut AbilitySpec),
    ) {
        let Some(spec) = self.bot(bot, now_ms) else { return };
        let abilities = self.kit_of(&spec).map_or(&[][..], |kit| &kit.abilities);
        let Some(slot) = abilities.iter().position(|it| it.spell.id().text == id) else { return };
        let usual = abilities[slot].clone();
        let brain = spec.brain.name().and_then(|key| self.brains.get(key));
        let present = usual.overridden(brain.and_then(|brain| brain.abilities.get(id)));
        let mut wanted = present.clone();
        change(&mut wanted);

        let tactics = usual.override_for(wanted.clone());
        if home == TacticsHome::Brain && tactics != usual.override_for(present) {
            self.amend_brain_of(bot, now_ms, |brain| {
                brain.abilities.remove(id);
                if tactics != AbilityOverride::default() {
                    brain.abilities.insert(id.into(), tactics);
                }
            });
        }
        let Some(kit) = self.own_kit_mut(&spec) else { return };
        let name = std::mem::replace(&mut wanted.spell.name, usual.spell.name.clone());
        match home {
            TacticsHome::Brain => kit.abilities[slot].spell = wanted.spell,
            TacticsHome::Class => kit.abilities[slot] = wanted,
        }
        if name != usual.spell.name {
            self.rename_ability(&spec, slot, usual.spell.id(), name);
        }
    }

    /// A mechanic with another name. If a rule refers to it, it stays known as it was.
    pub fn renamed_mechanic(&self, mechanic: &Mechanic, name: Option<String>) -> Mechanic {
        let id = mechanic.spell_id();
        let mut is_referred_to = false;
        self.clone().visit_references(&mut |reference| {
            is_referred_to |= reference.to == Referent::Spell && reference.name == id;
            HolderFate::Keep
        });
        let mut renamed = Mechanic { name, known_as: None, ..mechanic.clone() };
        if is_referred_to && renamed.title() != id {
            renamed.known_as = Some(id);
        }
        renamed
    }

    /// References follow a spell that alone is known as `id`. One that shares that with others, or
    /// would share its new name, stays known as it was.
    fn rename_ability(&mut self, bot: &BotSpec, slot: usize, id: &SpellName, name: SpellName) {
        let words = self.vocabulary();
        let is_shared = self.count_abilities_known_as(&id.text) > 1
            || words.is_mechanic(&id.text)
            || words.find(Referent::Spell, &name.text).is_some()
            || words.find(Referent::Ability, &name.text).is_some();
        let Some(kit) = self.own_kit_mut(bot) else { return };
        let spell = &mut kit.abilities[slot].spell;
        spell.known_as = Some(id.clone()).filter(|id| is_shared && *id != name);
        spell.name = name.clone();
        if !is_shared {
            let is_spell = |to: Referent<'_>| matches!(to, Referent::Spell | Referent::Ability);
            self.rename_references(is_spell, &id.text, &name.text);
        }
    }

    fn count_abilities_known_as(&self, id: &str) -> usize {
        let abilities = self.all_kits().flat_map(KitSpec::all_abilities);
        abilities.filter(|ability| ability.spell.id().text == id).count()
    }

    /// A bot's kit, if its class is the scenario's own.
    fn own_kit_mut(&mut self, bot: &BotSpec) -> Option<&mut KitSpec> {
        let kits = self.classes.get_mut(&bot.class)?;
        kits.iter_mut().find(|kit| bot.role.is_none_or(|role| kit.role == role))
    }
}
