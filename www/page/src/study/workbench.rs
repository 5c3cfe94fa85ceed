//! What lessons and assignments share: the allowed controls, the goal, the check and handing in.

use arbiter_arena::scenario::{Facet, Link, Part, Setting, limits};
use arbiter_arena::teaching::{Control, to_html};
use leptos::prelude::*;

use super::check::goal;
use crate::browser;
use crate::panels::scene::context_field;
use crate::panels::settings::labelled_setting;
use crate::state::lab::Bench;
use crate::state::study::Task;
use crate::state::{App, Dialog};
use crate::widgets::copying::link_box;
use crate::widgets::fields::Field;
use crate::widgets::{button, hint};

/// With more allowed settings than this, they stay in the Settings dialog and the ladder.
const MOST_CONTROLS: usize = 6;

pub fn prose(markdown: &str) -> AnyView {
    view! { <div class="prose" inner_html=to_html(markdown)></div> }.into_any()
}

/// `more` are buttons to stand beside Check.
pub fn workbench(app: App, task: &Task, more: AnyView) -> AnyView {
    let Some(assignment) = &task.start.document().assignment else { return ().into_any() };
    let settings: Vec<&'static Setting> = assignment.allowed_settings().collect();
    let is_in_ladder = |it: &&Setting| it.key().starts_with("movement.priority.");
    let controls = if settings.len() <= MOST_CONTROLS {
        Some(settings.into_iter().map(|it| labelled_setting(app, it)).collect_view().into_any())
    } else {
        let open = move || app.layout.dialog.set(Some(Dialog::Settings));
        (!settings.iter().all(is_in_ladder)).then(|| button("Open the settings", "button", open))
    };
    let context = assignment.allows(&Facet::Part(Part::Context)).then(|| context_field(app));
    let has_lab = task.lesson.is_some_and(|lesson| lesson.entry().show.contains(&Control::Lab));
    let tuner =
        has_lab.then(|| button("Open the tuner", "button", move || app.open_lab(Bench::Tune)));
    let check = move || {
        app.start_check();
        app.replay();
    };
    view! {
        <div class="task-controls">{controls} {context} {tuner}</div>
        {goal(app, assignment)}
        <div class="actions">{button("Check", "button primary", check)} {more}</div>
    }
    .into_any()
}

pub fn start_over(app: App, task: &Task) -> AnyView {
    let start = task.start.clone();
    button("Start over", "button quiet", move || {
        app.edit(|document| document.clone_from(start.document()));
        app.amend_notes(|notes| notes.drafts.clear());
    })
}

pub fn hand_in(app: App) -> AnyView {
    let student = app.study.student;
    let scenario = app.runs.derive_from_run(|run| run.scenario().clone());
    let address = Memo::new(move |_| {
        let mut link = Link::new((*scenario.get()).clone());
        (*link.attempt_mut(), link.student) = (app.study.attempt(), Some(student.get()));
        browser::public_address() + &link.fragment()
    });
    let set_name = move |name: String| {
        student.set(
            name.trim().chars().filter(|it| !it.is_control()).take(limits::NAME_CHARS).collect(),
        );
        app.study.own_name.set_value(student.get_untracked());
        app.save();
    };
    let has_name = Memo::new(move |_| !student.read().is_empty());
    view! {
        {Field::new(app.notices, "Your name").text(move || student.get(), set_name)}
        {move || match has_name.get() {
            true => link_box("Answer link", address.into()),
            false => hint("Type your name and press Enter, to get the link for your teacher."),
        }}
    }
    .into_any()
}
