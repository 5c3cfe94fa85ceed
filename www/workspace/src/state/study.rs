//! The lesson or assignment that is being worked on.

use std::sync::Arc;

use arbiter_arena::scenario::{Assignment, Attempt, EventAction, Facet, FacetPart, Link, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::{Lesson, Mark, Marking, PageControl};

use super::mark_sheet::MarkSheet;
use crate::saved::progress::{self, LessonProgress};
use crate::saved::storage::Storage;
use crate::saved::work::{Bookmark, LessonStep};

pub struct Study {
    pub task: Option<StudyTask>,
    pub step: LessonStep,
    pub check: CheckState,
    /// The name on the answer.
    pub student: String,
    pub progress: LessonProgress,
    /// "Show me" has been used since the task was opened.
    pub was_shown: bool,
    /// What is open came as an answer. It may be somebody else's, who may have altered its task.
    pub is_handed_in: bool,
    pub mark_sheet: MarkSheet,
    /// The last name that was typed here, with which the next task begins.
    pub(crate) own_name: String,
    pub(crate) marking: Option<Marking>,
}

#[derive(Clone)]
pub struct StudyTask {
    /// The task as it was set. It always has an assignment.
    pub start: Arc<Scenario>,
    pub lesson: Option<&'static Lesson>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CheckState {
    NotAsked,
    /// The check is running, with this many seeds done.
    Running(usize),
    Done(Mark),
}

impl StudyTask {
    pub fn of_lesson(lesson: &'static Lesson) -> Self {
        Self { start: Arc::new(lesson.start()), lesson: Some(lesson) }
    }

    pub fn assignment(&self) -> Option<&Assignment> {
        self.start.document().assignment.as_ref()
    }

    /// Whether it has a use for a control, at any of its steps.
    pub fn uses(&self, control: PageControl) -> bool {
        match (self.lesson, control) {
            (_, PageControl::Banner | PageControl::Compare) => false,
            (
                _,
                PageControl::Clock | PageControl::Lanes | PageControl::Frames | PageControl::Feed,
            ) => true,
            (Some(lesson), _) => lesson.entry().show.contains(&control),
            (None, PageControl::Tools | PageControl::Brain) => self.needs(control),
            (None, _) => true,
        }
    }

    /// Whether it cannot be solved without a control, which an address then cannot hide.
    pub fn needs(&self, control: PageControl) -> bool {
        self.lesson.is_none_or(|lesson| lesson.entry().show.contains(&control))
            && self.assignment().is_some_and(|it| control.is_needed_for(it))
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

impl Study {
    pub(crate) fn load(storage: &Storage) -> Self {
        Self {
            task: None,
            step: LessonStep::Fix,
            check: CheckState::NotAsked,
            student: String::new(),
            progress: progress::load(storage),
            was_shown: false,
            is_handed_in: false,
            mark_sheet: MarkSheet::default(),
            own_name: String::new(),
            marking: None,
        }
    }

    pub fn lesson(&self) -> Option<&'static Lesson> {
        self.task.as_ref()?.lesson
    }

    pub fn assignment(&self) -> Option<&Assignment> {
        self.task.as_ref()?.assignment()
    }

    pub fn allows(&self, facet: &Facet) -> bool {
        self.assignment().is_none_or(|task| task.allows(facet) && self.step == LessonStep::Fix)
    }

    pub fn allows_action(&self, action: &EventAction) -> bool {
        self.allows(&match action {
            EventAction::Set { key, .. } => Facet::of_key(key),
            EventAction::SetPriority { source, .. } => Facet::priority(*source),
            _ => Facet::Part(FacetPart::Orders),
        })
    }

    /// The length of the task's runs, in ticks.
    pub fn ticks(&self) -> Option<u32> {
        Some(self.assignment()?.seconds * TICKS_PER_SECOND)
    }

    pub fn attempt(&self) -> Option<Attempt<Scenario>> {
        let task = self.task.as_ref()?;
        Some(match task.lesson {
            Some(lesson) => Attempt::Lesson(lesson.name().into()),
            None => Attempt::Assignment(Scenario::clone(&task.start)),
        })
    }

    /// The name that an answer carries. No other link has one.
    pub(crate) fn name_on_answer(&self) -> Option<String> {
        (self.task.is_some() && !self.student.is_empty()).then(|| self.student.clone())
    }

    pub(crate) fn bookmark(&self) -> Option<Bookmark> {
        let Self { step, was_shown, is_handed_in, .. } = *self;
        self.task.as_ref().map(|_| Bookmark { step, was_shown, is_handed_in })
    }

    /// An edit makes the last mark worthless.
    pub(crate) fn forget_check(&mut self) {
        self.marking = None;
        self.check = CheckState::NotAsked;
    }
}
