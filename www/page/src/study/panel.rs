//! The column that holds a lesson or an assignment.

use arena_workspace::state::study::StudyTask;
use arena_workspace::words;
use leptos::prelude::*;

use super::heading::heading;
use super::lesson_steps::lesson_steps;
use super::timed_changes;
use super::workbench::{hand_in, prose, start_over, workbench};
use crate::app::App;
use crate::widgets::{caution, hint};

pub fn task_panel(app: App) -> AnyView {
    let panel = move || {
        let task = app.study.task()?;
        let body = untrack(|| match task.lesson {
            Some(lesson) => lesson_steps(app, lesson, task.clone()),
            None => assignment(app, &task),
        });
        Some(view! {
            <section class="task" aria-label="Task" tabindex="-1">
                {body}
            </section>
        })
    };
    panel.into_any()
}

fn assignment(app: App, task: &StudyTask) -> AnyView {
    let (text, allowed) = task
        .start
        .document()
        .assignment
        .as_ref()
        .map(|it| (&it.text[..], words::allowed(&it.allow)))
        .unwrap_or_default();
    view! {
        {heading(app, "Assignment".into(), words::title(&task.start))}
        {app
            .read(|workspace| workspace.study.is_handed_in)
            .then(|| caution(
                "This is a handed-in answer, and its copy of the task may have been altered. To \
                 mark it, open your own assignment, and paste it under Share, Mark answers.",
            ))}
        {prose(text)}
        {hint(format!("You may change {allowed}."))}
        {timed_changes::for_student(app)}
        {workbench(app, task, start_over(app))}
        <div class="section-head">
            <h3>"Hand in"</h3>
        </div>
        {hand_in(app)}
    }
    .into_any()
}
