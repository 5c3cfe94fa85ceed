//! What a script adds to a scenario: a rule whose goal it gives, and its answers.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::check_goal_amounts;
use crate::bots::{GoalKind, Place, Rule, RuleGoal, takes_in};
use crate::scenario::json::parse;
use crate::scenario::references::Referent;
use crate::scenario::{Document, EntitySpec, EventAction, InputError, Order};
use crate::world::Name;

/// The first argument of `arena.addSource`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"name\" and \"priority\"")]
#[doc(hidden)]
pub struct ScriptSpec {
    pub name: Name,
    pub priority: u8,
    /// As a rule's `who`.
    #[serde(default)]
    pub bots: Vec<Name>,
}

#[doc(hidden)]
impl ScriptSpec {
    pub fn from_json(json: &str) -> Result<Self, InputError> {
        parse(json)
    }
}

#[doc(hidden)]
impl Order {
    pub fn from_json(json: &str) -> Result<Self, InputError> {
        parse(json)
    }
}

impl RuleGoal {
    /// Reads a script's answer. Its places are rounded to a hundredth of a yard, for short links.
    pub(crate) fn from_answer(json: &str) -> Result<Self, InputError> {
        let mut go: Self = parse(json).map_err(|error| error.within("its answer"))?;
        if go.way == GoalKind::Script {
            return Err(InputError::new("its answer", "\"script\" is no place to go"));
        }
        for place in go.places_mut() {
            if let Place::At(at) = place {
                *at = at.map(|it| (it * 100.0).round() / 100.0 + 0.0);
            }
        }
        check_goal_amounts("its answer", &go).map(|()| go)
    }
}

impl Document {
    /// Puts a script's rule into the brain of each of its bots, in place of an earlier one of its name.
    pub fn add_script(&mut self, spec: &ScriptSpec, now_ms: u32) -> Result<(), InputError> {
        let ScriptSpec { name, priority, bots: who } = spec.clone();
        let words = self.vocabulary();
        let find = |given: &Name| {
            let found = words.find(Referent::Audience, given);
            found.ok_or_else(|| words.unknown_name(Referent::Audience, "bots", given))
        };
        let who = who.iter().map(find).collect::<Result<_, _>>()?;
        let rule = Rule {
            until: Vec::new(),
            consider: Vec::new(),
            name,
            priority,
            who,
            when: Vec::new(),
            go: RuleGoal::script(),
        };
        // One bot stands for all of its team that have its brain.
        let mut owners = BTreeMap::new();
        for (_, entity) in self.entities() {
            let EntitySpec::Bot(bot) = entity else { continue };
            let Some(kit) = self.kit_of(&bot) else { continue };
            if bot.brain.thinks()
                && takes_in(&rule.who, &bot.names_in_rules(kit.role, &kit.known_as))
            {
                let brain = (bot.team as u8, bot.brain.name().map(String::from));
                owners.entry(brain).or_insert(bot.name);
            }
        }
        if owners.is_empty() {
            let cause = "no bot that thinks is among them; a puppet takes only orders";
            return Err(InputError::new("bots", cause));
        }
        let is_earlier = |it: &Rule| it.name == rule.name && it.go.way == GoalKind::Script;
        self.brains.values_mut().for_each(|brain| brain.rules.retain(|it| !is_earlier(it)));
        for bot in owners.values() {
            self.amend_brain_of(bot, now_ms, |brain| {
                brain.rules.retain(|it| !is_earlier(it));
                brain.rules.push(rule.clone());
            });
        }
        Ok(())
    }

    /// The action that gives a key a value.
    pub fn setting_from_json(&self, key: &str, value: &str) -> Result<EventAction, InputError> {
        let wrong = |_| InputError::new(key, "it takes a number, true, false or a word");
        let (key, value) = self.admit(key, serde_json::from_str(value).map_err(wrong)?)?;
        Ok(EventAction::Set { key, value })
    }

    /// Whether a brain has a rule of this name that a script answers for.
    pub fn has_script(&self, name: &Name) -> bool {
        let mut rules = self.brains.values().flat_map(|it| &it.rules);
        rules.any(|it| it.name == *name && it.go.way == GoalKind::Script)
    }
}
