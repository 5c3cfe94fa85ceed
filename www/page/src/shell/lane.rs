//! One run's lane: who held the watched bot's movement, and under that what it cast.

use arbiter_arena::analysis::{Holder, Lane};
use arbiter_arena::movement::Mapping;
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arbiter_arena::world::TICK_MS;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::marks::marks;
use super::window::Window;
use crate::browser;
use crate::state::App;
use crate::widgets::words;

/// About this many letters fit across a lane.
const LETTERS: u32 = 115;

/// An instant spell is drawn as long as the global cooldown.
const LEAST_CAST_TICKS: u32 = 30;

#[derive(Clone, PartialEq)]
struct Span {
    from: u32,
    to: u32,
    class: String,
    text: String,
    title: String,
}

pub fn lane(app: App, pane: Pane, name: Signal<String>, window: Memo<Window>) -> AnyView {
    let spans = move |read: fn(&Lane, u32, Window) -> Vec<Span>| {
        app.runs.derive_from_pane(pane, move |timeline: &Timeline| {
            let lane = timeline.watched_lane();
            lane.map(|lane| read(lane, timeline.chronicle().end(), window.get()))
                .unwrap_or_default()
        })
    };
    let (holders, casts) = (spans(holders), spans(casts));
    let draw = move |Span { from, to, class, text, title }| {
        let window = window.get();
        let (left, width) = (window.place(from), window.length_of(from, to));
        view! { <span class=class title=title data-tick=from style:left=left style:width=width>{text}</span> }
    };
    let scrub = move |event: &PointerEvent| {
        let track: web_sys::HtmlElement = event.current_target()?.dyn_into().ok()?;
        let share =
            browser::share_across(&track, event.client_x().into(), app.layout.scale().into());
        app.seek(window.get_untracked().tick_at(share));
        track.set_pointer_capture(event.pointer_id()).ok()
    };
    let press = move |event: PointerEvent| {
        app.focus_pane(pane);
        let target = event_target::<web_sys::Element>(&event);
        let cast = target.get_attribute("data-tick").filter(|_| target.class_name() == "cast");
        if let Some(tick) = cast.and_then(|tick| tick.parse().ok()) {
            app.playback.is_playing.set(false);
            app.seek(tick);
        } else {
            app.begin_gesture();
            scrub(&event);
        }
    };
    let drag = move |event: PointerEvent| {
        if event.buttons() == 1 && app.runs.is_in_gesture() {
            scrub(&event);
        }
    };
    view! {
        <div class="lane">
            <span class="lane-name" title=name>{name}</span>
            <div class="lane-body">
                {marks(app, Some(pane), window)}
                <div class="track" on:pointerdown=press on:pointermove=drag>
                    {move || holders.get().into_iter().map(draw).collect_view()}
                    {move || casts.get().into_iter().map(draw).collect_view()}
                    <i style:left=move || window.get().place(app.playback.tick.get())></i>
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn holders(lane: &Lane, end: u32, window: Window) -> Vec<Span> {
    let span = |(from, to, holder): (u32, u32, &Holder)| {
        let (from, to) = window.clip(from, to)?;
        let (class, title) = match holder {
            Holder::Nobody => return None,
            Holder::Dead => ("band-minimal".into(), "Dead".into()),
            Holder::Source(claim, _) => {
                (format!("band-{}", Mapping::from(claim.priority).band), claim.source.to_string())
            }
        };
        let fits = title.len() as u32 * window.length < (to - from) * LETTERS;
        Some(Span {
            from,
            to,
            class,
            text: if fits { title.clone() } else { String::new() },
            title,
        })
    };
    lane.spans(end).filter_map(span).collect()
}

fn casts(lane: &Lane, _: u32, window: Window) -> Vec<Span> {
    let next_ticks = lane.casts.iter().skip(1).map(|&(chosen, _)| chosen).chain([u32::MAX]);
    let spans = lane.casts.iter().zip(next_ticks).filter_map(|((chosen, cast), next)| {
        let ticks = (cast.spell().cast_ms / TICK_MS).max(LEAST_CAST_TICKS);
        let (from, to) =
            window.clip(*chosen, next.min(chosen + ticks)).filter(|(from, _)| from == chosen)?;
        let title =
            format!("{cast}, chosen at {}. Click to go there.", words::seconds(chosen * TICK_MS));
        Some(Span { from, to, class: "cast".into(), text: cast.spell().name.text.clone(), title })
    });
    spans.collect()
}
