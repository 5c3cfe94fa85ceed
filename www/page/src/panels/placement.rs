//! The Placement tab: the operations that wait, those that are over, and the selected unit's body.

use arbiter_arena::placement::{Authority, OperationId, Stage};
use arbiter_arena::scenario::{EventAction, Point};
use arbiter_arena::sim::Simulation;
use arbiter_arena::teaching::PageControl;
use arbiter_arena::world::{CENTRE, Name, PlacementStep};
use arena_workspace::commands::SceneCommand;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::body::body;
use crate::app::App;
use crate::widgets::{button, change_brush, checkbox, choice, field, hint, options};

const MOST_WAITING: usize = 10;

const MOST_STORIES: usize = 12;

#[derive(Clone, PartialEq)]
struct Wait {
    unit: Name,
    title: String,
    state: String,
    is_over: bool,
    /// The place whose cell it waits for.
    place: Option<Point>,
}

/// One operation's steps, each with its time and whether it went wrong.
#[derive(Clone, PartialEq)]
struct Story {
    operation: OperationId,
    title: String,
    steps: Vec<(u32, String, bool)>,
}

pub fn placement(app: App) -> AnyView {
    let (waits, stories) = (app.runs.derive_from_run(waits), app.runs.derive_from_run(stories));
    let may_edit = untrack(|| app.shows(PageControl::Tools));
    let step = |(at_ms, text, is_bad): (u32, String, bool)| {
        view! {
            <li class:missed=is_bad>
                <time>{words::seconds(at_ms)}</time>
                {text}
            </li>
        }
    };
    let story = move |Story { title, steps, .. }| {
        view! {
            <li>
                <b>{title}</b>
                <ol>{steps.into_iter().map(step).collect_view()}</ol>
            </li>
        }
    };
    let legacy = checkbox(
        move || app.selected.brush.read().is_legacy,
        move |it| change_brush(app, |brush| brush.is_legacy = it),
    );
    view! {
        <div class="section-head">
            <h3>"Waiting"</h3>
        </div>
        {move || {
            waits
                .read()
                .is_empty()
                .then(|| hint(
                    if may_edit {
                        "Nothing. Unload a cell with the Cell tool, and drag a unit into it."
                    } else {
                        "Nothing."
                    },
                ))
        }}
        <ul class="cards" aria-label="Waiting placements">
            {move || waits.get().into_iter().map(|it| wait(app, it, may_edit)).collect_view()}
        </ul>
        {may_edit
            .then(|| {
                view! {
                    {body(app)}
                    {field("Drag as a legacy caller", legacy)}
                    {hint(
                        "An older caller's teleport has no seal, until a change to the unit gives it one.",
                    )}
                }
            })}
        <div class="section-head">
            <h3>"The latest operations"</h3>
        </div>
        <ol class="cards stories" aria-label="Placements">
            {move || stories.get().into_iter().map(story).collect_view()}
        </ol>
    }
    .into_any()
}

fn wait(app: App, Wait { unit, title, state, is_over, place }: Wait, may_edit: bool) -> AnyView {
    // From the start, they would come before the placement that they are about.
    let act = move |action| app.send(SceneCommand::ActNow(action));
    let change = move |name: String| {
        if let Some(&what) = Authority::VARIANTS.iter().find(|it| it.to_string() == name) {
            act(EventAction::Change { unit: unit.clone(), what });
        }
    };
    let changes = [(String::new(), "Choose…".into())]
        .into_iter()
        .chain(options(Authority::VARIANTS))
        .collect();
    let change = (may_edit && !is_over).then(|| {
        view! {
            {field("Change its", choice(changes, String::new, change))}
            {hint(
                "Each is something that the command was prepared from: wire state as the server \
                 sent it, final state after local changes, create when it was spawned.",
            )}
        }
    });
    let load = place
        .filter(|_| may_edit)
        .map(|at| button("Load the cell", "button", move || act(EventAction::LoadCell { at })));
    view! {
        <li>
            <b>{title}</b>
            <p>{state}</p>
            {change}
            {load}
        </li>
    }
    .into_any()
}

fn waits(run: &Simulation) -> Vec<Wait> {
    let waits = run.world().placing().waiting().take(MOST_WAITING).map(|(ticket, stage)| {
        let position = ticket.frame.position;
        let seal = match ticket.command.as_ref().map(|command| command.seal()) {
            Some(Some((operation, generation))) => {
                format!("Its command's seal is ({operation}, {generation}).")
            }
            Some(None) => "Its command has no seal.".into(),
            None => "The unit's setup has yet to load.".into(),
        };
        let stage_text = match stage {
            None => "Its operation is over, but its command still waits",
            Some(Stage::AwaitingPreparation) if ticket.command.is_some() => {
                "Awaiting preparation again: its command is stale"
            }
            Some(Stage::AwaitingPreparation) => "Awaiting preparation",
            Some(_) => "Waiting for its cell",
        };
        Wait {
            unit: ticket.unit.clone(),
            title: format!("{}. {}: {}", ticket.operation, ticket.reason, ticket.unit),
            state: format!("{stage_text}. {seal} It is bound for {}.", words::position(&position)),
            is_over: stage.is_none(),
            place: ticket.command.is_some().then(|| (position.cell.corner(CENTRE) + 1.0).into()),
        }
    });
    waits.collect()
}

/// The one that took a step last comes first.
fn stories(run: &Simulation) -> Vec<Story> {
    let mut stories: Vec<Story> = Vec::new();
    for entry in run.world().placing().log.iter().rev() {
        let index = stories.iter().take_while(|story| story.operation != entry.operation).count();
        if index == MOST_STORIES {
            continue;
        }
        if index == stories.len() {
            stories.push(Story {
                operation: entry.operation,
                title: format!("{}. {}", entry.operation, entry.unit),
                steps: Vec::new(),
            });
        }
        if let PlacementStep::Accepted(reason, _) = entry.step {
            stories[index].title = format!("{}. {reason}: {}", entry.operation, entry.unit);
        }
        let is_bad = matches!(entry.step, PlacementStep::Refused(_) | PlacementStep::Replayed(_));
        stories[index].steps.insert(0, (entry.at_ms, entry.step.to_string(), is_bad));
    }
    stories
}
