//! Working through a lesson or an assignment, and marking answers to it.

use std::sync::Arc;

use arbiter_arena::scenario::{Link, Scenario, limits};

use super::marking;
use crate::saved::work::{LessonStep, Work};
use crate::state::Workspace;
use crate::steps::{Handled, editing, navigating, opening};

#[derive(Clone, Debug)]
pub enum TaskCommand {
    /// A lesson's prediction, by its place among the guesses.
    Guess(usize),
    WatchAgain,
    SkipToEnd,
    /// Goes on to the fixing, at the moment and the bot that the lesson's text describes.
    GoToFault,
    ShowMe,
    StartOver,
    /// Marks the open scenario by the task, and plays it. Without a task, it goes by its own assignment.
    Check,
    SetName(String),
    /// Goes back to what was open before the task. The repairs are saved work.
    Leave,

    /// Opens the assignment as a student gets it. Leaving that comes back to the scenario as it is now.
    TryAsStudent,
    /// Opens the assignment as it was set, free of its limits, and without any repair.
    EditAssignment,
    PasteAnswers(String),
    MarkPasted,
    /// Each with its name.
    MarkFiles(Vec<(String, Vec<u8>)>),
}

pub(super) fn handle(workspace: &mut Workspace, command: TaskCommand) -> Handled {
    let step = workspace.study.step;
    match (command, workspace.study.lesson()) {
        (TaskCommand::Guess(guess), Some(lesson))
            if step == LessonStep::Predict && guess < lesson.script().guesses.len() =>
        {
            workspace.study.step = LessonStep::Watch(guess);
            navigating::replay_until(workspace, lesson.watch_until());
        }
        (TaskCommand::WatchAgain, Some(lesson)) => {
            navigating::replay_until(workspace, lesson.watch_until())
        }
        (TaskCommand::SkipToEnd, Some(lesson)) => {
            navigating::pause_at(workspace, lesson.watch_until())
        }
        (TaskCommand::GoToFault, Some(lesson)) => {
            workspace.study.step = LessonStep::Fix;
            navigating::go_to(workspace, lesson.look_at(), lesson.entry().select[..].into());
        }
        (TaskCommand::ShowMe, Some(lesson)) => {
            replace_scenario(workspace, &lesson.solution())?;
            workspace.study.was_shown = true;
            check(workspace);
        }
        // Their lesson has been left, or has gone on.
        (
            TaskCommand::Guess(_)
            | TaskCommand::WatchAgain
            | TaskCommand::SkipToEnd
            | TaskCommand::GoToFault
            | TaskCommand::ShowMe,
            _,
        ) => {}
        (TaskCommand::StartOver, _) => start_over(workspace)?,
        (TaskCommand::Check, _) => check(workspace),
        (TaskCommand::SetName(name), _) => {
            let letters = name.trim().chars().filter(|letter| !letter.is_control());
            workspace.study.student = letters.take(limits::NAME_CHARS).collect();
            workspace.study.own_name.clone_from(&workspace.study.student);
        }
        (TaskCommand::Leave, _) => leave(workspace)?,
        (TaskCommand::TryAsStudent, _) => try_as_student(workspace),
        (TaskCommand::EditAssignment, _) => edit_assignment(workspace)?,
        (TaskCommand::PasteAnswers(text), _) => workspace.study.mark_sheet.pasted = text,
        (TaskCommand::MarkPasted, _) => {
            let pasted = workspace.study.mark_sheet.pasted.clone().into_bytes();
            marking::start_sheet(workspace, &[(String::new(), pasted)]);
        }
        (TaskCommand::MarkFiles(files), _) => marking::start_sheet(workspace, &files),
    }
    Ok(())
}

fn check(workspace: &mut Workspace) {
    marking::start_check(workspace);
    if workspace.study.task.is_some() {
        navigating::replay(workspace);
    }
}

fn replace_scenario(workspace: &mut Workspace, scenario: &Scenario) -> Handled {
    editing::edit(workspace, &|document| document.clone_from(scenario.document()))
}

fn start_over(workspace: &mut Workspace) -> Handled {
    let Some(task) = &workspace.study.task else { return Ok(()) };
    let start = Arc::clone(&task.start);
    workspace.saved.notes.drafts.clear();
    replace_scenario(workspace, &start)
}

fn leave(workspace: &mut Workspace) -> Handled {
    if workspace.study.task.is_none() {
        return Ok(());
    }
    match workspace.saved.sandbox.clone() {
        Some(work) => resume_newest(workspace, work),
        None => opening::open(workspace, opening::first_visit(workspace), false),
    }
}

/// Another tab may have gone on with it.
fn resume_newest(workspace: &mut Workspace, work: Work) -> Handled {
    let newest = workspace.saved.shelf.find(&work.id).unwrap_or(work);
    opening::resume(workspace, &newest)
}

fn try_as_student(workspace: &mut Workspace) {
    if workspace.study.task.is_none() && workspace.task_at_hand().is_some() {
        workspace.layout.dialog = None;
        opening::open_afresh(workspace, Link::new(Scenario::clone(workspace.runs.scenario())));
    }
}

fn edit_assignment(workspace: &mut Workspace) -> Handled {
    let Some(task) = workspace.study.task.clone().filter(|task| task.lesson.is_none()) else {
        return Ok(());
    };
    let is_its_source = |work: &Work| {
        Link::parse(&work.fragment)
            .is_ok_and(|link| link.attempt().is_none() && link.scenario == *task.start)
    };
    if let Some(source) = workspace.saved.sandbox.clone().filter(is_its_source) {
        return opening::resume(workspace, &source);
    }
    let mut link = task.link();
    link.revision = workspace.task_revision().into();
    opening::open_as(workspace, link, &opening::new_work(workspace));
    Ok(())
}
