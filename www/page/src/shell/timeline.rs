//! The timeline: a scrubber over the whole run, and a lane for each arena over a part of it. Both
//! carry marks for findings and deaths.

use arbiter_arena::analysis::{Finding, Holder};
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use super::lane::lane;
use crate::state::App;
use crate::state::titles::titles;
use crate::widgets::words;

const LANE_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// Marks are at least this share of the width apart, so that each can be clicked.
const MARK_PITCH: f64 = 0.014;

/// A stretch of the run, in ticks.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    start: u32,
    pub length: u32,
}

#[derive(Clone, PartialEq)]
struct Mark {
    pane: Pane,
    tick: u32,
    bot: String,
    /// `None` for a death.
    finding: Option<Finding>,
}

impl Window {
    pub fn place(self, tick: u32) -> String {
        self.length_of(self.start, tick.clamp(self.start, self.start + self.length))
    }

    pub fn length_of(self, from: u32, to: u32) -> String {
        format!("{:.2}%", f64::from(to.saturating_sub(from)) / f64::from(self.length) * 100.0)
    }

    pub fn tick_at(self, share: f64) -> u32 {
        self.start + (share.clamp(0.0, 1.0) * f64::from(self.length)).round() as u32
    }

    pub fn clip(self, from: u32, to: u32) -> Option<(u32, u32)> {
        Some((from.max(self.start), to.min(self.start + self.length)))
            .filter(|(from, to)| from < to)
    }
}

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
        marks.sort_by_key(|mark| mark.tick);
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
