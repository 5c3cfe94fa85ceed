//! New weights that the lab has found, and what can be done with them.

use std::sync::Arc;

use arbiter_arena::scenario::{Document, Profile, Setting, SettingValue, Settings};
use leptos::prelude::*;

use crate::browser;
use crate::state::lab::Values;
use crate::state::{App, Dialog};
use crate::widgets::{button, words};

/// The new weights beside the old. `apply` puts them into a scenario.
pub fn proposal(
    app: App,
    before: &Settings,
    values: &Values,
    apply: impl Fn(&mut Document) + Send + Sync + 'static,
) -> AnyView {
    let row = |(setting, value): &(&Setting, SettingValue)| {
        view! { <tr><th scope="row">{words::setting(setting.key())}</th><td>{before.get(setting).to_string()}</td><td>{value.to_string()}</td></tr> }
    };
    let mut after = before.clone();
    values.iter().for_each(|(setting, value)| setting.write(after.tuning_mut(), value));
    let apply = StoredValue::new(Arc::new(apply));
    let is_applied = app.runs.derive_from_run(move |run| {
        let mut applied = run.scenario().document().clone();
        apply.get_value()(&mut applied);
        applied.into_scenario().is_ok_and(|it| it == **run.scenario())
    });
    let lay = move || app.lay(|notes| &mut notes.proposal, &*apply.get_value());
    let share = move || {
        lay();
        app.layout.dialog.set(Some(Dialog::Share));
    };
    view! {
        <table class="figure-table ruled" aria-label="New weights">
            <thead><tr><td></td><th scope="col">"Was"</th><th scope="col">"New"</th></tr></thead>
            <tbody>{values.iter().map(row).collect_view()}</tbody>
        </table>
        <div class="actions">
            {move || if is_applied.get() { undo_button(app) } else { button("Apply", "button primary", lay) }}
            {button("Apply and share", "button", share)} {export_button(after)}
        </div>
    }
    .into_any()
}

/// Brings back the weights that this work had before. There is none if the lab gave it no others.
pub fn undo_button(app: App) -> AnyView {
    let is_on = app.runs.derive_from_run(move |run| {
        app.saved.notes.read().proposal.is_on(run.scenario().document())
    });
    let undo = move || {
        let layer = app.saved.notes.read_untracked().proposal.clone();
        app.edit(|document| layer.lift(document));
    };
    (move || is_on.get().then(|| button("Undo these weights", "button", undo))).into_any()
}

pub fn export_button(settings: Settings) -> AnyView {
    button("Export as a profile", "button", move || {
        browser::download(
            "learned-profile.json",
            Profile::of("Learned", &settings).to_json().as_bytes(),
        );
    })
}
