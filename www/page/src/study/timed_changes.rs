//! The edits that a teacher made while the scenario played. They are events, which nothing else in
//! a task would show, and they would undo a student's repair in mid-fight.

use arbiter_arena::scenario::{Event, EventAction, Facet};
use arena_workspace::commands::SceneCommand;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::app::runs::RunReader;
use crate::widgets::{caution, command_button, hint};

const MOST_ROWS: usize = 20;

#[derive(Clone, PartialEq)]
struct TimedChange {
    event: Event,
    /// The assignment lets an answer remove it.
    is_allowed: bool,
}

pub fn for_student(app: App) -> AnyView {
    let row = move |TimedChange { event, is_allowed }| {
        let remove = SceneCommand::RemoveEvent(event.clone());
        row(&event, is_allowed.then(|| command_button(app, "Remove", "link", remove)))
    };
    list(
        app.runs,
        "During the fight",
        "These changes happen in mid-fight. Setting the same thing yourself replaces one.",
        row,
    )
}

pub fn for_teacher(app: App) -> AnyView {
    let row = move |TimedChange { event, is_allowed }| {
        let hold = SceneCommand::HoldFromStart(event.clone());
        let hold = is_property(&event.action)
            .then(|| command_button(app, "Make it hold from the start", "link", hold));
        let warning = (!is_allowed).then(|| caution("Students see this, but may not change it."));
        row(
            &event,
            Some(
                view! {
                    {hold}
                    {warning}
                }
                .into_any(),
            ),
        )
    };
    list(
        app.runs,
        "Changes in mid-fight",
        "These were made while the scenario played, so they begin only then.",
        row,
    )
}

fn list(
    runs: RunReader,
    title: &'static str,
    explanation: &'static str,
    row: impl Fn(TimedChange) -> AnyView + Copy + Send + 'static,
) -> AnyView {
    let scenario = runs.derive_from_run(|run| run.scenario().clone());
    let changes = Memo::new(move |_| {
        let scenario = scenario.get();
        let document = scenario.document();
        let is_allowed =
            |facet: &Facet| document.assignment.as_ref().is_some_and(|it| it.allows(facet));
        let events = document.events.iter().zip(document.event_facets());
        let changes = events.filter_map(|(event, facet)| {
            let is_allowed = is_allowed(&facet);
            let is_news = event.at_ms > 0 && (is_allowed || is_property(&event.action));
            is_news.then(|| TimedChange { event: event.clone(), is_allowed })
        });
        changes.take(MOST_ROWS).collect::<Vec<_>>()
    });
    let list = move || {
        (!changes.read().is_empty()).then(|| {
            view! {
                <div class="section-head">
                    <h3>{title}</h3>
                </div>
                {hint(explanation)}
                <ul class="timed" aria-label=title>
                    {changes.get().into_iter().map(row).collect_view()}
                </ul>
            }
        })
    };
    list.into_any()
}

fn row(event: &Event, controls: Option<AnyView>) -> AnyView {
    let text = format!("At {}: {}. ", words::seconds(event.at_ms), words::action(&event.action));
    view! { <li>{text}{controls}</li> }.into_any()
}

/// Whether it sets something that could as well have been so from the start.
fn is_property(action: &EventAction) -> bool {
    matches!(
        action,
        EventAction::Set { .. } | EventAction::SetPriority { .. } | EventAction::Edit { .. }
    )
}
