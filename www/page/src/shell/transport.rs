//! The clock's controls.

use arbiter_arena::teaching::Control;
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use super::show_menu::save_menu;
use crate::panels::settings::since;
use crate::state::{App, SPEEDS};
use crate::timeline::timeline;
use crate::widgets::{button, icon_button, repeating, words};

pub fn transport(app: App) -> AnyView {
    let is_empty = move || !app.shows(Control::Clock) && !app.shows(Control::Lanes);
    view! {
        <section class="transport" aria-label="Time controls" hidden=is_empty>
            {app.if_shown(Control::Clock, clock)} {app.if_shown(Control::Lanes, timeline)}
        </section>
    }
    .into_any()
}

fn clock(app: App) -> AnyView {
    let speed = |speed: f64| {
        view! { <option value=speed prop:selected=move || app.playback.speed.get() == speed>{format!("{speed}×")}</option> }
    };
    let remark = app.runs.derive(move || {
        let session = app.runs.session.read_value();
        if !session.is_caught_up() {
            format!("Replaying to {}…", words::seconds(session.timeline.goal() * TICK_MS))
        } else if app.playback.is_lagging.get() && app.playback.is_playing.get() {
            "Slowed down to keep up".into()
        } else {
            String::new()
        }
    });
    let is_replaying = app.runs.derive(move || !app.runs.session.read_value().is_caught_up());
    // While watching, the means of editing come out once something has been edited.
    let has_edits = app.runs.derive(move || app.runs.session.read_value().history.can_undo());
    let has_forked = app.runs.derive(move || {
        app.runs.session.read_value().old_future().is_some() && app.shows(Control::Compare)
    });
    view! {
        <div class="transport-row">
            {icon_button("Restart", "M5 5v5h5M5.5 10a7 7 0 1 1 0 4.5", move || app.restart())}
            {repeating(icon_button("Step back", "M7 6v12m11-12-8 6 8 6z", move || app.step_by(-1)))}
            <button class="button primary play" on:click=move |_| app.set_playing(!app.playback.is_playing.get_untracked())>
                {move || if app.playback.is_playing.get() { "Pause" } else { "Play" }}
            </button>
            {repeating(icon_button("Step", "M17 6v12M6 6l8 6-8 6z", move || app.step_by(1)))}
            <select aria-label="Speed"
                on:change=move |event| app.playback.speed.set(event_target_value(&event).parse().unwrap_or(1.0))>
                {SPEEDS.map(speed).collect_view()}
            </select>
            <span class="clock" role="timer">{move || words::seconds(app.playback.tick.get() * TICK_MS)}</span>
            <span class="remark">
                {remark}" "{move || is_replaying.get().then(|| button("Stop here", "link", move || app.seek(app.runs.with_run(|run| run.tick()))))}
            </span>
            {move || has_forked.get().then(|| button("Compare with the old future", "link", move || app.compare_with_old_future()))}
            {move || (has_edits.get() && !app.is_building()).then(|| repeating(button("Undo", "button quiet", move || app.undo())))}
            {move || (app.is_building() || has_edits.get() && app.shows(Control::Tools)).then(|| since(app))}
            {app.only_if(|app| !app.is_building(), save_menu)}
        </div>
    }
    .into_any()
}
