//! The side panel. Three tabs explain the watched bot, and three edit the scenario.

mod editor;
mod encounter;
mod event_editor;
mod events;
mod form;
mod history;
mod ladder;
mod rungs;
mod scene;
mod scores;
mod targets;

use leptos::prelude::*;
use strum::VariantArray;

use super::app::{App, Selection, Tab};
use super::widgets::hint;
use super::{browser, words};

pub fn side_panel(app: App) -> AnyView {
    let heading = app.derive(move || heading(app));
    let has_bot = app.derive_from_bot(|_| true);
    let tab = Memo::new(move |_| app.tab.get());
    // The Targets tab adds to what the canvas shows.
    Effect::watch(
        move || tab.get(),
        move |_, _, _| app.stage.write_value().needs_drawing = true,
        false,
    );
    let body = move || match tab.get() {
        Tab::Decisions | Tab::Targets | Tab::History if !has_bot.get() => {
            hint("Select a bot to see how it decides, or place one with the Bot tool.")
        }
        Tab::Decisions => view! { {ladder::ladder(app)} {scores::scores(app)} }.into_any(),
        Tab::Targets => targets::targets(app),
        Tab::History => history::history(app),
        Tab::Edit => editor::editor(app),
        Tab::Scene => scene::scene(app),
        Tab::Events => events::events(app),
    };
    view! {
        <aside aria-label="Details">
            <h2>{move || heading.get().0}</h2>
            <p class="subtitle">{move || heading.get().1}</p>
            {tabs(app)}
            <div class="tab-body" role="tabpanel" tabindex="0" aria-label=move || tab.get().to_string()>{body}</div>
        </aside>
    }
    .into_any()
}

fn tabs(app: App) -> AnyView {
    let tab = move |(index, &tab): (usize, &Tab)| {
        let is_open = move || app.tab.get() == tab;
        let on_key = move |event: leptos::ev::KeyboardEvent| {
            let step = match &event.key()[..] {
                "ArrowRight" => 1,
                "ArrowLeft" => Tab::VARIANTS.len() - 1,
                _ => return,
            };
            let next = Tab::VARIANTS[(index + step) % Tab::VARIANTS.len()];
            app.tab.set(next);
            browser::focus(&format!("#tab-{next}"));
        };
        view! {
            <button role="tab" id=format!("tab-{tab}") aria-selected=move || is_open().to_string()
                tabindex=move || if is_open() { 0 } else { -1 }
                on:click=move |_| app.tab.set(tab) on:keydown=on_key>
                {tab.to_string()}
            </button>
        }
    };
    view! { <div role="tablist">{Tab::VARIANTS.iter().enumerate().map(tab).collect_view()}</div> }
        .into_any()
}

fn heading(app: App) -> (String, String) {
    let heading = match (app.tab.get(), app.selection.get()) {
        (Tab::Scene | Tab::Events, _) => Some(app.with_run(|run| {
            let (units, events) =
                (run.state.world.units.len() as u64, run.scenario.0.events.len() as u64);
            (
                words::title(&run.scenario),
                format!("{} · {}", words::count(units, "unit"), words::count(events, "event")),
            )
        })),
        (Tab::Edit, Some(Selection::Thing(name))) => {
            app.thing(&name).map(|it| (name.to_string(), words::kind_of(&it)))
        }
        (Tab::Edit, Some(Selection::Event(index))) => {
            app.event(index).map(|it| ("Event".into(), words::action(&it.action)))
        }
        (Tab::Edit, None) => None,
        _ => app.with_watched(|watched| {
            let (unit, kit) = (watched.unit, &watched.bot.kit);
            let context = watched
                .watch
                .thought
                .scoring
                .map(|(context, _)| words::sentence_case(context).to_lowercase());
            let state = if unit.is_alive() {
                let resource = words::percent(unit.resource_share());
                format!(
                    "{} health · {resource} {}",
                    words::percent(unit.health_share()),
                    unit.archetype.resource
                )
            } else if unit.is_ghost() {
                "a ghost".into()
            } else {
                "dead".into()
            };
            let facts = [Some(kit.title.clone()), context, Some(state)];
            (unit.name.to_string(), facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
        }),
    };
    heading.unwrap_or_else(|| ("Nothing selected".into(), "Click something in the arena".into()))
}
