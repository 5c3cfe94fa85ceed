//! What lessons and assignments share: the allowed controls, the goal, the check and handing in.

use arbiter_arena::scenario::{Facet, FacetPart, Setting};
use arbiter_arena::teaching::{PageControl, to_html};
use arena_workspace::Workspace;
use arena_workspace::commands::{LabCommand, TaskCommand, ViewCommand};
use arena_workspace::state::lab::form::Bench;
use arena_workspace::state::layout::Dialog;
use arena_workspace::state::study::StudyTask;
use leptos::prelude::*;

use super::check::goal;
use crate::app::App;
use crate::browser;
use crate::panels::scene::context_field;
use crate::panels::settings::labelled_setting;
use crate::widgets::copying::link_box;
use crate::widgets::fields::FormField;
use crate::widgets::{button, command_button, hint};

/// With more allowed settings than this, they stay in the Settings dialog and the ladder.
const MOST_CONTROLS: usize = 6;

pub fn prose(markdown: &str) -> AnyView {
    view! { <div class="prose" inner_html=to_html(markdown)></div> }.into_any()
}

/// `more` are buttons to stand beside Check.
pub fn workbench(app: App, task: &StudyTask, more: AnyView) -> AnyView {
    let Some(assignment) = &task.start.document().assignment else { return ().into_any() };
    let settings: Vec<&'static Setting> = assignment.allowed_settings().collect();
    let is_in_ladder = |it: &&Setting| it.key().starts_with("movement.priority.");
    let controls = if settings.len() <= MOST_CONTROLS {
        Some(settings.into_iter().map(|it| labelled_setting(app, it)).collect_view().into_any())
    } else {
        let open = move || app.send(ViewCommand::OpenDialog(Dialog::Settings));
        (!settings.iter().all(is_in_ladder)).then(|| button("Open the settings", "button", open))
    };
    let context = assignment.allows(&Facet::Part(FacetPart::Context)).then(|| context_field(app));
    let has_lab = task.lesson.is_some_and(|lesson| lesson.entry().show.contains(&PageControl::Lab));
    let tuner = has_lab
        .then(|| command_button(app, "Open the tuner", "button", LabCommand::Open(Bench::Tune)));
    view! {
        <div class="task-controls">{controls} {context} {tuner}</div>
        {goal(app, assignment)}
        <div class="actions">
            {command_button(app, "Check", "button primary", TaskCommand::Check)} {more}
        </div>
    }
    .into_any()
}

pub fn start_over(app: App) -> AnyView {
    command_button(app, "Start over", "button quiet", TaskCommand::StartOver)
}

pub fn hand_in(app: App) -> AnyView {
    let student = app.derive(|workspace| workspace.study.student.clone());
    let scenario = app.runs.derive_from_run(|run| run.scenario().clone());
    // Packing a link takes too long to do on each refresh.
    let address = Memo::new(move |_| {
        student.track();
        scenario.track();
        browser::public_address() + &app.read(Workspace::answer_link).fragment()
    });
    let set_name = move |name| app.send(TaskCommand::SetName(name));
    let has_name = Memo::new(move |_| !student.read().is_empty());
    view! {
        {FormField::new(app, "Your name").text(move || student.get(), set_name)}
        {move || match has_name.get() {
            true => link_box("Answer link", address.into()),
            false => hint("Type your name and press Enter, to get the link for your teacher."),
        }}
    }
    .into_any()
}
