//! The Compare bench: the open scenario against another version of it, on the same seeds.

use std::sync::Arc;

use arbiter_arena::lab::figure;
use arbiter_arena::scenario::{Document, Facet, Measure, Profile, Scenario, Setting};
use leptos::prelude::*;

use super::controls::{launcher, verdict};
use super::experiment::last_result;
use super::runs::runs;
use crate::state::App;
use crate::state::lab::Bench;
use crate::state::lab::experiment::Experiment;
use crate::state::titles::titles;
use crate::widgets::charts::{Series, histogram};
use crate::widgets::{choice, field, hint, words};

/// A label names this many of its differences at most.
const MOST_NAMED: usize = 3;

pub fn comparison(app: App) -> AnyView {
    let rivals = app.runs.derive(move || rivals(app));
    let wanted = app.lab.field(|form| form.rival.clone());
    let chosen = Memo::new(move |_| {
        let rivals = rivals.read();
        rivals.iter().find(|(name, _)| *name == *wanted.read()).or(rivals.first()).cloned()
    });
    let names = Memo::new(move |_| {
        rivals.read().iter().map(|(it, _)| (it.clone(), it.clone())).collect::<Vec<_>>()
    });
    let menu = move || {
        let shown = move || chosen.get().map(|(name, _)| name).unwrap_or_default();
        choice(names.get(), shown, move |name| app.lab.form.write().rival = name)
    };
    let differences =
        app.runs.derive(move || match describe(&app.runs.scenario(), &chosen.get()?.1) {
            Some(own) => Some(format!("Against A, it has: {own}.")),
            None => Some("They do not differ yet. Change a setting, or import a file.".into()),
        });
    let start = move || {
        let (Some((name, rival)), own) = (chosen.get_untracked(), app.runs.scenario()) else {
            return;
        };
        let label = describe(&own, &rival).unwrap_or_else(|| "The same".into());
        let batch = app.lab.batch_of(rival).and_then(|mut batch| {
            batch.name_baseline(name);
            batch.add(&label, own).map(|()| batch)
        });
        app.run_batch(Bench::Compare, batch);
    };
    view! {
        <p class="hint">"B is the open scenario. "{differences}</p>
        {launcher(app, field("A is", menu.into_any()), "Seeds", start)}
        {last_result(app, Bench::Compare, outcome)}
    }
    .into_any()
}

/// What sets one scenario apart from another, in its own values.
fn describe(own: &Scenario, other: &Scenario) -> Option<String> {
    let differences = own.document().differences(other.document());
    let [ours, theirs] = [own, other].map(Scenario::settings);
    let name = |facet: &Facet| match facet {
        Facet::Setting(key) => {
            match Setting::find(key).ok().filter(|it| ours.get(it) != theirs.get(it)) {
                Some(setting) => words::setting_value(setting, &ours.get(setting)),
                None => format!("{}: its own timed changes", words::setting(key)),
            }
        }
        Facet::Part(part) | Facet::Opposition(part) => format!("Its own {part}"),
    };
    let mut names: Vec<_> = differences.iter().take(MOST_NAMED).map(name).collect();
    names.extend(
        (differences.len() > MOST_NAMED)
            .then(|| format!("{} more", differences.len() - MOST_NAMED)),
    );
    (!names.is_empty()).then(|| names.join("; "))
}

/// Each with its name.
fn rivals(app: App) -> Vec<(String, Scenario)> {
    let (own, notes) = (app.runs.scenario(), app.saved.notes.get());
    let version = |name: &str, change: &dyn Fn(&mut Document)| {
        let mut document = own.document().clone();
        change(&mut document);
        Some((name.to_owned(), document.into_scenario().ok()?))
    };
    let beside = app.runs.session.with_value(|session| {
        let name = titles(session)[session.pane().other()].clone();
        let rival = Scenario::clone(session.rival.as_ref()?.run().scenario());
        Some((format!("The other run: {name}"), rival))
    });
    let unimported = version("Without the imported file", &|it| notes.file.lift(it));
    let own_settings = notes.own_settings.clone().unwrap_or_default();
    let weights = || Setting::all().iter().filter(|it| it.is_weight());
    let plain = [
        unimported.filter(|_| notes.file.is_on(own.document())),
        version("The scenario's own settings", &|it| it.set_histories(&own_settings)),
        version("The default weights", &|it| {
            it.set_all_for_whole_run(weights().map(|it| (it, it.default_value())))
        }),
    ];
    let switched =
        [("movement.mode", "direct"), ("scoring.mode", "ordered")].map(|(key, value)| {
            let name = words::setting_value(Setting::find(key).ok()?, &value.into());
            version(&name, &|it| it.set_for_whole_run(key, value.into()))
        });
    let profiles = Profile::builtins().map(|(name, profile)| {
        version(&format!("The {name} profile"), &|it| it.set_all_for_whole_run(profile.values()))
    });
    [beside].into_iter().chain(plain).chain(switched).chain(profiles).flatten().collect()
}

fn outcome(app: App, experiment: Arc<Experiment>) -> AnyView {
    let (metric, results) = (app.lab.field(|form| form.metric), &experiment.results);
    let legend = ["A", "B"].into_iter().zip(results.labels()).map(|(letter, label)| {
        view! { <li><b>{letter}</b>" "{label.to_owned()}</li> }
    });
    let legend = legend.collect_view();
    let row = |measure: Measure| {
        let means = [0, 1].map(|variant| results.estimate(variant, measure));
        (measure == Measure::Deaths || means.iter().any(|it| it.mean != 0.0)).then(|| view! {
            <tr class:current=move || metric.get() == measure>
                <th scope="row"><button class="link" on:click=move |_| app.lab.form.write().metric = measure>{words::measure(measure)}</button></th>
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
            points: experiment.results.values(variant, metric.get()),
        });
        view! { {histogram(words::measure(metric.get()).into(), &series)} {runs(app, &experiment, metric.get())} }
    };
    view! {
        <ul class="sides" aria-label="The two sides">{legend}</ul>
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
