//! One run's lane: who held the watched bot's movement, and under that what it cast.

use arbiter_arena::analysis::{Lane, MovementHolder};
use arbiter_arena::movement::Mapping;
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::PlaybackCommand;
use arena_workspace::state::layout::Toggle;
use arena_workspace::state::titles::titles;
use arena_workspace::words;
use leptos::prelude::*;

use super::marks::marks;
use super::window::TickWindow;
use super::{TimeScale, has_plot};
use crate::app::App;

/// The most pixels that a letter takes, in a holder's span and in a cast's.
const HOLDER_LETTER: f64 = 8.0;
const CAST_LETTER: f64 = 6.5;
/// A run with a longer title than this goes by its side.
const MOST_NAME_LETTERS: usize = 18;
/// An instant spell is drawn as long as the global cooldown.
const LEAST_CAST_TICKS: u32 = 30;

#[derive(Clone, PartialEq)]
struct Span {
    from: u32,
    to: u32,
    /// `None` for a cast.
    band: Option<String>,
    text: String,
    tip: String,
}

pub fn lane(app: App, pane: Pane, scale: TimeScale) -> AnyView {
    // The plot marks the casts itself.
    let has_casts = Memo::new(move |_| {
        let is_detailed = app.layout.is_on(Toggle::ZoomedTimeline) || app.study.lesson().is_some();
        is_detailed || !has_plot(app) && !app.layout.is_calm.get()
    });
    let spans = app.runs.derive_from_pane(pane, move |timeline: &Timeline| {
        let (window, end) = (scale.window.get(), timeline.chronicle().end());
        let all = |lane| {
            holders(lane, end, window)
                .chain(casts(lane, window).take_while(|_| has_casts.get()))
                .collect::<Vec<_>>()
        };
        timeline.watched_lane().map(all).unwrap_or_default()
    });
    let draw = move |Span { from, to, band, text, tip }| {
        let (window, is_cast) = (scale.window.get(), band.is_none());
        let room = (window.share(to) - window.share(from)) * f64::from(scale.pixels.get());
        let fits = (text.chars().count() + 1) as f64
            * if is_cast { CAST_LETTER } else { HOLDER_LETTER }
            <= room;
        let go = move |_| {
            if is_cast {
                app.send(PlaybackCommand::PauseAt(from));
            }
        };
        view! {
            <span
                class=band.unwrap_or("cast".into())
                data-tip=tip
                on:click=go
                style:left=window.place(from)
                style:width=window.length_of(from, to)
            >
                {fits.then_some(text)}
            </span>
        }
    };
    let is_comparing = app.runs.derive(move || app.runs.is_comparing());
    let name = app.runs.derive(move || match titles(&app.runs.session())[pane].clone() {
        _ if !app.runs.is_comparing() => "Moved by".into(),
        title if title.chars().count() <= MOST_NAME_LETTERS => title,
        _ => words::sentence_case(pane),
    });
    let whose = move || {
        app.selected
            .bot
            .get()
            .map(|bot| format!("{}{bot}", if is_comparing.get() { "moving " } else { "" }))
    };
    view! {
        <div
            class="row lane"
            class:with-casts=has_casts
            on:pointerdown=move |_| app.focus_pane(pane)
        >
            <span class="row-name">{name}</span>
            <div class="track">
                {move || spans.get().into_iter().map(draw).collect_view()}
                {move || is_comparing.get().then(|| untrack(|| marks(app, Some(pane), scale)))}
            </div>
            <span class="row-end">{whose}</span>
        </div>
    }
    .into_any()
}

fn holders(lane: &Lane, end: u32, window: TickWindow) -> impl Iterator<Item = Span> {
    lane.spans(end).filter_map(move |(from, to, holder)| {
        let (from, to) = window.clip(from, to)?;
        let (band, text) = match holder {
            MovementHolder::Nobody => return None,
            MovementHolder::Dead => ("band-minimal".into(), "Dead".into()),
            MovementHolder::Source(claim, _) => {
                (format!("band-{}", Mapping::from(claim.priority).band), claim.source.to_string())
            }
        };
        Some(Span {
            from,
            to,
            band: Some(band),
            tip: format!("{text}, from {}", words::time_of(from)),
            text,
        })
    })
}

fn casts(lane: &Lane, window: TickWindow) -> impl Iterator<Item = Span> {
    let next_ticks = lane.casts.iter().skip(1).map(|&(chosen, _)| chosen).chain([u32::MAX]);
    lane.casts.iter().zip(next_ticks).filter_map(move |((chosen, cast), next)| {
        let ticks = (cast.spell().cast_ms / TICK_MS).max(LEAST_CAST_TICKS);
        let (from, to) =
            window.clip(*chosen, next.min(chosen + ticks)).filter(|(from, _)| from == chosen)?;
        let tip =
            format!("{cast}, chosen at {}. Click to go there.", words::seconds(chosen * TICK_MS));
        Some(Span { from, to, band: None, text: cast.spell().name.text.clone(), tip })
    })
}
