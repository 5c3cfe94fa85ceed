//! The Compare bench: the open scenario against another version of it, on the same seeds.

use std::sync::Arc;

use arbiter_arena::lab::format_number;
use arbiter_arena::scenario::Measure;
use arena_workspace::commands::lab::plans;
use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::state::lab::form::Bench;
use arena_workspace::words;
use leptos::prelude::*;

use super::controls::{change_form, form_field, launcher, verdict};
use super::experiment::last_result;
use super::runs::runs;
use crate::app::App;
use crate::widgets::charts::{ChartSeries, histogram};
use crate::widgets::{choice, field, hint};

pub fn comparison(app: App) -> AnyView {
    let names = app.derive(|workspace| {
        plans::rivals(workspace)
            .into_iter()
            .map(|(name, _)| (name.clone(), name))
            .collect::<Vec<_>>()
    });
    // The rival's name, and what sets the open scenario apart from it.
    let chosen = app.derive(|workspace| {
        let (name, rival) = plans::chosen_rival(workspace);
        let differences = match plans::describe_differences(workspace.runs.scenario(), &rival) {
            Some(own) => format!("Against A, it has: {own}."),
            None => "They do not differ yet. Change a setting, or import a file.".into(),
        };
        (name, differences)
    });
    let menu = move || {
        choice(
            names.get(),
            move || chosen.get().0,
            move |name| change_form(app, |form| form.rival = name),
        )
    };
    view! {
        <p class="hint">"B is the open scenario. "{move || chosen.get().1}</p>
        {launcher(app, Bench::Compare, field("A is", menu.into_any()), "Seeds")}
        {last_result(app, Bench::Compare, outcome)}
    }
    .into_any()
}

fn outcome(app: App, experiment: Arc<Experiment>) -> AnyView {
    let (metric, results) = (form_field(app, |form| form.metric), &experiment.results);
    let legend = ["A", "B"].into_iter().zip(results.labels()).map(|(letter, label)| {
        view! {
            <li>
                <b>{letter}</b>
                " "
                {label.to_owned()}
            </li>
        }
    });
    let legend = legend.collect_view();
    let row =
        |measure: Measure| {
            let means = [0, 1].map(|variant| results.estimate(variant, measure));
            (measure == Measure::Deaths || means.iter().any(|it| it.mean != 0.0)).then(|| view! {
                <tr class:current=move || metric.get() == measure>
                    <th scope="row">
                        <button
                            class="link"
                            on:click=move |_| change_form(app, |form| form.metric = measure)
                        >
                            {words::measure(measure)}
                        </button>
                    </th>
                    {means
                        .map(|it| view! { <td title=it.to_string()>{format_number(it.mean)}</td> })
                        .collect_view()}
                    <td>{verdict(measure, results.paired(1, measure))}</td>
                </tr>
            })
        };
    let rows = Measure::of_metrics().filter_map(row).collect_view();
    let details = move || {
        let series =
            [(0, "A", "first"), (1, "B", "second")].map(|(variant, name, class)| ChartSeries {
                name: name.into(),
                class,
                points: experiment.results.values(variant, metric.get()),
            });
        view! {
            {histogram(words::measure(metric.get()).into(), &series)}
            {runs(app, &experiment, metric.get())}
        }
    };
    view! {
        <ul class="sides" aria-label="The two sides">
            {legend}
        </ul>
        <div class="halves">
            <div>
                <table class="figure-table ruled" aria-label="Means">
                    <thead>
                        <tr>
                            <th scope="col">"Mean of a run"</th>
                            <th scope="col">"A"</th>
                            <th scope="col">"B"</th>
                            <th scope="col">"B less A, with its 95% interval"</th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
                {hint("Of twenty metrics that do not really differ, about one will seem to.")}
            </div>
            <div>{details}</div>
        </div>
    }
    .into_any()
}
