//! Checking the user's own answer, and marking students'. Both go on a little in every frame.

use arbiter_arena::scenario::{InputError, limits};
use arbiter_arena::teaching::{
    Mark, Marking, drop_repeated_answers, read_answers, revision_remark,
};

use crate::effects::Redraw;
use crate::host::Host;
use crate::saved::progress::{self, LessonResult};
use crate::state::Workspace;
use crate::state::mark_sheet::{MarkRow, MarkSheet};
use crate::state::study::CheckState;

pub fn start_check(workspace: &mut Workspace) {
    let Some(task) = workspace.task_at_hand() else { return };
    workspace.study.marking = Marking::new(&task.start, workspace.runs.scenario()).ok();
    workspace.study.check = CheckState::Running(0);
}

pub fn advance_check(workspace: &mut Workspace, deadline_ms: f64) {
    let Workspace { study, host, storage, notices, effects, .. } = workspace;
    let Some(marking) = &mut study.marking else { return };
    match advance(marking, &**host, deadline_ms) {
        Ok(None) => {
            study.check = CheckState::Running(marking.progress());
            return effects.redraw(Redraw::Motion);
        }
        Ok(Some(mark)) => {
            if let Some(lesson) = study.lesson()
                && mark.passed
                && !study.is_handed_in
            {
                let result =
                    if study.was_shown { LessonResult::Shown } else { LessonResult::Passed };
                progress::add(
                    storage,
                    &mut study.progress,
                    [(lesson.name().into(), result)].into(),
                );
            }
            study.marking = None;
            study.check = CheckState::Done(mark);
        }
        Err(error) => {
            study.forget_check();
            notices.complain("Nothing was checked.", &error);
        }
    }
    effects.redraw(Redraw::All);
}

/// `texts` come with the names of their files. What was pasted has none.
pub fn start_sheet(workspace: &mut Workspace, texts: &[(String, Vec<u8>)]) {
    let Some(task) = workspace.task_at_hand() else { return };
    let mut answers = Vec::new();
    for (file, bytes) in texts {
        let source = if file.is_empty() { String::new() } else { format!("{file}, ") };
        for (line, link) in read_answers(&task.start, bytes) {
            answers.push((format!("{source}line {line}"), link));
        }
    }
    drop_repeated_answers(&mut answers);
    let pasted = std::mem::take(&mut workspace.study.mark_sheet.pasted);
    let mut sheet = MarkSheet { pasted, task: Some(task.start), ..MarkSheet::default() };
    for (place, answer) in answers {
        let link = answer.as_ref().ok();
        sheet.rows.push(MarkRow {
            place,
            student: link.and_then(|link| link.student.clone()),
            remark: link
                .and_then(|link| revision_remark(workspace.task_revision(), &link.revision)),
            mark: None,
        });
        sheet.waiting.push_back(answer);
    }
    workspace.study.mark_sheet = sheet;
}

pub fn advance_sheet(workspace: &mut Workspace, deadline_ms: f64) {
    let Workspace { study, host, effects, .. } = workspace;
    let MarkSheet { task: Some(task), rows, waiting, marking, .. } = &mut study.mark_sheet else {
        return;
    };
    for row in rows.iter_mut().filter(|row| row.mark.is_none()) {
        let under_way = match marking.take() {
            Some(under_way) => Ok(under_way),
            None => {
                let answer = waiting.pop_front().expect("each row without a mark has its answer");
                answer.and_then(|link| Marking::new(task, &link.scenario))
            }
        };
        let outcome = under_way
            .and_then(|under_way| advance(marking.insert(under_way), &**host, deadline_ms));
        let Some(mark) = outcome.transpose() else { return };
        *marking = None;
        row.mark = Some(mark.map_err(|error| error.cause));
        effects.redraw(Redraw::Motion);
    }
}

/// The mark, if it is whole by the deadline. It fails at a tick that is too heavy.
fn advance(
    marking: &mut Marking,
    host: &dyn Host,
    deadline_ms: f64,
) -> Result<Option<Mark>, InputError> {
    let mut load = Ok(());
    let mark = marking.advance(|run| {
        load = run.check_load(limits::PAGE_LOAD);
        load.is_ok() && host.now_ms() < deadline_ms
    });
    load.map(|()| mark)
}
