//! The selected unit's body, which decides where it fits when it is next placed.

use arbiter_arena::scenario::EventAction;
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{BodyFlag, BodySpec, Name, SetupState, SphereSpec, position_of};
use arena_workspace::commands::SceneCommand;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::words;
use glam::Vec2;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{checkbox, choice, field, hint, term_choice};

/// Spheres in a row, for the bodies that the page offers. A file can give any.
const SPHERE: f64 = 0.8;

pub fn body(app: App) -> AnyView {
    let unit = app.runs.derive(move || {
        let Some(SelectedItem::Entity(name)) = app.selected.item.get() else { return None };
        let is_unit =
            app.runs.with_run(|run| run.world().find(&name).is_some() || run.is_unborn(&name));
        (is_unit && app.runs.entity(&name).is_some()).then_some(name)
    });
    (move || {
        unit.get().map_or_else(
            || hint("Select a unit to give it a body."),
            |name| untrack(|| form(app, name)),
        )
    })
    .into_any()
}

fn form(app: App, name: Name) -> AnyView {
    let title = format!("{name}'s body");
    let name = StoredValue::new(name);
    let spec =
        app.runs.derive_from_run(move |run| run.world().placing().body(&name.read_value()).clone());
    let summary = app.runs.derive_from_run(move |run| summary(run, &name.read_value()));
    let amend = move |change: &dyn Fn(&mut BodySpec)| {
        let mut body = spec.get_untracked();
        change(&mut body);
        app.send(SceneCommand::Act(EventAction::SetBody { unit: name.get_value(), body }));
    };
    let rows = [("", "One, as usual"), ("2", "Two in a row"), ("3", "Three in a row")];
    let set_row = move |count: String| {
        let sphere = |index: u8| SphereSpec {
            at: [f64::from(index) * SPHERE * 2.0, 0.0, SPHERE],
            radius: SPHERE,
        };
        amend(&|body| {
            body.spheres = count.parse().ok().map(|count| (0..count).map(sphere).collect())
        });
    };
    let row =
        move || spec.read().spheres.as_ref().map(|it| it.len().to_string()).unwrap_or_default();
    let flag = move |&flag: &BodyFlag| {
        let set = move |is_on| {
            amend(&|body| {
                if is_on {
                    body.flags.insert(flag);
                } else {
                    body.flags.remove(&flag);
                }
            });
        };
        field(words::sentence_case(flag), checkbox(move || spec.read().flags.contains(&flag), set))
    };
    view! {
        <div class="section-head">
            <h3>{title}</h3>
        </div>
        <div class="compact">
            {field(
                "Setup",
                term_choice(
                    SetupState::VARIANTS,
                    move || spec.read().setup,
                    move |it| amend(&|body| body.setup = it),
                ),
            )}
            {field(
                "Spheres",
                choice(rows.map(|(value, text)| (value.into(), text.into())).into(), row, set_row),
            )}
            {FormField::of::<BodySpec>(app, "scale")
                .number(move || spec.read().scale, move |it| amend(&|body| body.scale = it))}
            {FormField::of::<BodySpec>(app, "physics_scale")
                .number(
                    move || spec.read().physics_scale,
                    move |it| amend(&|body| body.physics_scale = it),
                )} {BodyFlag::VARIANTS.iter().map(flag).collect_view()}
        </div>
        <p class="hint">{summary}</p>
    }
    .into_any()
}

fn summary(run: &Simulation, name: &str) -> String {
    let world = run.world();
    let Some(mover) = world.placing().body(name).mover(&world.frame_of(name, Vec2::ZERO)) else {
        return "Its setup is not loaded, so a placement of it would wait.".into();
    };
    let shape = match mover.spheres.len() {
        0 => "the dummy sphere".into(),
        1 => "its one sphere".into(),
        count => format!("2 of its {count} spheres"),
    };
    let flags = [
        (mover.flags.player, "player"),
        (mover.flags.player_killer, "player killer"),
        (mover.flags.player_killer_lite, "player killer lite"),
        (mover.flags.impenetrable, "impenetrable"),
        (mover.is_ethereal, "ethereal"),
        (mover.steps_down, "steps down"),
        (!mover.steps_down, "a missile, which does not step down"),
    ];
    let flags: Vec<_> = flags.iter().filter(|it| it.0).map(|it| it.1).collect();
    let place = world.find(name).map(|id| {
        format!(" It stands in {}.", words::position(&position_of(world.units()[id].at)))
    });
    format!(
        "Placing it would use {shape}, at scale {}, with steps of {:.1} yd up and {:.1} down ({}).{}",
        mover.scale,
        mover.step_up,
        mover.step_down,
        flags.join(", "),
        place.unwrap_or_default()
    )
}
