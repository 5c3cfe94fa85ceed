//! The timeline: a scrubber over the whole run, and a lane for each arena over a part of it. Both
//! carry marks for findings and deaths.

use arbiter_arena::scenario::Pane;
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use super::lane::lane;
use super::marks::marks;
use super::window::Window;
use crate::state::App;
use crate::state::titles::titles;
use crate::widgets::words;

const LANE_TICKS: u32 = 30 * TICKS_PER_SECOND;

pub fn scrubber_and_lanes(app: App) -> AnyView {
    let horizon = app.runs.derive(move || (app.horizon(), app.runs.is_in_gesture()));
    // It holds still during a drag, or dragging to its end would keep making it longer.
    let whole = Memo::new(move |last: Option<&Window>| {
        let (length, is_dragging) = horizon.get();
        last.copied().filter(|_| is_dragging).unwrap_or(Window { start: 0, length })
    });
    let part = Memo::new(move |last: Option<&Window>| {
        let (tick, end) = (app.playback.tick.get(), whole.get().length);
        let length = LANE_TICKS.min(end);
        let still_fits = |it: &&Window| {
            it.length == length
                && (it.start..=it.start + length).contains(&tick)
                && it.start + length <= end
        };
        let start = tick.saturating_sub(length / 4).min(end - length);
        last.filter(still_fits).copied().unwrap_or(Window { start, length })
    });
    let panes = app.runs.derive(move || {
        let session = app.runs.session.read_value();
        Pane::BOTH.into_iter().filter(|&pane| session.in_pane(pane).is_some()).collect::<Vec<_>>()
    });
    let one_lane = move |pane: Pane| {
        let name = app.runs.derive(move || match app.runs.is_comparing() {
            true => titles(&app.runs.session.read_value())[pane].clone(),
            false => app.selected.bot.get().map_or("No bot".into(), |name| name.to_string()),
        });
        lane(app, pane, name.into(), part)
    };
    let time = move || words::seconds(app.playback.tick.get() * TICK_MS);
    view! {
        <div class="lane scrubber" class:alike=move || whole.get() == part.get() && panes.read().len() == 1>
            <span class="lane-name">{move || format!("0 to {} s", whole.get().length / TICKS_PER_SECOND)}</span>
            <div class="lane-body">
                {marks(app, None, whole)}
                <div class="lane-window" hidden=move || whole.get() == part.get()
                    style:left=move || whole.get().place(part.get().start)
                    style:width=move || whole.get().length_of(0, part.get().length)></div>
                <input type="range" aria-label="Time" aria-valuetext=time min=0 max=move || whole.get().length
                    prop:value=move || { whole.track(); app.playback.tick.get() }
                    on:pointerdown=move |_| app.begin_gesture()
                    on:input=move |event| if let Ok(tick) = event_target_value(&event).parse() { app.seek(tick) } />
            </div>
        </div>
        <div class="lane-scale" hidden=move || whole.get() == part.get()>
            {move || format!("Below: {} to {} s, enlarged", part.get().start / TICKS_PER_SECOND, (part.get().start + part.get().length) / TICKS_PER_SECOND)}
        </div>
        {move || panes.get().into_iter().map(one_lane).collect_view()}
    }
    .into_any()
}
