//! Who has held the watched bot's movement over the last half minute.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::movement::Mapping;
use crate::sim::Holder;
use crate::web::app::{App, Inspected};
use crate::web::words;
use crate::world::TICK_MS;

const WINDOW_MS: u32 = 30_000;
/// A span is named if it has this much of the window for each letter.
const MS_PER_LETTER: u32 = 230;

#[derive(Clone, PartialEq)]
struct Span {
    from_ms: u32,
    length_ms: u32,
    class: String,
    name: String,
}

pub fn lane(app: App) -> AnyView {
    let start_ms = app.derive_from_run(|run| run.state.world.now_ms.saturating_sub(WINDOW_MS));
    let spans = app.derive_from_bot(spans);
    let share = |ms: u32| format!("{:.2}%", f64::from(ms) / f64::from(WINDOW_MS) * 100.0);
    let draw = move |Span { from_ms, length_ms, class, name }| {
        let text = if name.len() as u32 * MS_PER_LETTER < length_ms {
            name.clone()
        } else {
            String::new()
        };
        let left = share(from_ms.saturating_sub(start_ms.get_untracked()));
        view! { <span class=class title=name style:left=left style:width=share(length_ms)>{text}</span> }
    };
    let go_there = move |event: MouseEvent| {
        let Some(track) =
            event.current_target().and_then(|it| it.dyn_into::<web_sys::Element>().ok())
        else {
            return;
        };
        let bounds = track.get_bounding_client_rect();
        let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        app.seek((start_ms.get_untracked() + (share * f64::from(WINDOW_MS)) as u32) / TICK_MS);
    };
    let playhead =
        move || share((app.tick.get() * TICK_MS).saturating_sub(start_ms.get()).min(WINDOW_MS));
    view! {
        <div class="lane">
            <span class="lane-name">{move || app.watched.get().map_or("No bot".into(), |name| name.to_string())}</span>
            <div class="track" title="Who held the movement. Click to go to that time." on:click=go_there>
                {move || spans.get().into_iter().map(draw).collect_view()}
                <i style:left=playhead></i>
            </div>
        </div>
    }
    .into_any()
}

fn spans(watched: &Inspected<'_>) -> Vec<Span> {
    let (lane, now_ms) = (&watched.watch.lane, watched.now_ms());
    let ends = lane.iter().skip(1).map(|&(from_ms, _)| from_ms).chain([now_ms]);
    let span = |(&(from_ms, holder), end_ms): (&(u32, Holder), u32)| {
        let from_ms = from_ms.max(now_ms.saturating_sub(WINDOW_MS));
        let (class, name) = match holder {
            Holder::Nobody => return None,
            Holder::Dead => ("band-minimal".into(), "Dead".into()),
            Holder::Source(source, priority) => (
                format!("band-{}", Mapping::from(priority).band),
                words::source(source, watched.run),
            ),
        };
        (end_ms > from_ms).then(|| Span { from_ms, length_ms: end_ms - from_ms, class, name })
    };
    lane.iter().zip(ends).filter_map(span).collect()
}
