//! Marks for values that are not the default.

use arbiter_arena::scenario::Setting;
use arena_workspace::commands::SettingsCommand;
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
