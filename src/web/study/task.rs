//! The task that is being worked on, and the commands that begin, check and leave it.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::scenario::{
    Action, Assignment, Attempt, Facet, InputError, Link, Part, Scenario, limits,
};
use crate::session::Since;
use crate::sim::TICKS_PER_SECOND;
use crate::teaching::{Control, Lesson, Mark, Marking};
use crate::web::app::{App, Tab};
use crate::web::browser;
use crate::web::notices::Notice;
use crate::web::work::{Work, storage};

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
    /// The task came in an answer, so a student has had the chance to alter it.
    pub is_handed_in: RwSignal<bool>,
    /// The last name that was typed here, with which the next task begins.
    pub own_name: StoredValue<String>,
    marking: StoredValue<Option<Marking>>,
}

/// How far a task has got, beyond what its link says. It is stored, so the names do not change.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    step: Step,
    was_shown: bool,
    is_handed_in: bool,
}

impl Bookmark {
    pub fn handed_in() -> Self {
        Self { step: Step::Fix, was_shown: false, is_handed_in: true }
    }
}

#[derive(Clone)]
pub struct Task {
    /// As it was set. It always has an assignment.
    pub start: Arc<Scenario>,
    pub lesson: Option<&'static Lesson>,
}

/// An assignment has only the last.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
        let has_tools = || Part::VARIANTS.iter().any(|&part| self.allows(&Facet::Part(part)));
        match (self.task.read().as_ref().map(|task| task.lesson), control) {
            (None, _) => true,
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

    /// For an answer, and for nothing else.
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
        best_of(storage::load_progress(), self.progress.get_untracked())
    }

    /// Says whether the browser has kept it.
    pub fn add_progress(self, news: BTreeMap<String, Standing>) -> bool {
        self.progress.set(best_of(self.all_progress(), news));
        storage::save_progress(&self.progress.read_untracked())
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

impl App {
    /// Goes on with the repairs that were made to it before, if there are any.
    pub fn open_lesson(self, lesson: &'static Lesson) {
        if untrack(|| self.study.lesson()).is_none() {
            self.saved.set_sandbox(Some(self.work()));
        }
        self.dialog.set(None);
        let id = format!("lesson/{}", lesson.name());
        if let Some(repairs) = self.saved.find(&id) {
            self.resume(repairs);
            if self.notice.read_untracked().as_ref().is_none_or(|it| matches!(it, Notice::Info(_)))
            {
                self.inform("This lesson is as you left it. Start over takes your repairs back.");
            }
            return;
        }
        let mut link = Link::new(lesson.start());
        link.selected = Some(lesson.entry.select.clone());
        link.attempt = Some(Attempt::Lesson(lesson.name().into()));
        self.open_as(link, &Work { id, ..Work::new() }, false);
    }

    /// Opens the assignment as a student gets it. Leaving that comes back to the scenario as it is now.
    pub fn try_as_student(self) {
        self.saved.set_sandbox(Some(self.work()));
        self.dialog.set(None);
        self.open(Link::new(self.with_run(|run| Scenario::clone(&run.scenario))), false);
    }

    /// A lesson gives way to what was open before it. An assignment goes back to how it was set,
    /// free of its limits, so that no repair gets into the students' link. The repairs are saved work.
    pub fn leave_task(self) {
        let Some(task) = self.study.task.get_untracked() else { return };
        let is_its_source = |work: &Work| {
            Link::parse(&work.fragment)
                .is_ok_and(|it| it.attempt.is_none() && it.scenario == *task.start)
        };
        match self.saved.sandbox().filter(|work| task.lesson.is_some() || is_its_source(work)) {
            Some(work) => self.resume(work),
            None if task.lesson.is_some() => self.open_first_visit(),
            None => self.open_as(Link::new(Scenario::clone(&task.start)), &Work::new(), false),
        }
    }

    /// Sets the page up for what a link that has just been opened is an attempt at, if anything.
    pub fn take_up(
        self,
        attempt: Option<Attempt<Scenario>>,
        student: Option<String>,
        bookmark: Option<Bookmark>,
    ) {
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
        let lesson = task.as_ref().and_then(|task| task.lesson);
        let step = match (bookmark.map(|it| it.step), lesson) {
            (Some(Step::Watch(guess)), Some(lesson)) if guess < lesson.script.guesses.len() => {
                self.stop_at.set_value(Some(lesson.entry.watch_until));
                Step::Watch(guess)
            }
            (Some(Step::Predict) | None, _) if is_new_lesson => Step::Predict,
            _ => Step::Fix,
        };
        self.study.step.set(step);
        self.study.was_shown.set(bookmark.is_some_and(|it| it.was_shown));
        self.study.is_handed_in.set(bookmark.is_some_and(|it| it.is_handed_in));
        self.study.student.set(student.unwrap_or_else(|| self.study.own_name.get_value()));
        self.study.forget_check();
        self.session.write_value().task = task.as_ref().map(|task| Arc::clone(&task.start));
        if task.is_some() || self.study.task.read_untracked().is_some() {
            self.since.set(if task.is_some() { Since::Start } else { Since::Now });
            self.speed.set(1.0);
        }
        let first_panel = lesson.and_then(|lesson| lesson.entry.show.first().copied());
        self.tab.set(first_panel.and_then(Tab::with).unwrap_or(Tab::Decisions));
        if let Some(assignment) = task.as_ref().and_then(|task| task.start.0.assignment.as_ref()) {
            self.lab.form.write().seconds = assignment.seconds;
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

    /// Goes on with the marking, if one is under way.
    pub fn advance_check(self, deadline_ms: f64) {
        let study = self.study;
        let Some(mut marking) = study.marking.write_value().take() else { return };
        match advance_until(&mut marking, deadline_ms) {
            Ok(None) => {
                study.check.set(Check::Running(marking.progress()));
                study.marking.set_value(Some(marking));
            }
            Ok(Some(mark)) => {
                if let Some(lesson) = untrack(|| study.lesson()).filter(|_| mark.passed) {
                    let standing = if study.was_shown.get_untracked() {
                        Standing::Shown
                    } else {
                        Standing::Passed
                    };
                    study.add_progress([(lesson.name().into(), standing)].into());
                }
                study.check.set(Check::Done(mark));
            }
            Err(error) => {
                study.forget_check();
                self.complain("Nothing was checked.", &error);
            }
        }
    }
}

/// The mark, if it is whole by the deadline. It fails at a tick that is too heavy.
pub(super) fn advance_until(
    marking: &mut Marking,
    deadline_ms: f64,
) -> Result<Option<Mark>, InputError> {
    let mut load = Ok(());
    let mark = marking.advance(|run| {
        load = run.check_load(limits::PAGE_LOAD);
        load.is_ok() && browser::now_ms() < deadline_ms
    });
    load.map(|()| mark)
}
