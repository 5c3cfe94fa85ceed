//! Did it help? After each change the workers play the brain against its opponent, on the same seeds.

mod attempts;
mod opponent;
mod runs;
mod suggestions;

use std::sync::Arc;

use arbiter_arena::analysis::what_if::Observation;
use arbiter_arena::lab::{ContestPurpose, Lead};
use arena_workspace::commands::{BackgroundEvent, SceneCommand};
use arena_workspace::state::trial::BrainTrial;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::{command_button, meter};
use runs::{SEEDS, TrialRuns, runs_of};

/// A larger scene is for the lab.
const MOST_UNITS: usize = 50;

pub fn trial(app: App) -> AnyView {
    let trial = present_trial(app);
    let idle = StoredValue::new_local(None);
    let order =
        |trial: BrainTrial, side: usize| (Arc::clone(&trial.scenarios[side]), trial.contest);
    let theirs = runs_of(idle, Memo::new(move |_| Some(order(trial.get()?, 1))));
    // One batch at a time, since each has a worker for every core.
    let own_order = Memo::new(move |_| {
        let trial = trial.get().filter(|it| it.scenarios[0] != it.scenarios[1])?;
        theirs.read().answer_to(&trial.scenarios[1], &trial.contest)?;
        Some(order(trial, 0))
    });
    let own = runs_of(idle, own_order);
    let results = Memo::new(move |_| {
        let (trial, own, theirs) = (trial.get()?, own.read(), theirs.read());
        let runs_in = |side: usize| {
            let answer = |it: &TrialRuns| {
                it.answer_to(&trial.scenarios[side], &trial.contest).map(Vec::from)
            };
            answer(&theirs).or_else(|| answer(&own))
        };
        let runs = [runs_in(0)?, runs_in(1)?];
        Some((trial, runs))
    });
    Effect::new(move || {
        if let Some((trial, [own, _])) = results.get() {
            let successes = trial.contest.share_of_successes(&own);
            app.report(BackgroundEvent::BrainJudged(trial.into(), successes));
        }
    });

    let body = move || match (results.get(), &*own.read(), &*theirs.read()) {
        (Some((trial, runs)), ..) => verdict(app, &trial, &runs),
        (_, TrialRuns::Failed(cause), _) | (_, _, TrialRuns::Failed(cause)) => {
            remark(words::sentence(cause))
        }
        (_, _, TrialRuns::Waiting(done)) => progress("Playing the opponent…", *done),
        (_, TrialRuns::Waiting(done), _) => progress("Playing this brain…", *done),
        _ => progress("Playing this brain…", 0),
    };
    let has_trial = Memo::new(move |_| trial.read().is_some());
    let card = move || {
        // There is room for one list, and that of the attempts hides the other.
        let shows_attempts = RwSignal::new(false);
        let [findings, ask] =
            suggestions::suggestions(app, trial, move || shows_attempts.set(false));
        let [attempts, show_attempts] = attempts::attempts(app, trial, shows_attempts);
        // The card grows upwards, so the buttons come last: what they open must not move them.
        view! {
            <section class="card trial" aria-label="Did it help?">
                <div class="trial-head">
                    <b>{format!("This brain, on {SEEDS} seeds")}</b>
                    {opponent::opponent(app, trial)}
                </div>
                {body}
                <div class="trial-lists">{findings} {attempts}</div>
                <div class="trial-foot">{ask} {show_attempts}</div>
            </section>
        }
    };
    (move || has_trial.get().then(|| untrack(card))).into_any()
}

/// It stays as it was during a drag, and is worked out only when the scene has changed.
fn present_trial(app: App) -> Memo<Option<BrainTrial>> {
    let basis = app.derive(move |workspace| {
        let runs = &workspace.runs;
        let is_small = runs.run().world().units().count() <= MOST_UNITS;
        let bot = runs.watched_spec().filter(|_| is_small).map(|it| (it.name, it.brain));
        (Arc::clone(runs.scenario()), bot, workspace.opponent())
    });
    let is_dragging = Memo::new(move |_| app.runs.is_in_gesture());
    Memo::new(move |last: Option<&Option<BrainTrial>>| match is_dragging.get() {
        true => last?.clone(),
        false => basis.read().1.as_ref().and_then(|_| untrack(|| app.read(BrainTrial::of))),
    })
}

fn remark(text: String) -> AnyView {
    view! {
        <p>
            <small>{text}</small>
        </p>
    }
    .into_any()
}

fn progress(text: &'static str, runs_done: u64) -> AnyView {
    view! {
        <p class="playing">
            <small>{text}</small>
            {meter(runs_done as f32 / SEEDS as f32)}
        </p>
    }
    .into_any()
}

fn verdict(app: App, trial: &BrainTrial, [own, theirs]: &[Vec<Observation>; 2]) -> AnyView {
    let contest = &trial.contest;
    let (is_task, is_alone) =
        (contest.purpose != ContestPurpose::Win, trial.scenarios[0] == trial.scenarios[1]);
    let row = |name: &String, runs: &[Observation]| {
        let successes = runs.iter().filter(|it| contest.is_success(it)).count();
        let deaths: usize = runs.iter().map(|it| it.losses_of(contest.team)).sum();
        let text = match is_task {
            true => format!("{successes} passed"),
            false => words::count(successes as u64, "win"),
        };
        view! {
            <li>
                <span>{name.clone()}</span>
                {meter(successes as f32 / SEEDS as f32)}
                <b>{text}</b>
                <small>{words::count(deaths as u64, "death")}</small>
            </li>
        }
    };
    let noun = if is_task { "passes" } else { "wins" };
    let name = &trial.names[0];
    let side = match trial.drivers {
        [some, all] if some < all => format!("{some} of the {all} {} bots", contest.team),
        _ => contest.team.to_string(),
    };
    let against = trial.rival().map_or("in the same fights".into(), |it| format!("against {it}"));
    let both = format!("Each plays {side} {against}.");
    let judgement = match contest.lead(own, theirs) {
        _ if is_alone => format!("It plays {side}, again after each change."),
        None => format!("{both} They do not clearly differ in {noun}, deaths or time."),
        Some(lead @ Lead::Successes(_)) => format!("{both} {name} {}.", contest.in_words(lead)),
        Some(lead) => format!(
            "{both} Their {noun} do not clearly differ, but {name} {}.",
            contest.in_words(lead)
        ),
    };
    let missed = (1..).zip(own).filter(|(_, run)| !contest.is_success(run));
    let watch = missed.min_by_key(|(_, run)| run.outcome.is_none()).map(|(seed, run)| {
        let text = match run.outcome {
            _ if is_task => "Watch a fight that misses the goal",
            Some(_) => "Watch a fight that it loses",
            None => "Watch a fight that it does not win",
        };
        command_button(app, text, "link", SceneCommand::WatchSeed(seed))
    });
    view! {
        <ul class="result">
            {row(&trial.names[0], own)} {(!is_alone).then(|| row(&trial.names[1], theirs))}
        </ul>
        <p>
            <small>{judgement}</small>
            {watch}
        </p>
    }
    .into_any()
}
