//! The Findings tab: what the detectors saw, and the run's figures.

use std::sync::Arc;

use arbiter_arena::analysis::{Diagnosis, FeedLine, Finding, FindingKind};
use arbiter_arena::scenario::{Measure, Pane};
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::ViewCommand;
use arena_workspace::{Workspace, words};
use leptos::prelude::*;
use strum::VariantArray;

use super::advice::{self, Advice};
use crate::app::App;
use crate::browser;
use crate::widgets::terms::explained;
use crate::widgets::{hint, text_button};

const MOST_DEATHS: usize = 40;

pub fn findings(app: App) -> AnyView {
    let found = app.runs.derive(move || {
        let mut found = app.runs.session().timeline.chronicle().findings();
        found.order_by_key(Finding::mildness);
        found
    });
    // The changes are tried once the timeline has been played to its end, or as far as it will be.
    let basis = app.runs.derive(move || {
        let ticks = app.read(Workspace::settled_ticks)?;
        Some((app.runs.with_run(|run| Arc::clone(run.scenario())), ticks))
    });
    let groups = move || {
        let diagnosis = basis.get().map(|(scenario, ticks)| {
            let found = found.get_untracked();
            advice::inquire(app, scenario, async move |inquiry| {
                inquiry.diagnose(&found, ticks).await
            })
        });
        move || {
            let advice = diagnosis.map_or(Advice::Done(Diagnosis::default()), |it| it.get());
            let found = found.get();
            untrack(|| groups(app, found, advice))
        }
    };
    view! {
        <div class="findings">{groups} {deaths(app)}</div>
        {figures(app)}
    }
    .into_any()
}

/// One group for each kind of finding, and first those that can be mended.
fn groups(app: App, found: Vec<Finding>, advice: Advice<Diagnosis>) -> AnyView {
    let progress = advice::progress(&advice);
    let mut all = match advice {
        Advice::Done(diagnosis) => diagnosis.complete(found),
        _ => found,
    };
    let mut kinds: Vec<FindingKind> = Vec::new();
    for finding in &all {
        if !kinds.contains(&finding.kind) {
            kinds.push(finding.kind);
        }
    }
    // A change that mends many findings is offered with the first.
    let mut offered = Vec::new();
    for finding in &mut all {
        finding.remedy.take_if(|it| offered.contains(&it.remedy));
        offered.extend(finding.remedy.as_ref().map(|it| it.remedy.clone()));
    }
    let none = (all.is_empty() && progress.is_none()).then(|| {
        hint(
            "No detector has found a \
        fault. A death's “why?” may still find a rescue.",
        )
    });
    view! {
        {kinds.into_iter().map(|kind| group(app, kind, &all)).collect_view()}
        {progress}
        {none}
    }
    .into_any()
}

pub fn show_finding(app: App, finding: &Finding) {
    app.send(ViewCommand::ShowFinding(finding.clone()));
    request_animation_frame(|| browser::reveal(".findings .current"));
}

/// The earliest deaths, each of which leads to its recap.
fn deaths(app: App) -> AnyView {
    let deaths = app.runs.derive(move || {
        let timeline = &app.runs.session().timeline;
        let all = || timeline.chronicle().feed.deaths();
        (all().take(MOST_DEATHS).cloned().collect::<Vec<_>>(), all().count())
    });
    let chip = move |line: FeedLine| {
        let label = format!(
            "{} {} · why?",
            line.unit.as_deref().unwrap_or_default(),
            words::moment(line.at_ms())
        );
        text_button(label, "chip", move || app.send(ViewCommand::ShowFeedLine(line.clone())))
    };
    let list = move || {
        let (first, count) = Some(deaths.get()).filter(|it| it.1 > 0)?;
        let title = if count > first.len() {
            format!("The first {} of {count} deaths", first.len())
        } else {
            words::count(count as u64, "death")
        };
        Some(view! {
            <div class="section-head">
                <h3>{title}</h3>
            </div>
            <ul aria-label="Deaths">
                <li>{first.into_iter().map(chip).collect_view()}</li>
            </ul>
        })
    };
    list.into_any()
}

/// One kind's causes, each with the bots that it struck.
fn group(app: App, kind: FindingKind, all: &[Finding]) -> AnyView {
    let mut causes: Vec<Vec<Finding>> = Vec::new();
    for finding in all.iter().filter(|it| it.kind == kind).cloned() {
        match causes.iter_mut().find(|same| same[0].text == finding.text) {
            Some(same) => same.push(finding),
            None => causes.push(vec![finding]),
        }
    }
    let chip = move |finding: Finding| {
        let times = (finding.times > 1).then(|| format!(" · {} times", finding.times));
        let label = format!(
            "{} {}{}",
            finding.bot,
            words::seconds(finding.tick * TICK_MS),
            times.unwrap_or_default()
        );
        let (tick, bot) = (finding.tick, finding.bot.clone());
        let is_current = move || {
            app.playback.tick.get() == tick && app.selected.bot.get().as_deref() == Some(&bot[..])
        };
        view! {
            <button
                class="chip"
                class:current=is_current
                on:click=move |_| show_finding(app, &finding)
            >
                {label}
            </button>
        }
    };
    let cause = move |same: Vec<Finding>| {
        let remedy = same[0].remedy.clone().map(|it| advice::remedy(app, it));
        // A costly change is its remedy, and has no moment of its own.
        let seen = (kind != FindingKind::CostlyChange).then(|| {
            view! {
                <p>{explained(&same[0].text)}</p>
                {same.into_iter().map(chip).collect_view()}
            }
        });
        view! { <li>{seen}{remedy}</li> }
    };
    let title = words::sentence_case(kind);
    view! {
        <div class="section-head">
            <h3>{title.clone()}</h3>
            <span>{words::finding_kind(kind)}</span>
        </div>
        <ul aria-label=title>{causes.into_iter().map(cause).collect_view()}</ul>
    }
    .into_any()
}

/// Every metric so far, for both runs of a comparison. A row that is all zeros is left out.
fn figures(app: App) -> AnyView {
    let rows = app.runs.derive(move || {
        let session = app.runs.session();
        let runs: Vec<_> =
            Pane::BOTH.into_iter().filter_map(|pane| Some(session.in_pane(pane)?.run())).collect();
        let row = |&what: &Measure| {
            let values: Vec<f64> = runs.iter().map(|run| what.read(run.metrics())).collect();
            let texts =
                || values.iter().map(|&value| words::amount(what, value)).collect::<Vec<_>>();
            values.iter().any(|&value| value > 0.0).then(|| (words::measure(what), texts()))
        };
        Measure::VARIANTS.iter().filter_map(row).collect::<Vec<_>>()
    });
    let is_comparing = app.runs.derive(move || app.runs.is_comparing());
    let row = |(name, values): (&'static str, Vec<String>)| {
        view! {
            <tr>
                <th scope="row">{explained(name)}</th>
                {values.into_iter().map(|it| view! { <td>{it}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="section-head">
            <h3>"Figures so far"</h3>
        </div>
        <table class="figure-table" aria-label="Figures so far">
            {move || {
                is_comparing
                    .get()
                    .then(|| {
                        view! {
                            <thead>
                                <tr>
                                    <td></td>
                                    <th scope="col">"Left"</th>
                                    <th scope="col">"Right"</th>
                                </tr>
                            </thead>
                        }
                    })
            }}
            <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
