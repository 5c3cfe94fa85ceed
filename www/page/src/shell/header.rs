//! The top bar: the modes, and choosing, opening, saving and sharing scenarios.

use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::{SavedWorkCommand, ViewCommand};
use arena_workspace::state::layout::{Dialog, PageMode, Toggle};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::files::open_chosen_file;
use crate::widgets::menu::menu;
use crate::widgets::{button, command_button, flip};
use crate::{browser, study};

pub fn header(app: App) -> AnyView {
    let opener = move |label, class, dialog| {
        command_button(app, label, class, ViewCommand::OpenDialog(dialog))
    };
    let file = move || {
        view! {
            {opener("Open link…", "", Dialog::OpenLink)}
            {button("Open file…", "", || browser::click("#scenario-file"))}
            {command_button(app, "Save file", "", SavedWorkCommand::SaveFile)}
            {opener("Saved work", "", Dialog::SavedWork)}
        }
        .into_any()
    };
    let help = move || {
        view! {
            <a href=study::TOUR>"The ten-minute tour"</a>
            {opener("The page and its keys", "", Dialog::Help)}
            {opener("Glossary", "", Dialog::Glossary)}
            {opener("Manual", "", Dialog::Manual)}
            <button
                aria-pressed=move || app.layout.is_on(Toggle::LargeText).to_string()
                on:click=move |_| flip(app, Toggle::LargeText)
            >
                "Large text"
            </button>
        }
        .into_any()
    };
    let current = app.derive(|workspace| {
        words::title(workspace.runs.scenario())
            + if workspace.saved.is_own { " (edited)" } else { "" }
    });
    view! {
        <header>
            <h1>"Arbiter Arena"</h1>
            <div class="places" role="group" aria-label="Purpose">
                {mode_button(app, PageMode::Watch, "Watch")}
                {app
                    .only_if(
                        |app| !app.layout.framing.hidden[PageControl::Tools],
                        |app| mode_button(app, PageMode::Scene, "Build a scene"),
                    )}
                {app
                    .only_if(
                        |app| {
                            [PageControl::Tools, PageControl::Brain]
                                .iter()
                                .all(|&it| !app.layout.framing.hidden[it])
                        },
                        |app| mode_button(app, PageMode::Brain, "Build a brain"),
                    )}
                {app
                    .if_shown(
                        PageControl::Lab,
                        |app| command_button(app, "Lab", "", ViewCommand::OpenDialog(Dialog::Lab)),
                    )}
                <button
                    aria-pressed=move || app.study.has_task().to_string()
                    on:click=move |_| app.send(ViewCommand::OpenDialog(Dialog::Lessons))
                >
                    "Learn"
                </button>
            </div>
            <button
                class="button picker"
                aria-haspopup="dialog"
                on:click=move |_| app.send(ViewCommand::OpenDialog(Dialog::Gallery))
            >
                <span>{current}</span>
                <i class="caret"></i>
            </button>
            <nav aria-label="Scenario">
                {menu("File", "button quiet", file)} {menu("Help", "button quiet", help)}
                {app.if_shown(PageControl::Settings, settings_button)}
            </nav>
            {opener("Share", "button primary", Dialog::Share)}
            <input
                type="file"
                hidden
                id="scenario-file"
                on:change=move |event| open_chosen_file(app, &event)
            />
        </header>
    }
    .into_any()
}

fn mode_button(app: App, mode: PageMode, name: &'static str) -> AnyView {
    let is_pressed = move || (app.layout.mode.get() == mode && !app.study.has_task()).to_string();
    view! {
        <button aria-pressed=is_pressed on:click=move |_| app.send(ViewCommand::EnterMode(mode))>
            {name}
        </button>
    }
    .into_any()
}

fn settings_button(app: App) -> AnyView {
    let count = app.runs.derive(move || {
        if app.study.has_task() {
            0
        } else {
            app.read(|workspace| workspace.runs.changed_settings().len())
        }
    });
    let changed = move || (count.get() > 0).then(|| format!(" · {} changed", count.get()));
    view! {
        <button
            class="button"
            on:click=move |_| app.send(ViewCommand::OpenDialog(Dialog::Settings))
        >
            "Settings"
            {changed}
        </button>
    }
    .into_any()
}

/// Inside another page, only the ways into the dialogs that its address asks for.
pub fn embedded_header(app: App) -> AnyView {
    let is_wanted = move || app.shows(PageControl::Settings) || app.shows(PageControl::Lab);
    let bar = move || {
        view! {
            <nav class="embed-bar" aria-label="Scenario">
                {app
                    .if_shown(
                        PageControl::Lab,
                        |app| command_button(
                            app,
                            "Lab",
                            "button",
                            ViewCommand::OpenDialog(Dialog::Lab),
                        ),
                    )}
                {app.if_shown(PageControl::Settings, settings_button)}
            </nav>
        }
    };
    view! { <Show when=is_wanted>{bar}</Show> }.into_any()
}
