//! The last ticks on the server's clock: the main thread, each worker, and the queue.

use arbiter_arena::analysis::{AnalysedRun, LoggedTick, ServerLog, ServerWork, Stint};
use arbiter_arena::scheduling::{Micros, Tier};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::runs::RunReader;

const MOST_WORKERS: usize = 16;

#[derive(Clone, Default, PartialEq)]
struct PoolChartData {
    caption: String,
    rows: Vec<(String, Vec<Bar>)>,
}

/// A bar's edges and height are shares of the row.
#[derive(Clone, PartialEq)]
struct Bar {
    from: f64,
    to: f64,
    height: f64,
    class: &'static str,
}

pub fn pool_chart(runs: RunReader) -> AnyView {
    let chart = runs.derive(move || chart(runs.session().timeline.analysed()));
    let percent = |share: f64| format!("{:.2}%", share * 100.0);
    let bar = move |Bar { from, to, height, class }| {
        view! {
            <i
                class=class
                style:left=percent(from)
                style=("--share", format!("{:.6}", to - from))
                style:height=percent(height)
            ></i>
        }
    };
    let row = move |(name, bars): (String, Vec<Bar>)| {
        view! {
            <span>{name}</span>
            <div>{bars.into_iter().map(bar).collect_view()}</div>
        }
    };
    let key = [
        ("budget", "50 ms tick"),
        ("blocked", "blocked"),
        ("urgent", "urgent"),
        ("active", "active"),
        ("idle", "idle"),
        ("slow", "slow"),
        ("failed", "failed"),
        ("hung", "hung"),
        ("left-over", "left in the queue"),
    ];
    view! {
        <figure class="pool">
            <div
                class="pool-rows"
                role="img"
                aria-label="The main thread, the workers and the queue over time"
            >
                {move || chart.get().rows.into_iter().map(row).collect_view()}
            </div>
            <figcaption>
                <p>{move || chart.get().caption}</p>
                {key
                    .map(|(class, text)| {
                        view! {
                            <span>
                                <i class=class></i>
                                {text}
                            </span>
                        }
                    })
                    .collect_view()}
            </figcaption>
        </figure>
    }
    .into_any()
}

fn chart(moment: &AnalysedRun) -> PoolChartData {
    let (log, scheduler) = (&moment.server_log, &moment.run.scheduler());
    let ticks = || log.ticks.iter();
    let (start, now) = (ticks().next().map_or(Micros(0), |tick| tick.began), scheduler.now());
    let length = (now - start).ms().max(Micros::TICK.ms() * ServerLog::TICKS as f64);
    let bar = |from: Micros, to: Micros, height, class| {
        let [from, to] = [from, to].map(|time| (time.min(now) - start).ms() / length);
        Bar { from, to, height, class }
    };
    let main = ticks().flat_map(|&LoggedTick { began, blocked, .. }| {
        let wait = (blocked > Micros(0)).then(|| bar(began, began + blocked, 1.0, "blocked"));
        wait.into_iter().chain([bar(
            began + blocked,
            began + blocked + Micros::TICK,
            1.0,
            "budget",
        )])
    });
    let workers =
        scheduler.workers().iter().enumerate().take(MOST_WORKERS).map(|(index, state)| {
            let stints = log.stints(index, state).filter(|stint| stint.to > start);
            (
                format!("Worker {}", index + 1),
                stints.map(|Stint { from, to, work }| bar(from, to, 1.0, class(work))).collect(),
            )
        });
    let deepest = ticks().map(|tick| tick.queued[0]).max().unwrap_or(0);
    let queue = ticks().flat_map(|&LoggedTick { began, blocked, queued }| {
        let [peak, left] = queued.map(|tasks| tasks as f64 / deepest.max(1) as f64);
        let end = began + blocked + Micros::TICK;
        [bar(began, end, peak, "budget"), bar(began, end, left, "left-over")]
    });
    let rows = [("Main".into(), main.collect())]
        .into_iter()
        .chain(workers)
        .chain([("Queue".into(), queue.collect())]);
    let caption = match ticks().count() {
        0 => "Play or step, to see the first tick.".into(),
        count => format!(
            "The last {} took {}. The queue peaked at {deepest} (grey), and {} are left over (blue).",
            words::count(count as u64, "tick"),
            words::duration((now - start).ms()),
            scheduler.queued()
        ),
    };
    let caption = match scheduler.workers().len() {
        all if all > MOST_WORKERS => {
            format!("{caption} Only the first {MOST_WORKERS} of the {all} workers are drawn.")
        }
        _ => caption,
    };
    PoolChartData { caption, rows: rows.collect() }
}

fn class(work: ServerWork) -> &'static str {
    match work {
        ServerWork::Updates(Tier::Urgent) => "urgent",
        ServerWork::Updates(Tier::Active) => "active",
        ServerWork::Updates(Tier::Idle) => "idle",
        ServerWork::Slow => "slow",
        ServerWork::Failed => "failed",
        ServerWork::Hung => "hung",
    }
}
