//! A batch's single runs, the worst first, each of which opens as a replay; and its export.

use std::sync::Arc;

use arbiter_arena::lab::{Results, format_number};
use arbiter_arena::scenario::{Comparison, Link, Measure, Pane};
use arbiter_arena::sorting::Sort;
use arena_workspace::commands::LabCommand;
use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::button;

const FIRST_ROWS: usize = 12;

pub fn runs(app: App, experiment: &Arc<Experiment>, measure: Measure) -> AnyView {
    let results = &experiment.results;
    let labels: Vec<String> = results.labels().map(String::from).collect();
    let all = (0..labels.len()).flat_map(|variant| {
        results.runs(variant).iter().map(move |run| (variant, run.seed, measure.read(&run.metrics)))
    });
    let mut all: Vec<_> = all.collect();
    all.order_by(|a, b| measure.badness(b.2).total_cmp(&measure.badness(a.2)));
    let (total, shown, experiment) =
        (all.len(), RwSignal::new(FIRST_ROWS), StoredValue::new(Arc::clone(experiment)));
    let row = move |&(variant, seed, value): &(usize, u64, f64)| {
        view! {
            <li>
                <button on:click=move |_| replay(
                    app,
                    &experiment.get_value().results,
                    variant,
                    seed,
                )>
                    <span>{format!("{}, seed {seed}", labels[variant])}</span>
                    <small>{format_number(value)}</small>
                </button>
            </li>
        }
    };
    let export = move |name: &str, text: fn(&Results) -> String| {
        app.download(name, text(&experiment.read_value().results).as_bytes())
    };
    view! {
        <div class="section-head">
            <h3>"Runs, the worst first"</h3>
            <span>{words::measure(measure)}</span>
        </div>
        <ol class="items runs" aria-label="Runs">
            {move || all.iter().take(shown.get()).map(&row).collect_view()}
        </ol>
        <div class="actions">
            {move || {
                (shown.get() < total)
                    .then(|| button("More runs", "button", move || shown.update(|it| *it *= 4)))
            }} {button("Export CSV", "button", move || export("batch.csv", Results::to_csv))}
            {button(
                "Export JSON",
                "button",
                move || export("batch.json", |it| it.to_json().to_string()),
            )}
        </div>
    }
    .into_any()
}

/// Plays the run beside its counterpart: a variant beside the baseline, or the baseline beside the only variant.
fn replay(app: App, results: &Results, variant: usize, seed: u64) {
    let scenario = |variant: usize| {
        let mut scenario = results.batch().variants()[variant].scenario.without_assignment();
        scenario.set_seed(seed);
        scenario
    };
    let mut link = Link::new(scenario(variant));
    let (other, pane) = if variant > 0 {
        (Some(0), Pane::Right)
    } else {
        ((results.labels().count() == 2).then_some(1), Pane::Left)
    };
    *link.comparison_mut() = other.map(|other| Comparison::new(scenario(other), pane));
    let label = |variant: usize| &results.batch().variants()[variant].label;
    let caption = match other {
        Some(other) => {
            let [left, right] = [variant.min(other), variant.max(other)].map(label);
            format!("Seed {seed}. On the left: {left}. On the right: {right}.")
        }
        None => format!("Seed {seed} of the {}.", label(variant)),
    };
    app.send(LabCommand::ViewRun { link: Box::new(link), caption, ticks: results.batch().ticks() });
}
