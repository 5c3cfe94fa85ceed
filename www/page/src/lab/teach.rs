//! The Teach bench: the corrections so far, and the weights that make the bots follow them.

use std::sync::Arc;

use arbiter_arena::lab::{Correction, Standing, Teaching};
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::lab::Proposal;
use arena_workspace::commands::{LabCommand, ViewCommand};
use arena_workspace::words;
use leptos::prelude::*;

use super::proposal::{export_button, proposal, undo_button};
use crate::app::App;
use crate::widgets::{command_button, hint, icon_button};

pub fn teach(app: App) -> AnyView {
    let corrections = app.derive(|workspace| workspace.saved.notes.corrections.clone());
    let scenario = app.runs.derive_from_run(|run| Arc::clone(run.scenario()));
    let outcome = move || {
        scenario.track();
        let corrections = corrections.get();
        let first = corrections.iter().map(|it| it.tick).min()?;
        let from = app.runs.session().timeline.run_before(first);
        let teaching = Teaching::of(&from, &corrections);
        let rows = corrections
            .into_iter()
            .enumerate()
            .map(|(index, correction)| row(app, index, correction, &teaching));
        Some(view! {
            <div class="halves">
                <div>
                    <ol class="cards corrections" aria-label="Corrections">
                        {rows.collect_view()}
                    </ol>
                    <div class="actions">
                        {command_button(
                            app,
                            "Forget them all",
                            "button danger",
                            LabCommand::ForgetAllCorrections,
                        )}
                    </div>
                </div>
                <div>{untrack(|| weights(app, teaching.clone()))}</div>
            </div>
        })
    };
    view! {
        {hint(
            "Pause on a choice; a click on a cast in the timeline goes to one. Click the score \
             that should have won, and press “Teach it to choose this”. The role multipliers then \
             move as little as they can, from that moment on, and a replay checks that the bot does it.",
        )}
        {outcome}
    }
    .into_any()
}

fn row(app: App, index: usize, correction: Correction, teaching: &Teaching) -> AnyView {
    let (class, verdict) = match teaching.standings[index] {
        Standing::Met => ("met", "✓ Agreed".into()),
        Standing::Impossible => ("missed", "✗ No multipliers can do that".into()),
        Standing::BrokenOff => ("missed", "✗ It chooses that, but then breaks it off".into()),
        Standing::Unreached => {
            ("missed", "✗ The fight now goes another way before this moment".into())
        }
        Standing::Conflicts(Some(other)) => {
            ("missed", format!("✗ It contradicts number {}", other + 1))
        }
        Standing::Conflicts(None) => {
            ("missed", "✗ It contradicts the earlier ones together".into())
        }
    };
    let (text, bot) = (&teaching.texts[index], app.runs.with_run(|run| correction.bot_in(run)));
    let go =
        command_button(app, "Go there", "link", ViewCommand::GoTo { tick: correction.tick, bot });
    let forget = icon_button("Forget this correction", "m8 8 8 8m0-8-8 8", move || {
        app.send(LabCommand::ForgetCorrection(correction.clone()));
    });
    view! {
        <li>
            <span>{format!("{}. {text}", index + 1)}<small class=class>{verdict}</small></span>
            {go}
            {forget}
        </li>
    }
    .into_any()
}

fn weights(app: App, teaching: Teaching) -> AnyView {
    if teaching.values.is_empty() {
        let is_followed = teaching.standings.contains(&Standing::Met);
        let text = if is_followed {
            "In the open scenario, the bots make the agreed choices. No weight has to move."
        } else {
            "There are no weights to offer."
        };
        let export = is_followed.then(|| export_button(app, teaching.before));
        return view! {
            {hint(text)}
            <div class="actions">{undo_button(app)} {export}</div>
        }
        .into_any();
    }
    let since = format!("These weights hold from {} on.", words::seconds(teaching.tick * TICK_MS));
    let weights = Proposal { values: teaching.values, from_tick: Some(teaching.tick) };
    [hint(since), proposal(app, &teaching.before, weights)].into_any()
}
