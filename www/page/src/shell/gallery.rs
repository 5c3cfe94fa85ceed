//! The gallery: each built-in scenario with a picture, and the user's earlier work.

use std::collections::VecDeque;

use arbiter_arena::scenario::Scenario;
use arena_workspace::commands::OpenCommand;
use arena_workspace::words;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::browser;
use crate::canvas::pictures::draw_thumbnail;
use crate::widgets::text_button;

/// These need no word from an MMO.
const FIRST: [&str; 4] = ["robot", "heist", "squad", "empty"];

/// The fights, from the smallest up. Any scenario that no shelf claims shows how a design works.
const FIGHTS: [&str; 10] = [
    "void-zone",
    "mage-kiting",
    "quest",
    "arena",
    "mirror",
    "dungeon",
    "dungeon-heroic",
    "raid",
    "raid-heroic",
    "battleground",
];

pub fn gallery(app: App) -> AnyView {
    let others = |is_its: fn(&str) -> bool| {
        Scenario::builtin_names()
            .into_iter()
            .filter(|it| is_its(it) && !FIRST.contains(it) && !FIGHTS.contains(it))
            .collect()
    };
    let shelves: [(_, Vec<_>); 5] = [
        ("Start here", FIRST.into()),
        ("Fights from an MMO", FIGHTS.into()),
        (
            "How the designs work",
            others(|it| !it.starts_with("pitfall-") && !it.starts_with("case-")),
        ),
        ("Pitfalls", others(|it| it.starts_with("pitfall-"))),
        ("Common failures, mended", others(|it| it.starts_with("case-"))),
    ];
    draw_pictures(shelves.iter().flat_map(|(_, names)| names.iter().copied()).collect());
    let shelf = |(title, names): (&'static str, Vec<&'static str>)| {
        view! {
            <h3>{title}</h3>
            <ul class="gallery" aria-label=title>
                {names.into_iter().filter_map(|name| tile(app, name)).collect_view()}
            </ul>
        }
    };
    let earlier: Vec<_> = app.read(|workspace| {
        let others =
            workspace.saved.listed.work.iter().filter(|work| work.id != workspace.saved.id);
        others.map(|work| (work.id.clone(), work.title.clone())).collect()
    });
    let earlier = (!earlier.is_empty()).then(|| {
        let chips = earlier.into_iter().map(|(id, title)| {
            text_button(title, "chip", move || app.send(OpenCommand::Work(id.clone())))
        });
        view! {
            <h3>"Your earlier work"</h3>
            <div class="earlier">{chips.collect_view()}</div>
        }
    });
    view! {
        {earlier}
        {shelves.map(shelf).collect_view()}
    }
    .into_any()
}

fn tile(app: App, name: &'static str) -> Option<AnyView> {
    let scenario = Scenario::builtin(name).ok()?;
    let (title, description) = (words::title(&scenario), scenario.document().description.clone());
    let open = move |_| app.send(OpenCommand::Builtin(name));
    let tile = view! {
        <li>
            <button data-scenario=name on:click=open>
                <canvas width="300" height="170"></canvas>
                <b>{title}</b>
                <small>{description}</small>
            </button>
        </li>
    };
    Some(tile.into_any())
}

/// One picture a task, so that the dialog opens at once. Closing it ends the work.
fn draw_pictures(mut names: VecDeque<&'static str>) {
    let is_open = StoredValue::new(());
    leptos::task::spawn_local(async move {
        while let Some(name) = names.front().filter(|_| !is_open.is_disposed()) {
            browser::next_task().await;
            // It may have yet to be rendered.
            if let Some(canvas) = browser::element(&format!("[data-scenario={name}] canvas")) {
                Scenario::builtin(name)
                    .ok()
                    .and_then(|it| draw_thumbnail(canvas.unchecked_ref(), it));
                names.pop_front();
            }
        }
    });
}
