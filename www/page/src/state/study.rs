//! The lesson or assignment that is being worked on.

use std::collections::BTreeMap;
use std::sync::Arc;

use arbiter_arena::scenario::{Action, Assignment, Attempt, Facet, Link, Part, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::{Control, Lesson, Mark, Marking};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::browser::storage::Key;
use crate::browser::storage::Store;

/// Each lesson's standing, by its name.
pub type Progress = BTreeMap<String, Standing>;

#[derive(Clone, Copy)]
pub struct Study {
    pub task: RwSignal<Option<Task>>,
    pub step: RwSignal<Step>,
    pub check: RwSignal<Check>,
    pub student: RwSignal<String>,
    pub progress: RwSignal<Progress>,
    /// "Show me" has been used since the task was opened.
    pub was_shown: RwSignal<bool>,
    /// What is open came as an answer. It may be somebody else's, who may have altered its task.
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

impl Task {
    /// Whether it has a use for a control, at any of its steps.
    pub fn uses(&self, control: Control) -> bool {
        match (self.lesson, control) {
            (_, Control::Banner | Control::Compare) => false,
            (_, Control::Clock | Control::Lanes | Control::Frames | Control::Feed) => true,
            (Some(lesson), _) => lesson.entry().show.contains(&control),
            (None, Control::Tools | Control::Brain) => self.needs(control),
            (None, _) => true,
        }
    }

    /// Whether it cannot be solved without a control, which an address then cannot hide.
    pub fn needs(&self, control: Control) -> bool {
        let assignment = self.start.document().assignment.as_ref();
        self.lesson.is_none_or(|lesson| lesson.entry().show.contains(&control))
            && assignment.is_some_and(|it| control.is_needed_for(it))
    }

    /// The task as a student gets it, without anybody's repairs.
    pub fn link(&self) -> Link {
        let mut link = Link::new(Scenario::clone(&self.start));
        if let Some(lesson) = self.lesson {
            link.selected = Some(lesson.entry().select.clone());
            *link.attempt_mut() = Some(Attempt::Lesson(lesson.name().into()));
        }
        link
    }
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
            progress: RwSignal::new(stored_progress()),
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
        self.step.get() != Step::Predict
            && self.task.read().as_ref().is_none_or(|task| task.uses(control))
    }

    pub fn needs(self, control: Control) -> bool {
        self.task.read().as_ref().is_some_and(|task| task.needs(control))
    }

    /// Follows all that [`allows`](Self::allows) depends on.
    pub fn track_permissions(self) {
        self.task.track();
        self.step.track();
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
    pub fn all_progress(self) -> Progress {
        best_of(stored_progress(), self.progress.get_untracked())
    }

    /// Says whether the browser has kept it.
    pub fn add_progress(self, news: Progress) -> bool {
        self.progress.set(best_of(self.all_progress(), news));
        Store::Browser.write(Key::Lessons, &*self.progress.read_untracked())
    }
}

/// A standing that cannot be read costs no other.
fn stored_progress() -> Progress {
    let stored: BTreeMap<String, Box<RawValue>> =
        Store::Browser.read(Key::Lessons).unwrap_or_default();
    let read = |(name, it): (_, Box<RawValue>)| Some((name, serde_json::from_str(it.get()).ok()?));
    stored.into_iter().filter_map(read).collect()
}

fn best_of(mut progress: Progress, more: Progress) -> Progress {
    for (name, standing) in more {
        let best = progress.entry(name).or_insert(standing);
        *best = standing.max(*best);
    }
    progress
}
