//! The top bar: choosing, opening, saving and sharing scenarios.

use arbiter_arena::scenario::{Link, Scenario};
use arbiter_arena::teaching::Control;
use leptos::html;
use leptos::prelude::*;

use crate::state::{App, Dialog};
use crate::widgets::notices::Notice;
use crate::widgets::{button, words};

pub fn header(app: App) -> AnyView {
    let opens = move |dialog| move || open(app, dialog);
    let is_in_lesson = move || app.study.lesson().is_some();
    let file_input = NodeRef::<html::Input>::new();
    view! {
        <header>
            <h1>"Arbiter Arena"</h1>
            <div class="places" role="group" aria-label="Place">
                <button aria-pressed=move || is_in_lesson().to_string() on:click=move |_| open(app, Dialog::Lessons)>"Lessons"</button>
                <button aria-pressed=move || app.study.task.read().is_none().to_string() on:click=move |_| app.leave_task()>"Sandbox"</button>
                {app.if_shown(Control::Lab, |app| button("Lab", "", move || open(app, Dialog::Lab)))}
            </div>
            {picker(app)}
            <nav aria-label="Scenario">
                {button("Open link…", "button quiet", opens(Dialog::OpenLink))}
                {button("Open file…", "button quiet", move || if let Some(input) = file_input.get_untracked() { input.click() })}
                {button("Save file", "button quiet", move || app.save_file())}
                {button("Saved work", "button quiet", opens(Dialog::SavedWork))}
                {button("Help", "button quiet", opens(Dialog::Help))}
                <button class="button quiet" aria-pressed=move || app.layout.is_large.get().to_string() title="For a projector"
                    on:click=move |_| app.toggle_large_text()>"Large text"</button>
                {app.if_shown(Control::Settings, |app| button("Settings", "button", move || open(app, Dialog::Settings)))}
            </nav>
            {button("Share", "button primary", opens(Dialog::Share))}
            <input type="file" hidden node_ref=file_input on:change=move |event| app.open_chosen_file(&event) />
        </header>
    }
    .into_any()
}

/// Inside another page, only the ways into the dialogs that its address asks for.
pub fn embedded_header(app: App) -> AnyView {
    let is_wanted = move || app.shows(Control::Settings) || app.shows(Control::Lab);
    let bar = move || {
        view! {
            <nav class="embed-bar" aria-label="Scenario">
                {app.if_shown(Control::Lab, |app| button("Lab", "button", move || open(app, Dialog::Lab)))}
                {app.if_shown(Control::Settings, |app| button("Settings", "button", move || open(app, Dialog::Settings)))}
            </nav>
        }
    };
    view! { <Show when=is_wanted>{bar}</Show> }.into_any()
}

fn open(app: App, dialog: Dialog) {
    // News about the page behind would only cover the dialog.
    app.notices
        .current
        .update(|it| _ = it.take_if(|it| matches!(it, Notice::Info(_) | Notice::Refusal(_))));
    if matches!(dialog, Dialog::Lab | Dialog::Lessons) {
        app.return_to_work();
    }
    app.layout.dialog.set(Some(dialog));
}

/// The picker's first entry is always what is open, so any built-in can be chosen, also to start it afresh.
fn picker(app: App) -> AnyView {
    let title = app.runs.derive_from_run(|run| words::title(run.scenario()));
    let current =
        move || format!("{}{}", title.get(), if app.saved.is_own.get() { " (edited)" } else { "" });
    let builtin = |name: &'static str| {
        let title = Scenario::builtin(name).map_or_else(|_| name.into(), |it| words::title(&it));
        view! { <option value=name>{title}</option> }
    };
    let group = |label: &'static str, has: fn(&&str) -> bool| {
        view! { <optgroup label=label>{Scenario::builtin_names().into_iter().filter(has).map(builtin).collect_view()}</optgroup> }
    };
    let earlier = Memo::new(move |_| {
        let (shelf, open) = (app.saved.shelf.read(), app.saved.id.read());
        let others = shelf.iter().filter(|work| work.id != *open);
        others.map(|work| (work.id.clone(), work.title.clone())).collect::<Vec<_>>()
    });
    let shelf = move || {
        let shelf = earlier.get();
        let options = shelf
            .iter()
            .map(|(id, title)| view! { <option value=id.clone()>{title.clone()}</option> });
        (!shelf.is_empty()).then(
            || view! { <optgroup label="Your earlier work">{options.collect_view()}</optgroup> },
        )
    };
    let on_change = move |event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        let value = select.value();
        select.set_selected_index(0);
        if let Some(work) = app.saved.find(&value) {
            app.resume(work);
        } else if let Ok(scenario) = Scenario::builtin(&value) {
            // With nothing to watch it stays at tick 0, where edits build the scene.
            let has_bots = !scenario.document().bots.is_empty();
            app.open(Link::new(scenario), has_bots);
        }
    };
    view! {
        <select class="picker" aria-label="Scenario" on:change=on_change>
            <option value="">{current}</option>
            {group("Fights", |name| !name.starts_with("pitfall-") && !name.starts_with("case-"))}
            {group("Pitfalls", |name| name.starts_with("pitfall-"))}
            {group("Common failures, mended", |name| name.starts_with("case-"))}
            {shelf}
        </select>
    }
    .into_any()
}
