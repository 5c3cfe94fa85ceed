//! The task that is being worked on, and the commands that begin, check and leave it.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::scenario::{Action, Assignment, Attempt, Facet, Link, Part, Scenario};
use crate::session::Since;
use crate::sim::TICKS_PER_SECOND;
use crate::teaching::{Control, Lesson, Mark, Marking};
use crate::web::app::{App, Tab};
use crate::web::storage::{self, Work};

#[derive(Clone, Copy)]
pub struct Study {
    pub task: RwSignal<Option<Task>>,
    pub step: RwSignal<Step>,
    pub check: RwSignal<Check>,
    pub student: RwSignal<String>,
    /// By the lesson's name.
    pub progress: RwSignal<BTreeMap<String, Standing>>,
    /// "Show me" has been used since the task was opened.
    pub was_shown: RwSignal<bool>,
    marking: StoredValue<Option<Marking>>,
    /// What was open before the lessons began.
    sandbox: StoredValue<Option<Work>>,
}

#[derive(Clone)]
pub struct Task {
    /// As it was set. It always has an assignment.
    pub start: Arc<Scenario>,
    pub lesson: Option<&'static Lesson>,
}

/// An assignment has only the last.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Predict,
    /// With the learner's guess.
    Watch(usize),
    Fix,
}

#[derive(Clone, PartialEq)]
pub enum Check {
    NotAsked,
    /// With the seeds that are done.
    Running(usize),
    Done(Mark),
}

/// It is stored, so the names do not change.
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
            progress: RwSignal::new(storage::load_progress()),
            was_shown: RwSignal::new(false),
            marking: StoredValue::new(None),
            sandbox: StoredValue::new(None),
        }
    }

    pub fn lesson(self) -> Option<&'static Lesson> {
        self.task.read().as_ref()?.lesson
    }

    pub fn shows(self, control: Control) -> bool {
        let has_tools = || Part::VARIANTS.iter().any(|&part| self.allows(&Facet::Part(part)));
        match (self.task.read().as_ref().map(|task| task.lesson), control) {
            (None, _) => true,
            // Anything more would give the answer away.
            _ if self.step.get() == Step::Predict => false,
            (_, Control::Banner | Control::Compare) => false,
            (_, Control::Clock | Control::Lanes) => true,
            (Some(Some(lesson)), _) => lesson.entry.show.contains(&control),
            (Some(None), Control::Tools) => has_tools(),
            (Some(None), _) => true,
        }
    }

    /// Whether the timeline may show what is still to come.
    pub fn foresees(self) -> bool {
        self.step.get_untracked() == Step::Fix
    }

    pub fn with_assignment<T>(self, read: impl FnOnce(&Assignment) -> T) -> Option<T> {
        self.task.read().as_ref()?.start.0.assignment.as_ref().map(read)
    }

    pub fn allows(self, facet: &Facet) -> bool {
        self.with_assignment(|it| it.allows(facet) && self.step.get() == Step::Fix).unwrap_or(true)
    }

    pub fn allows_action(self, action: &Action) -> bool {
        self.allows(&match action {
            Action::Set { key, .. } => Facet::Setting(key.clone()),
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

    /// Goes on with the marking, if one is under way.
    pub fn advance_check(self, has_time: impl FnMut() -> bool) {
        let Some(mut marking) = self.marking.write_value().take() else { return };
        let Some(mark) = marking.advance(has_time) else {
            self.check.set(Check::Running(marking.progress()));
            return self.marking.set_value(Some(marking));
        };
        if let Some(lesson) = untrack(|| self.lesson()).filter(|_| mark.passed) {
            let standing =
                if self.was_shown.get_untracked() { Standing::Shown } else { Standing::Passed };
            // Another tab may have got further, and storage may have failed.
            let mut progress = storage::load_progress();
            for (name, standing) in
                self.progress.get_untracked().into_iter().chain([(lesson.name().into(), standing)])
            {
                let best = progress.entry(name).or_insert(standing);
                *best = standing.max(*best);
            }
            storage::save_progress(&progress);
            self.progress.set(progress);
        }
        self.check.set(Check::Done(mark));
    }
}

impl App {
    pub fn open_lesson(self, lesson: &'static Lesson) {
        if untrack(|| self.study.lesson()).is_none() {
            self.study.sandbox.set_value(Some(self.work()));
        }
        let mut link = Link::new(lesson.start());
        link.selected = Some(lesson.entry.select.clone());
        link.attempt = Some(Attempt::Lesson(lesson.name().into()));
        self.dialog.set(None);
        self.open(link, false);
    }

    /// A lesson gives way to what was open before it. An assignment stays, free of its limits.
    pub fn leave_task(self) {
        let Some(task) = self.study.task.get_untracked() else { return };
        if task.lesson.is_some() {
            let sandbox = self.study.sandbox.write_value().take();
            self.return_to(sandbox);
        } else {
            let mut link = self.bare_link();
            link.attempt = None;
            self.open_as_it_is(link, false);
        }
    }

    /// Sets the page up for what a link that has just been opened is an attempt at, if anything.
    pub fn take_up(self, attempt: Option<Attempt<Scenario>>) {
        let task = attempt.and_then(|attempt| match attempt {
            Attempt::Lesson(name) => Lesson::named(&name)
                .ok()
                .map(|it| Task { start: Arc::new(it.start()), lesson: Some(it) }),
            Attempt::Assignment(start) => {
                start.0.assignment.is_some().then(|| Task { start: Arc::new(start), lesson: None })
            }
        });
        let is_untouched =
            |task: &Task| self.goal() == 0 && self.with_run(|run| run.scenario == task.start);
        let is_new_lesson =
            task.as_ref().is_some_and(|task| task.lesson.is_some() && is_untouched(task));
        self.study.step.set(if is_new_lesson { Step::Predict } else { Step::Fix });
        self.study.was_shown.set(false);
        self.study.forget_check();
        self.session.write_value().task = task.as_ref().map(|task| Arc::clone(&task.start));
        if task.is_some() || self.study.task.read_untracked().is_some() {
            self.since.set(if task.is_some() { Since::Start } else { Since::Now });
            self.speed.set(1.0);
        }
        let first_panel = task.as_ref().and_then(|task| task.lesson?.entry.show.first().copied());
        self.tab.set(first_panel.and_then(Tab::with).unwrap_or(Tab::Decisions));
        if let Some(assignment) = task.as_ref().and_then(|task| task.start.0.assignment.as_ref()) {
            self.lab.seconds.set(assignment.seconds);
        }
        self.study.task.set(task);
    }

    /// Marks the present scenario by the task, or without one, by its own assignment.
    pub fn start_check(self) {
        let answer = self.with_run(|run| Arc::clone(&run.scenario));
        let task =
            self.study.task.get_untracked().map_or_else(|| Arc::clone(&answer), |task| task.start);
        self.study.marking.set_value(Marking::new(&task, &answer).ok());
        self.study.check.set(Check::Running(0));
    }
}
