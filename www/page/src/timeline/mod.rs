//! The timeline: who moved the watched bot, a plot of it, and the fight's marks. All rows share one
//! scale and one playhead.

pub mod export;
pub mod lane;
pub mod marks;
pub mod plot;
pub mod series;
pub mod window;

use arbiter_arena::scenario::Pane;
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::PlaybackCommand;
use arena_workspace::effects::Redraw;
use arena_workspace::state::layout::Toggle;
use arena_workspace::{Command, Workspace, words};
use leptos::ev::PointerEvent;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::browser::input::flicks::prevent_fling;
use window::TickWindow;

const ZOOMED_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// What every row goes by.
#[derive(Clone, Copy)]
pub struct TimeScale {
    pub window: Memo<TickWindow>,
    /// The width of a row's track, in pixels.
    pub pixels: Memo<u32>,
}

pub fn has_plot(app: App) -> bool {
    app.shows(PageControl::Lanes)
        && app.shows(PageControl::Scores)
        && app.layout.is_on(Toggle::Plot)
        && !app.is_building()
        && !app.is_editing_brain()
}

pub fn timeline(app: App) -> AnyView {
    let window = window(app);
    let pixels = app
        .runs
        .derive(|| browser::element(".scrubber .track").map_or(0, |it| it.offset_width() as u32));
    request_animation_frame(move || app.redraw(Redraw::All));
    let scale = TimeScale { window, pixels };
    let panes = app.runs.derive(move || {
        let session = app.runs.session();
        Pane::BOTH.into_iter().filter(|&pane| session.in_pane(pane).is_some()).collect::<Vec<_>>()
    });
    let scrub = move |event: &PointerEvent| {
        let share = browser::share_across(
            &browser::element(".scrubber .track")?,
            event.client_x().into(),
            app.layout.scale().into(),
        );
        app.send(PlaybackCommand::Seek(window.get_untracked().tick_at(share)));
        event_target::<web_sys::Element>(event)
            .closest(".timeline")
            .ok()??
            .set_pointer_capture(event.pointer_id())
            .ok()
    };
    let press = move |event: PointerEvent| {
        if event_target::<web_sys::Element>(&event)
            .matches(":is(.track, .track *):not(.mark, .cast)")
            == Ok(true)
        {
            app.send(Command::BeginGesture);
            scrub(&event);
        }
    };
    let drag = move |event: PointerEvent| {
        if event.buttons() == 1 && app.runs.is_in_gesture() {
            scrub(&event);
        }
    };
    let is_plotted = Memo::new(move |_| has_plot(app));
    view! {
        <div class="timeline" on:pointerdown=press on:pointermove=drag on:touchmove=prevent_fling>
            {move || {
                panes
                    .get()
                    .into_iter()
                    .map(|pane| untrack(|| lane::lane(app, pane, scale)))
                    .collect_view()
            }}
            {move || is_plotted.get().then(|| untrack(|| plot::plot(app, scale)))}
            <div class="row scrubber">
                <span class="row-name">"Fight"</span>
                <div class="track">
                    {marks::marks(app, None, scale)}
                    <input
                        type="range"
                        aria-label="Time"
                        aria-valuetext=move || words::seconds(app.playback.tick.get() * TICK_MS)
                        min=move || window.get().start
                        max=move || window.get().end()
                        prop:value=move || {
                            window.track();
                            app.playback.tick.get()
                        }
                        on:input=move |event| {
                            if let Ok(tick) = event_target_value(&event).parse() {
                                app.send(PlaybackCommand::Seek(tick))
                            }
                        }
                    />
                </div>
                <span class="row-end">
                    {move || {
                        format!(
                            "{} to {} s",
                            window.get().start / TICKS_PER_SECOND,
                            window.get().end() / TICKS_PER_SECOND,
                        )
                    }}
                </span>
            </div>
            <div class="playhead">
                <i style:left=move || window.get().place(app.playback.tick.get())></i>
            </div>
        </div>
    }
    .into_any()
}

fn window(app: App) -> Memo<TickWindow> {
    let horizon = app.runs.derive(move || (app.read(Workspace::horizon), app.runs.is_in_gesture()));
    Memo::new(move |last: Option<&TickWindow>| {
        let ((end, is_dragging), tick) = (horizon.get(), app.playback.tick.get());
        let length =
            if app.layout.is_on(Toggle::ZoomedTimeline) { ZOOMED_TICKS.min(end) } else { end };
        // It holds still during a drag, or dragging to its end would keep moving it on.
        let still_fits = |it: &&TickWindow| {
            is_dragging
                || it.length == length && (it.start..it.end()).contains(&tick) && it.end() <= end
        };
        let start = tick.saturating_sub(length / 4).min(end - length);
        last.filter(still_fits)
            .copied()
            .unwrap_or(TickWindow { start: start - start % TICKS_PER_SECOND, length })
    })
}
