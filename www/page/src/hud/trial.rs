//! Did it help? After each change the workers play the brain against the default, on the same seeds.

use std::sync::Arc;

use arbiter_arena::bots::GoalKind;
use arbiter_arena::lab::{Batch, Contest, Run};
use arbiter_arena::scenario::{Assignment, InputError, Scenario};
use arbiter_arena::sim::TICKS_PER_SECOND;
use arbiter_arena::world::Faction;
use arena_workspace::commands::SceneCommand;
use arena_workspace::words;
use futures::future::abortable;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use crate::app::App;
use crate::app::workers::Workers;
use crate::widgets::{command_button, meter};

const SEEDS: u64 = 40;
const LONGEST_FIGHT: u32 = 180 * TICKS_PER_SECOND;
/// A larger scene is for the lab.
const MOST_UNITS: usize = 50;
/// The runs wait this long for a further change.
const SETTLING_MS: u32 = 500;

/// The same fight with a brain, and with the default in its place. The seed is 1 in both.
#[derive(Clone, PartialEq)]
struct BrainTrial {
    brain: String,
    team: Faction,
    task: Option<Assignment>,
    with: Arc<Scenario>,
    without: Arc<Scenario>,
}

#[derive(Clone)]
enum Answer {
    /// With this many runs made, of so many.
    Waiting(usize, usize),
    /// The brain's runs, and the default's.
    Done([Vec<Run>; 2]),
    Failed(String),
}

pub fn trial(app: App) -> AnyView {
    let basis = app.runs.derive_from_run(move |run| {
        let bot = app.runs.watched_spec().filter(|_| !app.runs.is_in_gesture())?;
        // A script's answers were for this seed alone.
        let rules = &run.scenario().document().brains.get(bot.brain.name()?)?.rules;
        let name =
            bot.brain.name().filter(|_| rules.iter().all(|it| it.go.way != GoalKind::Script))?;
        Some((Arc::clone(run.scenario()), name.to_owned(), bot.team))
    });
    let question = Memo::new(move |last: Option<&Option<BrainTrial>>| match basis.get() {
        Some((scenario, brain, team)) => {
            let task = app.study.task().and_then(|task| task.assignment().cloned());
            BrainTrial::new(&scenario, brain, team, task)
        }
        None => last.filter(|_| app.runs.is_in_gesture())?.clone(),
    });
    let answer = RwSignal::new(Answer::Waiting(0, 1));
    // The default's runs outlast the changes of a brain.
    let baseline = StoredValue::new(None::<(Arc<Scenario>, Vec<Run>)>);
    Effect::new(move |_| {
        let BrainTrial { with, without, task, .. } = question.get()?;
        let known = baseline.get_value().filter(|it| it.0 == without).map(|it| it.1);
        let (ticks, total) = (
            app.read(|workspace| workspace.study.ticks()).unwrap_or(LONGEST_FIGHT),
            SEEDS as usize * (2 - usize::from(known.is_some())),
        );
        answer.set(Answer::Waiting(0, total));
        let count = move || {
            answer.update(|it| {
                if let Answer::Waiting(done, _) = it {
                    *done += 1
                }
            })
        };
        let runs = async move {
            if app.runs.with_run(|it| it.world().units().count()) > MOST_UNITS {
                return Err(InputError::new(
                    "size",
                    "this scene is too large to play after each change; the Lab can compare it",
                ));
            }
            TimeoutFuture::new(SETTLING_MS).await;
            let workers = Workers::start().await?;
            let play = async |scenario: &Scenario| {
                let mut batch = Batch::new(scenario.clone(), 1..=SEEDS, ticks)?;
                if task.is_none() {
                    batch.stop_at_outcome();
                }
                workers.run(&batch, &count).await
            };
            let usual = match known {
                Some(runs) => runs,
                None => play(&without).await?,
            };
            baseline.set_value(Some((without, usual.clone())));
            Ok([play(&with).await?, usual])
        };
        let (task, handle) = abortable(async move {
            answer.set(runs.await.map_or_else(
                |error| Answer::Failed(words::capitalised(&error.cause)),
                Answer::Done,
            ));
        });
        leptos::task::spawn_local(async { _ = task.await });
        on_cleanup(move || handle.abort());
        Some(())
    });
    let card = move || {
        let question = question.get()?;
        let body = move || match answer.get() {
            Answer::Waiting(done, all) => view! {
                <p class="playing">
                    <small>"Playing it against the default…"</small>
                    {meter(done as f32 / all as f32)}
                </p>
            }
            .into_any(),
            Answer::Failed(cause) => view! {
                <p>
                    <small>{cause}"."</small>
                </p>
            }
            .into_any(),
            Answer::Done(runs) => question.verdict(app, &runs),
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

impl BrainTrial {
    fn new(
        scenario: &Scenario,
        brain: String,
        team: Faction,
        task: Option<Assignment>,
    ) -> Option<Self> {
        let mut document = scenario.document().clone();
        document.seed = 1;
        let with = Arc::new(document.clone().into_scenario().ok()?);
        document.remove_brain(&brain);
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
                {row(self.with.document().brain_title(&self.brain), own)}
                {row("The default".into(), usual)}
            </ul>
            <p>
                <small>{judgement}</small>
                {watch}
            </p>
        }
        .into_any()
    }
}
