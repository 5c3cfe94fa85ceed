//! The top bar: the modes, and choosing, opening, saving and sharing scenarios.

use arbiter_arena::teaching::Control;
use leptos::prelude::*;

use crate::browser;
use crate::state::{App, Dialog, Mode};
use crate::widgets::menu::menu;
use crate::widgets::{button, words};

pub fn header(app: App) -> AnyView {
    let opens = move |dialog| move || app.open_dialog(dialog);
    let file = move || {
        view! {
            {button("Open link…", "", opens(Dialog::OpenLink))}
            {button("Open file…", "", || _ = browser::click("#scenario-file"))}
            {button("Save file", "", move || app.save_file())}
            {button("Saved work", "", opens(Dialog::SavedWork))}
        }
        .into_any()
    };
    let help = move || {
        view! {
            {button("The page and its keys", "", opens(Dialog::Help))}
            {button("Glossary", "", opens(Dialog::Glossary))}
            {button("Manual", "", opens(Dialog::Manual))}
            <button aria-pressed=move || app.layout.is_large.get().to_string() on:click=move |_| app.toggle_large_text()>"Large text"</button>
        }
        .into_any()
    };
    let title = app.runs.derive_from_run(|run| words::title(run.scenario()));
    let current =
        move || format!("{}{}", title.get(), if app.saved.is_own.get() { " (edited)" } else { "" });
    view! {
        <header>
            <h1>"Arbiter Arena"</h1>
            <div class="places" role="group" aria-label="Purpose">
                {mode_button(app, Mode::Watch, "Watch")}
                {app.only_if(|app| !app.layout.framing.hidden[Control::Tools], |app| mode_button(app, Mode::Scene, "Build a scene"))}
                {app.only_if(|app| [Control::Tools, Control::Brain].iter().all(|&it| !app.layout.framing.hidden[it]), |app| mode_button(app, Mode::Brain, "Build a brain"))}
                {app.if_shown(Control::Lab, |app| button("Lab", "", move || app.open_dialog(Dialog::Lab)))}
                <button aria-pressed=move || app.study.task.read().is_some().to_string() on:click=move |_| app.open_dialog(Dialog::Lessons)>"Learn"</button>
            </div>
            <button class="button picker" aria-haspopup="dialog" on:click=move |_| app.open_dialog(Dialog::Gallery)><span>{current}</span><i class="caret"></i></button>
            <nav aria-label="Scenario">
                {menu("File", "button quiet", file)} {menu("Help", "button quiet", help)}
                {app.if_shown(Control::Settings, settings_button)}
            </nav>
            {button("Share", "button primary", opens(Dialog::Share))}
            <input type="file" hidden id="scenario-file" on:change=move |event| app.open_chosen_file(&event) />
        </header>
    }
    .into_any()
}

fn mode_button(app: App, mode: Mode, name: &'static str) -> AnyView {
    let is_pressed =
        move || (app.layout.mode.get() == mode && app.study.task.read().is_none()).to_string();
    view! { <button aria-pressed=is_pressed on:click=move |_| app.enter_mode(mode)>{name}</button> }
        .into_any()
}

fn settings_button(app: App) -> AnyView {
    let count = app.runs.derive(move || {
        if app.study.task.read().is_none() { app.runs.changed_settings().len() } else { 0 }
    });
    let changed = move || (count.get() > 0).then(|| format!(" · {} changed", count.get()));
    view! { <button class="button" on:click=move |_| app.open_dialog(Dialog::Settings)>"Settings"{changed}</button> }.into_any()
}

/// Inside another page, only the ways into the dialogs that its address asks for.
pub fn embedded_header(app: App) -> AnyView {
    let is_wanted = move || app.shows(Control::Settings) || app.shows(Control::Lab);
    let bar = move || {
        view! {
            <nav class="embed-bar" aria-label="Scenario">
                {app.if_shown(Control::Lab, |app| button("Lab", "button", move || app.open_dialog(Dialog::Lab)))}
                {app.if_shown(Control::Settings, settings_button)}
            </nav>
        }
    };
    view! { <Show when=is_wanted>{bar}</Show> }.into_any()
}
