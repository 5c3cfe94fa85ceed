//! The versions of the brain that have been played, the newest first.

use arena_workspace::commands::WorkbenchCommand;
use arena_workspace::state::trial::BrainTrial;
use arena_workspace::state::workbench::BrainAttempt;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::command_button;

pub fn attempts(app: App, trial: Memo<Option<BrainTrial>>) -> AnyView {
    let team = Memo::new(move |_| Some(trial.read().as_ref()?.contest.team));
    let all = app.derive(move |workspace| {
        team.get()
            .into_iter()
            .flat_map(|team| workspace.attempts_of(team))
            .cloned()
            .collect::<Vec<_>>()
    });
    let rows = move || {
        let trial = trial.get()?;
        Some(all.get().into_iter().rev().map(|it| row(app, it, &trial)).collect_view())
    };
    view! {
        <details class="attempts" hidden=move || all.read().len() <= 1>
            <summary>{move || format!("{} attempts", all.read().len())}</summary>
            <ol>{rows}</ol>
        </details>
    }
    .into_any()
}

fn row(app: App, attempt: BrainAttempt, trial: &BrainTrial) -> AnyView {
    let caveat = trial.difference_from(&attempt).map(|it| format!(", {it}"));
    let action = match attempt.brain == trial.brain() {
        true => view! { <small>"now"</small> }.into_any(),
        false => {
            command_button(app, "Go back", "link", WorkbenchCommand::GoBackTo(attempt.brain.into()))
        }
    };
    view! {
        <li>
            <span>
                {format!("{}. {}: ", attempt.number, attempt.change)}<b>{attempt.result}</b>{caveat}
            </span>
            {action}
        </li>
    }
    .into_any()
}
