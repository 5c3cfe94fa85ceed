//! Beginning, checking and leaving a lesson or an assignment.

use std::sync::Arc;

use arbiter_arena::scenario::{Attempt, Facet, InputError, Link, Part, Scenario, limits};
use arbiter_arena::session::Since;
use arbiter_arena::teaching::{Lesson, Mark, Marking};
use leptos::prelude::*;

use crate::browser;
use crate::state::study::{Bookmark, Check, Standing, Step, Task};
use crate::state::work::Work;
use crate::state::{App, Mode, Tab};
use crate::widgets::notices::Notice;

impl App {
    /// Goes on with the repairs that were made to it before, if there are any.
    pub fn open_lesson(self, lesson: &'static Lesson) {
        if untrack(|| self.study.lesson()).is_none() {
            self.saved.set_sandbox(Some(self.work()));
        }
        self.layout.dialog.set(None);
        let id = format!("lesson/{}", lesson.name());
        if let Some(repairs) = self.saved.find(&id) {
            self.resume(repairs);
            if self
                .notices
                .current
                .read_untracked()
                .as_ref()
                .is_none_or(|it| matches!(it, Notice::Info(_)))
            {
                self.notices
                    .inform("This lesson is as you left it. Start over takes your repairs back.");
            }
            return;
        }
        let mut link = Link::new(lesson.start());
        link.selected = Some(lesson.entry().select.clone());
        *link.attempt_mut() = Some(Attempt::Lesson(lesson.name().into()));
        self.open_as(link, &Work { id, ..Work::new() }, false);
    }

    /// Opens the assignment as a student gets it. Leaving that comes back to the scenario as it is now.
    pub fn try_as_student(self) {
        self.saved.set_sandbox(Some(self.work()));
        self.layout.dialog.set(None);
        self.open(Link::new(self.runs.with_run(|run| Scenario::clone(run.scenario()))), false);
    }

    /// A lesson gives way to what was open before it. An assignment goes back to how it was set,
    /// free of its limits, so that no repair gets into the students' link. The repairs are saved work.
    pub fn leave_task(self) {
        let Some(task) = self.study.task.get_untracked() else { return };
        let is_its_source = |work: &Work| {
            Link::parse(&work.fragment)
                .is_ok_and(|it| it.attempt().is_none() && it.scenario == *task.start)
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
            Attempt::Assignment(start) => start
                .document()
                .assignment
                .is_some()
                .then(|| Task { start: Arc::new(start), lesson: None }),
        });
        let is_untouched = |task: &Task| {
            self.runs.goal() == 0 && self.runs.with_run(|run| *run.scenario() == task.start)
        };
        let is_new_lesson = task.as_ref().is_some_and(|task| {
            task.lesson.is_some_and(|it| !it.is_challenge()) && is_untouched(task)
        });
        let lesson = task.as_ref().and_then(|task| task.lesson);
        let step = match (bookmark.map(|it| it.step), lesson) {
            (Some(Step::Watch(guess)), Some(lesson)) if guess < lesson.script().guesses.len() => {
                self.playback.stop_at.set_value(Some(lesson.entry().watch_until));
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
        self.runs.session.write_value().task = task.as_ref().map(|task| Arc::clone(&task.start));
        if task.is_some() || self.study.task.read_untracked().is_some() {
            // A task's text speaks of sources and abilities that may be quiet just now.
            self.layout.is_ladder_unfolded.set(task.is_some());
            self.layout.are_scores_unfolded.set(task.is_some());
            self.runs.since.set(if task.is_some() { Since::Start } else { Since::Now });
            self.playback.speed.set(1.0);
        }
        let first_panel = lesson.and_then(|lesson| lesson.entry().show.first().copied());
        let is_on_brains =
            match task.as_ref().and_then(|it| it.start.document().assignment.as_ref()) {
                Some(assignment) => assignment.allows(&Facet::Part(Part::Brains)),
                None => self.layout.mode.get_untracked() == Mode::Brain,
            };
        let usual = if is_on_brains { Tab::Brain } else { Tab::Decisions };
        self.layout.tab.set(first_panel.and_then(Tab::with).unwrap_or(usual));
        if let Some(assignment) =
            task.as_ref().and_then(|task| task.start.document().assignment.as_ref())
        {
            self.lab.form.write().seconds = assignment.seconds;
        }
        self.study.task.set(task);
    }

    /// Marks the present scenario by the task, or without one, by its own assignment.
    pub fn start_check(self) {
        let answer = self.runs.with_run(|run| Arc::clone(run.scenario()));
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
                self.notices.complain("Nothing was checked.", &error);
            }
        }
    }
}

/// The mark, if it is whole by the deadline. It fails at a tick that is too heavy.
pub fn advance_until(marking: &mut Marking, deadline_ms: f64) -> Result<Option<Mark>, InputError> {
    let mut load = Ok(());
    let mark = marking.advance(|run| {
        load = run.check_load(limits::PAGE_LOAD);
        load.is_ok() && browser::now_ms() < deadline_ms
    });
    load.map(|()| mark)
}
