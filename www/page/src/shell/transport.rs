//! The clock's controls.

use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::{CompareCommand, PlaybackCommand};
use arena_workspace::state::playback::SPEEDS;
use arena_workspace::{Command, Workspace, words};
use leptos::prelude::*;

use crate::app::App;
use crate::app::deferred::DeferredView;
use crate::panels::settings::since;
use crate::timeline::timeline;
use crate::widgets::{button, command_button, icon_button, repeating};

pub fn transport(app: App) -> AnyView {
    let is_empty = move || !app.shows(PageControl::Clock) && !app.shows(PageControl::Lanes);
    view! {
        <section class="transport" aria-label="Time controls" hidden=is_empty>
            {app.if_shown(PageControl::Clock, clock)}
            {app.if_shown(PageControl::Lanes, timeline)}
        </section>
    }
    .into_any()
}

fn clock(app: App) -> AnyView {
    let speed_index =
        app.derive(|workspace| SPEEDS.iter().position(|&speed| speed == workspace.playback.speed));
    let speed = |(index, speed): (usize, f64)| {
        view! {
            <option value=speed prop:selected=move || speed_index.get() == Some(index)>
                {format!("{speed}×")}
            </option>
        }
    };
    let remark = app.runs.derive(move || {
        let session = app.runs.session();
        if !session.is_caught_up() {
            format!("Replaying to {}…", words::seconds(session.timeline.goal() * TICK_MS))
        } else if app.read(|workspace| workspace.playback.is_lagging)
            && app.playback.is_playing.get()
        {
            "Slowed down to keep up".into()
        } else {
            String::new()
        }
    });
    let is_replaying = app.runs.derive(move || !app.runs.session().is_caught_up());
    // While watching, the means of editing come out once something has been edited.
    let has_edits = app.runs.derive(move || app.runs.session().history.can_undo());
    let has_since_switch = app.derive(Workspace::has_since_switch_by_clock);
    let has_forked = app.runs.derive(move || {
        app.runs.session().old_future().is_some() && app.shows(PageControl::Compare)
    });
    view! {
        <div class="transport-row">
            {icon_button(
                "Restart",
                "M5 5v5h5M5.5 10a7 7 0 1 1 0 4.5",
                move || app.send(PlaybackCommand::Seek(0)),
            )}
            {repeating(
                icon_button(
                    "Step back",
                    "M7 6v12m11-12-8 6 8 6z",
                    move || app.send(PlaybackCommand::StepBy(-1)),
                ),
            )}
            <button
                class="button primary play"
                on:click=move |_| {
                    app.send(PlaybackCommand::SetPlaying(!app.playback.is_playing.get_untracked()))
                }
            >
                {move || if app.playback.is_playing.get() { "Pause" } else { "Play" }}
            </button>
            {repeating(
                icon_button(
                    "Step",
                    "M17 6v12M6 6l8 6-8 6z",
                    move || app.send(PlaybackCommand::StepBy(1)),
                ),
            )}
            <select
                aria-label="Speed"
                hidden=move || app.layout.is_calm.get()
                on:change=move |event| {
                    app.send(
                        PlaybackCommand::SetSpeed(event_target_value(&event).parse().unwrap_or(1.0)),
                    )
                }
            >
                {SPEEDS.into_iter().enumerate().map(speed).collect_view()}
            </select> <span class="clock" role="timer">
                {move || words::seconds(app.playback.tick.get() * TICK_MS)}
            </span>
            <span class="remark">
                {remark}" "
                {move || {
                    is_replaying
                        .get()
                        .then(|| button(
                            "Stop here",
                            "link",
                            move || {
                                app.send(PlaybackCommand::Seek(app.playback.tick.get_untracked()))
                            },
                        ))
                }}
            </span>
            {move || {
                has_forked
                    .get()
                    .then(|| command_button(
                        app,
                        "Compare with the old future",
                        "link",
                        CompareCommand::WithOldFuture,
                    ))
            }}
            {move || {
                (has_edits.get() && !app.is_building())
                    .then(|| repeating(command_button(app, "Undo", "button quiet", Command::Undo)))
            }} {move || has_since_switch.get().then(|| since(app))}
            {app
                .only_if(
                    |app| !app.is_building() && !app.layout.is_calm.get(),
                    |app| app.deferred(DeferredView::SaveMenu),
                )}
        </div>
    }
    .into_any()
}
