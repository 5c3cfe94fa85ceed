//! New weights that the lab has found, and what can be done with them.

use std::sync::Arc;

use leptos::prelude::*;

use super::state::Values;
use crate::scenario::{Document, Layer, Profile, Setting, SettingValue, Settings};
use crate::web::app::{App, Dialog};
use crate::web::widgets::button;
use crate::web::work::LabNotes;
use crate::web::{browser, words};

impl App {
    /// Makes an edit of settings, and notes it in one of the work's layers, so that it can be lifted.
    pub(super) fn lay(
        self,
        layer: fn(&mut LabNotes) -> &mut Layer,
        change: impl Fn(&mut Document),
    ) {
        let before = self.scenario();
        self.edit(change);
        layer(&mut self.saved.notes.write()).cover(&before.0, &self.scenario().0);
        self.save();
    }
}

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
    values.iter().for_each(|(setting, value)| setting.write(&mut after.tuning, value));
    let apply = StoredValue::new(Arc::new(apply));
    let is_applied = app.derive_from_run(move |run| {
        let mut applied = run.scenario.0.clone();
        apply.get_value()(&mut applied);
        applied.into_scenario().is_ok_and(|it| it == *run.scenario)
    });
    let lay = move || app.lay(|notes| &mut notes.proposal, &*apply.get_value());
    let share = move || {
        lay();
        app.dialog.set(Some(Dialog::Share));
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
    let is_on =
        app.derive_from_run(move |run| app.saved.notes.read().proposal.is_on(&run.scenario.0));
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
