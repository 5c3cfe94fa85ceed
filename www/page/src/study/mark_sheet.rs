//! Marking pasted answers against the teacher's own copy of the task, as `arena check` does.

use arbiter_arena::scenario::{InputError, Link, Scenario, limits};
use arbiter_arena::teaching::{
    Mark, Marking, drop_repeated_answers, read_answers, revision_remark,
};
use leptos::prelude::*;

use crate::browser;
use crate::commands::tasks::advance_until;
use crate::state::App;
use crate::state::study::Task;
use crate::widgets::{button, hint, words};

/// Real time for which it marks before it lets the page draw.
const SLICE_MS: f64 = 25.0;

#[derive(Clone)]
struct Row {
    /// Where the answer was found, such as "line 3".
    place: String,
    student: Option<String>,
    /// Says so if the answer or the task comes from another revision of the engine.
    remark: Option<String>,
    /// `None` while it is being marked.
    mark: Option<Result<Mark, InputError>>,
}

/// Each with where it was found.
type Answers = Vec<(String, Result<Link, InputError>)>;

pub fn mark_sheet(app: App) -> AnyView {
    let Some(Task { start: task, lesson }) = app.task_at_hand() else {
        return hint(
            "Open an assignment or a lesson first. The answers are marked against what is open.",
        );
    };
    if app.study.is_handed_in.get_untracked() && lesson.is_none() {
        return hint(
            "What is open is an answer. Open your own assignment, from its link, its file or Saved work, to mark against that.",
        );
    }
    let title = words::title(&task);
    let (task, pasted) = (StoredValue::new(task), RwSignal::new(String::new()));
    // A marking ends when the sheet is closed, or gets other rows.
    let sheet = RwSignal::new(None::<ArcRwSignal<Vec<Row>>>);
    let start = move |mut answers: Answers| {
        drop_repeated_answers(&mut answers);
        let revision = app.task_revision();
        let row = |(place, link): &(String, Result<Link, _>)| Row {
            place: place.clone(),
            student: link.as_ref().ok().and_then(|it| it.student.clone()),
            remark: link.as_ref().ok().and_then(|it| revision_remark(&revision, &it.revision)),
            mark: None,
        };
        let rows = ArcRwSignal::new(answers.iter().map(row).collect());
        let Some(task) = task.try_get_value() else { return };
        sheet.set(Some(rows.clone()));
        leptos::task::spawn_local(async move {
            let is_wanted = || sheet.try_get_untracked().flatten().as_ref() == Some(&rows);
            for (index, (_, link)) in answers.into_iter().enumerate() {
                let Some(mark) = mark(&task, link, is_wanted).await.transpose() else { return };
                rows.write()[index].mark = Some(mark);
            }
        });
    };
    let read = move |source: &str, bytes: &[u8]| -> Answers {
        let found = task.try_with_value(|task| read_answers(task, bytes)).unwrap_or_default();
        found.into_iter().map(|(line, link)| (format!("{source}line {line}"), link)).collect()
    };
    let choose = move |event| {
        let files = browser::take_files(&event_target(&event));
        leptos::task::spawn_local(async move {
            let mut answers = Vec::new();
            for file in files {
                let bytes = browser::read_file(&file, limits::BYTES + 1).await.unwrap_or_default();
                answers.extend(read(&format!("{}, ", file.name()), &bytes));
            }
            start(answers);
        });
    };
    view! {
        {hint(format!("Paste answer links, or choose or drop saved mails or a form's CSV. They are marked against “{title}” as it is open here, whatever their own copies say."))}
        <textarea rows="4" class="code" aria-label="Answers" bind:value=pasted></textarea>
        <div class="actions">
            <input type="file" multiple hidden id="answer-files" on:change=choose />
            {button("Mark", "button primary", move || start(read("", pasted.get_untracked().as_bytes())))}
            {button("Choose files…", "button", || _ = browser::click("#answer-files"))}
        </div>
        {move || sheet.get().map(|rows| view! {
            <table class="marks-table" aria-label="Marks">
                <thead><tr><th scope="col">"Student"</th><th scope="col">"Result"</th><th scope="col">"Found at"</th></tr></thead>
                <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
            </table>
        })}
    }
    .into_any()
}

/// `None` once nobody waits for it.
async fn mark(
    task: &Scenario,
    answer: Result<Link, InputError>,
    is_wanted: impl Fn() -> bool,
) -> Result<Option<Mark>, InputError> {
    let mut marking = Marking::new(task, &answer?.scenario)?;
    while is_wanted() {
        if let Some(mark) = advance_until(&mut marking, browser::next_task().await + SLICE_MS)? {
            return Ok(Some(mark));
        }
    }
    Ok(None)
}

fn row(Row { place, student, remark, mark }: Row) -> AnyView {
    let (class, result) = match mark {
        None => ("", "…".into()),
        Some(Err(error)) => ("missed", format!("Unreadable: {}", error.cause)),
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
    view! { <tr><th scope="row">{student}</th><td><span class=class>{result}</span>{remark}</td><td>{place}</td></tr> }
        .into_any()
}
