//! Did it help? After each change the workers play the brain against the default, on the same seeds.

use std::sync::Arc;

use arbiter_arena::bots::GoalKind;
use arbiter_arena::lab::{Contest, Run};
use arbiter_arena::scenario::{Assignment, Scenario};
use arbiter_arena::world::Faction;
use arena_workspace::commands::SceneCommand;
use arena_workspace::words;
use leptos::prelude::*;

use super::trial_runs::{SEEDS, TrialRuns, runs_of};
use crate::app::App;
use crate::widgets::{command_button, meter};

/// The same fight with a brain, and with the default in its place. The seed is 1 in both.
#[derive(Clone, PartialEq)]
struct BrainTrial {
    /// `None` until the first change has made one. The default's runs are played ahead meanwhile.
    brain: Option<String>,
    team: Faction,
    task: Option<Assignment>,
    with: Arc<Scenario>,
    without: Arc<Scenario>,
}

pub fn trial(app: App) -> AnyView {
    let basis = app.runs.derive_from_run(move |run| {
        let bot = app.runs.watched_spec().filter(|_| !app.runs.is_in_gesture())?;
        if run.scenario().document().goal.as_ref().is_some_and(|goal| goal.team != bot.team) {
            return None;
        }
        let brain = bot.brain.name().map(String::from);
        let own = brain.as_ref().and_then(|key| run.scenario().document().brains.get(key));
        // A script's answers were for this seed alone.
        if own.is_some_and(|own| own.rules.iter().any(|rule| rule.go.way == GoalKind::Script)) {
            return None;
        }
        Some((Arc::clone(run.scenario()), brain, bot.team))
    });
    let question = Memo::new(move |last: Option<&Option<BrainTrial>>| match basis.get() {
        Some((scenario, brain, team)) => {
            let task = app.study.task().and_then(|task| task.assignment().cloned());
            BrainTrial::new(&scenario, brain, team, task)
        }
        None => last.filter(|_| app.runs.is_in_gesture())?.clone(),
    });
    let idle = StoredValue::new_local(None);
    let without = Memo::new(move |_| Some(question.get()?.without));
    let usual = runs_of(app, idle, without);
    // One batch at a time, since each has a worker for every core.
    let with = Memo::new(move |_| {
        let BrainTrial { brain, with, .. } = question.get()?;
        (brain.is_some() && matches!(*usual.read(), TrialRuns::Done(_))).then_some(with)
    });
    let own = runs_of(app, idle, with);
    let card = move || {
        let question = question.get().filter(|it| it.brain.is_some())?;
        let body = move || match (own.get(), usual.get()) {
            (TrialRuns::Failed(cause), _) | (_, TrialRuns::Failed(cause)) => view! {
                <p>
                    <small>{words::capitalised(&cause)}"."</small>
                </p>
            }
            .into_any(),
            (TrialRuns::Done(own), TrialRuns::Done(usual)) => question.verdict(app, &[own, usual]),
            (_, TrialRuns::Waiting(done)) => progress("Playing the default…", done),
            (TrialRuns::Waiting(done), _) => progress("Playing it against the default…", done),
        };
        Some(view! {
            <section class="card trial" aria-label="Did it help?">
                <p>
                    <b>{format!("This brain, on {SEEDS} seeds")}</b>
                    <small>"plays again after each change"</small>
                </p>
                {body}
            </section>
        })
    };
    card.into_any()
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

impl BrainTrial {
    fn new(
        scenario: &Scenario,
        brain: Option<String>,
        team: Faction,
        task: Option<Assignment>,
    ) -> Option<Self> {
        let mut document = scenario.document().clone();
        document.seed = 1;
        let with = Arc::new(document.clone().into_scenario().ok()?);
        if let Some(brain) = &brain {
            document.take_brain_from(team, brain);
        }
        let without = Arc::new(document.into_scenario().ok()?);
        Some(Self { brain, team, task, with, without }).filter(|it| it.contest().can_judge())
    }

    fn contest(&self) -> Contest<'_> {
        Contest { team: self.team, task: self.task.as_ref() }
    }

    fn verdict(&self, app: App, [own, usual]: &[Vec<Run>; 2]) -> AnyView {
        let (contest, is_task) = (self.contest(), self.task.is_some());
        let row = |name: String, runs: &[Run]| {
            let successes = runs.iter().filter(|it| contest.is_success(it)).count();
            let deaths = runs.iter().map(|it| contest.deaths(it)).sum();
            let text = match is_task {
                true => format!("{successes} passed"),
                false => words::count(successes as u64, "win"),
            };
            view! {
                <li>
                    <span>{name}</span>
                    {meter(successes as f32 / SEEDS as f32)}
                    <b>{text}</b>
                    <small>{words::count(deaths, "death")}</small>
                </li>
            }
        };
        let (verb, noun) = if is_task { ("meets the goal", "passes") } else { ("wins", "wins") };
        let judgement = match contest.gain(own, usual) {
            it if !it.is_clear() => format!("No clear difference in {noun}."),
            it if it.mean > 0.0 => format!("It clearly {verb} more often."),
            _ => format!("It clearly {verb} less often."),
        };
        let lost =
            own.iter().filter(|it| !contest.is_success(it)).min_by_key(|it| it.outcome.is_none());
        let watch = lost.map(|&Run { seed, outcome, .. }| {
            let text = match outcome {
                _ if is_task => "Watch a fight that misses the goal",
                Some(_) => "Watch a fight that it loses",
                None => "Watch a fight that it does not win",
            };
            command_button(app, text, "link", SceneCommand::WatchSeed(seed))
        });
        view! {
            <ul>
                {row(
                    self.with.document().brain_title(self.brain.as_deref().unwrap_or_default()),
                    own,
                )} {row("The default".into(), usual)}
            </ul>
            <p>
                <small>{judgement}</small>
                {watch}
            </p>
        }
        .into_any()
    }
}
