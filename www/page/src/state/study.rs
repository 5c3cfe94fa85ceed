//! The lesson or assignment that is being worked on.

use std::collections::BTreeMap;
use std::sync::Arc;

use arbiter_arena::scenario::{Action, Assignment, Attempt, Facet, Part, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::{Control, Lesson, Mark, Marking};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::browser::storage::Key;
use crate::browser::storage::Store;

#[derive(Clone, Copy)]
pub struct Study {
    pub task: RwSignal<Option<Task>>,
    pub step: RwSignal<Step>,
    pub check: RwSignal<Check>,
    pub student: RwSignal<String>,
    /// Each lesson's standing, by its name.
    pub progress: RwSignal<BTreeMap<String, Standing>>,
    /// "Show me" has been used since the task was opened.
    pub was_shown: RwSignal<bool>,
    /// The task came in an answer, so a student has had the chance to alter it.
    pub is_handed_in: RwSignal<bool>,
    /// The last name that was typed here, with which the next task begins.
    pub own_name: StoredValue<String>,
    pub marking: StoredValue<Option<Marking>>,
}

/// How far a task has got, beyond what its link says. It is stored, so the names do not change.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub step: Step,
    pub was_shown: bool,
    pub is_handed_in: bool,
}

impl Bookmark {
    pub fn handed_in() -> Self {
        Self { step: Step::Fix, was_shown: false, is_handed_in: true }
    }
}

#[derive(Clone)]
pub struct Task {
    /// The task as it was set. It always has an assignment.
    pub start: Arc<Scenario>,
    pub lesson: Option<&'static Lesson>,
}

/// An assignment has only the last.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Predict,
    /// The learner watches, having made this guess.
    Watch(usize),
    Fix,
}

#[derive(Clone, PartialEq)]
pub enum Check {
    NotAsked,
    /// The check is running, with this many seeds done.
    Running(usize),
    Done(Mark),
}

/// A standing is stored, so the names do not change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Shown,
    Passed,
}

impl Study {
    pub fn new() -> Self {
        Self {
            task: RwSignal::new(None),
            step: RwSignal::new(Step::Fix),
            check: RwSignal::new(Check::NotAsked),
            student: RwSignal::default(),
            progress: RwSignal::new(Store::Browser.read(Key::Lessons).unwrap_or_default()),
            was_shown: RwSignal::new(false),
            marking: StoredValue::new(None),
            is_handed_in: RwSignal::new(false),
            own_name: StoredValue::default(),
        }
    }

    pub fn lesson(self) -> Option<&'static Lesson> {
        self.task.read().as_ref()?.lesson
    }

    pub fn shows(self, control: Control) -> bool {
        // Before the prediction, anything would give the answer away.
        self.step.get() != Step::Predict && self.ever_shows(control)
    }

    /// Whether the task has a use for a control, at any of its steps.
    pub fn ever_shows(self, control: Control) -> bool {
        let allows_any = |is_of_brains: bool| {
            let mut parts = Part::VARIANTS
                .iter()
                .filter(|it| matches!(it, Part::Brains | Part::Classes) == is_of_brains);
            parts.any(|&part| self.allows(&Facet::Part(part)))
        };
        match (self.task.read().as_ref().map(|task| task.lesson), control) {
            (None, _) => true,
            (_, Control::Banner | Control::Compare) => false,
            (_, Control::Clock | Control::Lanes | Control::Frames | Control::Feed) => true,
            (Some(Some(lesson)), _) => lesson.entry().show.contains(&control),
            (Some(None), Control::Tools) => allows_any(false),
            (Some(None), Control::Brain) => allows_any(true),
            (Some(None), _) => true,
        }
    }

    /// Whether the timeline may show what is still to come.
    pub fn foresees(self) -> bool {
        self.step.get_untracked() == Step::Fix
    }

    pub fn with_assignment<T>(self, read: impl FnOnce(&Assignment) -> T) -> Option<T> {
        self.task.read().as_ref()?.start.document().assignment.as_ref().map(read)
    }

    pub fn allows(self, facet: &Facet) -> bool {
        self.with_assignment(|it| it.allows(facet) && self.step.get() == Step::Fix).unwrap_or(true)
    }

    pub fn allows_action(self, action: &Action) -> bool {
        self.allows(&match action {
            Action::Set { key, .. } => Facet::of_key(key),
            Action::SetPriority { source, .. } => Facet::priority(*source),
            _ => Facet::Part(Part::Orders),
        })
    }

    /// The length of the task's runs, in ticks.
    pub fn ticks(self) -> Option<u32> {
        untrack(|| self.with_assignment(|it| it.seconds * TICKS_PER_SECOND))
    }

    pub fn attempt(self) -> Option<Attempt<Scenario>> {
        Some(match self.task.get_untracked()? {
            Task { lesson: Some(lesson), .. } => Attempt::Lesson(lesson.name().into()),
            Task { start, .. } => Attempt::Assignment(Arc::unwrap_or_clone(start)),
        })
    }

    /// An edit makes the last mark worthless.
    pub fn forget_check(self) {
        self.marking.set_value(None);
        self.check.set(Check::NotAsked);
    }

    /// The name that an answer carries. No other link has one.
    pub fn student(self) -> Option<String> {
        Some(self.student.get_untracked())
            .filter(|it| self.task.read_untracked().is_some() && !it.is_empty())
    }

    pub fn bookmark(self) -> Option<Bookmark> {
        self.task.read_untracked().as_ref().map(|_| Bookmark {
            step: self.step.get_untracked(),
            was_shown: self.was_shown.get_untracked(),
            is_handed_in: self.is_handed_in.get_untracked(),
        })
    }

    /// Another tab may have got further, and storage may have failed.
    pub fn all_progress(self) -> BTreeMap<String, Standing> {
        best_of(
            Store::Browser.read(Key::Lessons).unwrap_or_default(),
            self.progress.get_untracked(),
        )
    }

    /// Says whether the browser has kept it.
    pub fn add_progress(self, news: BTreeMap<String, Standing>) -> bool {
        self.progress.set(best_of(self.all_progress(), news));
        Store::Browser.write(Key::Lessons, &*self.progress.read_untracked())
    }
}

fn best_of(
    mut progress: BTreeMap<String, Standing>,
    more: BTreeMap<String, Standing>,
) -> BTreeMap<String, Standing> {
    for (name, standing) in more {
        let best = progress.entry(name).or_insert(standing);
        *best = standing.max(*best);
    }
    progress
}
