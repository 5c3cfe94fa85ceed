//! Lessons, and the marking of assignments.

use arbiter_arena::teaching::Lesson;
use arena_workspace::commands::{OpenCommand, TaskCommand, ViewCommand};
use arena_workspace::saved::progress::LessonResult;
use arena_workspace::saved::work::LessonStep;
use arena_workspace::state::layout::{Dialog, Tab as PanelTab};
use arena_workspace::state::study::CheckState;

use crate::tab::{Tab, file};

fn passes(tab: &mut Tab) -> bool {
    tab.frames_until(|it| !matches!(it.study.check, CheckState::Running(_)));
    matches!(&tab.study.check, CheckState::Done(mark) if mark.passed)
}

#[test]
fn every_lesson_and_challenge_opens_from_its_link_and_show_me_passes_it() {
    let mut tab = Tab::new();
    for lesson in Lesson::all() {
        tab.send(OpenCommand::Address {
            text: format!("#lesson/{}", lesson.name()),
            is_playing: false,
        });
        if !lesson.is_challenge() {
            for command in [TaskCommand::Guess(0), TaskCommand::SkipToEnd, TaskCommand::GoToFault] {
                tab.send(command);
            }
        }
        assert_eq!(tab.study.step, LessonStep::Fix);
        tab.send(TaskCommand::ShowMe);
        assert!(passes(&mut tab), "{}", lesson.name());
        assert_eq!(tab.study.progress[lesson.name()], LessonResult::Shown);
    }
}

#[test]
fn a_lesson_keeps_its_step_its_repairs_and_its_show_me() {
    let mut tab = Tab::with_builtin("empty");
    tab.set_title("Mine");
    let lesson = Lesson::named("last-call-wins").unwrap();
    tab.send(OpenCommand::Lesson(lesson));
    for (step, onward) in [
        (LessonStep::Predict, TaskCommand::Guess(1)),
        (LessonStep::Watch(1), TaskCommand::GoToFault),
        (LessonStep::Fix, TaskCommand::ShowMe),
    ] {
        tab.reload();
        assert_eq!(tab.study.step, step);
        tab.send(onward);
    }
    tab.reload();
    tab.send(TaskCommand::Check);
    assert!(passes(&mut tab));

    tab.send(TaskCommand::Leave);
    assert_eq!(tab.document().title, "Mine");
    assert_eq!(tab.study.progress[lesson.name()], LessonResult::Shown);
    tab.send(OpenCommand::Lesson(lesson));
    assert_eq!((&**tab.runs.scenario(), tab.study.step), (&lesson.solution(), LessonStep::Fix));
}

#[test]
fn marks_stay_while_the_teacher_looks_elsewhere() {
    let assignment = Lesson::named("last-call-wins").unwrap().start();
    let mut student = Tab::new();
    student.send(file("task.json", assignment.to_json()));
    student.send(TaskCommand::TryAsStudent);
    student.send(TaskCommand::SetName("Ada".into()));

    let mut teacher = Tab::new();
    teacher.send(file("task.json", assignment.to_json()));
    teacher.send(TaskCommand::PasteAnswers(student.answer_link().fragment()));
    teacher.send(TaskCommand::MarkPasted);
    for command in [
        ViewCommand::OpenDialog(Dialog::Settings),
        ViewCommand::CloseDialog,
        ViewCommand::OpenTab(PanelTab::Decisions),
    ] {
        teacher.send(command);
    }
    teacher.frames_until(|it| it.study.mark_sheet.rows_for(&assignment).unwrap()[0].mark.is_some());
    let row = &teacher.study.mark_sheet.rows_for(&assignment).unwrap()[0];
    assert_eq!(row.student.as_deref(), Some("Ada"));
    assert!(matches!(&row.mark, Some(Ok(mark)) if !mark.passed));
}
