//! The Server tab: the pool at work, the faults that can be given to it, and its counts.

use arbiter_arena::analysis::Inspected;
use arbiter_arena::bots::PerceptionMode;
use arbiter_arena::scenario::{BotSpec, EntitySpec, EventAction, Facet, FacetPart, Setting};
use arbiter_arena::scheduling::{Fault, Tier};
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::Name;
use arena_workspace::commands::{SceneCommand, ViewCommand};
use arena_workspace::state::layout::Dialog;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::locks::locks;
use super::pool_chart::pool_chart;
use super::settings::labelled_setting;
use crate::app::App;
use crate::canvas::tools::inside_arena;
use crate::widgets::{button, choice, command_button, field, hint, options};

const SETTINGS: [&str; 6] = [
    "scheduler.strategy",
    "scheduler.workers",
    "scheduler.task_ms",
    "scheduler.priority_by_tier",
    "perception.mode",
    "pitfall.no_inflight_guard",
];

const MOST_DEPARTED: usize = 20;

pub fn server(app: App) -> AnyView {
    let summary = app.runs.derive_from_run(|run| {
        let tuning = run.settings().tuning();
        let is_live = tuning.perception_mode == PerceptionMode::Live;
        let caveat = if is_live { " But whatever the strategy, it waits for locks." } else { "" };
        words::strategy(tuning.scheduler.strategy).to_owned() + caveat
    });
    let counts = app.runs.derive_from_run(counts);
    let tiers = app.runs.derive_from_run(tiers);
    let row = |(name, value): (&'static str, String)| {
        view! {
            <li>
                <span>{name}</span>
                <span>{value}</span>
            </li>
        }
    };
    // A task has its controls beside its text.
    let settings = (!app.study.has_task()).then(|| {
        SETTINGS
            .iter()
            .filter_map(|key| Some(labelled_setting(app, Setting::find(key).ok()?)))
            .collect_view()
    });
    let may_break = untrack(|| app.study.allows(&Facet::Part(FacetPart::Faults)));
    let hang_worker = move || {
        let first_sound = app
            .runs
            .with_run(|run| run.scheduler().workers().iter().take_while(|it| it.is_lost()).count());
        app.send(SceneCommand::Act(EventAction::HangWorker { worker: first_sound as u32 + 1 }));
    };
    view! {
        <div class="compact">{settings}</div>
        <p class="hint">{summary}</p>
        {locks(app.runs)}
        {pool_chart(app.runs)}
        <ul class="pairs" aria-label="Tasks by tier">
            {move || tiers.get().into_iter().map(row).collect_view()}
        </ul>
        {may_break.then(|| fault_field(app))}
        <div class="actions">
            {command_button(
                app,
                "Run all six strategies",
                "button primary",
                ViewCommand::OpenDialog(Dialog::Strategies),
            )} {may_break.then(|| button("Hang a worker", "button", hang_worker))}
        </div>
        <div class="section-head">
            <h3>"So far"</h3>
        </div>
        <ul class="pairs" aria-label="The scheduler's counts">
            {move || counts.get().into_iter().map(row).collect_view()}
        </ul>
        {departed(app, may_break)}
    }
    .into_any()
}

/// Gives the watched bot a fault, or takes it away.
pub fn fault_field(app: App) -> AnyView {
    let bot = app.runs.derive_from_bot(|watched| Some(watched.unit.name.clone()));
    let fault = app.runs.derive_from_bot(|watched| watched.run.bot(watched.id)?.fault);
    let status = app.runs.derive_from_bot(status);
    let field = move || {
        let bot = bot.get()?;
        let label = format!("Break {bot} on purpose");
        let set = move |name: String| {
            let (bot, kind) =
                (bot.clone(), Fault::VARIANTS.iter().find(|it| it.to_string() == name));
            app.send(SceneCommand::Act(kind.map_or(
                EventAction::Cure { bot: bot.clone() },
                |&kind| EventAction::Fault { bot, kind },
            )));
        };
        let all =
            [(String::new(), "No".into())].into_iter().chain(options(Fault::VARIANTS)).collect();
        Some(field(
            label,
            choice(all, move || fault.get().map(|it| it.to_string()).unwrap_or_default(), set),
        ))
    };
    view! {
        {field}
        <p class="hint">{status}</p>
    }
    .into_any()
}

fn status(watched: &Inspected<'_>) -> String {
    let Some(bot) = watched.run.bot(watched.id) else { return String::new() };
    let waiting =
        bot.overdue.map(|it| format!(", and has waited {} for the next", words::duration(it.ms())));
    format!(
        "It is acting on an update from {} ago{}.",
        words::duration(bot.staleness.ms()),
        waiting.unwrap_or_default()
    )
}

fn tiers(run: &Simulation) -> Vec<(&'static str, String)> {
    let scheduler = run.scheduler();
    let row = |tier| {
        let begun = scheduler.last_tick().started.iter().filter(|it| it.tier() == tier).count();
        (
            words::tier(tier),
            format!("{begun} begun in the last tick, {} queued", scheduler.queued_at(tier)),
        )
    };
    [Tier::Urgent, Tier::Active, Tier::Idle].map(row).into()
}

fn counts(run: &Simulation) -> Vec<(&'static str, String)> {
    let (scheduler, metrics) = (run.scheduler(), run.metrics());
    let counts = scheduler.counts();
    let clocks = [run.world().now_ms().into(), scheduler.now().ms()].map(words::duration);
    vec![
        ("Game time, server time", clocks.join(", ")),
        ("Updates executed, updates observed", format!("{}, {}", counts.executed, counts.observed)),
        ("Turns skipped", counts.skipped.to_string()),
        ("Waits given up", counts.timeouts.to_string()),
        ("Errors thrown, seen", format!("{}, {}", counts.threw, counts.errors_seen)),
        ("Workers lost", format!("{} of {}", metrics.workers_lost, scheduler.workers().len())),
        ("Reaction to a hazard", words::duration(metrics.reaction_ms)),
    ]
}

/// What came out of the cleanup queue.
fn departed(app: App, may_reconnect: bool) -> AnyView {
    let departed = app.runs.derive_from_run(|run| {
        let all = run.departed().iter().take(MOST_DEPARTED);
        all.map(|(name, it)| {
            (name.clone(), format!("{}: {}", words::seconds(it.at_ms), words::removal(it.cause)))
        })
        .collect::<Vec<_>>()
    });
    let row = move |(name, why): (Name, String)| {
        let text = format!("{name}, at {why}");
        // A pet comes back with its owner.
        let can_return = may_reconnect && app.runs.entity(&name).is_some();
        view! {
            <li>
                <span>{text}</span>
                {can_return.then(|| button("Reconnect", "link", move || reconnect(app, &name)))}
            </li>
        }
    };
    view! {
        <div class="section-head">
            <h3>"Removed"</h3>
        </div>
        {move || departed.read().is_empty().then(|| hint("No bot has been removed."))}
        <ul class="pairs" aria-label="Removed bots">
            {move || departed.get().into_iter().map(row).collect_view()}
        </ul>
    }
    .into_any()
}

fn reconnect(app: App, name: &Name) {
    let Some(EntitySpec::Bot(spec)) = app.runs.entity(name) else { return };
    let Some(at) = app.runs.with_run(|run| Some(run.departed().get(name)?.at)) else { return };
    let at = inside_arena(app, at);
    app.send(SceneCommand::ActNow(EventAction::Place(EntitySpec::Bot(BotSpec { at, ..spec }))));
}
