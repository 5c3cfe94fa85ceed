//! What is in each dialog.

use arena_workspace::commands::{OpenCommand, ViewCommand};
use arena_workspace::state::layout::Dialog;
use arena_workspace::state::tools::Tool;
use leptos::prelude::*;
use strum::VariantArray;

use super::gallery::gallery;
use super::keyboard::SHORTCUTS;
use super::manual::{glossary, manual};
use super::saved_work::saved_work;
use super::share::share;
use crate::app::App;
use crate::lab::lab;
use crate::panels::settings::settings;
use crate::panels::strategies::strategies;
use crate::study::catalogue::catalogue;
use crate::widgets::{command_button, hint};

pub fn body(app: App, dialog: Dialog) -> AnyView {
    match dialog {
        Dialog::Lessons => catalogue(app),
        Dialog::Lab => lab(app),
        Dialog::Share => share(app),
        Dialog::OpenLink => open_link(app),
        Dialog::SavedWork => saved_work(app),
        Dialog::Settings => settings(app),
        Dialog::Strategies => strategies(app),
        Dialog::Help => help(app),
        Dialog::Gallery => gallery(app),
        Dialog::Glossary => glossary(app),
        Dialog::Manual => manual(app),
    }
}

fn open_link(app: App) -> AnyView {
    let text = RwSignal::new(String::new());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        app.send(OpenCommand::Address { text: text.get_untracked(), is_playing: false });
    };
    view! {
        <form on:submit=submit>
            {hint("Paste a link from any copy of Arbiter Arena. Your present work is kept.")}
            <input
                type="text"
                autofocus
                aria-label="Link"
                placeholder="https://…#v1.…"
                bind:value=text
            /> <div class="actions">
                <button class="button primary">"Open"</button>
            </div>
        </form>
    }
    .into_any()
}

fn help(app: App) -> AnyView {
    let tool_keys: Vec<_> = Tool::VARIANTS.iter().map(|tool| tool.key().to_uppercase()).collect();
    let tool_names: Vec<_> = Tool::VARIANTS.iter().map(Tool::to_string).collect();
    let tools =
        (tool_keys.join(", "), format!("The tools: {}", tool_names.join(", ").to_lowercase()));
    let rows = [tools].into_iter().chain(SHORTCUTS.map(|(keys, does)| (keys.into(), does.into())));
    view! {
        <p>
            "Several systems inside each bot want to move it. With "<b>"direct calls"</b>
            " the last to speak wins. " "With the "<b>"arbiter"</b>
            " the highest priority wins, and the rest are told why they lost. "
            "Separately, every ability gets a "<b>"score"</b>", and the bot uses the highest."
        </p>
        <p>
            "Colour is the team: blue, red, and orange for enemies. Tanks are squares, healers \
             circles, melee diamonds, ranged triangles and enemies hexagons. "
            "A green arc is a heal, and a straight shot an attack. "
            "A solid arrow is the request that moves the selected bot; dashed ones lost. " "A "
            <b>"jitter"</b>" is a bot's third about-turn within one second."
        </p>
        <p>
            "Drag the timeline to rewind. Its orange marks are "<b>"findings"</b>
            ", and its crosses deaths; click one to go there. " "The "<b>"Why"</b>
            " tab, under More, explains the selected bot, and answers “why not?”."
        </p>
        <p>
            "Point at a dotted word to have it explained. The rest is in the "
            {command_button(app, "manual", "link", ViewCommand::OpenDialog(Dialog::Manual))}"."
        </p>
        <h3>"Keys"</h3>
        <dl class="keys">
            {rows
                .map(|(keys, does)| {
                    view! {
                        <dt>{keys}</dt>
                        <dd>{does}</dd>
                    }
                })
                .collect_view()}
        </dl>
    }
    .into_any()
}
