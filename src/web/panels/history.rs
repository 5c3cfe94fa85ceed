//! The watched bot's arbiter: its last requests, and its counts since the start.

use leptos::prelude::*;

use crate::movement::{HISTORY_LENGTH, Mapping, Ruling, Verdict};
use crate::web::app::{App, Inspected};
use crate::web::words::{self, sentence_case};
use crate::world::UnitId;

/// One request, or a run of the same one.
#[derive(Clone, PartialEq)]
struct Entry {
    class: String,
    priority: u8,
    asked: String,
    answer: String,
    at_ms: u32,
    repeats: usize,
}

pub fn history(app: App) -> AnyView {
    let entries = app.derive_from_bot(entries);
    let entry = |Entry { class, priority, asked, answer, at_ms, repeats }| {
        let times = if repeats > 1 { format!(" · {repeats} times") } else { String::new() };
        view! {
            <li class=class>
                <span class="rung-number">{priority}</span>
                <div class="rung-text"><b>{asked}</b><small>{format!("{} · {answer}{times}", words::seconds(at_ms))}</small></div>
            </li>
        }
    };
    view! {
        {counts(app, "Requests by verdict", |watched| {
            let counts = watched.bot.arbiter.statistics().by_verdict.iter();
            counts.map(|(verdict, &count)| (sentence_case(verdict), count)).collect()
        })}
        {counts(app, "By source", |watched| {
            let counts = watched.bot.arbiter.statistics().by_source.iter();
            counts.map(|(&source, &count)| (words::source(source, watched.run), count)).collect()
        })}
        {counts(app, "By priority", |watched| {
            let counts = watched.bot.arbiter.statistics().by_priority.iter().rev();
            counts.map(|(priority, &count)| (priority.to_string(), count)).collect()
        })}
        <div class="section-head"><h3>{format!("The last {HISTORY_LENGTH} requests")}</h3></div>
        <ol class="ladder" aria-label="The last requests">{move || entries.get().into_iter().map(entry).collect_view()}</ol>
    }
    .into_any()
}

fn counts(
    app: App,
    title: &'static str,
    read: fn(&Inspected<'_>) -> Vec<(String, u64)>,
) -> AnyView {
    let counts = app.derive_from_bot(read);
    let rows = move || {
        let counts = counts.get();
        let total = counts.iter().map(|(_, count)| count).sum::<u64>() as f64;
        let row = |(name, count): (String, u64)| {
            let width = format!("{:.1}%", count as f64 / total * 100.0);
            view! { <li><span>{name}</span><span class="bar"><i style:width=width></i></span><b>{count}</b></li> }
        };
        counts.into_iter().filter(|&(_, count)| count > 0).map(row).collect_view()
    };
    view! { <div class="section-head"><h3>{title}</h3></div> <ul class="counts" aria-label=title>{rows}</ul> }.into_any()
}

/// The newest first, with repeats folded into one.
fn entries(watched: &Inspected<'_>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for ruling in watched.bot.arbiter.history().rev() {
        let request = &ruling.request;
        let asked = format!(
            "{}: {}",
            words::source(request.source, watched.run),
            words::movement(&request.movement, watched.run)
        );
        let answer = answer(ruling);
        match entries.iter_mut().find(|entry| entry.asked == asked && entry.answer == answer) {
            Some(entry) => entry.repeats += 1,
            None => entries.push(Entry {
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
