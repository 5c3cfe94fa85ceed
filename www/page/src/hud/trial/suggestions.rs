//! "What would help?"

use std::sync::Arc;

use arbiter_arena::lab::{Contest, Suggestion, Suggestions};
use arbiter_arena::scenario::Scenario;
use arena_workspace::commands::SceneCommand;
use arena_workspace::state::trial::BrainTrial;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::panels::advice::{Advice, inquire, progress};
use crate::widgets::{command_button, hint};

/// What a search is about: a scene on seed 1, what counts in it, and the brain's title.
type Subject = (Arc<Scenario>, Contest, String);

/// It takes up to a minute, so it goes on, and keeps its result, while the card is not shown.
struct BrainSearch {
    subject: Subject,
    advice: ArcRwSignal<Advice<Suggestions>>,
    /// Dropping this ends the workers.
    _owner: Owner,
}

thread_local! {
    static SEARCH: ArcRwSignal<Option<BrainSearch>> = ArcRwSignal::new(None);
}

/// What has been found, and the button that starts and ends the search.
pub fn suggestions(
    app: App,
    trial: Memo<Option<BrainTrial>>,
    on_press: impl Fn() + 'static,
) -> [AnyView; 2] {
    let search = RwSignal::from(SEARCH.with(Clone::clone));
    let advice = move || {
        let subject = subject_of(trial.read().as_ref()?);
        Some(search.read().as_ref().filter(|it| it.subject == subject)?.advice.clone())
    };
    let body = move || {
        let advice = advice()?;
        let content = move || match &*advice.read() {
            Advice::Done(found) => findings(app, found),
            other => progress(other).into_any(),
        };
        Some(view! { <div class="suggestions">{content}</div> })
    };
    let label = move || match advice() {
        None => "What would help?",
        Some(it) if matches!(*it.read(), Advice::Waiting(_)) => "Cancel",
        Some(_) => "Close",
    };
    let start_or_end = move |_| {
        let asked = trial.get_untracked().filter(|_| untrack(advice).is_none());
        on_press();
        search.set(asked.map(|trial| start(app, trial)));
    };
    let button = view! {
        <button class="button" on:click=start_or_end>
            {label}
        </button>
    };
    [body.into_any(), button.into_any()]
}

fn subject_of(trial: &BrainTrial) -> Subject {
    (Arc::clone(&trial.scenarios[0]), trial.contest.clone(), trial.names[0].clone())
}

fn start(app: App, trial: BrainTrial) -> BrainSearch {
    let (subject, owner) = (subject_of(&trial), app.owner.child());
    let BrainTrial { bot, contest, scenarios: [on_seed_one, _], .. } = trial;
    // A task is judged against its own start, which has its own seed.
    let mut scenario = Scenario::clone(&on_seed_one);
    scenario.set_seed(app.runs.with_document(|document| document.seed));
    let advice = owner.with(|| {
        end_on_change(app, on_seed_one);
        inquire(app, scenario.into(), async move |inquiry| inquiry.suggest(&bot, &contest, 0).await)
    });
    BrainSearch { subject, advice: advice.into(), _owner: owner }
}

/// What is found holds for one brain in one scene, on any seed.
fn end_on_change(app: App, on_seed_one: Arc<Scenario>) {
    let present = app.runs.derive(move || app.runs.scenario());
    Effect::new(move || {
        let mut present = Arc::unwrap_or_clone(present.get());
        present.set_seed(1);
        if present != *on_seed_one {
            SEARCH.with(|search| search.set(None));
        }
    });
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
        (_, 0) => format!(
            "None of {changes} clearly helps. A new rule may. To see what is needed, watch a lost \
            fight, and press “why?” beside the first bot that dies."
        ),
        _ => format!(
            "The best of {changes}. A gain is over this brain as it is, on {seeds} seeds that the \
            search did not use."
        ),
    };
    view! {
        <ol>{best.iter().map(row).collect_view()}</ol>
        {hint(summary)}
    }
    .into_any()
}
