//! The commands that change the watched bot's brain or class. They hold from the start of the run.

use arbiter_arena::bots::{AbilitySpec, Condition, Go, Input, Place, Relation, Rule, Way};
use arbiter_arena::scenario::{
    Bots, BrainChoice, BrainFile, BrainSpec, Document, Facet, InputError, Part,
};
use arbiter_arena::session::Since;
use arbiter_arena::world::Faction;
use leptos::prelude::*;

use crate::state::{App, Mode, Tab};
use crate::widgets::words;

/// A new rule outranks all that a bot does in a fight but dodging and fleeing, and breaks a cast.
const NEW_RULE_PRIORITY: u8 = 230;

impl App {
    /// `change` is given the watched bot's name, and the present time.
    pub fn edit_watched(self, change: impl Fn(&mut Document, &str, u32)) {
        let now_ms = self.runs.session.read_value().edit_time_ms(Since::Now);
        if let Some(bot) = self.runs.watched_spec() {
            self.edit(|document| change(document, &bot.name, now_ms));
        }
    }

    pub fn amend_brain(self, change: impl Fn(&mut BrainSpec)) {
        self.edit_watched(|document, bot, now_ms| {
            self.keep_to_students_side(document, bot, now_ms);
            document.amend_brain_of(bot, now_ms, &change);
        });
    }

    /// In a task, a change to a brain must not reach the opposition.
    pub fn keep_to_students_side(self, document: &mut Document, bot: &str, now_ms: u32) {
        if untrack(|| self.study.with_assignment(|it| it.allows(&Facet::Part(Part::Brains))))
            == Some(true)
        {
            document.stop_sharing_brain_of(bot, now_ms);
        }
    }

    pub fn amend_ability(self, slot: usize, change: impl Fn(&mut AbilitySpec)) {
        let how = (slot, self.may_change_own_class());
        self.edit_watched(|document, bot, now_ms| {
            self.keep_to_students_side(document, bot, now_ms);
            _ = document.amend_ability_of(bot, now_ms, how, &change)
        });
    }

    pub fn may_change_classes(self) -> bool {
        untrack(|| self.study.allows(&Facet::Part(Part::Classes)))
    }

    /// Whether the watched bot's class is the scenario's own, and open to change. In a task, one
    /// that the opposition has too must be copied first.
    pub fn may_change_own_class(self) -> bool {
        let Some(bot) = self.runs.watched_spec() else { return false };
        let task = self.study.task.get_untracked();
        self.may_change_classes()
            && self.runs.with_document(|it| it.classes.contains_key(&bot.class))
            && task.is_none_or(|it| !it.start.document().opposition().classes.contains(&bot.class))
    }

    pub fn hand_out_brain(self, brain: &BrainChoice, to: Bots) {
        self.edit_watched(|document, bot, now_ms| {
            document
                .bot(bot, now_ms)
                .inspect(|bot| document.hand_out_brain(brain, bot, to, now_ms));
        });
    }

    pub fn open_brain_editor(self) {
        if self.study.task.read_untracked().is_none() {
            self.set_mode(Mode::Brain);
        }
        self.brain.is_text.set(false);
        self.open_tab(Tab::Brain);
    }

    /// Adds a rule that seldom holds, for the user to make their own.
    pub fn add_rule(self) {
        self.amend_brain(|brain| {
            let mut names = (1..).map(|number| format!("Rule {number}"));
            let name = names
                .find(|name| brain.rules.iter().all(|it| *it.name != *name))
                .unwrap_or_default();
            brain.rules.push(Rule {
                name: name.into(),
                priority: NEW_RULE_PRIORITY,
                who: Vec::new(),
                when: vec![Condition::Below { input: Input::Health, below: 0.3 }],
                go: Go::new(Way::To, Place::Relation(Relation::Healer)),
            });
        });
        let count = self.watched_brain().map_or(0, |(_, brain)| brain.rules.len());
        self.brain.rule.set(count.checked_sub(1));
        self.open_brain_editor();
    }

    /// `None` for the default.
    pub fn watched_brain(self) -> Option<(String, BrainSpec)> {
        let name = self.runs.watched_spec()?.brain.name()?.to_owned();
        Some((name.clone(), self.runs.with_document(|it| it.brains.get(&name).cloned())?))
    }

    /// Gives a brain's file to the student's side, or the watched bot's team, or else the blue one.
    pub fn import_brain(self, file: &BrainFile) -> Result<(), InputError> {
        let team = match self.study.task.get_untracked() {
            Some(task) => task.start.document().students_side(),
            None => self.runs.watched_spec().map_or(Faction::Blue, |it| it.team),
        };
        let import = |document: &mut Document| {
            let is_there = document.brains.get(&file.key()) == Some(file.spec());
            let name = if is_there {
                file.key()
            } else {
                document.add_brain(&file.key(), file.spec().clone())
            };
            document.give_brain(&BrainChoice::Named(name), |bot| bot.team == team);
        };
        let mut trial = self.runs.with_document(Document::clone);
        import(&mut trial);
        trial.into_scenario().map_err(|error| {
            InputError::new("brain", format!("it does not fit the open scenario; open the one that it was made for first ({error})"))
        })?;
        if self.try_edit(|document| {
            import(document);
            Ok(())
        }) {
            self.open_brain_editor();
            let name = words::capitalised(file.name());
            self.notices.inform(format!(
                "The {team} team now has the brain “{name}”. Undo takes that back."
            ));
        }
        Ok(())
    }
}
