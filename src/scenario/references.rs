//! The one walk over every name by which a part of a scenario refers to another. Renaming, deleting
//! and the check of names all go through it, so that none of them can forget a place.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::Value;

use super::{BrainChoice, BrainKey, BrainSpec, Document, EntitySpec, EventAction, Order, Patch};
use crate::bots::{
    Condition, EvaluatorSpec, Input, KitSpec, Matcher, Place, Rule, RuleGoal, TargetRule,
};
use crate::scoring::{Category, Consideration};
use crate::world::{Name, SpellName};

pub(super) struct Reference<'a> {
    pub to: Referent<'a>,
    pub name: &'a str,
    pub holder: &'a ReferenceHolder,
    /// Where it is in a file, such as `events[2].unit`.
    pub place: &'a dyn Display,
    /// A valid scenario may have it without what it names.
    pub may_dangle: bool,
}

/// What a name has to stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Referent<'a> {
    Entity,
    Unit,
    Bot,
    Wall,
    Marker,
    /// A bot, or else a group or a role.
    Addressee,
    /// A role, a class, a group or a bot.
    Audience,
    /// A unit or a marker.
    Landmark,
    /// A unit, an add, or all that one `count` makes.
    Quarry,
    /// An ability or a mechanic.
    Spell,
    Ability,
    Class,
    Brain,
    /// A rule of the brain with this key.
    RuleOfBrain(&'a str),
    /// A rule of the brain that this bot has.
    RuleOfBot(&'a str),
}

/// The part of a scenario that has a reference.
#[derive(Clone, PartialEq)]
pub(super) enum ReferenceHolder {
    /// A property of the entity with this name, by its key.
    Property(Name, &'static str),
    /// An event that means nothing without it.
    Event,
    Rule(Name),
    Ability,
    /// The scene's.
    Goal,
}

pub(super) enum HolderFate {
    Keep,
    Rename(Name),
    /// The property is emptied, or the event is dropped. A rule's goal, its conditions and the last
    /// of its `who` stay, since it would mean something else without them; the check then refuses it.
    Clear,
}

impl Referent<'_> {
    pub fn may_be_entity(self) -> bool {
        use Referent::*;
        matches!(
            self,
            Entity | Unit | Bot | Wall | Marker | Addressee | Audience | Landmark | Quarry
        )
    }
}

impl Document {
    pub(super) fn visit_references(&mut self, visit: &mut dyn FnMut(Reference<'_>) -> HolderFate) {
        let mut walk = Walk { visit, holder: ReferenceHolder::Event, may_dangle: false };
        for (index, bot) in self.bots.iter_mut().enumerate() {
            walk.bot(&format_args!("bots[{index}]"), &bot.name, &mut bot.class, &mut bot.brain);
        }
        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            walk.main_tank(&format_args!("enemies[{index}]"), &enemy.name, &mut enemy.main_tank);
        }
        for (index, marker) in self.markers.iter_mut().enumerate() {
            walk.opens(&format_args!("markers[{index}]"), &marker.name, &mut marker.opens);
        }
        walk.holder = ReferenceHolder::Goal;
        self.goal.take_if(|goal| {
            goal.reach
                .as_mut()
                .is_some_and(|marker| !walk.name(Referent::Marker, &"goal.reach", marker))
        });
        let mut indices = 0..;
        self.events.retain_mut(|event| {
            let index = indices.next().unwrap_or_default();
            walk.action(&format_args!("events[{index}]"), &mut event.action)
        });
        for (name, kits) in &mut self.classes {
            for (index, kit) in kits.iter_mut().enumerate() {
                walk.kit(&format_args!("classes.{name}[{index}]"), kit);
            }
        }
        for (name, brain) in &mut self.brains {
            walk.brain(&format_args!("brains.{name}"), brain);
        }
    }
}

/// The references of an action that is not yet among a scenario's events.
pub(super) fn visit_references_in(
    action: &mut EventAction,
    visit: &mut dyn FnMut(Reference<'_>) -> HolderFate,
) {
    Walk { visit, holder: ReferenceHolder::Event, may_dangle: false }.action(&"event", action);
}

pub(super) fn visit_references_in_rule(
    rule: &mut Rule,
    visit: &mut dyn FnMut(Reference<'_>) -> HolderFate,
) {
    Walk { visit, holder: ReferenceHolder::Event, may_dangle: false }.rule(&"rule", rule);
}

pub(super) fn visit_references_in_target_rule(
    rule: &mut TargetRule,
    visit: &mut dyn FnMut(Reference<'_>) -> HolderFate,
) {
    Walk { visit, holder: ReferenceHolder::Event, may_dangle: false }.target_rule(&"rule", rule);
}

pub(super) fn visit_references_in_brain(
    brain: &mut BrainSpec,
    visit: &mut dyn FnMut(Reference<'_>) -> HolderFate,
) {
    Walk { visit, holder: ReferenceHolder::Event, may_dangle: false }.brain(&"brain", brain);
}

/// Its methods that return a `bool` say whether what they were given is to stay.
struct Walk<'v> {
    visit: &'v mut dyn FnMut(Reference<'_>) -> HolderFate,
    holder: ReferenceHolder,
    may_dangle: bool,
}

type At<'a> = &'a dyn Display;

impl Walk<'_> {
    fn fate(&mut self, to: Referent<'_>, place: At<'_>, name: &str) -> HolderFate {
        (self.visit)(Reference {
            to,
            name,
            holder: &self.holder,
            place,
            may_dangle: self.may_dangle,
        })
    }

    fn name(&mut self, to: Referent<'_>, place: At<'_>, name: &mut Name) -> bool {
        match self.fate(to, place, name) {
            HolderFate::Keep => {}
            HolderFate::Rename(new) => *name = new,
            HolderFate::Clear => return false,
        }
        true
    }

    fn text(&mut self, to: Referent<'_>, place: At<'_>, text: &mut String) -> bool {
        match self.fate(to, place, text) {
            HolderFate::Keep => {}
            HolderFate::Rename(new) => *text = new.to_string(),
            HolderFate::Clear => return false,
        }
        true
    }

    fn dangling<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.may_dangle = true;
        let outcome = walk(self);
        self.may_dangle = false;
        outcome
    }

    fn bot(&mut self, place: At<'_>, bot: &Name, class: &mut String, brain: &mut BrainChoice) {
        self.holder = ReferenceHolder::Property(bot.clone(), "brain");
        if let BrainChoice::Named(key) = brain
            && !self.text(Referent::Brain, &format_args!("{place}.brain"), key)
        {
            *brain = BrainChoice::Default;
        }
        self.holder = ReferenceHolder::Property(bot.clone(), "class");
        self.text(Referent::Class, &format_args!("{place}.class"), class);
    }

    fn main_tank(&mut self, place: At<'_>, enemy: &Name, tank: &mut Option<Name>) {
        self.holder = ReferenceHolder::Property(enemy.clone(), "main_tank");
        tank.take_if(|bot| !self.name(Referent::Bot, &format_args!("{place}.main_tank"), bot));
    }

    fn opens(&mut self, place: At<'_>, lever: &Name, wall: &mut Option<Name>) {
        self.holder = ReferenceHolder::Property(lever.clone(), "opens");
        wall.take_if(|wall| !self.name(Referent::Wall, &format_args!("{place}.opens"), wall));
    }

    fn action(&mut self, place: At<'_>, action: &mut EventAction) -> bool {
        self.holder = ReferenceHolder::Event;
        let mut field =
            |key: &str, to, name: &mut Name| self.name(to, &format_args!("{place}.{key}"), name);
        match action {
            EventAction::Order(Order { bot, chase, follow, charge, .. }) => {
                let targets = [("chase", chase), ("follow", follow), ("charge", charge)];
                field("bot", Referent::Addressee, bot)
                    && targets.into_iter().all(|(key, target)| {
                        target.as_mut().is_none_or(|unit| field(key, Referent::Unit, unit))
                    })
            }
            EventAction::Cancel { bot, .. } => field("bot", Referent::Addressee, bot),
            EventAction::SetPriority { bot, .. }
            | EventAction::Fault { bot, .. }
            | EventAction::Cure { bot } => field("bot", Referent::Bot, bot),
            EventAction::Kill { unit }
            | EventAction::Teleport { unit, .. }
            | EventAction::SetHealth { unit, .. }
            | EventAction::SetBody { unit, .. }
            | EventAction::Change { unit, .. } => field("unit", Referent::Unit, unit),
            EventAction::Remove { name } => field("name", Referent::Entity, name),
            EventAction::Edit { name, set } => {
                field("name", Referent::Entity, name) && self.patch(place, name, set)
            }
            // Its goal may name an add, which the scenario does not list.
            EventAction::Answer { bot, rule, go } => {
                field("bot", Referent::Bot, bot)
                    && self.dangling(|walk| {
                        go.iter_mut().for_each(|goal| walk.goal(place, goal));
                        walk.name(Referent::RuleOfBot(bot), place, rule)
                    })
            }
            // `Document::admit` checks a key, in whatever letter case.
            EventAction::Set { key, .. } => self.dangling(|walk| walk.brain_key(place, key)),
            EventAction::Place(entity) => {
                self.placed(place, entity);
                true
            }
            EventAction::HangWorker { .. }
            | EventAction::UnloadCell { .. }
            | EventAction::LoadCell { .. } => true,
        }
    }

    fn placed(&mut self, place: At<'_>, entity: &mut EntitySpec) {
        match entity {
            EntitySpec::Bot(bot) => {
                self.bot(&format_args!("{place}.bot"), &bot.name, &mut bot.class, &mut bot.brain);
            }
            EntitySpec::Enemy(enemy) => {
                self.main_tank(&format_args!("{place}.enemy"), &enemy.name, &mut enemy.main_tank);
            }
            // Released files have levers that are placed after their walls have been deleted.
            EntitySpec::Marker(marker) => {
                self.dangling(|walk| walk.opens(place, &marker.name, &mut marker.opens));
            }
            EntitySpec::Hazard(_) | EntitySpec::Wall(_) => {}
        }
    }

    /// A property that is cleared goes back to its default, and the edit's others stay.
    fn patch(&mut self, place: At<'_>, entity: &Name, set: &mut Patch) -> bool {
        let properties = [
            ("main_tank", Referent::Bot),
            ("opens", Referent::Wall),
            ("brain", Referent::Brain),
            ("class", Referent::Class),
        ];
        for (key, to) in properties {
            self.holder = ReferenceHolder::Property(entity.clone(), key);
            if let Some(value) = set.value_mut(key)
                && let Value::String(name) = value
                && !self.text(to, &format_args!("{place}.set.{key}"), name)
            {
                *value = Value::Null;
            }
        }
        true
    }

    fn brain_key(&mut self, place: At<'_>, key: &mut String) -> bool {
        let Some((brain, rest)) = BrainKey::split(key) else { return true };
        let mut brain = brain.to_owned();
        let mut rule = BrainKey::rule_in(rest).map(String::from);
        let stays =
            rule.as_mut().is_none_or(|it| self.text(Referent::RuleOfBrain(&brain), place, it))
                && self.text(Referent::Brain, place, &mut brain);
        *key = match rule {
            Some(rule) => BrainKey::of_rule(&brain, &rule),
            None => BrainKey::of_setting(&brain, rest),
        };
        stays
    }

    fn kit(&mut self, place: At<'_>, kit: &mut KitSpec) {
        self.holder = ReferenceHolder::Ability;
        for class in &mut kit.known_as {
            self.dangling(|walk| walk.text(Referent::Class, place, class));
        }
        for (index, ability) in kit.abilities.iter_mut().enumerate() {
            let place = format_args!("{place}.abilities[{index}]");
            self.conditions(&format_args!("{place}.when"), &mut ability.when);
            self.conditions(&format_args!("{place}.list_when"), &mut ability.list_when);
            self.considerations(&place, &mut ability.consider);
            self.score(&place, &mut ability.score);
        }
        if let Some(pet) = &mut kit.pet {
            self.kit(&format_args!("{place}.pet"), pet);
        }
    }

    fn brain(&mut self, place: At<'_>, brain: &mut BrainSpec) {
        self.holder = ReferenceHolder::Ability;
        for (mut ability, mut change) in std::mem::take(&mut brain.abilities) {
            if !self.text(Referent::Ability, &format_args!("{place}.abilities"), &mut ability) {
                continue;
            }
            let place = format_args!("{place}.abilities.{ability}");
            if let Some(conditions) = &mut change.list_when {
                self.conditions(&format_args!("{place}.list_when"), conditions);
            }
            if let Some(considerations) = &mut change.consider {
                self.considerations(&place, considerations);
            }
            if let Some(score) = &mut change.score {
                self.score(&place, score);
            }
            brain.abilities.insert(ability.clone(), change);
        }
        for (index, rule) in brain.rules.iter_mut().enumerate() {
            self.rule(&format_args!("{place}.rules[{index}]"), rule);
        }
        for (index, rule) in brain.targets.iter_mut().enumerate() {
            self.target_rule(&format_args!("{place}.targets[{index}]"), rule);
        }
    }

    fn rule(&mut self, place: At<'_>, rule: &mut Rule) {
        self.holder = ReferenceHolder::Rule(rule.name.clone());
        self.audience(place, &mut rule.who);
        self.conditions(&format_args!("{place}.when"), &mut rule.when);
        self.conditions(&format_args!("{place}.until"), &mut rule.until);
        self.considerations(place, &mut rule.consider);
        self.goal(&format_args!("{place}.go"), &mut rule.go);
    }

    fn target_rule(&mut self, place: At<'_>, rule: &mut TargetRule) {
        self.holder = ReferenceHolder::Rule(rule.name.clone());
        self.audience(place, &mut rule.who);
        self.conditions(&format_args!("{place}.when"), &mut rule.when);
        self.matcher(&format_args!("{place}.match"), &mut rule.matcher);
        self.considerations(place, &mut rule.consider);
    }

    fn audience(&mut self, place: At<'_>, who: &mut Vec<Name>) {
        let mut staying = Vec::new();
        for (index, name) in who.iter_mut().enumerate() {
            if self.name(Referent::Audience, &format_args!("{place}.who[{index}]"), name) {
                staying.push(name.clone());
            }
        }
        if !staying.is_empty() {
            *who = staying;
        }
    }

    fn matcher(&mut self, place: At<'_>, matcher: &mut Matcher) {
        match matcher {
            Matcher::Named(name)
                if let HolderFate::Rename(new) = self.fate(Referent::Quarry, place, name) =>
            {
                *matcher = Matcher::from(&new[..]);
            }
            Matcher::TargetOf { target_of } => {
                self.landmark(&format_args!("{place}.target_of"), target_of)
            }
            _ => {}
        }
    }

    fn goal(&mut self, place: At<'_>, goal: &mut RuleGoal) {
        for landmark in &mut goal.places {
            self.landmark(&format_args!("{place}.{}", goal.way), landmark);
        }
        for (index, consideration) in goal.consider.iter_mut().enumerate() {
            if let Some(landmark) = consideration.input.place_mut() {
                self.landmark(&format_args!("{place}.consider[{index}].input"), landmark);
            }
        }
    }

    fn landmark(&mut self, place: At<'_>, landmark: &mut Place) {
        match landmark {
            Place::Named(name)
                if let HolderFate::Rename(new) = self.fate(Referent::Landmark, place, name) =>
            {
                *landmark = Place::from(&new[..]);
            }
            Place::Enemy { enemy } => self.matcher(&format_args!("{place}.enemy"), enemy),
            _ => {}
        }
    }

    fn conditions(&mut self, place: At<'_>, conditions: &mut [Condition]) {
        for (index, condition) in conditions.iter_mut().enumerate() {
            self.condition(&format_args!("{place}[{index}]"), condition);
        }
    }

    fn condition(&mut self, place: At<'_>, condition: &mut Condition) {
        match condition {
            Condition::EnemyCasts(spell)
            | Condition::HasAura(spell)
            | Condition::HasMark(spell) => {
                self.spell(place, spell);
            }
            Condition::Below { input, .. } | Condition::Above { input, .. } => {
                self.input(place, input);
            }
            Condition::TargetOf(unit) => self.landmark(place, unit),
            Condition::Any(options) => {
                options.iter_mut().for_each(|option| self.condition(place, option));
            }
            Condition::Not(inner) => self.condition(place, inner),
            _ => {}
        }
    }

    fn score(&mut self, place: At<'_>, score: &mut BTreeMap<Category, EvaluatorSpec>) {
        for (category, evaluator) in score {
            self.considerations(&format_args!("{place}.score.{category}"), &mut evaluator.consider);
        }
    }

    fn considerations(&mut self, place: At<'_>, considerations: &mut [Consideration<Input>]) {
        for (index, consideration) in considerations.iter_mut().enumerate() {
            self.input(&format_args!("{place}.consider[{index}]"), &mut consideration.input);
        }
    }

    fn input(&mut self, place: At<'_>, input: &mut Input) {
        if let Some(aura) = input.aura_mut() {
            self.spell(&format_args!("{place}.input"), aura);
        } else if let Input::TargetIs(matcher) = input {
            self.matcher(&format_args!("{place}.input"), matcher);
        }
    }

    fn spell(&mut self, place: At<'_>, spell: &mut SpellName) {
        if let HolderFate::Rename(new) = self.fate(Referent::Spell, place, &spell.text) {
            *spell = new.to_string().into();
        }
    }
}
