//! The rules that classes and brains must meet: limits, so that none can make a tick slow, and
//! names that stand for something.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use strum::VariantArray;

use super::figures::check_figures;
use super::{BrainKey, BrainSpec};
use crate::bots::{
    AbilitySpec, Condition, EvaluatorSpec, Go, Input, KitSpec, Place, Relation, Rule, Way,
};
use crate::movement::NamedPriority;
use crate::scenario::json::as_key;
use crate::scenario::ranges::{Checked, at_most, check_window, in_range, label};
use crate::scenario::{Action, Document, InputError, Thing, limits};
use crate::scoring::{Category, Consideration, Role};
use crate::world::{Aim, Effect, Name, SpellName};

/// What the names in a brain may stand for.
#[derive(Default)]
pub struct Vocabulary {
    /// Abilities, and the enemies' mechanics.
    pub spells: BTreeSet<String>,
    pub mechanics: BTreeSet<String>,
    /// Units and markers.
    pub places: BTreeSet<Name>,
    /// Roles, classes, groups and bots.
    pub who: BTreeSet<Name>,
}

impl Document {
    pub fn vocabulary(&self) -> Vocabulary {
        let mut words = Vocabulary::default();
        words.who.extend(Role::VARIANTS.iter().map(|it| it.to_string().into()));
        words.who.extend(self.class_names().map(Name::from));
        for (_, thing) in self.things() {
            match &thing {
                Thing::Bot(bot) => words.who.extend([bot.name.clone(), bot.group[..].into()]),
                Thing::Enemy(it) => {
                    words.mechanics.extend(it.mechanics().iter().map(|it| it.title()))
                }
                Thing::Marker(_) => {}
                Thing::Hazard(_) | Thing::Wall(_) => continue,
            }
            words.places.insert(thing.name().clone());
        }
        for event in &self.events {
            if let Action::Edit { set, .. } = &event.action {
                words.mechanics.extend(set.mechanic_names().map(String::from));
            }
        }
        let abilities = self.all_kits().flat_map(KitSpec::all_abilities);
        words.spells.extend(abilities.map(|it| it.spell.name.text.clone()));
        words.spells.extend(words.mechanics.iter().cloned());
        words
    }

    /// The part that needs no other part of the scenario.
    pub(in crate::scenario) fn check_brain_amounts(&self) -> Checked {
        at_most("classes", self.classes.len() as u64, limits::CLASSES)?;
        at_most("brains", self.brains.len() as u64, limits::BRAINS)?;
        for (name, kits) in &self.classes {
            check_key("classes", name)?;
            in_range("classes", &format!("{name}.length"), kits.len(), 1..=Role::VARIANTS.len())?;
        }
        self.brains.keys().try_for_each(|name| check_key("brains", name))
    }

    pub(in crate::scenario) fn check_brains(&mut self) -> Checked {
        if self.classes.is_empty() && self.brains.is_empty() {
            return Ok(());
        }
        let words = self.vocabulary();
        for (name, kits) in &self.classes {
            for (index, kit) in kits.iter().enumerate() {
                let place = format!("classes.{name}[{index}]");
                if kits[..index].iter().any(|earlier| earlier.role == kit.role) {
                    let cause = format!("an earlier kit has the role {}", kit.role);
                    return Err(InputError::new(format!("{place}.role"), cause));
                }
                words.check_kit(&place, kit)?;
                check_figures(&place, [""; 2], &json!(kit))?;
            }
        }
        let abilities =
            self.all_kits().flat_map(KitSpec::all_abilities).map(|it| &it.spell.name.text);
        let abilities = abilities.map(|name| (as_key(name), name.clone())).collect();
        self.brains.iter_mut().try_for_each(|(name, brain)| {
            words.check_brain(&format!("brains.{name}"), brain, &abilities)
        })
    }
}

/// A brain's or a class's name is a key in files, and a part of other keys.
fn check_key(list: &str, name: &str) -> Checked {
    label(list, "name", name)?;
    let cause = || format!("{name:?} cannot be a name; use small letters and _, and no dot");
    (as_key(name) == name && !name.contains('.'))
        .then_some(())
        .ok_or_else(|| InputError::new(list, cause()))
}

fn length<T>(place: &str, field: &str, list: &[T], most: u64) -> Checked {
    at_most(field, list.len() as u64, most)
        .map_err(|it| InputError::new(format!("{place}.{field}"), it.cause))
}

