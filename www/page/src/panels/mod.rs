//! The side panel. The tabs that suit the present purpose are in a row, and the rest in a menu.

pub mod advice;
pub mod arithmetic;
pub mod body;
pub mod brain;
pub mod changed;
pub mod death;
pub mod decision_time;
pub mod editor;
pub mod encounter;
pub mod enemy;
pub mod event_editor;
pub mod events;
pub mod findings;
pub mod form;
pub mod goal;
pub mod history;
pub mod ladder;
pub mod locks;
pub mod placement;
pub mod pool_chart;
pub mod rungs;
pub mod scene;
pub mod scores;
pub mod server;
pub mod setting_control;
pub mod settings;
pub mod spots;
pub mod strategies;
pub mod tabs;
pub mod targets;
pub mod tree;
pub mod weights;
pub mod why;
pub mod why_not;

use arbiter_arena::analysis::why::summary;
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::PageControl;
use arena_workspace::state::layout::{Tab, Toggle};
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::titles::titles;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::app::deferred::DeferredView;
use crate::widgets::hint;
use crate::widgets::terms::explained;
use decision_time::decision_time;

pub fn side_panel(app: App) -> AnyView {
    let is_shown = move |tab: &Tab| match tab {
        Tab::Edit | Tab::Scene | Tab::Events => app.is_building(),
        Tab::Death if app.selected.death.read().is_none() => false,
        _ => tab.controls().iter().any(|&control| app.shows(control)),
    };
    let shown =
        Memo::new(move |_| Tab::VARIANTS.iter().copied().filter(is_shown).collect::<Vec<_>>());
    let has_tabs =
        Memo::new(move |_| !shown.read().is_empty() && app.layout.is_on(Toggle::SidePanel));
    let panel = move || {
        // A panel asks once, as it is built, what it may offer.
        app.study.track_permissions();
        has_tabs.get().then(|| untrack(|| panel(app, shown)))
    };
    panel.into_any()
}

/// The Decisions tab, below its first sentence.
pub fn decisions(app: App) -> AnyView {
    let has_abilities = app.runs.derive_from_bot(|watched| !watched.kit().tactics.is_empty());
    let scores = move || {
        has_abilities.get().then(|| untrack(|| app.if_shown(PageControl::Scores, scores::scores)))
    };
    [app.if_shown(PageControl::Ladder, ladder::ladder), scores.into_any(), decision_time(app)]
        .into_any()
}

pub fn panel(app: App, shown: Memo<Vec<Tab>>) -> AnyView {
    let has_bot = app.runs.derive_from_bot(|_| true);
    let tab = Memo::new(move |_| {
        let (wanted, shown) = (app.layout.tab.get(), shown.read());
        shown.first().copied().filter(|_| !shown.contains(&wanted)).unwrap_or(wanted)
    });
    let heading = app.runs.derive(move || heading(app, tab.get()));
    let run = app.runs.derive(move || {
        let session = app.runs.session();
        titles(&session)[session.pane()].clone()
    });

    let has_enemy = app.runs.derive(move || enemy::selected_enemy(app).is_some());
    let body = move || match tab.get() {
        Tab::Decisions if has_enemy.get() => app.deferred(DeferredView::Tab(Tab::Decisions)),
        Tab::Decisions | Tab::Why | Tab::Targets | Tab::History if !has_bot.get() => {
            hint(match app.selected.bot.get() {
                Some(name) => format!(
                    "{name} is not in this run at this moment. Select another bot, or go to another time."
                ),
                None => {
                    "Select a bot to see how it decides, or place one under Build a scene.".into()
                }
            })
        }
        Tab::Decisions => {
            [app.if_shown(PageControl::Why, in_brief), app.deferred(DeferredView::Decisions)]
                .into_any()
        }
        other => app.deferred(DeferredView::Tab(other)),
    };
    view! {
        <aside aria-label="Details">
            <div class="side-head">
                <h2>{move || heading.get().0}</h2>
                <span>{run}</span>
            </div>
            <p class="subtitle">{move || explained(&heading.get().1)}</p>
            {tabs::tabs(app, shown, tab)}
            <div
                class="tab-body"
                role="tabpanel"
                tabindex="0"
                aria-label=move || tab.get().to_string()
            >
                {body}
            </div>
        </aside>
    }
    .into_any()
}

/// For Decisions, this is the selected enemy's tab.
pub fn tab_body(app: App, tab: Tab) -> AnyView {
    match tab {
        Tab::Decisions => enemy::enemy(app),
        Tab::Brain => brain::brain(app),
        Tab::Death => death::death(app),
        Tab::Why => why::why(app),
        Tab::Findings => findings::findings(app),
        Tab::Server => server::server(app),
        Tab::Placement => placement::placement(app),
        Tab::Targets => targets::targets(app),
        Tab::History => history::history(app),
        Tab::Edit => editor::editor(app),
        Tab::Scene => scene::scene(app),
        Tab::Events => events::events(app),
    }
}

fn in_brief(app: App) -> AnyView {
    let text = app.runs.derive_from_decision(summary);
    view! { <p class="in-brief">{move || explained(&text.read())}</p> }.into_any()
}

fn heading(app: App, tab: Tab) -> (String, String) {
    let heading = match (tab, app.selected.item.get()) {
        (Tab::Decisions, _) if let Some(heading) = enemy::heading(app) => Some(heading),
        (Tab::Death, _) => app.selected.death.get().map(|(bot, tick)| {
            (
                bot.to_string(),
                format!("Its last ten seconds, up to {}", words::time_of(tick.saturating_sub(1))),
            )
        }),
        (Tab::Findings, _) => Some(app.read(|workspace| {
            let (run, chronicle) =
                (workspace.runs.run(), workspace.runs.session.timeline.chronicle());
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
        (Tab::Edit, Some(SelectedItem::Entity(name))) => app
            .runs
            .entity(&name)
            .map(|it| (name.to_string(), words::kind_of(&it, app.runs.session().document()))),
        (Tab::Edit, Some(SelectedItem::Event(index))) => {
            app.runs.event(index).map(|it| ("Event".into(), words::action(&it.action)))
        }
        (Tab::Edit, None) => None,
        _ => app.runs.with_watched(|watched| {
            let (unit, kit) = (watched.unit, &watched.kit());
            let has_costs = unit.archetype.spells.iter().any(|spell| spell.cost > 0.0);
            let state = if unit.is_alive() && !has_costs {
                format!("{} health", words::percent(unit.health_share()))
            } else if unit.is_alive() {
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
            (
                unit.name.to_string(),
                format!("{} · {state}", words::capitalised(words::role(kit.role))),
            )
        }),
    };
    let absent = app.selected.bot.get().filter(|_| tab != Tab::Edit);
    (heading.or(absent.map(|name| (name.to_string(), "Not in the arena".into()))))
        .unwrap_or_else(|| ("Nothing selected".into(), "Click something in the arena".into()))
}
