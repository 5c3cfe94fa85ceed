//! A bench's last result, under its caption.

use std::sync::Arc;

use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::state::lab::form::Bench;
use leptos::prelude::*;

use crate::app::App;
use crate::app::runs::SameArc;
use crate::widgets::caution;

/// A bench's last result under its caption. One from other work is folded away.
pub fn last_result(app: App, bench: Bench, body: fn(App, Arc<Experiment>) -> AnyView) -> AnyView {
    let open = app.runs.derive_from_run(|run| Arc::clone(run.scenario()));
    let last = app.derive(move |workspace| {
        let experiment = workspace.lab.experiments[bench]
            .clone()
            .filter(|_| workspace.lab.progress_of(bench).is_none())?;
        Some((SameArc(experiment), workspace.saved.id.clone()))
    });
    let shown = move || {
        let (SameArc(experiment), work_id) = last.get()?;
        let (caption, subject) = (experiment.caption(), experiment.subject().clone());
        let is_foreign = experiment.work_id != work_id && subject != **open.read_untracked();
        let body = untrack(|| body(app, experiment));
        let change = move || {
            (subject != **open.read())
                .then(|| caution("The open scenario has changed since this was run."))
        };
        Some(if is_foreign {
            view! {
                <details class="hand-in">
                    <summary>"An earlier result, for "{caption}</summary>
                    {body}
                </details>
            }
            .into_any()
        } else {
            view! {
                <h3 class="result-caption">{caption}</h3>
                {change}
                {body}
            }
            .into_any()
        })
    };
    shown.into_any()
}