/// All about a goal but its names.
pub(in crate::scenario) fn check_goal_amounts(place: &str, go: &Go) -> Checked {
    if go.way == Way::Round {
        in_range(place, "round.length", go.places.len() as u64, 2..=limits::ROUTE_PLACES)?;
    }
    length(place, "consider", &go.consider, limits::CONSIDERATIONS)?;
    if !go.way.weighs_spots() && !go.consider.is_empty() {
        let cause = format!("{} has no spots to weigh; best_spot has", go.way);
        return Err(InputError::new(format!("{place}.consider"), cause));
    }
    check_figures(place, [""; 2], &json!(go))
}

impl Vocabulary {
    fn check_kit(&self, place: &str, kit: &KitSpec) -> Checked {
        label(place, "title", &kit.title)?;
        if kit.band.is_some_and(|[least, most]| least > most || most < 1.0) {
            let cause = "give the least distance and then the greatest, which is 1 or more";
            return Err(InputError::new(format!("{place}.band"), cause));
        }
        length(place, "abilities", &kit.abilities, limits::ABILITIES)?;
        for (index, ability) in kit.abilities.iter().enumerate() {
            let (place, name) = (format!("{place}.abilities[{index}]"), &ability.spell.name.text);
            if kit.abilities[..index].iter().any(|it| as_key(&it.spell.name.text) == as_key(name)) {
                let cause = format!("an earlier ability is called {name:?}");
                return Err(InputError::new(format!("{place}.spell.name"), cause));
            }
            self.check_ability(&place, ability)?;
        }
        match &kit.pet {
            Some(pet) if pet.pet.is_some() => {
                Err(InputError::new(format!("{place}.pet.pet"), "a pet cannot have a pet"))
            }
            Some(pet) => self.check_kit(&format!("{place}.pet"), pet),
            None => Ok(()),
        }
    }

    fn check_ability(&self, place: &str, ability: &AbilitySpec) -> Checked {
        let (spell, own) = (&ability.spell, format!("{place}.spell"));
        label(&own, "name", &spell.name.text)?;
        length(&own, "effects", &spell.effects, limits::EFFECTS)?;
        let suits = |it: &Effect| matches!(it, Effect::Raise(_)) == (spell.aim == Aim::Fallen);
        if !spell.effects.iter().all(suits) {
            let cause =
                "a spell that is aimed at the fallen can only raise, and no other spell can";
            return Err(InputError::new(format!("{own}.effects"), cause));
        }
        self.check_conditions(place, "when", &ability.when)?;
        self.check_conditions(place, "list_when", &ability.list_when)?;
        self.check_considerations(place, &ability.consider)?;
        self.check_score(place, &ability.score)
    }

    fn check_score(&self, place: &str, score: &BTreeMap<Category, EvaluatorSpec>) -> Checked {
        score.iter().try_for_each(|(category, it)| {
            self.check_considerations(&format!("{place}.score.{category}"), &it.consider)
        })
    }

    /// `abilities` gives each spell's name, by its form as a key.
    fn check_brain(
        &self,
        place: &str,
        brain: &mut BrainSpec,
        abilities: &BTreeMap<String, String>,
    ) -> Checked {
        for (key, value) in &mut brain.settings {
            let admitted = BrainKey::setting(key).and_then(|it| it.admit(value.clone()));
            *value = admitted.map_err(|error| error.within(format!("{place}.settings")))?;
        }
        for (given, change) in std::mem::take(&mut brain.abilities) {
            let unknown = || {
                let (place, given) = (format!("{place}.abilities"), given.replace('_', " "));
                InputError::unknown(place, "ability called", &given, abilities.values())
            };
            let name = abilities.get(&as_key(&given)).ok_or_else(unknown)?;
            let place = format!("{place}.abilities.{name}");
            self.check_considerations(&place, change.consider.as_deref().unwrap_or_default())?;
            self.check_conditions(
                &place,
                "list_when",
                change.list_when.as_deref().unwrap_or_default(),
            )?;
            change.score.iter().try_for_each(|score| self.check_score(&place, score))?;
            check_figures(&place, [""; 2], &json!(change))?;
            brain.abilities.insert(name.clone(), change);
        }
        length(place, "rules", &brain.rules, limits::RULES)?;
        brain.rules.iter_mut().for_each(|rule| self.respell(rule));
        for (index, rule) in brain.rules.iter().enumerate() {
            let (place, key) = (format!("{place}.rules[{index}]"), as_key(&rule.name));
            let is_taken = key.parse::<NamedPriority>().is_ok() && *rule.name == *key
                || brain.rules[..index].iter().any(|it| as_key(&it.name) == key);
            if is_taken {
                let cause = format!("another source is already called {:?}", rule.name);
                return Err(InputError::new(format!("{place}.name"), cause));
            }
            self.check_rule(&place, rule).map_err(|error| error.in_rule(&rule.name))?;
        }
        Ok(())
    }

