//! The teacher's sheet for marking students' answers.

use arena_workspace::commands::TaskCommand;
use arena_workspace::state::mark_sheet::MarkRow;
use arena_workspace::state::study::StudyTask;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::files::read_chosen_files;
use crate::widgets::{button, command_button, hint};

pub fn mark_sheet(app: App) -> AnyView {
    let Some(StudyTask { start: task, lesson }) = app.read(Workspace::task_at_hand) else {
        return hint(
            "Open an assignment or a lesson first. The answers are marked against what is open.",
        );
    };
    if app.read(|workspace| workspace.study.is_handed_in) && lesson.is_none() {
        return hint(
            "What is open is an answer. Open your own assignment, from its link, its file or \
             Saved work, to mark against that.",
        );
    }
    let title = words::title(&task);
    let pasted = app.read(|workspace| workspace.study.mark_sheet.pasted.clone());
    let paste = move |event| app.send(TaskCommand::PasteAnswers(event_target_value(&event)));
    let choose = move |event| {
        read_chosen_files(app, &event, move |files| app.send(TaskCommand::MarkFiles(files)))
    };
    let sheet = app.runs.derive_each_frame(move |workspace| {
        Some(workspace.study.mark_sheet.rows_for(&task)?.to_vec())
    });
    view! {
        {hint(
            format!(
                "Paste answer links, or choose or drop saved mails or a form's CSV. They are \
                 marked against “{title}” as it is open here, whatever their own copies say.",
            ),
        )}
        <textarea
            rows="4"
            class="code"
            aria-label="Answers"
            prop:value=pasted
            on:input=paste
        ></textarea>
        <div class="actions">
            <input type="file" multiple hidden id="answer-files" on:change=choose />
            {command_button(app, "Mark", "button primary", TaskCommand::MarkPasted)}
            {button("Choose files…", "button", || browser::click("#answer-files"))}
        </div>
        {move || {
            sheet
                .get()
                .map(|rows| {
                    view! {
                        <table class="marks-table" aria-label="Marks">
                            <thead>
                                <tr>
                                    <th scope="col">"Student"</th>
                                    <th scope="col">"Result"</th>
                                    <th scope="col">"Found at"</th>
                                </tr>
                            </thead>
                            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
                        </table>
                    }
                })
        }}
    }
    .into_any()
}

fn row(MarkRow { place, student, remark, mark }: MarkRow) -> AnyView {
    let (class, result) = match mark {
        None => ("", "…".into()),
        Some(Err(cause)) => ("missed", format!("Unreadable: {cause}")),
        Some(Ok(mark)) if mark.passed => ("met", "Passed".into()),
        Some(Ok(mark)) if !mark.forbidden.is_empty() => {
            ("missed", format!("Not allowed: it changes {}", mark.forbidden.join(", ")))
        }
        Some(Ok(mark)) => {
            let all = mark.failed_seeds.len() + mark.passed_seeds.len();
            ("missed", format!("Failed on {} of {all} seeds", mark.failed_seeds.len()))
        }
    };
    let remark = remark.map(|it| view! { <small>{words::capitalised(&it)}"."</small> });
    let student = student.unwrap_or_else(|| "No name".into());
    view! {
        <tr>
            <th scope="row">{student}</th>
            <td>
                <span class=class>{result}</span>
                {remark}
            </td>
            <td>{place}</td>
        </tr>
    }
    .into_any()
}
