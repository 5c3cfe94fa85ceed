//! The rules that classes and brains must meet, beside their fields' limits and their references:
//! amounts, so that none can make a tick slow, and names that differ.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{BrainKey, BrainSpec, key_of};
use crate::bots::{
    AbilitySpec, Condition, EvaluatorSpec, GoalKind, KitSpec, Rule, RuleGoal, TargetRule,
};
use crate::movement::NamedPriority;
use crate::scenario::json::as_key;
use crate::scenario::ranges::{Checked, at_most, check_fields, check_window, in_range, label};
use crate::scenario::{Document, InputError, limits};
use crate::scoring::{Category, Role};
use crate::world::fields::Limit;
use crate::world::{Aim, SpellEffect};

impl Document {
    /// The part that the other checks rely on.
    pub(in crate::scenario) fn check_brain_amounts(&self) -> Checked {
        at_most("classes", self.classes.len() as u64, limits::CLASSES)?;
        at_most("brains", self.brains.len() as u64, limits::BRAINS)?;
        for (name, kits) in &self.classes {
            check_key("classes", name)?;
            in_range("classes", &format!("{name}.length"), kits.len(), 1..=Role::VARIANTS.len())?;
            for (index, kit) in kits.iter().enumerate() {
                let place = format!("classes.{name}[{index}]");
                if kits[..index].iter().any(|earlier| earlier.role == kit.role) {
                    let cause = format!("an earlier kit has the role {}", kit.role);
                    return Err(InputError::new(format!("{place}.role"), cause));
                }
                check_fields(&place, kit, Limit::Nested)?;
                check_kit(&place, kit)?;
            }
        }
        self.brains.keys().try_for_each(|name| check_key("brains", name))
    }

    pub(in crate::scenario) fn check_brains(&mut self) -> Checked {
        for (name, brain) in &mut self.brains {
            check_brain(&format!("brains.{name}"), brain)?;
        }
        Ok(())
    }
}

/// A brain's or a class's name is a key in files, and a part of other keys.
fn check_key(list: &str, name: &str) -> Checked {
    label(list, "name", name)?;
    if key_of(name) != name.trim() {
        let cause = format!("{name:?} cannot be a name; use small letters and _, and no dot");
        return Err(InputError::new(list, cause));
    }
    Ok(())
}

fn check_length(place: &str, field: &str, length: usize, most: u64) -> Checked {
    at_most(field, length as u64, most)
        .map_err(|error| InputError::new(format!("{place}.{field}"), error.cause))
}

/// All about a goal but its names.
pub(in crate::scenario) fn check_goal_amounts(place: &str, go: &RuleGoal) -> Checked {
    if go.way == GoalKind::Round {
        in_range(place, "round.length", go.places.len() as u64, 2..=limits::ROUTE_PLACES)?;
    }
    check_length(place, "consider", go.consider.len(), limits::CONSIDERATIONS)?;
    if !go.way.weighs_spots() && !go.consider.is_empty() {
        let cause = format!("{} has no spots to weigh; best_spot has", go.way);
        return Err(InputError::new(format!("{place}.consider"), cause));
    }
    check_fields(place, go, Limit::Nested)
}

fn check_kit(place: &str, kit: &KitSpec) -> Checked {
    if kit.band.is_some_and(|[least, most]| least > most || most < 1.0) {
        let cause = "give the least distance and then the greatest, which is 1 or more";
        return Err(InputError::new(format!("{place}.band"), cause));
    }
    check_length(place, "known_as", kit.known_as.len(), limits::CLASSES)?;
    check_length(place, "abilities", kit.abilities.len(), limits::ABILITIES)?;
    for (index, ability) in kit.abilities.iter().enumerate() {
        let place = format!("{place}.abilities[{index}]");
        let (name, id) = (&ability.spell.name.text, &ability.spell.id().text);
        for earlier in kit.abilities[..index].iter().map(|it| &it.spell) {
            if as_key(&earlier.name.text) == as_key(name) {
                let cause = format!("an earlier ability is called {name:?}");
                return Err(InputError::new(format!("{place}.spell.name"), cause));
            }
            if as_key(&earlier.id().text) == as_key(id) {
                let cause = format!("an earlier ability is known as {id:?}");
                return Err(InputError::new(format!("{place}.spell"), cause));
            }
        }
        check_ability(&place, ability)?;
    }
    match &kit.pet {
        Some(pet) if pet.pet.is_some() => {
            Err(InputError::new(format!("{place}.pet.pet"), "a pet cannot have a pet"))
        }
        Some(pet) => check_kit(&format!("{place}.pet"), pet),
        None => Ok(()),
    }
}

