//! The versions of the brain that have been played, the newest first.

use arena_workspace::commands::WorkbenchCommand;
use arena_workspace::state::trial::BrainTrial;
use arena_workspace::state::workbench::BrainAttempt;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::command_button;

/// The list, and the button that opens it.
pub fn attempts(
    app: App,
    trial: Memo<Option<BrainTrial>>,
    is_open: RwSignal<bool>,
) -> [AnyView; 2] {
    let all = played_so_far(app, trial);
    let list = move || {
        let trial = trial.get().filter(|_| is_open.get() && !all.read().is_empty())?;
        let rows = all.get().into_iter().rev().map(|it| row(app, it, &trial)).collect_view();
        Some(view! { <ol class="attempts">{rows}</ol> })
    };
    let button = view! {
        <button
            class="link"
            hidden=move || all.read().is_empty()
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.set(!is_open.get_untracked())
        >
            {move || format!("{} attempts", all.read().len())}
        </button>
    };
    [list.into_any(), button.into_any()]
}

/// The oldest first. There are none until there are two, since the first is the brain as it is.
pub fn played_so_far(app: App, trial: Memo<Option<BrainTrial>>) -> Memo<Vec<BrainAttempt>> {
    let team = Memo::new(move |_| Some(trial.read().as_ref()?.contest.team));
    app.derive(move |workspace| {
        let all = team.get().into_iter().flat_map(|team| workspace.attempts_of(team));
        Some(all.cloned().collect::<Vec<_>>()).filter(|it| it.len() > 1).unwrap_or_default()
    })
}

fn row(app: App, attempt: BrainAttempt, trial: &BrainTrial) -> AnyView {
    let (result, difference) = trial.result_of(&attempt).unwrap_or_default();
    let action = match attempt.brain == trial.brain() {
        true => view! { <small>"now"</small> }.into_any(),
        false => {
            command_button(app, "Go back", "link", WorkbenchCommand::GoBackTo(attempt.brain.into()))
        }
    };
    view! {
        <li>
            <span>
                {format!("{}. {}: ", attempt.number, attempt.change)}<b>{result}</b>
                {difference.map(|it| format!(", {it}"))}
            </span>
            {action}
        </li>
    }
    .into_any()
}
