//! Marks for values that are not the default, and links to the setting behind an explanation.

use arbiter_arena::scenario::{Facet, Setting};
use arbiter_arena::teaching::PageControl;
use arena_workspace::commands::{SettingsCommand, ViewCommand};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;

/// While a setting is changed: its default, as a button that brings that back for the whole run.
pub fn way_back(app: App, setting: &'static Setting) -> AnyView {
    let is_changed =
        app.runs.derive_from_run(move |run| run.settings().get(setting) != setting.default_value());
    let button = move || {
        let default = match &words::spaced(setting.default_value())[..] {
            "true" => "on".into(),
            "false" => "off".into(),
            other => other.to_owned(),
        };
        let reset = move |event: leptos::ev::MouseEvent| {
            // It may stand inside a label, whose control would take the click too.
            event.prevent_default();
            app.send(SettingsCommand::RestoreDefault(setting));
        };
        view! {
            <button
                class="changed"
                data-tip="Changed. Click to bring the default back, for the whole run."
                on:click=reset
            >
                {format!("↺ default {default}")}
            </button>
        }
    };
    // In a task it would give the answer away.
    (move || (is_changed.get() && !app.study.has_task()).then(button)).into_any()
}

/// The weights and multipliers that do not have their defaults. A task keeps them to itself.
pub fn changed_weights(app: App) -> Vec<&'static str> {
    let is_weight = |key: &&str| Setting::find(key).is_ok_and(Setting::is_weight);
    let changed =
        app.read(|workspace| workspace.runs.changed_settings()).into_iter().filter(is_weight);
    changed.filter(|_| !app.study.has_task()).collect()
}

/// A link to the first of these settings that has been changed, or else to the first.
pub fn setting_link(app: App, keys: &[&'static str]) -> Option<AnyView> {
    let may_open = |it: &&Setting| {
        app.shows(PageControl::Settings) && app.study.allows(&Facet::Setting(it.key().into()))
    };
    let settings = || keys.iter().filter_map(|key| Setting::find(key).ok()).filter(may_open);
    let value = |setting| app.runs.with_run(|run| run.settings().get(setting));
    let changed = settings().find(|it| value(it) != it.default_value());
    let setting = changed.or(settings().next())?;
    let default = changed
        .filter(|_| !app.study.has_task())
        .map(|it| format!("; the default is {}", words::spaced(it.default_value())));
    let text = format!(
        "{} is {}{}",
        words::setting(setting.key()),
        words::spaced(value(setting)),
        default.clone().unwrap_or_default()
    );
    let open = move |_| app.send(ViewCommand::OpenSetting(setting.key().into()));
    Some(
        view! {
            <button class="link setting-link" class:suspect=default.is_some() on:click=open>
                {text}
            </button>
        }
        .into_any(),
    )
}
