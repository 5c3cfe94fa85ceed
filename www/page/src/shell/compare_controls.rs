//! The Compare menu: starting, arranging and ending a comparison.

use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::{Pane, Setting, SettingKind};
use arbiter_arena::sim::Simulation;
use arena_workspace::commands::CompareCommand;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::menu::menu;
use crate::widgets::{command_button, segments, text_button};

/// The settings whose other value is offered for comparison.
const RIVAL_SETTINGS: [&str; 6] = [
    "movement.mode",
    "movement.call_order",
    "movement.keep_out",
    "scoring.mode",
    "perception.mode",
    "scheduler.strategy",
];

pub fn compare_menu(app: App) -> AnyView {
    menu(
        "Compare",
        "button",
        move || if app.runs.is_comparing() { arrangements(app) } else { rivals(app) },
    )
}

fn rivals(app: App) -> AnyView {
    let changed = app.read(|workspace| workspace.runs.changed_settings());
    let offered = Setting::all().iter().filter(|it| {
        RIVAL_SETTINGS.contains(&it.key())
            || it.key().starts_with("pitfall.") && changed.contains(&it.key())
    });
    let other = |setting: &'static Setting| {
        let values = if let SettingKind::Choice(words) = setting.kind() {
            words
        } else {
            &["true", "false"]
        };
        let present = app.runs.with_run(|run| run.settings().get(setting));
        let value = values
            .iter()
            .filter_map(|&word| setting.admit(word.into()).ok())
            .find(|it| *it != present)?;
        let label = words::setting_value(setting, &value);
        Some(text_button(label, "", move || {
            app.send(CompareCommand::WithSettings(vec![(setting, value.clone())]))
        }))
    };
    let scoring = Setting::all().iter().filter(|it| it.key().starts_with("scoring."));
    let default_scoring =
        CompareCommand::WithSettings(scoring.map(|it| (it, it.default_value())).collect());
    let modes =
        [(MovementMode::Arbiter, "With the arbiter"), (MovementMode::Direct, "Direct calls")];
    view! {
        <h3>"Replay this fight"</h3>
        {segments(
            "Movement mode",
            &modes,
            app.runs.derive_from_run(mode).into(),
            move |it| app.send(CompareCommand::SwitchMovementMode(it)),
        )}
        <h3>"Play it beside"</h3>
        <div role="group" aria-label="Compare with">
            {changed
                .iter()
                .any(|it| it.starts_with("scoring."))
                .then(|| command_button(app, "The default weights", "", default_scoring))}
            {(!changed.is_empty())
                .then(|| command_button(
                    app,
                    "The defaults of all settings",
                    "",
                    CompareCommand::WithDefaultSettings,
                ))}
            {offered.filter_map(other).collect_view()}
            {command_button(app, "A copy, to edit one of the two", "", CompareCommand::WithCopy)}
        </div>
    }
    .into_any()
}

fn arrangements(app: App) -> AnyView {
    let reach = app.runs.derive(move || {
        let session = app.runs.session();
        (!session.edits_both).then_some(session.pane())
    });
    let set_reach = move |pane| app.send(CompareCommand::SendEditsTo(pane));
    let set_overlaid = move |is_overlaid| app.send(CompareCommand::Overlay(is_overlaid));
    let reaches = [(Some(Pane::Left), "left"), (None, "both"), (Some(Pane::Right), "right")];
    view! {
        {command_button(
            app,
            "Jump to the first difference",
            "",
            CompareCommand::JumpToFirstDifference,
        )}
        <h3>"View"</h3>
        {segments(
            "View",
            &[(false, "Side by side"), (true, "Overlaid")],
            app.layout.is_overlaid.into(),
            set_overlaid,
        )}
        <h3>"Edits go to"</h3>
        {segments("Edits go to", &reaches, reach.into(), set_reach)}
        {command_button(app, "Keep only the left", "", CompareCommand::KeepOnly(Pane::Left))}
        {command_button(app, "Keep only the right", "", CompareCommand::KeepOnly(Pane::Right))}
    }
    .into_any()
}

pub fn toggle_mode(app: App) {
    let is_direct = app.runs.with_run(mode) == MovementMode::Direct;
    let other = if is_direct { MovementMode::Arbiter } else { MovementMode::Direct };
    app.send(CompareCommand::SwitchMovementMode(other));
}

fn mode(run: &Simulation) -> MovementMode {
    run.settings().tuning().movement_mode
}
