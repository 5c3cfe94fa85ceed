//! The Compare bench: the open scenario against another version of it, on the same seeds.

use std::sync::Arc;

use leptos::prelude::*;

use super::Bench;
use super::charts::{Series, histogram};
use super::controls::{launcher, verdict};
use super::runs::runs;
use crate::lab::{Estimate, Results, figure};
use crate::scenario::{Measure, Profile, Scenario, Setting};
use crate::web::app::App;
use crate::web::widgets::{choice, field, hint};
use crate::web::words;

pub fn comparison(app: App) -> AnyView {
    let rivals = StoredValue::new(rivals(app));
    let options: Vec<_> = rivals
        .read_value()
        .iter()
        .enumerate()
        .map(|(index, (name, _))| (index.to_string(), name.clone()))
        .collect();
    let chosen = RwSignal::new(0);
    let menu = choice(
        options,
        move || chosen.get().to_string(),
        move |it| chosen.set(it.parse().unwrap_or_default()),
    );
    let rival = move || rivals.read_value()[chosen.get()].1.clone();
    let differences = move || {
        let facets: Vec<_> =
            rival().0.differences(&app.scenario().0).iter().map(ToString::to_string).collect();
        match facets.len() {
            0 => "They do not differ yet. Change a setting, or import a file.".into(),
            1..=6 => format!("They differ in {}.", facets.join(", ")),
            count => format!("They differ in {} and {} more.", facets[..5].join(", "), count - 5),
        }
    };
    let start = move || {
        let batch = app.lab.batch_of(untrack(rival), app.lab.seeds.get_untracked()).and_then(
            |mut batch| {
                batch.variants[0].label = "A".into();
                batch.add("B", app.scenario()).map(|()| batch)
            },
        );
        app.run_batch(Bench::Compare, batch);
    };
    view! {
        <p class="hint">"B is the open scenario. "{differences}</p>
        {launcher(app, field("A is", menu), "Seeds", start)}
        {move || app.lab.results.read()[Bench::Compare].clone().map(|results| outcome(app, results))}
    }
    .into_any()
}

fn rivals(app: App) -> Vec<(String, Scenario)> {
    let own = app.scenario();
    let beside = app
        .session
        .read_value()
        .rival
        .as_ref()
        .map(|it| ("The other run on show".into(), Scenario::clone(&it.run().scenario)));
    let mut plain = own.clone();
    plain.0.reset_settings();
    let unimported = app.lab.imported.get_untracked().and_then(|(_, conf)| {
        let defaults = conf.values().map(|(setting, _)| (setting, setting.default_value()));
        Some(("The defaults of the file's keys".into(), own.with_for_whole_run(defaults).ok()?))
    });
    let switched = [("movement.mode", "direct"), ("scoring.mode", "ordered")]
        .into_iter()
        .filter_map(|(key, value)| {
            let setting = Setting::find(key).ok()?;
            Some((
                words::setting_value(setting, &value.into()),
                own.with_for_whole_run([(setting, value.into())]).ok()?,
            ))
        });
    let profiles = Profile::builtins().filter_map(|(name, it)| {
        Some((format!("The {name} profile"), own.with_for_whole_run(it.values()).ok()?))
    });
    beside
        .into_iter()
        .chain(unimported)
        .chain([("The default settings".into(), plain)])
        .chain(switched)
        .chain(profiles)
        .collect()
}

fn outcome(app: App, results: Arc<Results>) -> AnyView {
    let metric = app.lab.metric;
    let row = |measure: Measure| {
        let means = [0, 1].map(|variant| Estimate::of(&results.values(variant, measure)));
        (measure == Measure::Deaths || means.iter().any(|it| it.mean != 0.0)).then(|| view! {
            <tr class:current=move || metric.get() == measure>
                <th scope="row"><button class="link" on:click=move |_| metric.set(measure)>{words::measure(measure)}</button></th>
                {means.map(|it| view! { <td title=it.to_string()>{figure(it.mean)}</td> }).collect_view()}
                <td>{verdict(measure, results.paired(1, measure))}</td>
            </tr>
        })
    };
    let rows = Measure::of_metrics().filter_map(row).collect_view();
    let details = move || {
        let series = [(0, "A", "first"), (1, "B", "second")].map(|(variant, name, class)| Series {
            name: name.into(),
            class,
            points: results.values(variant, metric.get()),
        });
        view! { {histogram(format!("Runs by {}", words::measure(metric.get()).to_lowercase()), &series)} {runs(app, &results, metric.get())} }
    };
    view! {
        <div class="halves">
            <div>
                <table class="figure-table ruled" aria-label="Means">
                    <thead><tr><th scope="col">"Mean of a run"</th><th scope="col">"A"</th><th scope="col">"B"</th><th scope="col">"B less A, with its 95% interval"</th></tr></thead>
                    <tbody>{rows}</tbody>
                </table>
                {hint("Of twenty metrics that do not really differ, about one will seem to.")}
            </div>
            <div>{details}</div>
        </div>
    }
    .into_any()
}
