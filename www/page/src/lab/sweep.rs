//! The Sweep and Rank benches: what one setting does over a range, and which settings do most.

use std::sync::Arc;

use arbiter_arena::lab::Results;
use arbiter_arena::scenario::{Document, Measure, Setting};
use arena_workspace::commands::lab::plans;
use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::state::lab::form::Bench;
use arena_workspace::words;
use leptos::prelude::*;

use super::controls::{change_form, form_field, launcher, metric_field, verdict};
use super::experiment::last_result;
use super::runs::runs;
use crate::app::App;
use crate::widgets::charts::{ChartSeries, line_chart};
use crate::widgets::fields::FormField;
use crate::widgets::{choice, field, hint};

const GROUPS: [&str; 9] = [
    "scoring.weight",
    "scoring.role.tank",
    "scoring.role.healer",
    "scoring.role.melee",
    "scoring.role.ranged",
    "movement.priority",
    "perception",
    "scheduler",
    "pitfall",
];

pub fn sweep(app: App) -> AnyView {
    let key = app.derive(|workspace| plans::swept_setting(workspace).0);
    let bounds = app.derive(|workspace| plans::bounds_of(plans::swept_setting(workspace).1));
    let own_range = form_field(app, |form| form.range);
    let range = move || own_range.get().or(bounds.get()).unwrap_or_default();
    let choose = move |key: String| {
        change_form(app, |form| {
            form.swept = key;
            form.range = None;
        });
    };
    let plain =
        Setting::all().iter().map(|it| it.key().to_owned()).filter(|it| !it.starts_with("log."));
    let keys = app.runs.with_document(Document::brain_keys).into_iter().chain(plain);
    let options = keys.map(|key| (key.clone(), words::setting(&key)));
    let end = move |label, index: usize, [least, most]: [f64; 2]| {
        let set = move |end| {
            let mut ends = range();
            ends[index] = end;
            change_form(app, |form| form.range = Some(ends));
        };
        FormField::new(app, label).within(least..=most).number(move || range()[index], set)
    };
    let fields = view! {
        {field("Setting", choice(options.collect(), move || key.get(), choose))}
        {move || bounds.get().map(|bounds| [end("From", 0, bounds), end("To", 1, bounds)])}
        {metric_field(app, "Metric")}
    };
    view! {
        {hint("Runs the open scenario at up to nine values of one setting.")}
        {launcher(app, Bench::Sweep, fields.into_any(), "Seeds")}
        {last_result(app, Bench::Sweep, |app, experiment| beside_runs(app, experiment, curve))}
    }
    .into_any()
}

pub fn rank(app: App) -> AnyView {
    let options = GROUPS.map(|it| (it.into(), words::sentence_case(words::allowance(it))));
    let ranked = form_field(app, |form| form.ranked.clone());
    let group = choice(
        options.into(),
        move || ranked.get(),
        move |it| change_form(app, |form| form.ranked = it),
    );
    let fields = [field("Settings", group), metric_field(app, "Metric")];
    view! {
        {hint(
            "Halves and doubles each setting, or switches it, and ranks the settings by the \
             greater of the two effects.",
        )}
        {launcher(app, Bench::Rank, fields.into_any(), "Seeds")}
        {last_result(app, Bench::Rank, |app, experiment| beside_runs(app, experiment, ranking))}
    }
    .into_any()
}

fn beside_runs(
    app: App,
    experiment: Arc<Experiment>,
    chart: fn(&Results, Measure) -> AnyView,
) -> AnyView {
    let metric = form_field(app, |form| form.metric);
    let halves = move || {
        let metric = metric.get();
        view! {
            <div class="halves">
                <div>{chart(&experiment.results, metric)}</div>
                <div>{runs(app, &experiment, metric)}</div>
            </div>
        }
    };
    halves.into_any()
}

fn ranking(results: &Results, metric: Measure) -> AnyView {
    let effects = results.ranking(&metric.to_string()).unwrap_or_default();
    changes(results, metric, effects.into_iter().map(|effect| effect.variant))
}

fn curve(results: &Results, metric: Measure) -> AnyView {
    let variants = &results.batch().variants();
    let steps = variants.iter().filter_map(|it| Some(it.change.as_ref()?.1.to_string())).collect();
    let points = (1..variants.len()).map(|variant| results.estimate(variant, metric)).collect();
    let title = format!("{}, with 95% intervals", words::measure(metric));
    let swept =
        variants.iter().find_map(|it| it.change.as_ref()).map(|(key, _)| words::setting(key));
    [
        line_chart(
            title,
            swept.unwrap_or_default(),
            steps,
            &[ChartSeries { name: String::new(), class: "second", points }],
        ),
        changes(results, metric, 1..variants.len()),
    ]
    .into_any()
}

fn changes(results: &Results, metric: Measure, variants: impl Iterator<Item = usize>) -> AnyView {
    let row = |variant: usize| {
        let (key, value) = results.batch().variants()[variant].change.as_ref()?;
        let of_brain = |_| format!("{} = {value}", words::setting(key));
        let name = Setting::find(key).map_or_else(of_brain, |row| words::setting_value(row, value));
        Some(view! {
            <tr>
                <th scope="row">{name}</th>
                <td>{verdict(metric, results.paired(variant, metric))}</td>
            </tr>
        })
    };
    view! {
        <table class="figure-table ruled" aria-label="Effects">
            <thead>
                <tr>
                    <td></td>
                    <th scope="col">
                        {format!("{}, against the unchanged scenario", words::measure(metric))}
                    </th>
                </tr>
            </thead>
            <tbody>{variants.filter_map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
