//! The timeline's marks: deaths, findings, phases and the outcome. The Findings tab has the first
//! two for the keyboard.

use arbiter_arena::analysis::{FeedKind, FeedLine, Finding};
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arena_workspace::commands::ViewCommand;
use arena_workspace::words;
use leptos::prelude::*;

use super::TimeScale;
use crate::app::App;
use crate::panels::findings::show_finding;

/// Marks of one kind that are closer than this many pixels become one, with a count.
const MARK_PITCH: f64 = 21.0;
/// The pixels that a caption needs.
const CAPTION_PITCH: f64 = 70.0;

#[derive(Clone, PartialEq)]
enum MarkSubject {
    Line(FeedLine),
    Finding(Finding),
}

#[derive(Clone, PartialEq)]
struct TimelineMark {
    subject: MarkSubject,
    tick: u32,
    class: &'static str,
    caption: String,
    count: usize,
}

/// For a pane, that run's deaths and findings. Without one, the phases and the outcome of the run in
/// focus, and if it is the only one, its deaths and findings too.
pub fn marks(app: App, pane: Option<Pane>, scale: TimeScale) -> AnyView {
    let marks = app.runs.derive(move || {
        if app.layout.is_calm.get() {
            return None;
        }
        let (session, window) = (app.runs.session(), scale.window.get());
        let timeline = session.in_pane(pane.unwrap_or(session.pane()))?;
        let rows = [
            (pane.is_none(), stages(timeline), CAPTION_PITCH),
            (pane.is_some() || session.rival.is_none(), findings(timeline), MARK_PITCH),
            (pane.is_some() || session.rival.is_none(), deaths(timeline), MARK_PITCH),
        ];
        let merged = rows.into_iter().filter(|it| it.0).flat_map(|(_, mut marks, pitch)| {
            marks.retain(|mark| window.clip(mark.tick, mark.tick + 1).is_some());
            let apart = |a: &TimelineMark, b: &TimelineMark| {
                (window.share(a.tick) - window.share(b.tick)) * f64::from(scale.pixels.get())
            };
            marks.dedup_by(|later, kept| {
                // The outcome's caption runs to the left, towards the one before it.
                let is_outcome = later.class == "stage end";
                let is_merged = apart(later, kept) < if is_outcome { 2.0 * pitch } else { pitch };
                if is_merged && is_outcome {
                    std::mem::swap(later, kept);
                    return true;
                }
                kept.count += usize::from(is_merged);
                is_merged
            });
            marks
        });
        Some(merged.collect::<Vec<_>>())
    });
    let draw = move |TimelineMark { subject, tick, class, caption, count }| {
        let what = match &subject {
            MarkSubject::Line(line) => {
                format!("{}, at {}.", line.text, words::moment(line.at_ms()))
            }
            MarkSubject::Finding(it) => format!(
                "{}: {}, {}. {}",
                words::sentence_case(it.kind),
                it.bot,
                words::time_of(tick),
                it.text
            ),
        };
        let tip =
            if count > 1 { format!("{what} And {} more just after.", count - 1) } else { what };
        let go = move |_| {
            if let Some(pane) = pane {
                app.focus_pane(pane);
            }
            match &subject {
                MarkSubject::Finding(finding) => show_finding(app, finding),
                MarkSubject::Line(line) => app.send(ViewCommand::ShowFeedLine(line.clone())),
            }
        };
        let count = (count > 1 && caption.is_empty()).then(|| count.to_string());
        view! {
            <span
                class=format!("mark {class}")
                data-tip=tip
                data-count=count
                style:left=scale.window.get().place(tick)
                on:click=go
            >
                {caption}
            </span>
        }
    };
    (move || marks.get().into_iter().flatten().map(draw).collect_view()).into_any()
}

fn of_line(line: &FeedLine, class: &'static str, caption: String) -> TimelineMark {
    TimelineMark {
        subject: MarkSubject::Line(line.clone()),
        tick: line.tick,
        class,
        caption,
        count: 1,
    }
}

fn deaths(timeline: &Timeline) -> Vec<TimelineMark> {
    timeline.chronicle().feed.deaths().map(|line| of_line(line, "death", String::new())).collect()
}

fn stages(timeline: &Timeline) -> Vec<TimelineMark> {
    let stage = |line: &FeedLine| match line.kind {
        FeedKind::Phase(phase) => Some(of_line(line, "stage", format!("Phase {phase}"))),
        FeedKind::Outcome => Some(of_line(line, "stage end", line.text.clone())),
        _ => None,
    };
    timeline.chronicle().feed.lines().iter().filter_map(stage).collect()
}

fn findings(timeline: &Timeline) -> Vec<TimelineMark> {
    let mark = |it: Finding| TimelineMark {
        tick: it.tick,
        subject: MarkSubject::Finding(it),
        class: "finding",
        caption: String::new(),
        count: 1,
    };
    timeline.chronicle().findings().into_iter().map(mark).collect()
}
