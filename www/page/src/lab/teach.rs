//! The Teach bench: the corrections so far, and the weights that make the bots follow them.

use std::sync::Arc;

use arbiter_arena::lab::{Correction, Standing, Teaching};
use arbiter_arena::world::TICK_MS;
use leptos::prelude::*;

use super::proposal::{export_button, proposal, undo_button};
use crate::state::App;
use crate::widgets::{button, hint, icon_button, words};

pub fn teach(app: App) -> AnyView {
    let corrections = Memo::new(move |_| app.saved.notes.read().corrections.clone());
    let scenario = app.runs.derive_from_run(|run| Arc::clone(run.scenario()));
    let outcome = move || {
        scenario.track();
        let corrections = corrections.get();
        let first = corrections.iter().map(|it| it.tick).min()?;
        let from = app.runs.session.read_value().timeline.run_before(first);
        let teaching = Teaching::of(&from, &corrections);
        let rows = corrections.into_iter().zip(&teaching.standings).enumerate();
        let rows =
            rows.map(|(index, (correction, &standing))| row(app, index, correction, standing));
        Some(view! {
            <div class="halves">
                <div>
                    <ol class="cards corrections" aria-label="Corrections">{rows.collect_view()}</ol>
                    <div class="actions">{button("Forget them all", "button danger", move || app.amend_corrections(Vec::clear))}</div>
                </div>
                <div>{untrack(|| weights(app, teaching.clone()))}</div>
            </div>
        })
    };
    view! {
        {hint("Pause on a choice; a click on a cast in the timeline goes to one. Click the score that should have won, and press “Teach it to choose this”. The role multipliers then move as little as they can, from that moment on, and a replay checks that the bot does it.")}
        {outcome}
    }
    .into_any()
}

fn row(app: App, index: usize, correction: Correction, standing: Standing) -> AnyView {
    let (class, verdict) = match standing {
        Standing::Met => ("met", "✓ Agreed".into()),
        Standing::Impossible => ("missed", "✗ No multipliers can do that".into()),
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
    let Correction { text, bot, tick, .. } = correction.clone();
    let go = button("Go there", "link", move || {
        app.layout.dialog.set(None);
        app.go_to(tick, bot.clone());
    });
    let forget = icon_button("Forget this correction", "m8 8 8 8m0-8-8 8", move || {
        app.amend_corrections(|all| all.retain(|it| *it != correction));
    });
    view! { <li><span>{format!("{}. {text}", index + 1)}<small class=class>{verdict}</small></span>{go}{forget}</li> }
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
        let export = is_followed.then(|| export_button(teaching.before));
        return view! { {hint(text)} <div class="actions">{undo_button(app)} {export}</div> }
            .into_any();
    }
    let since = format!("These weights hold from {} on.", words::seconds(teaching.tick * TICK_MS));
    let (before, values) = (teaching.before.clone(), teaching.values.clone());
    [hint(since), proposal(app, &before, &values, move |document| teaching.apply(document))]
        .into_any()
}
