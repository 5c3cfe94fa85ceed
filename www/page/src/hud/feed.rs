//! The last few things that happened. Each line leads to its moment.

use arbiter_arena::analysis::{FeedKind, FeedLine};
use arbiter_arena::scenario::Pane;
use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::ViewCommand;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;

const LINES: usize = 4;
/// A death stays in the feed this many ticks, whatever else happens.
const DEATH_STAYS: u32 = 200;

pub fn feed(app: App, pane: Pane) -> AnyView {
    let live = app.runs.derive_from_pane(pane, |timeline| {
        let now = timeline.run().tick();
        let past = timeline.chronicle().feed.up_to(now);
        let (earlier, last) = past.split_at(past.len().saturating_sub(LINES));
        let is_death = |line: &&FeedLine| line.kind == FeedKind::Death;
        let death =
            earlier.iter().rev().take_while(|it| now - it.tick < DEATH_STAYS).find(is_death);
        let death = death.filter(|_| !last.iter().any(|it| is_death(&it)));
        death.into_iter().chain(&last[usize::from(death.is_some())..]).cloned().collect::<Vec<_>>()
    });
    // Under the pointer the lines keep their places, or nobody could click one during a fight.
    let is_hovered = RwSignal::new(false);
    let lines = Memo::new(move |last: Option<&Vec<FeedLine>>| {
        let live = live.get();
        last.filter(|_| is_hovered.get() && app.playback.is_playing.get()).cloned().unwrap_or(live)
    });
    let row = move |line: FeedLine| {
        let why = (line.kind == FeedKind::Death && app.shows(PageControl::Findings))
            .then(|| view! { <span class="link">" · why?"</span> });
        let (class, time, text) = (
            line.kind.to_string(),
            format!("{:.1}", words::in_seconds(line.at_ms())),
            line.text.clone(),
        );
        let go = move |_| {
            app.focus_pane(pane);
            app.send(ViewCommand::ShowFeedLine(line.clone()));
        };
        view! {
            <li class=class>
                <button on:click=go>
                    <time>{time}</time>
                    <span>{text}{why}</span>
                </button>
            </li>
        }
    };
    // Two arenas side by side have no room for it.
    let has_room =
        app.runs.derive(move || !app.runs.is_comparing() || app.layout.is_overlaid.get());
    let list = move || {
        view! {
            <ol
                class="card feed"
                aria-label="Feed"
                hidden=move || lines.read().is_empty()
                on:pointerenter=move |_| is_hovered.set(true)
                on:pointerleave=move |_| is_hovered.set(false)
            >
                {move || lines.get().into_iter().map(row).collect_view()}
            </ol>
        }
    };
    (move || has_room.get().then(list)).into_any()
}
