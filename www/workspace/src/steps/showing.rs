//! Putting a link on screen in place of what is there, with all that belongs to it.

use std::sync::Arc;

use arbiter_arena::scenario::{Attempt, EntitySpec, Link, Pane, Scenario};
use arbiter_arena::session::Session;
use arbiter_arena::teaching::{Lesson, PageControl};
use arbiter_arena::world::Name;

use super::navigating;
use crate::effects::PageRequest;
use crate::host::Store;
use crate::saved::storage::StorageKey;
use crate::saved::work::{Bookmark, LessonStep, Work};
use crate::state::Workspace;
use crate::state::layout::{PageMode, Tab, Toggle};
use crate::state::runs::Runs;
use crate::state::selection::{Selected, SelectedItem};
use crate::state::study::StudyTask;
use crate::state::tools::Tool;

/// A tab in the background draws no frames, and counts as having opened its work after this long.
const OPENING_MS: u32 = 1000;
/// The built-in scenario of a first visit.
pub const FIRST_FIGHT: &str = "robot";

/// Goes on with the link as `work`, paused. Whatever was on screen has to have been saved.
pub fn show(workspace: &mut Workspace, mut link: Link, work: &Work) {
    mark_opening(workspace, &work.id);
    let (comparison, attempt) = (link.comparison_mut().take(), link.attempt_mut().take());
    let document = link.scenario.document();

    let saved = &mut workspace.saved;
    saved.continue_with(work);
    saved.openings += 1;
    saved.viewing = None;
    saved.notes = work.notes.clone();
    saved.notes.own_settings.get_or_insert_with(|| document.setting_histories());
    let sets_task = document.assignment.is_some() && !matches!(attempt, Some(Attempt::Lesson(_)));
    if sets_task && link.revision != Link::current_revision() {
        saved.notes.task_revision.get_or_insert(link.revision);
    }

    let first_bot = document.scene().find_map(EntitySpec::into_bot).map(|bot| bot.name);
    let watched = link.selected.map(Name::from).or(first_bot);
    let is_overlaid = comparison.as_ref().is_some_and(|comparison| comparison.ghosts);
    let session = match comparison {
        Some(comparison) => Session::comparing(link.scenario, comparison),
        None => Session::new(link.scenario),
    };
    workspace.runs = Runs { is_overlaid, ..Runs::new(session) };
    workspace.selected =
        Selected { item: watched.clone().map(SelectedItem::Entity), ..Selected::default() };
    workspace.tool = Tool::Select;
    workspace.after_replay = None;
    workspace.playback.stop_at = None;
    workspace.playback.slowest_tick_ms = 0.0;
    navigating::watch(workspace, watched);
    navigating::pause_at(workspace, link.tick);

    take_up(workspace, attempt.and_then(task_of), work.bookmark);
    workspace.study.student = link.student.unwrap_or_else(|| workspace.study.own_name.clone());
    workspace.layout.set_calm(is_first_screen(workspace));
    workspace.host.on_open(workspace.runs.scenario());
}

/// Whether the first visit's comparison is being watched, as it also is after a reload or a lesson.
fn is_first_screen(workspace: &Workspace) -> bool {
    let Workspace { runs, layout, .. } = workspace;
    let right = runs.session.in_pane(Pane::Right).map(|timeline| &**timeline.run().scenario());
    runs.is_comparing()
        && layout.mode == PageMode::Watch
        && !layout.framing.is_embedded
        && right == Scenario::builtin(FIRST_FIGHT).ok().as_ref()
}

/// Before a lesson's prediction it stays paused, since playing would give the answer away.
pub fn play_if(workspace: &mut Workspace, is_wanted: bool) {
    workspace.playback.is_playing = is_wanted && workspace.study.step != LessonStep::Predict;
}

/// Leaves a mark that only a page which has gone on working takes away. The next visit does not
/// open work that still has it.
pub fn mark_opening(workspace: &mut Workspace, work_id: &str) {
    workspace.storage.write(Store::Browser, StorageKey::Opening, &work_id);
    workspace.saved.frames_since_opening = 0;
    let request = PageRequest::WatchOpening { work_id: work_id.into(), wait_ms: OPENING_MS };
    workspace.effects.requests.push(request);
}

pub fn is_marked_as_opening(workspace: &Workspace, work_id: &str) -> bool {
    workspace.storage.read::<String>(Store::Browser, StorageKey::Opening).as_deref()
        == Some(work_id)
}

pub fn confirm_opening(workspace: &Workspace, work_id: &str) {
    if is_marked_as_opening(workspace, work_id) {
        workspace.storage.remove(Store::Browser, StorageKey::Opening);
    }
}

fn task_of(attempt: Attempt<Scenario>) -> Option<StudyTask> {
    let task = match attempt {
        Attempt::Lesson(name) => StudyTask::of_lesson(Lesson::named(&name).ok()?),
        Attempt::Assignment(start) => StudyTask { start: Arc::new(start), lesson: None },
    };
    task.assignment().is_some().then_some(task)
}

/// Sets the page up for a task, or for none.
fn take_up(workspace: &mut Workspace, task: Option<StudyTask>, bookmark: Option<Bookmark>) {
    let Workspace { runs, study, layout, playback, lab, .. } = workspace;
    let lesson = task.as_ref().and_then(|task| task.lesson);
    let is_untouched =
        runs.goal() == 0 && task.as_ref().is_some_and(|task| task.start == *runs.scenario());
    study.step = match (bookmark.map(|bookmark| bookmark.step), lesson) {
        (Some(LessonStep::Watch(guess)), Some(lesson)) if guess < lesson.script().guesses.len() => {
            playback.stop_at = Some(lesson.watch_until());
            LessonStep::Watch(guess)
        }
        (Some(LessonStep::Predict) | None, Some(lesson))
            if is_untouched && !lesson.is_challenge() =>
        {
            LessonStep::Predict
        }
        _ => LessonStep::Fix,
    };
    study.was_shown = bookmark.is_some_and(|bookmark| bookmark.was_shown);
    study.is_handed_in = bookmark.is_some_and(|bookmark| bookmark.is_handed_in);
    study.forget_check();
    runs.session.task = task.as_ref().map(|task| Arc::clone(&task.start));
    if task.is_some() || study.task.is_some() {
        // A task's text speaks of sources and abilities that may be quiet just now.
        layout.is_on[Toggle::QuietSources] = task.is_some();
        layout.is_on[Toggle::AllScores] = task.is_some();
        playback.speed = 1.0;
    }
    let is_on_brains = match &task {
        Some(task) => task.needs(PageControl::Brain),
        None => layout.mode == PageMode::Brain,
    };
    let lessons_tab = lesson.and_then(|lesson| Tab::with(*lesson.entry().show.first()?));
    layout.tab = lessons_tab.unwrap_or(if is_on_brains { Tab::Brain } else { Tab::Decisions });
    study.task = task;
    if let Some(assignment) = study.assignment() {
        lab.form.seconds = assignment.seconds;
    }
    navigating::reset_since(workspace);
}