    /// Roles, classes and relations may be in any letter case, unless something has that very name.
    fn respell(&self, rule: &mut Rule) {
        for name in rule.who.iter_mut().filter(|it| !self.who.contains(*it)) {
            self.who.get(&as_key(name.trim())[..]).inspect(|known| name.clone_from(known));
        }
        rule.for_each_place(|place| {
            if let Place::Named(name) = place
                && !self.places.contains(name)
                && let Ok(relation) = as_key(name.trim()).parse()
            {
                *place = Place::Relation(relation);
            }
        });
    }

    fn check_rule(&self, place: &str, rule: &Rule) -> Checked {
        label(place, "name", &rule.name)?;
        length(place, "who", &rule.who, limits::WHO)?;
        if let Some(index) = rule.who.iter().position(|it| !self.who.contains(it)) {
            let (place, what) =
                (format!("{place}.who[{index}]"), "role, class, group or bot called");
            return Err(InputError::unknown(place, what, &rule.who[index], &self.who));
        }
        self.check_conditions(place, "when", &rule.when)?;
        self.check_goal(&format!("{place}.go"), &rule.go)?;
        check_figures(place, [""; 2], &json!(rule))
    }

    fn check_goal(&self, place: &str, go: &Go) -> Checked {
        check_goal_amounts(place, go)?;
        go.places.iter().try_for_each(|it| self.check_place(&format!("{place}.{}", go.way), it))?;
        go.consider.iter().enumerate().try_for_each(|(index, it)| {
            let place = format!("{place}.consider[{index}].input");
            it.input.clone().place_mut().map_or(Ok(()), |it| self.check_place(&place, it))
        })
    }

    fn check_place(&self, place: &str, given: &Place) -> Checked {
        let Place::Named(name) = given else { return Ok(()) };
        let relations = Relation::VARIANTS.iter().map(|it| Name::from(it.to_string()));
        let known = self.places.iter().cloned().chain(relations);
        let unknown = || InputError::unknown(place, "unit or marker called", name, known);
        self.places.contains(name).then_some(()).ok_or_else(unknown)
    }

    fn check_spell(&self, place: &str, name: &SpellName) -> Checked {
        let unknown =
            || InputError::unknown(place, "spell or mechanic called", &name.text, &self.spells);
        self.spells.contains(&name.text).then_some(()).ok_or_else(unknown)
    }

    fn check_input(&self, place: &str, input: &Input) -> Checked {
        input.aura().map_or(Ok(()), |aura| self.check_spell(&format!("{place}.input"), aura))
    }

    fn check_considerations(&self, place: &str, all: &[Consideration<Input>]) -> Checked {
        length(place, "consider", all, limits::CONSIDERATIONS)?;
        (all.iter().enumerate()).try_for_each(|(index, it)| {
            self.check_input(&format!("{place}.consider[{index}]"), &it.input)
        })
    }

    /// Those inside `any` and `not` count towards the limit.
    fn check_conditions(&self, place: &str, field: &str, conditions: &[Condition]) -> Checked {
        let mut waiting: Vec<_> = conditions.iter().enumerate().rev().collect();
        for _ in 0..limits::CONDITIONS {
            let Some((index, condition)) = waiting.pop() else { break };
            let place = format!("{place}.{field}[{index}]");
            match condition {
                Condition::EnemyCasts(it) | Condition::HasAura(it) | Condition::HasMark(it) => {
                    self.check_spell(&place, it)?;
                }
                Condition::Below { input, .. } | Condition::Above { input, .. } => {
                    self.check_input(&place, input)?;
                }
                Condition::TargetOf(unit) => self.check_place(&place, unit)?,
                Condition::During(window) => check_window(&format!("{place}.during"), *window)?,
                _ => waiting.extend(condition.parts().iter().map(|part| (index, part))),
            }
        }
        let cause = format!("it is over the limit of {} conditions", limits::CONDITIONS);
        waiting
            .is_empty()
            .then_some(())
            .ok_or_else(|| InputError::new(format!("{place}.{field}"), cause))
    }
}
