//! A list that mirrors the canvas, and the scenario's own properties.

use arbiter_arena::scenario::{Document, EntitySpec, EventAction};
use arbiter_arena::scoring::Context;
use arbiter_arena::sim::Simulation;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Name, UnitKind};
use arena_workspace::commands::{SceneCommand, SceneProperty, ViewCommand};
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::goal::goal_form;
use crate::app::App;
use crate::widgets::fields::{FormField, Quantity};
use crate::widgets::{choice, field, options};

const MOST_ROWS: usize = 200;

pub fn scene(app: App) -> AnyView {
    let entities = app.runs.derive_from_run(entities);
    let is_repeated = app.runs.derive_from_run(|run| run.scenario().document().repeat.is_some());
    let row = move |(name, state): (Name, String)| {
        let text = name.to_string();
        view! {
            <li>
                <button on:click=move |_| {
                    app.send(ViewCommand::Select(Some(SelectedItem::Entity(name.clone()))))
                }>
                    <span>{text}</span>
                    <small>{state}</small>
                </button>
            </li>
        }
    };
    let text =
        move |label, read: fn(&Document) -> String, property: fn(String) -> SceneProperty| {
            let value = app.runs.derive_from_run(move |run| read(run.scenario().document()));
            let set = move |text| app.send(SceneCommand::Set(property(text)));
            FormField::new(app, label).text(move || value.get(), set)
        };
    view! {
        <div class="form">
            {text("Title", |it| it.title.clone(), SceneProperty::Title)}
            {text("What to watch", |it| it.description.clone(), SceneProperty::Description)}
            {number(app, "Seed", |it| it.seed, SceneProperty::Seed)} {context_field(app)}
            {number(app, "Width, yd", |it| it.arena.width, SceneProperty::Width)}
            {number(app, "Height, yd", |it| it.arena.height, SceneProperty::Height)}
            {move || {
                is_repeated
                    .get()
                    .then(|| number(
                        app,
                        "Copies of the scene",
                        |it| it.repeat.map_or(1, |it| it.count),
                        SceneProperty::Copies,
                    ))
            }}
        </div>
        {goal_form(app)}
        <div class="section-head">
            <h3>"In the arena"</h3>
        </div>
        <ul class="items" aria-label="In the arena">
            {move || entities.get().into_iter().map(row).collect_view()}
        </ul>
    }
    .into_any()
}

fn number<N: Quantity + Copy + PartialEq + Send + Sync>(
    app: App,
    label: &str,
    read: fn(&Document) -> N,
    property: fn(N) -> SceneProperty,
) -> AnyView {
    let value = app.runs.derive_from_run(move |run| read(run.scenario().document()));
    FormField::new(app, label)
        .number(move || value.get(), move |it| app.send(SceneCommand::Set(property(it))))
}

pub fn context_field(app: App) -> AnyView {
    let context = app.runs.derive_from_run(|run| {
        run.scenario().document().context.map(|it| it.to_string()).unwrap_or_default()
    });
    let relevance = app.runs.relevance();
    let set =
        move |name: String| app.send(SceneCommand::Set(SceneProperty::Context(name.parse().ok())));
    let menu = move || {
        let is_offered = |it: &&Context| {
            relevance.read().has_context(**it) || it.to_string() == *context.read_untracked()
        };
        let contexts = options(Context::VARIANTS.iter().filter(is_offered));
        let all = [(String::new(), "Detect from the scene".into())].into_iter().chain(contexts);
        field("Context", choice(all.collect(), move || context.get(), set))
    };
    menu.into_any()
}

fn entities(run: &Simulation) -> Vec<(Name, String)> {
    let world = run.world();
    let units = world.units().iter().map(|(_, unit)| {
        let kind = match unit.kind {
            UnitKind::Bot(role) => words::role(role).into(),
            UnitKind::Enemy(kind) => kind.to_string(),
        };
        let health =
            if unit.is_alive() { words::percent(unit.health_share()) } else { "dead".into() };
        (unit.name.clone(), format!("{kind} · {health} · at {:.0}, {:.0}", unit.at.x, unit.at.y))
    });
    let is_edited = |name: &Name| {
        let edits = run
            .scenario()
            .document()
            .events
            .iter()
            .filter(|it| matches!(it.action, EventAction::Edit { .. }));
        edits.take(MOST_ROWS).any(|it| it.action.subject() == Some(name))
    };
    // From the scenario, so that one which has burnt out can still be reached.
    let mut hazards: Vec<Name> = (run.scenario().document().entities())
        .filter(|(_, entity)| {
            matches!(entity,
            EntitySpec::Hazard(it) if it.duration_ms.is_some() || is_edited(&it.name))
        })
        .map(|(_, entity)| entity.name().clone())
        .chain(world.hazards().iter().filter_map(|hazard| hazard.name.clone()))
        .take(MOST_ROWS)
        .collect();
    hazards.order_by(Ord::cmp);
    hazards.dedup();
    let hazards = hazards.into_iter().map(|name| {
        let is_there = world
            .hazards()
            .iter()
            .any(|it| it.name.as_ref() == Some(&name) && it.is_showing(world.now_ms()));
        (name, if is_there { "hazard" } else { "hazard · not showing" }.into())
    });
    let markers =
        world.markers().iter().filter_map(|it| Some((it.name.clone()?, it.kind.to_string())));
    let walls = world.walls().iter().map(|wall| (wall.name.clone(), "wall".into()));
    units
        .take(MOST_ROWS)
        .chain(hazards)
        .chain(markers.take(MOST_ROWS))
        .chain(walls.take(MOST_ROWS))
        .collect()
}
