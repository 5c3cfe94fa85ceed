//! The Sweep and Rank benches: what one setting does over a range, and which settings do most.

use std::sync::Arc;

use arbiter_arena::lab::Results;
use arbiter_arena::scenario::{Document, Measure, Setting, SettingKind, SettingValue};
use leptos::prelude::*;

use super::controls::{launcher, metric_field, verdict};
use super::experiment::last_result;
use super::runs::runs;
use crate::state::App;
use crate::state::lab::Bench;
use crate::state::lab::experiment::Experiment;
use crate::widgets::charts::{Series, line_chart};
use crate::widgets::fields::Field;
use crate::widgets::{choice, field, hint, words};

const STEPS: u8 = 9;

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
    let form = app.lab.form;
    // A rule's key may be of a scenario that has since been closed.
    let swept = app.runs.derive(move || {
        let key = form.read().swept.clone();
        let of_brain =
            app.runs.with_document(|it| it.brain_key(&key)).map(|it| it.map(|it| it.row()));
        let first = &Setting::all()[0];
        of_brain
            .unwrap_or_else(|| Setting::find(&key))
            .map_or((first.key().into(), first), |row| (key, row))
    });
    let setting = Memo::new(move |_| swept.get().1);
    let bounds = move || match setting.get().kind() {
        SettingKind::Whole(least, most) | SettingKind::Number(least, most) => Some([least, most]),
        _ => None,
    };
    let range = move || form.read().range.or(bounds()).unwrap_or_default();
    let choose = move |key: String| form.update(|form| (form.swept, form.range) = (key, None));
    let plain =
        Setting::all().iter().map(|it| it.key().to_owned()).filter(|it| !it.starts_with("log."));
    let keys = app.runs.with_document(Document::brain_keys).into_iter().chain(plain);
    let options = keys.map(|key| (key.clone(), words::setting(&key)));
    let end = move |label, index: usize, [least, most]: [f64; 2]| {
        let set = move |end| {
            let mut ends = range();
            ends[index] = end;
            form.write().range = Some(ends);
        };
        Field::new(app.notices, label).within(least..=most).number(move || range()[index], set)
    };
    let fields = view! {
        {field("Setting", choice(options.collect(), move || swept.get().0, choose))}
        {move || bounds().map(|bounds| [end("From", 0, bounds), end("To", 1, bounds)])} {metric_field(app.lab, "Metric")}
    };
    let start = move || {
        let (key, setting) = swept.get_untracked();
        let batch = app.lab.batch_of(app.runs.scenario()).and_then(|mut batch| {
            let mut values = steps(setting, untrack(range)).into_iter();
            values.try_for_each(|value| batch.vary(&key, value)).map(|()| batch)
        });
        app.run_batch(Bench::Sweep, batch);
    };
    view! {
        {hint("Runs the open scenario at up to nine values of one setting.")}
        {launcher(app, fields.into_any(), "Seeds", start)}
        {last_result(app, Bench::Sweep, |app, experiment| beside_runs(app, experiment, curve))}
    }
    .into_any()
}

pub fn rank(app: App) -> AnyView {
    let form = app.lab.form;
    let options = GROUPS.map(|it| (it.into(), words::sentence_case(words::allowance(it))));
    let group = choice(
        options.into(),
        move || form.read().ranked.clone(),
        move |it| form.write().ranked = it,
    );
    let fields = [field("Settings", group), metric_field(app.lab, "Metric")];
    let start = move || {
        let (batch, group) = (app.lab.batch_of(app.runs.scenario()), form.get_untracked().ranked);
        app.run_batch(
            Bench::Rank,
            batch.and_then(|mut batch| batch.vary_each(&group).map(|()| batch)),
        );
    };
    view! {
        {hint("Halves and doubles each setting, or switches it, and ranks the settings by the greater of the two effects.")}
        {launcher(app, fields.into_any(), "Seeds", start)}
        {last_result(app, Bench::Rank, |app, experiment| beside_runs(app, experiment, ranking))}
    }
    .into_any()
}

fn beside_runs(
    app: App,
    experiment: Arc<Experiment>,
    chart: fn(&Results, Measure) -> AnyView,
) -> AnyView {
    let metric = app.lab.field(|form| form.metric);
    let halves = move || {
        let metric = metric.get();
        view! { <div class="halves"><div>{chart(&experiment.results, metric)}</div><div>{runs(app, &experiment, metric)}</div></div> }
    };
    halves.into_any()
}

fn ranking(results: &Results, metric: Measure) -> AnyView {
    let effects = results.ranking(&metric.to_string()).unwrap_or_default();
    changes(results, metric, effects.into_iter().map(|effect| effect.variant))
}

fn steps(setting: &Setting, [from, to]: [f64; 2]) -> Vec<SettingValue> {
    let mut values: Vec<_> = match setting.kind() {
        SettingKind::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        SettingKind::Switch => vec![false.into(), true.into()],
        _ => (0..STEPS)
            .map(|step| {
                setting.nearest(from + (to - from) * f64::from(step) / f64::from(STEPS - 1))
            })
            .collect(),
    };
    values.dedup();
    values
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
            &[Series { name: String::new(), class: "second", points }],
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
        Some(
            view! { <tr><th scope="row">{name}</th><td>{verdict(metric, results.paired(variant, metric))}</td></tr> },
        )
    };
    view! {
        <table class="figure-table ruled" aria-label="Effects">
            <thead><tr><td></td><th scope="col">{format!("{}, against the unchanged scenario", words::measure(metric))}</th></tr></thead>
            <tbody>{variants.filter_map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
