//! The Tournament bench: who is entered, and starting the runs.

use arbiter_arena::scenario::{BrainFile, decode};
use arena_workspace::commands::lab::plans;
use arena_workspace::state::lab::form::Bench;
use leptos::prelude::*;

use super::controls::{change_form, form_field, launcher};
use super::experiment::last_result;
use super::standings::standings;
use crate::app::App;
use crate::browser;
use crate::widgets::files::{ChosenFile, read_chosen_files};
use crate::widgets::{button, checkbox, field, hint, text_button};

pub fn tournament(app: App) -> AnyView {
    let entrants = form_field(app, |form| form.entries.clone());
    let opponent = move |brain: BrainFile| {
        let name = StoredValue::new(brain.name().to_owned());
        let set = move |plays: bool| {
            change_form(app, |form| {
                form.entries.left_out.retain(|other| *other != *name.read_value());
                if !plays {
                    form.entries.left_out.push(name.get_value());
                }
            });
        };
        field(
            name.get_value(),
            checkbox(move || !entrants.read().left_out.contains(&name.read_value()), set),
        )
    };
    let own = field(
        format!("The open scenario's: {}", plans::own_brain(&app.runs.scenario()).name()),
        checkbox(
            move || entrants.read().has_own,
            move |it| change_form(app, |form| form.entries.has_own = it),
        ),
    );
    let paste =
        move |event| change_form(app, |form| form.entries.pasted = event_target_value(&event));
    let choose = move |event| read_chosen_files(app, &event, move |files| add_files(app, files));
    let file = move |file: (String, String)| {
        text_button(format!("Remove {}", file.0), "link", move || {
            change_form(app, |form| form.entries.files.retain(|other| *other != file));
        })
    };
    view! {
        {hint(
            "Between two teams, every pair of brains meets, on both sides. Against enemies, each \
             drives the blue team on the same seeds. The five built-in brains are made for Mirror \
             match, and go from the weakest up.",
        )}
        <div class="checks" role="group" aria-label="Brains">
            {own}
            {BrainFile::builtins().map(opponent).collect_view()}
        </div>
        <textarea
            rows="2"
            class="code"
            autocomplete="off"
            aria-label="More brains"
            placeholder="Paste other people's brains here, as links or as JSON, or drop their files"
            prop:value=entrants.get_untracked().pasted
            on:input=paste
        ></textarea>
        <div class="actions">
            <input type="file" multiple hidden id="brain-files" on:change=choose />
            {button("Add files…", "button", || browser::click("#brain-files"))}
            {move || entrants.get().files.into_iter().map(file).collect_view()}
        </div>
        {launcher(app, Bench::Tournament, ().into_any(), "Seeds")}
        {last_result(app, Bench::Tournament, standings)}
    }
    .into_any()
}

fn add_files(app: App, files: Vec<ChosenFile>) {
    change_form(app, |form| {
        for (name, bytes) in files {
            let file = (name, decode(&bytes));
            if !form.entries.files.contains(&file) {
                form.entries.files.push(file);
            }
        }
    });
}
