//! The Tune bench: a search for better weights, and its test on other seeds.

use std::sync::Arc;

use arbiter_arena::lab::{Estimate, Generation, Results, Tuner, figure};
use arbiter_arena::scenario::{Facet, Measure, Setting};
use leptos::prelude::*;

use super::controls::{launcher, metric_field, verdict};
use super::experiment::last_result;
use super::proposal::proposal;
use crate::state::App;
use crate::state::lab::experiment::{Experiment, Search};
use crate::state::lab::{Bench, Values};
use crate::widgets::charts::{Series, line_chart};
use crate::widgets::{checkbox, field, hint, words};

const GENERATIONS: usize = 8;

const TRAINING_SEEDS: u64 = 8;

const GROUPS: [&str; 6] = [
    "scoring.weight",
    "scoring.role.tank",
    "scoring.role.healer",
    "scoring.role.melee",
    "scoring.role.ranged",
    "scoring.context",
];

pub fn tune(app: App) -> AnyView {
    let is_allowed = |group: &&str| {
        Setting::group(group).is_ok_and(|all| {
            all.iter().all(|it| app.study.allows(&Facet::Setting(it.key().into())))
        })
    };
    let offered: Vec<_> = GROUPS.into_iter().filter(is_allowed).collect();
    let groups = RwSignal::new(offered.iter().copied().take(1).collect::<Vec<_>>());
    let tick_box = move |group: &'static str| {
        let set = move |is_on: bool| {
            groups.update(|all| if is_on { all.push(group) } else { all.retain(|it| *it != group) })
        };
        field(
            words::sentence_case(words::allowance(group)),
            checkbox(move || groups.read().contains(&group), set),
        )
    };
    let under_way = move || {
        app.lab
            .search
            .get()
            .map(|it| view! { <div class="halves"><div>{progress(&it)}</div></div> })
    };
    view! {
        {hint(format!("Tries {GENERATIONS} generations of random weights on {TRAINING_SEEDS} seeds, each nearer the best of the last. The result is then tested on seeds that the search has never seen."))}
        <div class="checks" role="group" aria-label="Weights that may move">{offered.into_iter().map(tick_box).collect_view()}</div>
        {launcher(app, metric_field(app.lab, "Goal"), "Test seeds", move || start(app, &groups.get_untracked()))}
        {under_way} {last_result(app, Bench::Tune, outcome)}
    }
    .into_any()
}

fn start(app: App, groups: &[&str]) {
    let (lab, goal) = (app.lab, app.lab.form.read_untracked().metric);
    let tuner = lab
        .batch_on(app.runs.scenario(), TRAINING_SEEDS)
        .and_then(|start| Tuner::new(start, &goal.to_string(), groups, 1));
    let generation =
        tuner.clone().and_then(|mut it| it.next_batch()).map_or(0, |batch| batch.trials().count());
    let test_seeds = lab.form.read_untracked().seeds;
    app.start_work(
        Bench::Tune,
        GENERATIONS * generation + 2 * test_seeds as usize,
        async move |workers| {
            let mut tuner = tuner?;
            for _ in 0..GENERATIONS {
                let results = lab.run(workers, tuner.next_batch()?).await?;
                tuner.learn(&results);
                lab.search.set(Some(Search { goal, history: tuner.history().into() }));
            }
            lab.run(workers, tuner.test_batch(test_seeds)?).await
        },
    );
}

fn progress(Search { goal, history }: &Search) -> AnyView {
    let series = |name: &str, class, read: fn(&Generation) -> f64| Series {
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
        view! { <div class="halves"><div>{progress(search)}</div><div>{gain(app, &experiment.results, search.goal)}</div></div> }
    });
    halves.into_any()
}

fn gain(app: App, test: &Results, goal: Measure) -> AnyView {
    let [start, tuned] = [0, 1].map(|variant| test.batch().variants()[variant].scenario.settings());
    let moved = Setting::all().iter().filter(|it| start.get(it) != tuned.get(it));
    let values: Values = moved.map(|it| (it, tuned.get(it))).collect();
    if values.is_empty() {
        return hint(
            "No candidate did better than the weights as they are. Try another goal, other weights, or a harder scenario.",
        );
    }
    let [before, after] = [0, 1].map(|variant| figure(test.estimate(variant, goal).mean));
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
        <p class="gain" role="status">{text}{verdict(goal, test.paired(1, goal))}</p>
        {(!prices.is_empty()).then(|| hint(format!("These went the other way: {}.", prices.join("; "))))}
        {proposal(app, &start, &values.clone(), move |it| it.set_all_for_whole_run(values.clone()))}
    }
    .into_any()
}
