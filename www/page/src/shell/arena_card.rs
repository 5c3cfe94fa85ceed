//! The frame round each canvas: which run it is, and how its fight stands.

use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::Pane;
use arbiter_arena::scheduling::Micros;
use arbiter_arena::sim::{FightOutcome, Simulation, Winner};
use arbiter_arena::teaching::Control;
use leptos::prelude::*;

use super::compare_controls::{compare_menu, compare_strip};
use super::toolbar::tool_options;
use crate::canvas::input::{arena_canvas, zoom};
use crate::state::App;
use crate::state::titles::titles;
use crate::widgets::{button, icon_button, segments, words};

/// One arena, one with ghosts, or two side by side.
pub fn arenas(app: App) -> AnyView {
    let pane = app.runs.derive(move || app.runs.session.read_value().pane());
    let is_comparing = app.runs.derive(move || app.runs.is_comparing());
    let cards = move || match (is_comparing.get(), app.runs.ghosts.get()) {
        (false, _) => card(app, pane.get(), lone_bar(app, pane.get())),
        (true, true) => {
            let bars =
                [(pane.get(), "solid"), (pane.get().other(), "as ghosts")].map(|(pane, look)| {
                    bar(app, pane, format!("{}, {look}: ", words::sentence_case(pane)))
                });
            card(app, pane.get(), bars.into_any())
        }
        (true, false) => {
            Pane::BOTH.map(|pane| card(app, pane, bar(app, pane, String::new()))).into_any()
        }
    };
    view! {
        <div class="arenas" class:paired=move || is_comparing.get() && !app.runs.ghosts.get()>{cards}</div>
        {move || is_comparing.get().then(|| app.if_shown(Control::Compare, compare_strip))}
    }
    .into_any()
}

fn card(app: App, pane: Pane, bar: AnyView) -> AnyView {
    let has_focus = app.runs.derive(move || app.runs.session.read_value().pane() == pane);
    let outcome = app.runs.derive_from_pane(pane, |timeline| outcome(timeline.run()));
    let block = app.runs.derive_from_pane(pane, |timeline| {
        let blocked = Some(timeline.run().scheduler().last_tick().blocked)
            .filter(|&it| it >= Micros::TICK)?;
        let is_deadlock = timeline.run().standoff().is_some_and(|(_, it)| it.is_deadlock());
        let cause = if is_deadlock { "in a deadlock" } else { "for the workers" };
        Some(format!("The world waited {} {cause}", words::duration(blocked.ms())))
    });
    // A lesson has its own words for the end, and its own way on.
    let outcome = move || outcome.get().filter(|_| app.study.lesson().is_none());
    view! {
        <section class="arena-card" class:focused=has_focus aria-label=format!("Arena, {pane}")>
            {bar}
            <div class="arena-view">
                {arena_canvas(app, pane)}
                {move || has_focus.get().then(|| tool_options(app))}
                {move || block.get().map(|text| view! { <div class="outcome blocked">{text}</div> })}
                {move || outcome().map(|text| view! {
                    <div class="outcome">{text} {button("Run it again", "button", move || app.replay())}</div>
                })}
                <div class="zoom">
                    {icon_button("Zoom in", "M12 6v12M6 12h12", move || zoom(app, Some(1.25)))}
                    {icon_button("Zoom out", "M6 12h12", move || zoom(app, Some(0.8)))}
                    {icon_button("Fit the arena", "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4", move || zoom(app, None))}
                </div>
            </div>
        </section>
    }
    .into_any()
}

fn lone_bar(app: App, pane: Pane) -> AnyView {
    let switches = app.if_shown(Control::Compare, |app| {
        let modes = [(MovementMode::Arbiter, "With the arbiter"), (MovementMode::Direct, "Direct calls")];
        let switch = segments("Movement mode", &modes, app.runs.derive_from_run(mode).into(), move |it| set_mode(app, it));
        view! { <div title="Replays the same fight from its start">{switch}</div> {compare_menu(app)} }.into_any()
    });
    view! { <div class="arena-bar">{switches} {figures(app, pane)}</div> }.into_any()
}

fn bar(app: App, pane: Pane, prefix: String) -> AnyView {
    let title = app
        .runs
        .derive(move || format!("{prefix}{}", titles(&app.runs.session.read_value())[pane]));
    view! {
        <div class="arena-bar">
            <button class="arena-title" title="Explain this run in the side panel" on:click=move |_| app.focus_pane(pane)>{title}</button>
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
    view! { <span class="figures" title="A jitter is a bot's third about-turn within one second.">{figures}</span> }.into_any()
}

pub fn toggle_mode(app: App) {
    let is_direct = app.runs.with_run(mode) == MovementMode::Direct;
    set_mode(app, if is_direct { MovementMode::Arbiter } else { MovementMode::Direct });
}

fn mode(run: &Simulation) -> MovementMode {
    run.settings().tuning().movement_mode
}

/// The switch is there to compare, and that is fair only for the same fight from its start.
fn set_mode(app: App, new: MovementMode) {
    if app.runs.with_run(mode) != new && !app.runs.is_comparing() {
        let value = new.to_string();
        // It fails only where a task forbids it, and then the switch is not there.
        app.look(|session| {
            _ = session.edit(|it| it.set_for_whole_run("movement.mode", value[..].into()))
        });
        app.restart();
    }
}

fn outcome(run: &Simulation) -> Option<String> {
    let FightOutcome { winner, at_ms, .. } = run.outcome()?;
    let verdict = match winner {
        Winner::Blue => "Blue won",
        Winner::Red => "Red won",
        Winner::Enemies => "Every bot was dead",
    };
    Some(format!("{verdict} at {:.1} s.", words::in_seconds(at_ms)))
}
