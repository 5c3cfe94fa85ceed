//! The watched bot's past: who won how often, and its arbiter's counts and last requests.

use arbiter_arena::analysis::{Inspected, Lane};
use arbiter_arena::movement::{HISTORY_LENGTH, Mapping, Ruling, Verdict};
use arbiter_arena::world::{TICK_MS, UnitId};
use arena_workspace::words;
use arena_workspace::words::sentence_case;
use leptos::prelude::*;

use crate::app::App;
use crate::app::runs::RunReader;

/// One request, or a run of the same one.
#[derive(Clone, PartialEq)]
struct RequestRow {
    class: String,
    priority: u8,
    asked: String,
    answer: String,
    at_ms: u32,
    repeats: usize,
}

#[derive(Clone, PartialEq)]
struct Count {
    name: String,
    amount: u64,
    text: String,
}

pub fn history(app: App) -> AnyView {
    let entries = app.runs.derive_from_bot(entries);
    let overrides = app.runs.derive_from_bot(|watched| watched.statistics().overrides);
    let entry = |RequestRow { class, priority, asked, answer, at_ms, repeats }| {
        let times = if repeats > 1 { format!(" · {repeats} times") } else { String::new() };
        view! {
            <li class=class>
                <span class="rung-number">{priority}</span>
                <div class="rung-text">
                    <b>{asked}</b>
                    <small>{format!("{} · {answer}{times}", words::seconds(at_ms))}</small>
                </div>
            </li>
        }
    };
    view! {
        {counts(
            "Sources: seconds held, and wins",
            wins(
                app.runs,
                |lane, now| {
                    let row = |(name, times, ticks): (String, u32, u32)| Count {
                        name,
                        amount: ticks.into(),
                        text: format!("{:.1} s · {times}", words::in_seconds(ticks * TICK_MS)),
                    };
                    lane.source_wins(now).into_iter().map(row).collect()
                },
            ),
        )}
        {counts(
            "Actions: wins",
            wins(
                app.runs,
                |lane, now| {
                    lane.action_wins(now)
                        .into_iter()
                        .map(|(name, times)| Count::new(name, times.into()))
                        .collect()
                },
            ),
        )}
        {counts(
            "Requests by verdict",
            app
                .runs
                .derive_from_bot(|watched| {
                    let counts = watched.statistics().by_verdict.into_iter();
                    counts
                        .map(|(verdict, count)| Count::new(sentence_case(verdict), count))
                        .collect()
                }),
        )}
        <ul class="pairs">
            <li>
                <span>"Overrides of a lower priority"</span>
                <span>{overrides}</span>
            </li>
        </ul>
        {counts(
            "By source",
            app
                .runs
                .derive_from_bot(|watched| {
                    let counts = watched.statistics().by_source.into_iter();
                    counts
                        .map(|(source, count)| Count::new(
                            words::source(source, watched.run),
                            count,
                        ))
                        .collect()
                }),
        )}
        {counts(
            "By priority",
            app
                .runs
                .derive_from_bot(|watched| {
                    let counts = watched.statistics().by_priority.into_iter().rev();
                    counts
                        .map(|(priority, count)| Count::new(priority.to_string(), count))
                        .collect()
                }),
        )}
        <div class="section-head">
            <h3>{format!("The last {HISTORY_LENGTH} requests")}</h3>
        </div>
        <ol class="ladder" aria-label="The last requests">
            {move || entries.get().into_iter().map(entry).collect_view()}
        </ol>
    }
    .into_any()
}

impl Count {
    fn new(name: String, amount: u64) -> Self {
        Self { name, amount, text: amount.to_string() }
    }
}

/// `read` gets the watched bot's lane, and the present tick.
fn wins(runs: RunReader, read: fn(&Lane, u32) -> Vec<Count>) -> Memo<Vec<Count>> {
    runs.derive(move || {
        let timeline = &runs.session().timeline;
        let lane = timeline.watched_lane();
        lane.map(|lane| read(lane, timeline.run().tick())).unwrap_or_default()
    })
}

fn counts(title: &'static str, counts: Memo<Vec<Count>>) -> AnyView {
    let rows = move || {
        let counts = counts.get();
        let total = counts.iter().map(|count| count.amount).sum::<u64>() as f64;
        let row = |Count { name, amount, text }| {
            let width = format!("{:.1}%", amount as f64 / total * 100.0);
            view! {
                <li>
                    <span>{name}</span>
                    <span class="bar">
                        <i style:width=width></i>
                    </span>
                    <b>{text}</b>
                </li>
            }
        };
        counts.into_iter().filter(|count| count.amount > 0).map(row).collect_view()
    };
    view! {
        <div hidden=move || counts.read().is_empty()>
            <div class="section-head">
                <h3>{title}</h3>
            </div>
            <ul class="counts" aria-label=title>
                {rows}
            </ul>
        </div>
    }
    .into_any()
}

/// The newest first, with repeats folded into one.
fn entries(watched: &Inspected<'_>) -> Vec<RequestRow> {
    let mut entries: Vec<RequestRow> = Vec::new();
    for ruling in watched.history().iter().rev() {
        let request = &ruling.request;
        let asked = format!(
            "{}: {}",
            words::source(request.source, watched.run),
            words::movement(&request.movement, watched.run)
        );
        let answer = answer(ruling);
        match entries.iter_mut().find(|entry| entry.asked == asked && entry.answer == answer) {
            Some(entry) => entry.repeats += 1,
            None => entries.push(RequestRow {
                class: format!("band-{}", Mapping::from(request.priority).band),
                priority: request.priority.0,
                asked,
                answer,
                at_ms: ruling.at_ms,
                repeats: 1,
            }),
        }
    }
    entries
}

fn answer(ruling: &Ruling<UnitId>) -> String {
    match ruling.verdict {
        Verdict::Accepted => words::grounds(ruling),
        Verdict::Duplicate => "a duplicate".into(),
        _ => format!("refused: {}", words::grounds(ruling)),
    }
}
