//! Starting, arranging and ending a comparison.

use arbiter_arena::scenario::{Pane, Setting, SettingKind};
use leptos::prelude::*;

use crate::state::App;
use crate::widgets::{button, segments, words};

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
    let rivals = app.runs.derive_from_run(|run| {
        let is_on = |it: &&Setting| {
            it.key().starts_with("pitfall.") && run.settings().get(it) == true.into()
        };
        let offered =
            Setting::all().iter().filter(|it| RIVAL_SETTINGS.contains(&it.key()) || is_on(it));
        let other = |setting: &'static Setting| {
            let values = if let SettingKind::Choice(words) = setting.kind() {
                words
            } else {
                &["true", "false"]
            };
            let mut values = values.iter().filter_map(|&word| setting.admit(word.into()).ok());
            let value = values.find(|value| *value != run.settings().get(setting))?;
            Some((format!("{}={value}", setting.key()), words::setting_value(setting, &value)))
        };
        offered.filter_map(other).collect::<Vec<_>>()
    });
    let start = move |event| match event_target_value(&event).split_once('=') {
        Some((key, value)) => app.compare_setting(key, value),
        None => app.compare_with(Some(app.runs.with_run(|run| run.scenario().clone())), false),
    };
    let option = |(value, text): (String, String)| view! { <option value=value>{text}</option> };
    view! {
        <select class="compare-menu" aria-label="Compare with" on:change=start>
            <option value="" hidden>"Compare with…"</option>
            {move || rivals.get().into_iter().map(option).collect_view()}
            <option value="copy">"A copy, to edit one of the two"</option>
        </select>
    }
    .into_any()
}

pub fn compare_strip(app: App) -> AnyView {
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
    let set_ghosts = move |ghosts| {
        app.runs.ghosts.set(ghosts);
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
        <div class="compare-strip">
            {segments("View", &[(false, "Side by side"), (true, "Ghosts")], app.runs.ghosts.into(), set_ghosts)}
            <div>"Edits go to" {segments("Edits go to", &reaches, reach.into(), set_reach)}</div>
            <div>
                {button("Keep only the left", "button quiet", keep(Pane::Left))}
                {button("Keep only the right", "button quiet", keep(Pane::Right))}
            </div>
        </div>
    }
    .into_any()
}
