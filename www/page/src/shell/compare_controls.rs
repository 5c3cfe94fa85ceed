//! The Compare menu: starting, arranging and ending a comparison.

use arbiter_arena::bots::MovementMode;
use arbiter_arena::scenario::{Document, Pane, Setting, SettingKind};
use arbiter_arena::sim::Simulation;
use leptos::prelude::*;

use crate::state::App;
use crate::widgets::menu::menu;
use crate::widgets::{button, segments, text_button, words};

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
    let is_changed = |setting: &Setting| app.runs.changed_settings().contains(&setting.key());
    let offered = Setting::all().iter().filter(|it| {
        RIVAL_SETTINGS.contains(&it.key()) || it.key().starts_with("pitfall.") && is_changed(it)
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
        let compare = value.clone();
        Some(text_button(words::setting_value(setting, &value), "", move || {
            app.compare_variant(|rival| rival.set_for_whole_run(setting.key(), compare.clone()))
        }))
    };
    let changed = app.runs.changed_settings();
    let default_scoring = |rival: &mut Document| {
        let scoring = Setting::all().iter().filter(|it| it.key().starts_with("scoring."));
        rival.set_all_for_whole_run(scoring.map(|it| (it, it.default_value())));
    };
    let modes =
        [(MovementMode::Arbiter, "With the arbiter"), (MovementMode::Direct, "Direct calls")];
    view! {
        <h3>"Replay this fight"</h3>
        {segments("Movement mode", &modes, app.runs.derive_from_run(mode).into(), move |it| set_mode(app, it))}
        <h3>"Play it beside"</h3>
        <div role="group" aria-label="Compare with">
            {changed.iter().any(|it| it.starts_with("scoring.")).then(|| button("The default weights", "", move || app.compare_variant(default_scoring)))}
            {(!changed.is_empty()).then(|| button("The defaults of all settings", "", move || app.compare_variant(Document::reset_settings)))}
            {offered.filter_map(other).collect_view()}
            {button("A copy, to edit one of the two", "", move || app.compare_with(Some(app.runs.with_run(|run| run.scenario().clone())), false))}
        </div>
    }
    .into_any()
}

fn arrangements(app: App) -> AnyView {
    let reach = app.runs.derive(move || {
        let session = app.runs.session.read_value();
        (!session.edits_both).then_some(session.pane())
    });
    let set_reach = move |pane: Option<Pane>| {
        app.runs.session.write_value().edits_both = pane.is_none();
        if let Some(pane) = pane {
            app.focus_pane(pane);
        }
        app.refresh();
        app.save();
    };
    let set_overlaid = move |is_overlaid| {
        app.runs.is_overlaid.set(is_overlaid);
        app.save();
    };
    let reaches = [(Some(Pane::Left), "left"), (None, "both"), (Some(Pane::Right), "right")];
    let keep = move |pane| {
        move || {
            app.focus_pane(pane);
            app.compare_with(None, true);
        }
    };
    view! {
        {button("Jump to the first difference", "", move || app.jump_to_first_difference())}
        <h3>"View"</h3>
        {segments("View", &[(false, "Side by side"), (true, "Overlaid")], app.runs.is_overlaid.into(), set_overlaid)}
        <h3>"Edits go to"</h3>
        {segments("Edits go to", &reaches, reach.into(), set_reach)}
        {button("Keep only the left", "", keep(Pane::Left))}
        {button("Keep only the right", "", keep(Pane::Right))}
    }
    .into_any()
}

pub fn toggle_mode(app: App) {
    let is_direct = app.runs.with_run(mode) == MovementMode::Direct;
    set_mode(app, if is_direct { MovementMode::Arbiter } else { MovementMode::Direct });
}

fn mode(run: &Simulation) -> MovementMode {
    run.settings().tuning().movement_mode
}

/// The switch is there to compare, and that is fair only for the same fight from its start.
fn set_mode(app: App, new: MovementMode) {
    if app.runs.with_run(mode) != new && !app.runs.is_comparing() {
        let value = new.to_string();
        // It fails only where a task forbids it, and then the switch is not there.
        app.look(|session| {
            _ = session.edit(|it| it.set_for_whole_run("movement.mode", value[..].into()))
        });
        app.restart();
    }
}
