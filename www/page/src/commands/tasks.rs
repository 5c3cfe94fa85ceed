//! Beginning, checking and leaving a lesson or an assignment.

use std::sync::Arc;

use arbiter_arena::scenario::{Attempt, InputError, Link, Scenario, limits};
use arbiter_arena::session::Since;
use arbiter_arena::teaching::{Control, Lesson, Mark, Marking};
use leptos::prelude::*;

use crate::browser;
use crate::browser::input::typing;
use crate::state::study::{Bookmark, Check, Standing, Step, Task};
use crate::state::work::{Work, shelf};
use crate::state::{App, Mode, Tab};
use crate::widgets::notices::Notice;

impl App {
    pub fn open_lesson(self, lesson: &'static Lesson) {
        self.layout.dialog.set(None);
        let id = format!("lesson/{}", lesson.name());
        let link = Task { start: Arc::new(lesson.start()), lesson: Some(lesson) }.link();
        self.note_way_back();
        match self.saved.find(&id) {
            Some(repairs) => self.resume_task(repairs, "lesson"),
            None => self.open_as(link, &Work { id, ..Work::new() }, false),
        }
    }

    /// The work that was last done here on the assignment that a link sets.
    pub fn earlier_answer(self, link: &Link) -> Option<Work> {
        if link.attempt().is_some() || link.scenario.document().assignment.is_none() {
            return None;
        }
        let attempt = Attempt::Assignment(link.scenario.clone());
        let is_answer = |work: &Work| {
            work.bookmark.is_some_and(|it| !it.is_handed_in)
                && Link::parse(&work.fragment).is_ok_and(|it| it.attempt() == Some(&attempt))
        };
        shelf::all().work.into_iter().find(is_answer)
    }

    /// Goes on with the repairs that were made to a task before.
    pub fn resume_task(self, repairs: Work, kind: &str) {
        self.resume(repairs);
        if matches!(*self.notices.current.read_untracked(), None | Some(Notice::Info(_))) {
            self.notices.inform(format!(
                "This {kind} is as you left it. Start over takes your repairs back."
            ));
        }
    }

    /// Before a task opens: remembers what leaving it comes back to.
    pub fn note_way_back(self) {
        typing::finish();
        self.return_to_work();
        if self.study.task.read_untracked().is_none() {
            self.saved.set_sandbox(Some(self.work()));
        }
    }

    /// Opens the assignment as a student gets it. Leaving that comes back to the scenario as it is now.
    pub fn try_as_student(self) {
        self.layout.dialog.set(None);
        self.open_afresh(Link::new(self.runs.scenario()), false);
    }

    /// Goes back to what was open before the task. The repairs are saved work.
    pub fn leave_task(self) {
        match self.saved.sandbox() {
            // Another tab may have gone on with it.
            Some(work) => self.resume(self.saved.find(&work.id).unwrap_or(work)),
            None => self.open_first_visit(),
        }
    }

    /// Opens the assignment as it was set, free of its limits, and without any repair.
    pub fn edit_assignment(self) {
        let Some(task) = self.study.task.get_untracked() else { return };
        let is_its_source = |work: &Work| {
            Link::parse(&work.fragment)
                .is_ok_and(|it| it.attempt().is_none() && it.scenario == *task.start)
        };
        let mut link = task.link();
        link.revision = self.task_revision();
        match self.saved.sandbox().filter(is_its_source) {
            Some(source) => self.resume(source),
            None => self.open_as(link, &Work::new(), false),
        }
    }

    /// The revision of the engine under which the open assignment was set.
    pub fn task_revision(self) -> String {
        let other = self.saved.notes.read_untracked().task_revision.clone();
        other.unwrap_or_else(|| Link::current_revision().into())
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
                self.playback.stop_at.set_value(Some(lesson.watch_until()));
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
        let is_on_brains = match &task {
            Some(task) => task.needs(Control::Brain),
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

    /// The open task, or else the one that the open scenario would set.
    pub fn task_at_hand(self) -> Option<Task> {
        self.study.task.get_untracked().or_else(|| {
            let start = self.runs.with_run(|run| Arc::clone(run.scenario()));
            start.document().assignment.is_some().then_some(Task { start, lesson: None })
        })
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
                let is_own_pass = mark.passed && !study.is_handed_in.get_untracked();
                if let Some(lesson) = untrack(|| study.lesson()).filter(|_| is_own_pass) {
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
