//! "What would help?"

use std::sync::Arc;

use arbiter_arena::lab::{Suggestion, Suggestions};
use arena_workspace::commands::SceneCommand;
use arena_workspace::state::trial::BrainTrial;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::panels::advice::{Advice, inquire, progress};
use crate::widgets::{button, command_button, hint};

/// What is found holds for one brain in one scene, so any change to those ends the search.
pub fn suggestions(app: App, trial: Memo<Option<BrainTrial>>) -> AnyView {
    let subject = Memo::new(move |_| {
        let trial = trial.get()?;
        Some((Arc::clone(&trial.scenarios[0]), trial.contest, trial.names[0].clone()))
    });
    let is_asked = RwSignal::new(false);
    Effect::new(move || {
        // A memo that is only tracked is never worked out, and so never changes.
        subject.with(|_| ());
        is_asked.set(false);
    });
    let is_open = Memo::new(move |_| is_asked.get());
    let view = move || match is_open.get().then(|| trial.get_untracked()).flatten() {
        Some(trial) => untrack(|| search(app, trial, move || is_asked.set(false))),
        None => button("What would help?", "button", move || is_asked.set(true)),
    };
    view.into_any()
}

fn search(app: App, trial: BrainTrial, close: impl Fn() + Copy + Send + Sync + 'static) -> AnyView {
    let BrainTrial { bot, contest, scenarios: [scenario, _], .. } = trial;
    // A task is judged against its own start, which has its own seed.
    let mut scenario = Arc::unwrap_or_clone(scenario);
    scenario.set_seed(app.runs.with_document(|document| document.seed));
    let advice = inquire(app, scenario.into(), async move |inquiry| {
        inquiry.suggest(&bot, &contest, 0).await
    });
    let body = move || match &*advice.read() {
        Advice::Done(found) => findings(app, found),
        other => progress(other).into_any(),
    };
    let is_waiting = Memo::new(move |_| matches!(*advice.read(), Advice::Waiting(_)));
    let end = move || button(if is_waiting.get() { "Cancel" } else { "Close" }, "link", close);
    view! { <div class="suggestions">{body} {end}</div> }.into_any()
}

fn findings(app: App, Suggestions { best, tried, seeds }: &Suggestions) -> AnyView {
    let row = |Suggestion { text, remedy, .. }: &Suggestion| {
        view! {
            <li>
                <span>{text.clone()}</span>
                {command_button(
                    app,
                    "Apply",
                    "button primary",
                    SceneCommand::KeepRemedy(remedy.clone()),
                )}
            </li>
        }
    };
    let changes = words::count(*tried as u64, "small change");
    let summary = match (tried, best.len()) {
        (0, _) => {
            "There is no change that could be tried here. Give the brain a rule first.".into()
        }
        (_, 0) => format!("None of {changes} clearly helps. A new rule may."),
        _ => format!("The best of {changes}, each on {seeds} seeds that the search did not use."),
    };
    view! {
        <ol>{best.iter().map(row).collect_view()}</ol>
        {hint(summary)}
    }
    .into_any()
}
