//! The Sweep and Rank benches: what one setting does over a range, and which settings do most.

use leptos::prelude::*;

use super::Bench;
use super::charts::{Series, line_chart};
use super::controls::{launcher, metric_field, verdict};
use super::runs::runs;
use crate::lab::{Estimate, Results};
use crate::scenario::{Measure, Setting, SettingKind, SettingValue};
use crate::web::app::App;
use crate::web::fields::Field;
use crate::web::widgets::{choice, field, hint};
use crate::web::words;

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
    let first = Setting::find("scoring.role.healer.group_protection").expect("it is in the table");
    let bounds = |setting: &Setting| match setting.kind() {
        SettingKind::Whole(least, most) | SettingKind::Number(least, most) => Some([least, most]),
        _ => None,
    };
    let (setting, range) = (RwSignal::new(first), RwSignal::new(bounds(first).unwrap_or_default()));
    let choose = move |key: String| {
        let Ok(chosen) = Setting::find(&key) else { return };
        setting.set(chosen);
        range.set(bounds(chosen).unwrap_or_default());
    };
    let options = Setting::all()
        .iter()
        .filter(|it| !it.key().starts_with("log."))
        .map(|it| (it.key().into(), words::setting(it.key())));
    let end = move |label, index: usize| {
        Field::new(app, label)
            .number(move || range.get()[index], move |it| range.write()[index] = it)
    };
    let fields = view! {
        {field("Setting", choice(options.collect(), move || setting.get().key().into(), choose))}
        {move || bounds(setting.get()).map(|_| [end("From", 0), end("To", 1)])} {metric_field(app, "Metric")}
    };
    let start = move || {
        let setting = setting.get_untracked();
        let batch = app.lab.batch_of(app.scenario(), app.lab.seeds.get_untracked()).and_then(
            |mut batch| {
                steps(setting, range.get_untracked())
                    .into_iter()
                    .try_for_each(|value| batch.vary(setting.key(), value))?;
                Ok(batch)
            },
        );
        app.run_batch(Bench::Sweep, batch);
    };
    let outcome = move || {
        let (results, metric) =
            (app.lab.results.read()[Bench::Sweep].clone()?, app.lab.metric.get());
        Some(
            view! { <div class="halves"><div>{curve(&results, metric)}</div><div>{runs(app, &results, metric)}</div></div> },
        )
    };
    view! { {hint("Runs the open scenario at up to nine values of one setting.")} {launcher(app, fields.into_any(), "Seeds", start)} {outcome} }.into_any()
}

pub fn rank(app: App) -> AnyView {
    let group = RwSignal::new(GROUPS[0].to_owned());
    let options = GROUPS.map(|it| (it.into(), words::sentence_case(words::allowance(it))));
    let fields = [
        field("Settings", choice(options.into(), move || group.get(), move |it| group.set(it))),
        metric_field(app, "Metric"),
    ];
    let start = move || {
        let batch = app.lab.batch_of(app.scenario(), app.lab.seeds.get_untracked());
        app.run_batch(
            Bench::Rank,
            batch.and_then(|mut batch| batch.vary_each(&group.get_untracked()).map(|()| batch)),
        );
    };
    let outcome = move || {
        let (results, metric) =
            (app.lab.results.read()[Bench::Rank].clone()?, app.lab.metric.get());
        let order =
            results.ranking(&metric.to_string()).ok()?.into_iter().map(|effect| effect.variant);
        Some(
            view! { <div class="halves"><div>{changes(&results, metric, order)}</div><div>{runs(app, &results, metric)}</div></div> },
        )
    };
    view! {
        {hint("Halves and doubles each setting, or switches it, and ranks the settings by the greater of the two effects.")}
        {launcher(app, fields.into_any(), "Seeds", start)} {outcome}
    }
    .into_any()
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
    let variants = &results.batch.variants;
    let steps = variants.iter().filter_map(|it| Some(it.change.as_ref()?.1.to_string())).collect();
    let points =
        (1..variants.len()).map(|variant| Estimate::of(&results.values(variant, metric))).collect();
    let title = format!("{}, with 95% intervals", words::measure(metric));
    [
        line_chart(title, steps, &[Series { name: String::new(), class: "second", points }]),
        changes(results, metric, 1..variants.len()),
    ]
    .into_any()
}

fn changes(results: &Results, metric: Measure, variants: impl Iterator<Item = usize>) -> AnyView {
    let row = |variant: usize| {
        let (key, value) = results.batch.variants[variant].change.as_ref()?;
        let name = words::setting_value(Setting::find(key).ok()?, value);
        Some(
            view! { <tr><th scope="row">{name}</th><td>{verdict(metric, results.paired(variant, metric))}</td></tr> },
        )
    };
    view! {
        <table class="figure-table ruled" aria-label="Effects">
            <thead><tr><td></td><th scope="col">"Against the scenario as it is"</th></tr></thead>
            <tbody>{variants.filter_map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
