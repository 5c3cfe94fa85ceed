//! The frame round each canvas: which run it is, and what lies over it.

use arbiter_arena::scenario::Pane;
use arbiter_arena::scheduling::Micros;
use arbiter_arena::teaching::PageControl;
use arena_workspace::state::titles::titles;
use arena_workspace::words;
use leptos::prelude::*;

use super::compare_controls::compare_menu;
use super::show_menu::{show_menu, zoom_buttons};
use crate::app::App;
use crate::app::deferred::DeferredView;
use crate::canvas::input::arena_canvas;
use crate::hud::hud;
use crate::widgets::terms::explained;

/// One arena, one with the other run in outline, or two side by side.
pub fn arenas(app: App) -> AnyView {
    let is_comparing = app.runs.derive(move || app.runs.is_comparing());
    let is_paired = Memo::new(move |_| is_comparing.get() && !app.layout.is_overlaid.get());
    let lone = app.runs.derive(move || (!is_paired.get()).then(|| app.runs.pane()));
    let cards = move || match (lone.get(), is_comparing.get()) {
        (None, _) => untrack(|| {
            Pane::BOTH.map(|pane| card(app, pane, bar(app, pane, String::new()))).into_any()
        }),
        (Some(pane), false) => untrack(|| {
            card(
                app,
                pane,
                view! { <div class="lone-figures">{figures(app, pane)}</div> }.into_any(),
            )
        }),
        (Some(pane), true) => untrack(|| {
            let looks = [(pane, "solid"), (pane.other(), "in outline")];
            card(
                app,
                pane,
                looks
                    .map(|(pane, look)| {
                        bar(app, pane, format!("{}, {look}: ", words::sentence_case(pane)))
                    })
                    .into_any(),
            )
        }),
    };
    view! {
        <div class="arenas" class:paired=is_paired class:comparing=is_comparing>
            {cards}
            <div class="arena-menus">
                {app.if_shown(PageControl::Compare, compare_menu)} {show_menu(app)}
            </div>
        </div>
    }
    .into_any()
}

fn card(app: App, pane: Pane, bar: AnyView) -> AnyView {
    let has_focus = app.runs.derive(move || app.runs.pane() == pane);
    let block = app.runs.derive_from_pane(pane, |timeline| {
        let blocked = Some(timeline.run().scheduler().last_tick().blocked)
            .filter(|&it| it >= Micros::TICK)?;
        let is_deadlock = timeline.run().standoff().is_some_and(|(_, it)| it.is_deadlock());
        let cause = if is_deadlock { "in a deadlock" } else { "for the workers" };
        Some(format!("The world waited {} {cause}", words::duration(blocked.ms())))
    });
    view! {
        <section class="arena-card" class:focused=has_focus aria-label=format!("Arena, {pane}")>
            {bar}
            <div class="arena-view">
                {arena_canvas(app, pane)} {hud(app, pane)}
                {move || has_focus.get().then(|| app.deferred(DeferredView::ToolOptions))}
                {move || {
                    block.get().map(|text| view! { <div class="card world-waited">{text}</div> })
                }}
                {app
                    .only_if(
                        App::is_building,
                        |app| view! { <div class="zoom">{zoom_buttons(app)}</div> }.into_any(),
                    )}
            </div>
        </section>
    }
    .into_any()
}

fn bar(app: App, pane: Pane, prefix: String) -> AnyView {
    let title = app.runs.derive(move || format!("{prefix}{}", titles(&app.runs.session())[pane]));
    let is_edited_alone =
        app.runs.derive(move || !app.runs.session().edits_both && app.runs.pane() == pane);
    let reach = move || {
        is_edited_alone.get().then(|| view! { <span class="badge">"Edits go here alone"</span> })
    };
    view! {
        <div class="arena-bar" on:click=move |_| app.focus_pane(pane)>
            {reach}
            <h2 class="arena-title">{move || explained(&title.read())}</h2>
            {figures(app, pane)}
        </div>
    }
    .into_any()
}

fn figures(app: App, pane: Pane) -> AnyView {
    let figures = app.runs.derive_from_pane(pane, |timeline| {
        let metrics = timeline.run().metrics();
        let in_fire =
            (metrics.hazard_deaths > 0).then(|| format!(" ({} in fire)", metrics.hazard_deaths));
        let figures = [
            Some(words::count(metrics.move_commands, "move command")),
            Some(words::count(metrics.jitter, "jitter")),
            Some(words::count(metrics.deaths, "death") + &in_fire.unwrap_or_default()),
            (metrics.bots_removed > 0).then(|| format!("{} removed", metrics.bots_removed)),
            (metrics.captures > 0).then(|| words::count(metrics.captures, "capture")),
        ];
        figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    });
    view! { <span class="figures">{move || explained(&figures.read())}</span> }.into_any()
}
