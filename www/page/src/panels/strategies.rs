//! The dialog that runs the open scenario under each scheduling strategy, and tabulates the runs.

use arbiter_arena::analysis::under_each_strategy;
use arbiter_arena::scenario::{EventAction, Measure, limits};
use arbiter_arena::sim::{Metrics, Simulation, TICKS_PER_SECOND};
use arbiter_arena::world::TICK_MS;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::browser;
use crate::widgets::hint;
use crate::widgets::terms::explained;

const ROWS: [Measure; 11] = [
    Measure::MainBlockedMs,
    Measure::LongestBlockMs,
    Measure::BotUpdates,
    Measure::UpdatesObserved,
    Measure::Errors,
    Measure::ErrorsSeen,
    Measure::BotsRemoved,
    Measure::CleanupDelayMs,
    Measure::WorkersLost,
    Measure::ReactionMs,
    Measure::Deaths,
];

/// Real time for which it works before it lets the page draw.
const SLICE_MS: f64 = 25.0;

const LEAST_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// The table goes on this long after a fault, so that its cost and its cleanup show.
const AFTERMATH_TICKS: u32 = 10 * TICKS_PER_SECOND;

pub fn strategies(app: App) -> AnyView {
    let ticks = app
        .read(|workspace| workspace.study.ticks())
        .unwrap_or(app.runs.session().timeline.goal().max(LEAST_TICKS));
    let ticks =
        ticks.max(app.runs.with_run(ticks_to_see_faults)).next_multiple_of(TICKS_PER_SECOND);
    let ticks = ticks.min(limits::TICKS);
    let runs: Vec<_> = app.runs.with_run(|run| under_each_strategy(run.scenario()).collect());
    let heads: Vec<_> = runs
        .iter()
        .map(|(it, _)| {
            view! {
                <th scope="col" title=words::strategy(*it)>
                    {words::sentence_case(it)}
                </th>
            }
        })
        .collect();
    let (columns, results) = (runs.len(), RwSignal::new(Vec::<Metrics>::new()));
    leptos::task::spawn_local(async move {
        for (_, scenario) in runs {
            let mut run = Simulation::new(scenario);
            while run.tick() < ticks {
                let deadline_ms = browser::next_task().await + SLICE_MS;
                // Closing the dialog ends the work.
                if results.is_disposed() {
                    return;
                }
                while run.tick() < ticks && browser::now_ms() < deadline_ms {
                    if let Err(error) = run.check_load(limits::PAGE_LOAD) {
                        return app.warn(format!("The strategies were not run. {error}"));
                    }
                    run.step();
                }
            }
            results.try_update(|done| done.push(run.metrics().clone()));
        }
    });
    let row = move |what: Measure| {
        let cell = move |column: usize| {
            let text =
                move || results.read().get(column).map_or("…".into(), |it| figure(what, it));
            view! { <td>{text}</td> }
        };
        view! {
            <tr>
                <th scope="row">{explained(words::measure(what))}</th>
                {(0..columns).map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        {hint(
            format!(
                "The first {} s of this scenario, six times. Only the strategy differs.",
                ticks / TICKS_PER_SECOND,
            ),
        )}
        <div class="wide" tabindex="0" role="group" aria-label="Results">
            <table
                class="figure-table ruled"
                aria-label="The six strategies"
                aria-busy=move || (results.read().len() < columns).to_string()
            >
                <thead>
                    <tr>
                        <td></td>
                        {heads}
                    </tr>
                </thead>
                <tbody>{ROWS.map(row).collect_view()}</tbody>
            </table>
        </div>
        {hint(
            "An update is observed if the main thread hears of it; the watchdog can remove a bot \
             without that. Reaction time is on the server's clock, which goes on while a blocked world stands still.",
        )}
    }
    .into_any()
}

fn ticks_to_see_faults(run: &Simulation) -> u32 {
    let events = &run.scenario().document().events;
    let last = events.iter().rfind(|event| matches!(event.action, EventAction::Fault { .. }));
    last.map_or(0, |event| event.at_ms / TICK_MS + AFTERMATH_TICKS)
}

/// A delay that never ended, or never began, is not a delay of 0.
fn figure(what: Measure, metrics: &Metrics) -> String {
    match (what, what.read(metrics)) {
        (Measure::CleanupDelayMs, _) if metrics.bots_removed == 0 => "no cleanup".into(),
        (Measure::ReactionMs, 0.0) => "no hazard".into(),
        (_, amount) => words::amount(what, amount),
    }
}
