//! A task's goal, and how the last check came out against it.

use arbiter_arena::scenario::{Assignment, Measure, Threshold};
use arbiter_arena::teaching::Mark;
use arena_workspace::commands::SceneCommand;
use arena_workspace::state::study::CheckState;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;

pub fn goal(app: App, assignment: &Assignment) -> AnyView {
    let check = app.runs.derive_each_frame(|workspace| workspace.study.check.clone());
    let row = move |(index, (&what, &threshold)): (usize, (&Measure, &Threshold))| {
        let outcome = move || match &*check.read() {
            CheckState::Done(mark) => mark.outcomes.get(index).cloned(),
            _ => None,
        };
        let result = move || {
            outcome().map(|it| {
                let figure = (what != Measure::Won).then(|| words::amount(what, it.worst));
                format!("{} {}", if it.met { "✓" } else { "✗" }, figure.unwrap_or_default())
            })
        };
        let class = move || outcome().map(|it| if it.met { "met" } else { "missed" });
        view! {
            <li>
                <span>{words::threshold(what, threshold)}</span>
                <b class=class title="The worst seed's figure">
                    {result}
                </b>
            </li>
        }
    };
    let seeds = assignment.seeds.len();
    let terms = format!("In {} s, on {}", assignment.seconds, words::count(seeds as u64, "seed"));
    view! {
        <div class="section-head">
            <h3>"Goal"</h3>
            <span title="A seed is one roll of the dice: the same scene, with other starting places and luck.">
                {terms}
            </span>
        </div>
        <ul class="goal" aria-label="Goal">
            {assignment.goal.iter().enumerate().map(row).collect_view()}
        </ul>
        <div class="verdict" role="status">
            {move || match check.get() {
                CheckState::NotAsked => None,
                CheckState::Running(done) => {
                    Some(
                        view! { <p>{format!("Checking seed {} of {seeds}…", done + 1)}</p> }
                            .into_any(),
                    )
                }
                CheckState::Done(mark) => Some(verdict(app, &mark)),
            }}
        </div>
    }
    .into_any()
}

fn verdict(app: App, mark: &Mark) -> AnyView {
    // A lesson's goal is our own, and not the answer's copy.
    if mark.passed
        && app.read(|workspace| workspace.study.is_handed_in)
        && app.study.lesson().is_none()
    {
        return view! {
            <p>
                <b>"Not marked."</b>
                " It meets its own copy of the goal, which may not be yours."
            </p>
        }
        .into_any();
    }
    if mark.passed {
        return view! {
            <p class="met">
                <b>"Passed"</b>
                " on every seed."
            </p>
        }
        .into_any();
    }
    if !mark.forbidden.is_empty() {
        let text =
            format!(" This changes {}, which the task does not allow.", mark.forbidden.join(", "));
        return view! {
            <p class="missed">
                <b>"Not allowed."</b>
                {text}
            </p>
        }
        .into_any();
    }
    let all = mark.failed_seeds.len() + mark.passed_seeds.len();
    let text = format!(
        " It fails on {} of {all} seeds, which are runs of this scene with different luck.",
        mark.failed_seeds.len()
    );
    // The run on show may be one that passes.
    let own_seed = app.runs.with_run(|run| run.scenario().document().seed);
    let elsewhere =
        mark.failed_seeds.first().copied().filter(|_| !mark.failed_seeds.contains(&own_seed));
    let watch = elsewhere.map(|seed| {
        let watch = move |_| app.send(SceneCommand::WatchSeed(seed));
        view! {
            " "
            <button class="link" on:click=watch>
                {format!("Watch seed {seed}")}
            </button>
        }
    });
    view! {
        <p class="missed">
            <b>"Not yet."</b>
            {text}
            {watch}
        </p>
    }
    .into_any()
}
