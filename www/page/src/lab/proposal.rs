//! New weights that the lab has found, and what can be done with them.

use arbiter_arena::scenario::{Profile, Setting, SettingValue, Settings};
use arena_workspace::commands::lab::Proposal;
use arena_workspace::commands::{LabCommand, ViewCommand};
use arena_workspace::state::layout::Dialog;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::{button, command_button};

/// The new weights beside the old.
pub fn proposal(app: App, before: &Settings, proposal: Proposal) -> AnyView {
    let row = |(setting, value): &(&Setting, SettingValue)| {
        view! {
            <tr>
                <th scope="row">{words::setting(setting.key())}</th>
                <td>{before.get(setting).to_string()}</td>
                <td>{value.to_string()}</td>
            </tr>
        }
    };
    let rows = proposal.values.iter().map(row).collect_view();
    let mut after = before.clone();
    for (setting, value) in &proposal.values {
        setting.write(after.tuning_mut(), value);
    }
    let proposal = StoredValue::new(proposal);
    let is_applied = app.runs.derive_from_run(move |run| {
        let mut applied = run.scenario().document().clone();
        proposal.read_value().write_into(&mut applied);
        applied.into_scenario().is_ok_and(|it| it == **run.scenario())
    });
    let apply = move || app.send(LabCommand::ApplyProposal(proposal.get_value()));
    let share = move || {
        apply();
        app.send(ViewCommand::OpenDialog(Dialog::Share));
    };
    view! {
        <table class="figure-table ruled" aria-label="New weights">
            <thead>
                <tr>
                    <td></td>
                    <th scope="col">"Was"</th>
                    <th scope="col">"New"</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
        <div class="actions">
            {move || {
                if is_applied.get() {
                    undo_button(app)
                } else {
                    button("Apply", "button primary", apply)
                }
            }} {button("Apply and share", "button", share)} {export_button(app, after)}
        </div>
    }
    .into_any()
}

/// There is none if the lab has given this work no other weights.
pub fn undo_button(app: App) -> AnyView {
    let is_on =
        app.derive(|workspace| workspace.saved.notes.proposal.is_on(workspace.runs.document()));
    let button =
        move || command_button(app, "Undo these weights", "button", LabCommand::UndoProposal);
    (move || is_on.get().then(button)).into_any()
}

pub fn export_button(app: App, settings: Settings) -> AnyView {
    button("Export as a profile", "button", move || {
        app.download(
            "learned-profile.json",
            Profile::of("Learned", &settings).to_json().as_bytes(),
        );
    })
}
