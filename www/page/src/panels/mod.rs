//! The side panel. Its first row of tabs is about the selection, and its second about the whole run.

pub mod arithmetic;
pub mod body;
pub mod decision_time;
pub mod editor;
pub mod encounter;
pub mod event_editor;
pub mod events;
pub mod findings;
pub mod form;
pub mod history;
pub mod ladder;
pub mod locks;
pub mod placement;
pub mod pool_chart;
pub mod rungs;
pub mod scene;
pub mod scores;
pub mod server;
pub mod settings;
pub mod strategies;
pub mod targets;
pub mod tree;
pub mod why;
pub mod why_not;

use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::Control;
use leptos::prelude::*;
use strum::VariantArray;

use crate::browser;
use crate::drawing::selection::Selection;
use crate::state::titles::titles;
use crate::state::{App, Layout, Tab};
use crate::widgets::{hint, words};
use decision_time::decision_time;

pub fn side_panel(app: App) -> AnyView {
    let is_shown = move |tab: &Tab| tab.controls().iter().any(|&control| app.shows(control));
    let shown =
        Memo::new(move |_| Tab::VARIANTS.iter().copied().filter(is_shown).collect::<Vec<_>>());
    let has_tabs = Memo::new(move |_| !shown.read().is_empty());
    (move || has_tabs.get().then(|| untrack(|| panel(app, shown)))).into_any()
}

pub fn panel(app: App, shown: Memo<Vec<Tab>>) -> AnyView {
    let has_bot = app.runs.derive_from_bot(|_| true);
    let tab = Memo::new(move |_| {
        let (wanted, shown) = (app.layout.tab.get(), shown.read());
        shown.first().copied().filter(|_| !shown.contains(&wanted)).unwrap_or(wanted)
    });
    let heading = app.runs.derive(move || heading(app, tab.get()));
    let run = app.runs.derive(move || {
        let session = app.runs.session.read_value();
        titles(&session)[session.pane()].clone()
    });
    // Some tabs add to what the canvas shows.
    Effect::watch(
        move || tab.get(),
        move |_, _, _| app.canvas.write_value().needs_drawing = true,
        false,
    );
    let body = move || match tab.get() {
        Tab::Decisions | Tab::Why | Tab::Targets | Tab::History if !has_bot.get() => {
            hint(match app.selected.bot.get() {
                Some(name) => format!(
                    "{name} is not in this run at this moment. Select another bot, or go to another time."
                ),
                None => {
                    "Select a bot to see how it decides, or place one with the Bot tool.".into()
                }
            })
        }
        Tab::Decisions => [
            decision_time(app),
            app.if_shown(Control::Ladder, ladder::ladder),
            app.if_shown(Control::Scores, scores::scores),
        ]
        .into_any(),
        Tab::Why => why::why(app),
        Tab::Findings => findings::findings(app),
        Tab::Server => server::server(app),
        Tab::Placement => placement::placement(app),
        Tab::Targets => targets::targets(app),
        Tab::History => history::history(app),
        Tab::Edit => editor::editor(app),
        Tab::Scene => scene::scene(app),
        Tab::Events => events::events(app),
    };
    view! {
        <aside aria-label="Details">
            <div class="side-head"><h2>{move || heading.get().0}</h2><span>{run}</span></div>
            <p class="subtitle">{move || heading.get().1}</p>
            {move || tabs(app.layout, shown.get(), tab)}
            <div class="tab-body" role="tabpanel" tabindex="0" aria-label=move || tab.get().to_string()>{body}</div>
        </aside>
    }
    .into_any()
}

fn tabs(layout: Layout, shown: Vec<Tab>, open: Memo<Tab>) -> AnyView {
    let tab = |(index, &tab): (usize, &Tab)| {
        let is_open = move || open.get() == tab;
        let [before, after] = [shown.len() - 1, 1].map(|step| shown[(index + step) % shown.len()]);
        let on_key = move |event: leptos::ev::KeyboardEvent| {
            let next = match &event.key()[..] {
                "ArrowRight" => after,
                "ArrowLeft" => before,
                _ => return,
            };
            layout.tab.set(next);
            browser::focus(&format!("#tab-{next}"));
        };
        view! {
            <button role="tab" id=format!("tab-{tab}") aria-selected=move || is_open().to_string()
                tabindex=move || if is_open() { 0 } else { -1 }
                on:click=move |_| layout.tab.set(tab) on:keydown=on_key>
                {tab.to_string()}
            </button>
        }
    };
    view! { <div role="tablist">{shown.iter().enumerate().map(tab).collect_view()}</div> }
        .into_any()
}

fn heading(app: App, tab: Tab) -> (String, String) {
    let heading = match (tab, app.selected.item.get()) {
        (Tab::Findings, _) => Some(app.runs.session.with_value(|session| {
            let (run, chronicle) = (session.timeline.run(), session.timeline.chronicle());
            let findings = words::count(chronicle.findings().len() as u64, "finding");
            (
                words::title(run.scenario()),
                format!("{findings} in the first {} s", chronicle.end() / TICKS_PER_SECOND),
            )
        })),
        (Tab::Server | Tab::Placement | Tab::Scene | Tab::Events, _) => {
            Some(app.runs.with_run(|run| {
                let (units, events) = (
                    run.world().units().count() as u64,
                    run.scenario().document().events.len() as u64,
                );
                (
                    words::title(run.scenario()),
                    format!("{} · {}", words::count(units, "unit"), words::count(events, "event")),
                )
            }))
        }
        (Tab::Edit, Some(Selection::Thing(name))) => {
            app.runs.thing(&name).map(|it| (name.to_string(), words::kind_of(&it)))
        }
        (Tab::Edit, Some(Selection::Event(index))) => {
            app.runs.event(index).map(|it| ("Event".into(), words::action(&it.action)))
        }
        (Tab::Edit, None) => None,
        _ => app.runs.with_watched(|watched| {
            let (unit, kit) = (watched.unit, &watched.kit());
            let context = app.runs.with_decision(|it| it.thought.scoring).flatten();
            let context = context.map(|(context, _)| words::sentence_case(context).to_lowercase());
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
    let absent = app.selected.bot.get().filter(|_| tab != Tab::Edit);
    (heading.or(absent.map(|name| (name.to_string(), "Not in the arena".into()))))
        .unwrap_or_else(|| ("Nothing selected".into(), "Click something in the arena".into()))
}
