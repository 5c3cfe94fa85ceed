//! The Tune bench: a search for better weights, and its test on other seeds.

use std::sync::Arc;

use arbiter_arena::lab::{Estimate, Generation, Results, format_number};
use arbiter_arena::scenario::{Measure, Setting};
use arena_workspace::commands::lab::plans::{GENERATIONS, TRAINING_SEEDS};
use arena_workspace::commands::lab::{Proposal, plans};
use arena_workspace::state::lab::SettingValues;
use arena_workspace::state::lab::experiment::{Experiment, TunerSearch};
use arena_workspace::state::lab::form::Bench;
use arena_workspace::words;
use leptos::prelude::*;

use super::controls::{change_form, launcher, metric_field, verdict};
use super::experiment::last_result;
use super::proposal::proposal;
use crate::app::App;
use crate::widgets::charts::{ChartSeries, line_chart};
use crate::widgets::{checkbox, field, hint};

pub fn tune(app: App) -> AnyView {
    let (offered, ticked) = (app.read(plans::tunable_groups), app.derive(plans::tuned_groups));
    let tick_box = move |group: &'static str| {
        let set = move |is_on: bool| {
            let mut groups = ticked.get_untracked();
            groups.retain(|other| *other != group);
            if is_on {
                groups.push(group);
            }
            change_form(app, |form| {
                form.tuned = Some(groups.into_iter().map(String::from).collect())
            });
        };
        field(
            words::sentence_case(words::allowance(group)),
            checkbox(move || ticked.read().contains(&group), set),
        )
    };
    let search = app.derive(|workspace| workspace.lab.job.as_ref()?.search());
    let under_way = move || {
        search.get().map(|it| {
            view! {
                <div class="halves">
                    <div>{progress(&it)}</div>
                </div>
            }
        })
    };
    view! {
        {hint(
            format!(
                "Tries {GENERATIONS} generations of random weights on {TRAINING_SEEDS} seeds, \
                 each nearer the best of the last. The result is then tested on seeds that the search has never seen.",
            ),
        )}
        <div class="checks" role="group" aria-label="Weights that may move">
            {offered.into_iter().map(tick_box).collect_view()}
        </div>
        {launcher(app, Bench::Tune, metric_field(app, "Goal"), "Test seeds")}
        {under_way}
        {last_result(app, Bench::Tune, outcome)}
    }
    .into_any()
}

fn progress(TunerSearch { goal, history }: &TunerSearch) -> AnyView {
    let series = |name: &str, class, read: fn(&Generation) -> f64| ChartSeries {
        name: name.into(),
        class,
        points: history.iter().map(|it| Estimate::of(&[read(it)])).collect(),
    };
    let all = [
        series("start", "plain", |it| it.start),
        series("mean", "first", |it| it.mean),
        series("best", "second", |it| it.best),
    ];
    let steps = (1..=GENERATIONS).map(|it| it.to_string()).collect();
    line_chart(format!("{} in training", words::measure(*goal)), "Generation".into(), steps, &all)
}

fn outcome(app: App, experiment: Arc<Experiment>) -> AnyView {
    let halves = experiment.search.as_ref().map(|search| {
        view! {
            <div class="halves">
                <div>{progress(search)}</div>
                <div>{gain(app, &experiment.results, search.goal)}</div>
            </div>
        }
    });
    halves.into_any()
}

fn gain(app: App, test: &Results, goal: Measure) -> AnyView {
    let [start, tuned] = [0, 1].map(|variant| test.batch().variants()[variant].scenario.settings());
    let moved = Setting::all().iter().filter(|it| start.get(it) != tuned.get(it));
    let values: SettingValues = moved.map(|it| (it, tuned.get(it))).collect();
    if values.is_empty() {
        return hint(
            "No candidate did better than the weights as they are. Try another goal, other \
             weights, or a harder scenario.",
        );
    }
    let [before, after] = [0, 1].map(|variant| format_number(test.estimate(variant, goal).mean));
    let text = format!(
        "On {} unseen seeds, the mean of {} goes from {before} to {after}. ",
        test.runs(0).len(),
        words::measure(goal).to_lowercase()
    );
    // A search serves its one goal, at whatever cost.
    let is_price = |&it: &Measure| {
        it != goal
            && !it.is_neutral()
            && test.paired(1, it).is_clear()
            && it.badness(test.paired(1, it).mean) > 0.0
    };
    let prices: Vec<_> = Measure::of_metrics()
        .filter(is_price)
        .map(|it| words::measure(it).to_lowercase())
        .collect();
    view! {
        <p class="gain" role="status">
            {text}
            {verdict(goal, test.paired(1, goal))}
        </p>
        {(!prices.is_empty())
            .then(|| hint(format!("These went the other way: {}.", prices.join("; "))))}
        {proposal(
            app,
            &start,
            Proposal {
                values,
                from_tick: None,
            },
        )}
    }
    .into_any()
}
