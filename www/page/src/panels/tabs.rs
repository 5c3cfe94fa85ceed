//! The side panel's row of tabs, with a menu for those that are not in use.

use arbiter_arena::bots::PerceptionMode;
use arbiter_arena::scenario::{EventAction, Facet, FacetPart};
use arbiter_arena::sim::Simulation;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::{PageMode, Tab};
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::menu::menu;
use crate::widgets::text_button;

/// So many fit in the row without a menu.
const ROOM: usize = 5;

pub fn tabs(app: App, shown: Memo<Vec<Tab>>, open: Memo<Tab>) -> AnyView {
    let in_use = app.runs.derive_from_run(|run| (uses_server(run), uses_placement(run)));
    let row = Memo::new(move |_| {
        let is_in_row = |tab: &Tab| match tab {
            _ if shown.read().len() <= ROOM || *tab == open.get() => true,
            Tab::Decisions | Tab::Death | Tab::Edit | Tab::Scene | Tab::Events => true,
            Tab::Brain => app.layout.mode.get() == PageMode::Brain || app.study.has_task(),
            Tab::Targets | Tab::Findings => !app.is_building(),
            Tab::Server => in_use.get().0,
            Tab::Placement => in_use.get().1,
            Tab::Why | Tab::History => false,
        };
        shown.get().into_iter().filter(is_in_row).collect::<Vec<_>>()
    });
    let count = app.runs.derive(move || app.runs.session().timeline.chronicle().findings().len());
    let tab = move |tab: Tab| {
        let on_key = move |event: leptos::ev::KeyboardEvent| {
            let row = row.get_untracked();
            let step = match &event.key()[..] {
                "ArrowRight" => 1,
                "ArrowLeft" => row.len() - 1,
                _ => return,
            };
            let next = row[(row.iter().position(|&it| it == tab).unwrap_or(0) + step) % row.len()];
            app.send(ViewCommand::OpenTab(next));
            browser::focus(&format!("#tab-{next}"));
        };
        view! {
            <button
                role="tab"
                id=format!("tab-{tab}")
                aria-selected=move || (open.get() == tab).to_string()
                tabindex=move || if open.get() == tab { 0 } else { -1 }
                on:click=move |_| app.send(ViewCommand::OpenTab(tab))
                on:keydown=on_key
            >
                {tab.to_string()}
                {move || {
                    (tab == Tab::Findings && count.get() > 0)
                        .then(|| format!(" · {}", count.get()))
                }}
            </button>
        }
    };
    let others =
        move || shown.get().into_iter().filter(|it| !row.read().contains(it)).collect::<Vec<_>>();
    let has_others = Memo::new(move |_| !others().is_empty());
    let items = move || {
        let item = |tab: Tab| {
            text_button(tab.to_string(), "", move || app.send(ViewCommand::OpenTab(tab)))
        };
        others().into_iter().map(item).collect_view().into_any()
    };
    view! {
        <div class="tabs">
            <div role="tablist">
                <For each=move || row.get() key=|tab| *tab as u8 children=tab />
            </div>
            {move || has_others.get().then(|| menu("More", "", items))}
        </div>
    }
    .into_any()
}

fn uses_server(run: &Simulation) -> bool {
    let document = run.scenario().document();
    let is_its = |key: &String| key.starts_with("scheduler.") || key == "pitfall.no_inflight_guard";
    document.settings.keys().any(is_its)
        || run.settings().tuning().perception_mode == PerceptionMode::Live
        || document.event_facets().any(|facet| facet == Facet::Part(FacetPart::Faults))
}

fn uses_placement(run: &Simulation) -> bool {
    let is_its = |action: &EventAction| {
        matches!(action, EventAction::UnloadCell { .. } | EventAction::SetBody { .. })
    };
    run.scenario().document().events.iter().any(|event| is_its(&event.action))
}
