//! The marks for findings and deaths on the timeline.

use arbiter_arena::analysis::{Finding, Holder};
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use super::window::Window;
use crate::state::App;
use crate::widgets::words;

/// Marks are at least this share of the width apart, so that each can be clicked.
const MARK_PITCH: f64 = 0.014;

#[derive(Clone, PartialEq)]
struct Mark {
    pane: Pane,
    tick: u32,
    bot: String,
    /// `None` for a death.
    finding: Option<Finding>,
}

/// For a pane, the watched bot's marks in it. Without one, everybody's.
pub fn marks(app: App, pane: Option<Pane>, window: Memo<Window>) -> AnyView {
    let marks = app.runs.derive(move || {
        let (session, window) = (app.runs.session.read_value(), window.get());
        let panes = Pane::BOTH.into_iter().filter(|&it| pane.is_none_or(|pane| pane == it));
        let mut marks: Vec<Mark> =
            panes.filter_map(|it| Some(marks_of(it, session.in_pane(it)?))).flatten().collect();
        marks.retain(|mark| {
            let is_wanted = pane.is_none() || session.timeline.watched() == Some(&mark.bot);
            is_wanted && window.clip(mark.tick, mark.tick + 1).is_some()
        });
        marks.order_by_key(|mark| mark.tick);
        // Of those that would overlap, the earliest stays. The Findings tab has them all.
        marks.dedup_by(|later, kept| {
            f64::from(later.tick - kept.tick) < MARK_PITCH * f64::from(window.length)
        });
        marks
    });
    let draw = move |Mark { pane, tick, bot, finding }| {
        let what = finding.as_ref().map_or("Death".into(), |it| words::sentence_case(it.kind));
        let cause = finding.as_ref().map(|it| format!(" {}", it.text)).unwrap_or_default();
        let label = format!("{what}: {bot}, {}.{cause}", words::seconds(tick * TICK_MS));
        let class = if finding.is_some() { "mark" } else { "mark death" };
        let go = move |_| {
            app.focus_pane(pane);
            match &finding {
                Some(finding) => app.show_finding(finding),
                None => app.go_to(tick, bot[..].into()),
            }
        };
        view! { <button class=class title=label.clone() aria-label=label style:left=window.get().place(tick) on:click=go></button> }
    };
    view! { <div class="marks">{move || marks.get().into_iter().map(draw).collect_view()}</div> }
        .into_any()
}

fn marks_of(pane: Pane, timeline: &Timeline) -> Vec<Mark> {
    let chronicle = timeline.chronicle();
    let deaths = chronicle.lanes().iter().flat_map(|(bot, lane)| {
        let deaths = lane.holders.iter().filter(|(_, holder)| *holder == Holder::Dead);
        deaths.map(move |&(tick, _)| Mark { pane, tick, bot: bot.to_string(), finding: None })
    });
    let findings = chronicle.findings().into_iter();
    findings
        .map(|it| Mark { pane, tick: it.tick, bot: it.bot.clone(), finding: Some(it) })
        .chain(deaths)
        .collect()
}
