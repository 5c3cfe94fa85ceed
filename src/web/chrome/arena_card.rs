//! The frame round the canvas: what to watch, the mode switch, and how the fight stands.

use leptos::prelude::*;

use super::toolbar::tool_options;
use crate::bots::MovementMode;
use crate::sim::Simulation;
use crate::web::app::App;
use crate::web::canvas::{arena_canvas, zoom};
use crate::web::widgets::{button, icon_button, segments};
use crate::web::words;
use crate::world::Faction;

pub fn banner(app: App) -> impl IntoView {
    let text = app
        .derive_from_run(|run| (words::title(&run.scenario), run.scenario.0.description.clone()));
    move || {
        let (title, description) = text.get();
        (!description.is_empty()).then(
            || view! { <section class="banner"><h2>{title}</h2><p>{description}</p></section> },
        )
    }
}

pub fn arena_card(app: App) -> AnyView {
    let mode = app.derive_from_run(mode);
    let modes =
        [(MovementMode::Arbiter, "With the arbiter"), (MovementMode::Direct, "Direct calls")];
    let figures = app.derive_from_run(|run| {
        let metrics = &run.state.metrics;
        let deaths = words::count(metrics.deaths, "death");
        let in_fire = if metrics.hazard_deaths > 0 {
            format!(" ({} in fire)", metrics.hazard_deaths)
        } else {
            String::new()
        };
        let (commands, jitter) = (
            words::count(metrics.move_commands, "move command"),
            words::count(metrics.jitter, "jitter"),
        );
        let flags = if metrics.captures > 0 {
            format!(" · {}", words::count(metrics.captures, "capture"))
        } else {
            String::new()
        };
        format!("{commands} · {jitter} · {deaths}{in_fire}{flags}")
    });
    let outcome = app.derive_from_run(outcome);
    let restart = move || {
        app.restart();
        app.set_playing(true);
    };
    view! {
        <section class="arena-card" aria-label="Arena">
            <div class="arena-bar">
                <div title="Replays the same fight from its start">
                    {segments("Movement mode", &modes, mode.into(), move |mode| set_mode(app, mode))}
                </div>
                <span class="figures" title="A jitter is a bot's third about-turn within one second.">{figures}</span>
            </div>
            <div class="arena-view">
                {arena_canvas(app)}
                {move || tool_options(app)}
                {move || outcome.get().map(|text| view! {
                    <div class="outcome">{text} {button("Run it again", "button", restart)}</div>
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

pub fn toggle_mode(app: App) {
    let is_direct = app.with_run(mode) == MovementMode::Direct;
    set_mode(app, if is_direct { MovementMode::Arbiter } else { MovementMode::Direct });
}

fn mode(run: &Simulation) -> MovementMode {
    run.state.settings.tuning.movement_mode
}

/// The switch is there to compare, and that is fair only for the same fight from its start.
fn set_mode(app: App, new: MovementMode) {
    if app.with_run(mode) != new {
        // Flipping the switch is looking, not work that has to be kept.
        let was_own_work = app.is_own_work.get_untracked();
        app.set_for_whole_run("movement.mode", new.to_string()[..].into());
        app.is_own_work.set(was_own_work);
        app.save();
        app.restart();
    }
}

fn outcome(run: &Simulation) -> Option<&'static str> {
    let (metrics, world) = (&run.state.metrics, &run.state.world);
    let can_rise = run.state.settings.tuning.resurrect;
    let is_out = |team| {
        let mut members =
            world.units.iter().filter(|(_, it)| it.team == team && it.owner.is_none()).peekable();
        let will_rise = |id| can_rise && run.state.bots.get(id).is_some_and(|bot| bot.has_brain);
        members.peek()?;
        Some(members.all(|(id, it)| !it.is_alive() && !will_rise(id)))
    };
    match [Faction::Blue, Faction::Red, Faction::Enemies].map(is_out) {
        [Some(true), Some(false), _] => Some("Red wins."),
        [Some(false), Some(true), _] => Some("Blue wins."),
        [Some(true), ..] | [_, Some(true), _] if metrics.deaths > 0 => Some("Every bot is dead."),
        [.., Some(true)] if metrics.kills > 0 => Some("Every enemy is dead."),
        _ => None,
    }
}
