//! The scenario's events, among them every edit that was made during the run.

use arbiter_arena::scenario::Event;
use arena_workspace::commands::{SceneCommand, ViewCommand};
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::{button, command_button, hint, icon};

/// A long list shows this many events round the present.
const MOST_ROWS: usize = 200;

#[derive(Clone, PartialEq)]
struct EventRowData {
    index: usize,
    event: Event,
    is_past: bool,
}

pub fn events(app: App) -> AnyView {
    let rows = app.runs.derive_from_run(|run| {
        let (events, now_ms) = (&run.scenario().document().events, run.world().now_ms());
        let past = events.partition_point(|event| event.at_ms <= now_ms);
        let first = past.saturating_sub(MOST_ROWS / 2).min(events.len().saturating_sub(MOST_ROWS));
        let shown = events.iter().enumerate().skip(first).take(MOST_ROWS);
        let row = |(index, event): (usize, &Event)| EventRowData {
            index,
            event: event.clone(),
            is_past: index < past,
        };
        shown.map(row).collect::<Vec<_>>()
    });
    let row = move |EventRowData { index, event, is_past }| {
        let (at_ms, text) = (event.at_ms, words::action(&event.action));
        let label = format!("Delete: {text}");
        view! {
            <li class:future=!is_past>
                <button on:click=move |_| {
                    app.send(ViewCommand::Select(Some(SelectedItem::Event(index))))
                }>
                    <time>{words::seconds(at_ms)}</time>
                    <span>{text}</span>
                </button>
                <button
                    class="remove"
                    aria-label=label
                    on:click=move |_| app.send(SceneCommand::RemoveEvent(event.clone()))
                >
                    {icon("m8 8 8 8m0-8-8 8")}
                </button>
            </li>
        }
    };
    let trim = move || {
        let now_ms = app.runs.with_run(|run| run.world().now_ms());
        app.send(SceneCommand::RemoveEventsAfter(Some(now_ms)));
    };
    let is_empty = Memo::new(move |_| rows.read().is_empty());
    view! {
        {hint(
            "Orders, and edits made after the start, are events. They happen again in every replay and link.",
        )}
        <ol class="items" aria-label="Events">
            {move || rows.get().into_iter().map(row).collect_view()}
        </ol>
        {move || {
            if is_empty.get() {
                hint("There are none yet.")
            } else {
                view! {
                    <div class="actions">
                        {button("Delete those after now", "button", trim)}
                        {command_button(
                            app,
                            "Delete all",
                            "button danger",
                            SceneCommand::RemoveEventsAfter(None),
                        )}
                    </div>
                }
                    .into_any()
            }
        }}
    }
    .into_any()
}