fn check_ability(place: &str, ability: &AbilitySpec) -> Checked {
    let spell = &ability.spell;
    check_length(&format!("{place}.spell"), "effects", spell.effects.len(), limits::EFFECTS)?;
    let suits = |effect: &SpellEffect| {
        matches!(effect, SpellEffect::Raise(_)) == (spell.aim == Aim::Fallen)
    };
    if !spell.effects.iter().all(suits) {
        let cause = "a spell that is aimed at the fallen can only raise, and no other spell can";
        return Err(InputError::new(format!("{place}.spell.effects"), cause));
    }
    check_conditions(place, "when", &ability.when)?;
    check_conditions(place, "list_when", &ability.list_when)?;
    check_length(place, "consider", ability.consider.len(), limits::CONSIDERATIONS)?;
    check_score(place, &ability.score)
}

fn check_score(place: &str, score: &BTreeMap<Category, EvaluatorSpec>) -> Checked {
    score.iter().try_for_each(|(category, evaluator)| {
        let place = format!("{place}.score.{category}");
        check_length(&place, "consider", evaluator.consider.len(), limits::CONSIDERATIONS)
    })
}

fn check_brain(place: &str, brain: &mut BrainSpec) -> Checked {
    check_fields(place, brain, Limit::Nested)?;
    for (key, value) in &mut brain.settings {
        let admitted = BrainKey::setting(key).and_then(|setting| setting.admit(value.clone()));
        *value = admitted.map_err(|error| error.within(format!("{place}.settings")))?;
    }
    for (ability, change) in &brain.abilities {
        let place = format!("{place}.abilities.{ability}");
        let considerations = change.consider.as_ref().map_or(0, Vec::len);
        check_length(&place, "consider", considerations, limits::CONSIDERATIONS)?;
        check_conditions(&place, "list_when", change.list_when.as_deref().unwrap_or_default())?;
        change.score.iter().try_for_each(|score| check_score(&place, score))?;
    }
    let sources = brain.sources.as_ref().map_or(0, Vec::len);
    check_length(place, "sources", sources, NamedPriority::VARIANTS.len() as u64)?;
    check_length(place, "rules", brain.rules.len(), limits::RULES)?;
    for (index, rule) in brain.rules.iter().enumerate() {
        let (place, key) = (format!("{place}.rules[{index}]"), as_key(&rule.name));
        let is_built_in = key.parse::<NamedPriority>().is_ok() && *rule.name == *key;
        if is_built_in || brain.rules[..index].iter().any(|it| as_key(&it.name) == key) {
            let cause = format!("another source is already called {:?}", rule.name);
            return Err(InputError::new(format!("{place}.name"), cause));
        }
        check_rule(&place, rule).map_err(|error| error.in_rule(&rule.name))?;
    }
    check_length(place, "targets", brain.targets.len(), limits::RULES)?;
    for (index, rule) in brain.targets.iter().enumerate() {
        let place = format!("{place}.targets[{index}]");
        if brain.targets[..index].iter().any(|it| as_key(&it.name) == as_key(&rule.name)) {
            let cause = format!("another target rule is already called {:?}", rule.name);
            return Err(InputError::new(format!("{place}.name"), cause));
        }
        check_target_rule(&place, rule).map_err(|error| error.in_rule(&rule.name))?;
    }
    Ok(())
}

fn check_target_rule(place: &str, rule: &TargetRule) -> Checked {
    check_length(place, "who", rule.who.len(), limits::WHO)?;
    check_conditions(place, "when", &rule.when)?;
    check_length(place, "consider", rule.consider.len(), limits::CONSIDERATIONS)?;
    check_fields(place, rule, Limit::Nested)
}

fn check_rule(place: &str, rule: &Rule) -> Checked {
    check_length(place, "who", rule.who.len(), limits::WHO)?;
    check_conditions(place, "when", &rule.when)?;
    check_conditions(place, "until", &rule.until)?;
    check_length(place, "consider", rule.consider.len(), limits::CONSIDERATIONS)?;
    check_goal_amounts(&format!("{place}.go"), &rule.go)?;
    check_fields(place, rule, Limit::Nested)
}

/// Those inside `any` and `not` count towards the limit.
fn check_conditions(place: &str, field: &str, conditions: &[Condition]) -> Checked {
    let mut waiting: Vec<_> = conditions.iter().enumerate().rev().collect();
    for _ in 0..limits::CONDITIONS {
        let Some((index, condition)) = waiting.pop() else { break };
        if let Condition::During(window) = condition {
            check_window(&format!("{place}.{field}[{index}].during"), *window)?;
        }
        waiting.extend(condition.parts().iter().map(|part| (index, part)));
    }
    if !waiting.is_empty() {
        let cause = format!("it is over the limit of {} conditions", limits::CONDITIONS);
        return Err(InputError::new(format!("{place}.{field}"), cause));
    }
    Ok(())
}
