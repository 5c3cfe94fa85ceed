//! What an answer has changed against its assignment's will. Leave to change brains or classes
//! covers the student's own side alone.

use std::collections::BTreeSet;

use serde_json::Value;

use super::facets::{Facet, FacetPart};
use super::format::Document;
use super::{BrainChoice, BrainKey, EntitySpec, Event, EventAction};
use crate::world::{Faction, Name};

/// The bots of a task that are not the student's, with every brain and class that they ever have.
#[derive(Default)]
pub struct Opposition {
    bots: BTreeSet<Name>,
    pub brains: BTreeSet<String>,
    pub classes: BTreeSet<String>,
}

impl Document {
    /// What `answer` has changed, although this scenario's assignment does not allow it.
    pub fn forbidden_changes(&self, answer: &Self) -> BTreeSet<Facet> {
        let Some(assignment) = &self.assignment else { return BTreeSet::new() };
        let is_free = |part| assignment.allows(&Facet::Part(part));
        let (side, opposition) = (self.students_side(), self.opposition());
        let [task, rest_of_answer] = [self, answer].map(|document| {
            let mut document = document.clone();
            document.forget_choices(side, &opposition, is_free);
            document
        });
        let mut forbidden = task.differences(&rest_of_answer);
        forbidden.retain(|facet| !assignment.allows(facet));
        let has_other_brain = |name: &String| {
            self.brains.get(name) != answer.brains.get(name)
                || !self.timed_changes_of(name).eq(answer.timed_changes_of(name))
        };
        if is_free(FacetPart::Brains) && opposition.brains.iter().any(has_other_brain) {
            forbidden.insert(Facet::Opposition(FacetPart::Brains));
        }
        // A class of the answer's own may also take the place of a built-in one.
        let has_other_class = |name: &String| self.classes.get(name) != answer.classes.get(name);
        if is_free(FacetPart::Classes) && opposition.classes.iter().any(has_other_class) {
            forbidden.insert(Facet::Opposition(FacetPart::Classes));
        }
        forbidden
    }

    /// Whether this task lets a student change one of its brains.
    pub fn allows_change_to(&self, brain: &str) -> bool {
        self.assignment.as_ref().is_some_and(|task| task.allows(&Facet::Part(FacetPart::Brains)))
            && !self.opposition().brains.contains(brain)
    }

    /// The goal's team, or else the blue one, unless there is only a red one.
    pub fn students_side(&self) -> Faction {
        if let Some(goal) = &self.goal {
            return goal.team;
        }
        let is_blue = |entity| matches!(entity, EntitySpec::Bot(bot) if bot.team == Faction::Blue);
        if self.entities().any(|(_, entity)| is_blue(entity)) {
            Faction::Blue
        } else {
            Faction::Red
        }
    }

    pub fn opposition(&self) -> Opposition {
        self.opposition_to(self.students_side())
    }

    /// Whether a brain drives the other team, and nobody of this one.
    pub(crate) fn is_foreign_brain(&self, key: &str, side: Faction) -> bool {
        self.opposition_to(side).brains.contains(key)
            && !self.every_bot().any(|bot| bot.team == side && bot.brain.name() == Some(key))
    }

    pub(in crate::scenario) fn opposition_to(&self, side: Faction) -> Opposition {
        let edits = || {
            self.events.iter().filter_map(|event| match &event.action {
                EventAction::Edit { name, set } => Some((name, set)),
                _ => None,
            })
        };
        let turncoats: BTreeSet<_> = edits()
            .filter(|(_, set)| set.fields().any(|(field, _)| field == "team"))
            .map(|(name, _)| name)
            .collect();
        let mut opposition = Opposition::default();
        for (_, entity) in self.entities() {
            if let EntitySpec::Bot(bot) = entity
                && (bot.team != side || turncoats.contains(&bot.name))
            {
                opposition.brains.extend(bot.brain.name().map(String::from));
                opposition.classes.insert(bot.class);
                opposition.bots.insert(bot.name);
            }
        }
        for (_, set) in edits().filter(|(name, _)| opposition.bots.contains(*name)) {
            for field in set.fields() {
                match field {
                    ("brain", Value::String(name)) => opposition.brains.insert(name.clone()),
                    ("class", Value::String(name)) => opposition.classes.insert(name.clone()),
                    _ => continue,
                };
            }
        }
        opposition
    }

    /// The events that change one of a brain's numbers in mid-fight.
    pub(super) fn timed_changes_of(&self, brain: &str) -> impl Iterator<Item = &Event> {
        let start = BrainKey::of_setting(brain, "");
        let is_its = move |action: &EventAction| {
            matches!(action, EventAction::Set { key,
            .. } if key.starts_with(&start))
        };
        self.events.iter().filter(move |event| is_its(&event.action))
    }

    /// Takes out which brain and which class each of the student's bots has, where that is free.
    fn forget_choices(
        &mut self,
        side: Faction,
        opposition: &Opposition,
        is_free: impl Fn(FacetPart) -> bool,
    ) {
        let (brains, classes) = (is_free(FacetPart::Brains), is_free(FacetPart::Classes));
        let is_own = |name: &Name| !opposition.bots.contains(name);
        for bot in self.written_bots().filter(|bot| bot.team == side && is_own(&bot.name)) {
            if brains && bot.brain.thinks() {
                bot.brain = BrainChoice::Default;
            }
            if classes {
                bot.class.clear();
                bot.role = None;
            }
        }
        let is_choice = |(field, value): (&str, &Value)| match field {
            "brain" => brains && *value != false,
            "class" | "role" => classes,
            _ => false,
        };
        self.events.retain(|event| match &event.action {
            EventAction::Edit { name, set } => !(is_own(name) && set.fields().all(is_choice)),
            _ => true,
        });
    }
}
