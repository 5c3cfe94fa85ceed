//! The Share dialog: a link to this moment, an assignment, or an arena for someone else's page.

use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::SavedWorkCommand;
use arena_workspace::state::layout::Framing;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::widgets::copying::{copy_box, link_box};
use crate::widgets::{checkbox, command_button, field, hint, segments};
use crate::{browser, study};

#[derive(Clone, Copy, PartialEq)]
enum ShareForm {
    Moment,
    Assignment,
    Marking,
    Embed,
}

pub fn share(app: App) -> AnyView {
    let form = RwSignal::new(ShareForm::Moment);
    let forms = [
        (ShareForm::Moment, "This moment"),
        (ShareForm::Assignment, "As an assignment"),
        (ShareForm::Marking, "Mark answers"),
        (ShareForm::Embed, "Embedded"),
    ];
    let body = move || {
        let body = match form.get() {
            ShareForm::Moment => moment,
            ShareForm::Assignment => study::assignment_editor,
            ShareForm::Marking => study::mark_sheet,
            ShareForm::Embed => embed,
        };
        untrack(|| body(app))
    };
    view! {
        {segments("Share", &forms, form.into(), move |it| form.set(it))}
        {body}
    }
    .into_any()
}

/// The whole address of this moment.
pub fn share_address(app: App) -> String {
    browser::public_address() + &app.read(Workspace::share_link).fragment()
}

fn moment(app: App) -> AnyView {
    let lesson = app.study.lesson().map(|lesson| {
        let address = Signal::stored(study::lesson_address(lesson));
        view! {
            <h3>"The lesson, from its start"</h3>
            {copy_box("Lesson's link", "Copy the lesson's link", address)}
        }
    });
    view! {
        {hint(
            "The link holds the whole scenario, or both of a comparison, and opens paused at this \
             tick. Nothing is uploaded.",
        )}
        {link_box("Link", Signal::stored(share_address(app)))}
        <div class="actions">
            {command_button(app, "Save as a file", "button", SavedWorkCommand::SaveFile)}
        </div>
        {lesson}
    }
    .into_any()
}

fn embed(app: App) -> AnyView {
    let shown = [
        PageControl::Banner,
        PageControl::Clock,
        PageControl::Lanes,
        PageControl::Frames,
        PageControl::Feed,
    ];
    // A task hides by itself what it has no use for, and keeps what it needs.
    let task = app.read(Workspace::task_at_hand);
    let hidden = enum_map::EnumMap::from_fn(|control| task.is_none() && !shown.contains(&control));
    let framing = RwSignal::new(Framing { is_embedded: true, hidden, ..Framing::default() });
    let is_optional = |control: &&PageControl| {
        task.as_ref().is_none_or(|task| task.uses(**control) && !task.needs(**control))
    };
    let (link, opens) = match &task {
        Some(task) => (task.link(), "as the task was set"),
        None => (app.read(Workspace::share_link), "at this tick"),
    };
    let fragment = link.fragment();
    let code = Signal::derive(move || {
        let address = format!("{}{}{fragment}", browser::public_address(), framing.get().query())
            .replace('&', "&amp;");
        format!(
            "<iframe src=\"{address}\" title=\"Arbiter Arena\" width=\"100%\" height=\"640\" \
             allow=\"clipboard-write\" style=\"border: 0\"></iframe>"
        )
    });
    let control = move |&control: &PageControl| {
        let set = move |is_shown: bool| framing.write().hidden[control] = !is_shown;
        field(words::sentence_case(control), checkbox(move || !framing.get().hidden[control], set))
    };
    view! {
        {hint(
            format!(
                "Paste this into a course page or a blog. It opens {opens}, and does not touch \
                 its reader's saved work.",
            ),
        )}
        <h3>"Controls to show"</h3>
        <div class="checks">
            {PageControl::VARIANTS.iter().filter(is_optional).map(control).collect_view()}
        </div>
        <h3>"Options"</h3>
        <div class="checks">
            {field(
                "Large text",
                checkbox(move || framing.get().is_large, move |it| framing.write().is_large = it),
            )}
            {field(
                "Play at once",
                checkbox(move || framing.get().plays, move |it| framing.write().plays = it),
            )}
        </div>
        {copy_box("Code to embed", "Copy the code", code)}
    }
    .into_any()
}
