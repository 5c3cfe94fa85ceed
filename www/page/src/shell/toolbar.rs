//! The tools, and the strip that says what the chosen one will do.

use arbiter_arena::world::{EnemyKind, Faction, MarkerKind, ShapeKind};
use arena_workspace::Command;
use arena_workspace::state::tools::{Addressee, OrderGait, Tool};
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::canvas::input::pick_tool;
use crate::widgets::fields::FormField;
use crate::widgets::{
    change_brush, checkbox, choice, class_options, field, icon, role_field, roles_of, term_choice,
};

pub fn toolbar(app: App) -> AnyView {
    let tool_button = move |&tool: &Tool| {
        view! {
            <button
                aria-pressed=move || (app.selected.tool.get() == tool).to_string()
                title=format!("{tool} ({})", tool.key().to_uppercase())
                on:click=move |_| pick_tool(app, tool)
            >
                {icon(drawing(tool))}
                {tool.to_string()}
            </button>
        }
    };
    let can_undo = app.runs.derive(move || app.runs.session().history.can_undo());
    let can_redo = app.runs.derive(move || app.runs.session().history.can_redo());
    view! {
        <div class="toolbar" role="group" aria-label="Tools">
            {Tool::VARIANTS.iter().map(tool_button).collect_view()}
            <button
                class="repeats"
                disabled=move || !can_undo.get()
                title="Undo (Ctrl+Z)"
                on:click=move |_| app.send(Command::Undo)
            >
                {icon("M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3")}
                "Undo"
            </button>
            <button
                class="repeats"
                disabled=move || !can_redo.get()
                title="Redo (Ctrl+Y)"
                on:click=move |_| app.send(Command::Redo)
            >
                {icon("m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3")}
                "Redo"
            </button>
        </div>
    }
    .into_any()
}

pub fn tool_options(app: App) -> Option<AnyView> {
    let brush = app.selected.brush;
    let team = move || {
        let set = move |it| change_brush(app, |brush| brush.team = it);
        field("Team", term_choice(&[Faction::Blue, Faction::Red], move || brush.read().team, set))
    };
    let (control, instruction) = match app.selected.tool.get() {
        Tool::Select => return None,
        Tool::Bot => {
            let class = choice(
                app.runs.with_document(class_options),
                move || brush.read().class.clone(),
                move |class| {
                    change_brush(app, |brush| {
                        brush.class = class;
                        brush.role = None;
                    })
                },
            );
            let role = role_field(
                app.runs
                    .derive(move || app.runs.with_document(|it| roles_of(&brush.read().class, it))),
                move || brush.read().role,
                move |it| change_brush(app, |brush| brush.role = it),
            );
            (
                Some(
                    view! {
                        {field("Class", class)}
                        {role}
                        {team()}
                    }
                    .into_any(),
                ),
                "Click to place a bot.".into(),
            )
        }
        Tool::Enemy => {
            let kind = term_choice(
                EnemyKind::VARIANTS,
                move || brush.read().enemy,
                move |it| change_brush(app, |brush| brush.enemy = it),
            );
            (Some(field("Kind", kind)), "Click to place an enemy.".into())
        }
        Tool::Hazard => {
            let shape = term_choice(
                ShapeKind::VARIANTS,
                move || brush.read().shape,
                move |it| change_brush(app, |brush| brush.shape = it),
            );
            (
                Some(field("Shape", shape)),
                "Click to place a hazard, or drag to size and aim it.".into(),
            )
        }
        Tool::Marker => {
            let kind = term_choice(
                MarkerKind::VARIANTS,
                move || brush.read().marker,
                move |it| change_brush(app, |brush| brush.marker = it),
            );
            let is_flag = Memo::new(move |_| brush.read().marker == MarkerKind::Flag);
            (
                Some(
                    view! {
                        {field("Marker", kind)}
                        {move || is_flag.get().then(team)}
                    }
                    .into_any(),
                ),
                "Click to place it.".into(),
            )
        }
        Tool::Steer => (
            None,
            "Click, or draw a route, for the selected bot's leader. Its group follows.".into(),
        ),
        Tool::Cell => (
            None,
            "Click a cell to unload it, or to load it again. A unit cannot be \
            placed in an unloaded one."
                .into(),
        ),
        Tool::Wall => (None, "Drag to draw a wall.".into()),
        Tool::Order => {
            let priority = FormField::new(app, "Priority").number(
                move || brush.read().priority,
                move |it| change_brush(app, |brush| brush.priority = it),
            );
            let instruction = app.selected.bot.get().map_or("Select a bot first.".into(), |bot| {
                format!("Click where {bot} should go, or a unit to chase or follow.")
            });
            let gait = term_choice(
                OrderGait::VARIANTS,
                move || brush.read().gait,
                move |it| change_brush(app, |brush| brush.gait = it),
            );
            let whom = term_choice(
                Addressee::VARIANTS,
                move || brush.read().addressee,
                move |it| change_brush(app, |brush| brush.addressee = it),
            );
            let stay = checkbox(
                move || brush.read().stays,
                move |it| change_brush(app, |brush| brush.stays = it),
            );
            (
                Some(
                    view! {
                        {field("For", whom)}
                        {field("Move", gait)}
                        {priority}
                        {field("And stay", stay)}
                    }
                    .into_any(),
                ),
                instruction,
            )
        }
    };
    Some(view! { <div class="tool-options">{control} <span>{instruction}</span></div> }.into_any())
}

fn drawing(tool: Tool) -> &'static str {
    match tool {
        Tool::Select => "m6 4 13 7.5-6 1.5-2.5 6z",
        Tool::Bot => "m12 4.5 8 14.5H4z",
        Tool::Enemy => "m12 3.5 7.5 4.25v8.5L12 20.5l-7.5-4.25v-8.5z",
        Tool::Hazard => "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
        Tool::Wall => "M3 7h18v10H3zm0 5h18M9 7v5m6 0v5",
        Tool::Marker => "M12 21c-4-4.5-6.5-8-6.5-11a6.5 6.5 0 0 1 13 0c0 3-2.5 6.5-6.5 11m0-11v.01",
        Tool::Steer => "M4 19c7 1 2-11 9-11h7m-4-4 4 4-4 4",
        Tool::Cell => "M4 4h16v16H4zm8 0v16M4 12h16m-8 4 4-4m0 8 4-4",
        Tool::Order => "M7 21V4l12 4.5L7 13",
    }
}
