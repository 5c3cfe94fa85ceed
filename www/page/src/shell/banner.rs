//! The words above the arena that say what to watch.

use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::{Facet, Pane};
use arena_workspace::commands::{LabCommand, ViewCommand};
use arena_workspace::state::layout::Tab;
use arena_workspace::state::titles::differences;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::study;
use crate::widgets::command_button;
use crate::widgets::terms::explained;

pub fn banner(app: App) -> AnyView {
    let introduction = app.runs.derive(move || introduction(app));
    let own = app.runs.derive_from_run(|run| {
        (words::title(run.scenario()), run.scenario().document().description.clone())
    });
    let is_viewing = app.derive(|workspace| workspace.saved.viewing.is_some());
    let banner = move || {
        let way_on = introduction
            .read()
            .as_ref()
            .filter(|_| !app.layout.framing.is_embedded)
            .map(|_| ways_onward(app));
        let (title, text) = introduction.get().unwrap_or_else(|| own.get());
        (!text.is_empty() && !is_viewing.get()).then(|| {
            view! {
                <section class="banner">
                    <div>
                        <h2>{title}</h2>
                        <p>{explained(&text)}</p>
                    </div>
                    {way_on}
                </section>
            }
        })
    };
    banner.into_any()
}

fn ways_onward(app: App) -> AnyView {
    let why = move || {
        let open = ViewCommand::OpenTab(Tab::Decisions);
        app.layout
            .is_calm
            .get()
            .then(|| command_button(app, "Ask the robot why", "button quiet", open))
    };
    view! {
        <div class="ways-onward">
            {why} {study::next_lesson_button(app)} <a class="button primary" href=study::TOUR>
                "Take the ten-minute tour"
            </a>
        </div>
    }
    .into_any()
}

/// Shown while one of the lab's runs stands in for the work.
pub fn viewing_banner(app: App) -> AnyView {
    let banner = move |caption: String| {
        view! {
            <section class="banner viewing">
                <div>
                    <h2>"A run from the lab"</h2>
                    <p>{caption}</p>
                </div>
                {command_button(app, "Back to my work", "button primary", LabCommand::BackToWork)}
            </section>
        }
    };
    let caption = app.derive(|workspace| Some(workspace.saved.viewing.as_ref()?.caption.clone()));
    (move || caption.get().map(banner)).into_any()
}

/// The words for the comparison that the page opens on: direct calls beside the arbiter.
fn introduction(app: App) -> Option<(String, String)> {
    let session = app.runs.session();
    let modes = Pane::BOTH.map(|pane| {
        Some(session.in_pane(pane)?.run().scenario().settings().tuning().movement_mode)
    });
    let is_it = modes == [MovementMode::Direct, MovementMode::Arbiter].map(Some)
        && differences(&session) == [Facet::Setting("movement.mode".into())]
        && !app.layout.is_overlaid.get();
    let bot = match app.selected.bot.get() {
        _ if app.layout.is_calm.get() => "the robot in the fire".into(),
        Some(name) => name.to_string(),
        None => "a bot".into(),
    };
    let text = format!(
        "Watch {bot}: on the left all its wishes steer it at once, and on the right an arbiter picks one."
    );
    is_it.then(|| ("One fight, twice".into(), text))
}
