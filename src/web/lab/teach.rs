//! The Teach bench: the corrections so far, and the weights that agree with them.

use leptos::prelude::*;

use super::controls::proposal;
use crate::lab::{Correction, Learned, Standing, learn};
use crate::scenario::Settings;
use crate::web::app::App;
use crate::web::widgets::{button, hint, icon_button};

impl App {
    pub fn correct(self, correction: Correction) {
        let start = self.with_run(|run| run.state.settings.tuning.clone());
        self.lab.corrections.write().get_or_insert_with(|| (start, Vec::new())).1.push(correction);
        self.open_lab(super::Bench::Teach);
    }
}

pub fn teach(app: App) -> AnyView {
    let all = app.lab.corrections;
    let outcome = move || {
        let (tuning, corrections) = all.get().filter(|(_, all)| !all.is_empty())?;
        let Learned { values, standings } = learn(&tuning, &corrections);
        let row = |(index, (correction, standing)): (usize, (&Correction, Standing))| {
            let (class, text) = match standing {
                Standing::Met => ("met", "✓ Agreed".into()),
                Standing::Impossible => ("missed", "✗ No multipliers can do that".into()),
                Standing::Conflicts(Some(other)) => {
                    ("missed", format!("✗ It contradicts number {}", other + 1))
                }
                Standing::Conflicts(None) => {
                    ("missed", "✗ It contradicts the earlier ones together".into())
                }
            };
            let remove = icon_button("Forget this correction", "m8 8 8 8m0-8-8 8", move || {
                all.write().iter_mut().for_each(|(_, all)| _ = all.remove(index))
            });
            view! { <li><span>{format!("{}. {}", index + 1, correction.text)}<small class=class>{text}</small></span>{remove}</li> }
        };
        let rows = corrections.iter().zip(standings).enumerate().map(row).collect_view();
        let weights = if values.is_empty() {
            hint("No weight has to move.")
        } else {
            proposal(app, Settings { tuning }, values)
        };
        Some(view! {
            <div class="halves">
                <div>
                    <ol class="cards corrections" aria-label="Corrections">{rows}</ol>
                    <div class="actions">{button("Forget them all", "button danger", move || all.set(None))}</div>
                </div>
                <div>{weights}</div>
            </div>
        })
    };
    view! {
        {hint("Pause on a choice; a click on a cast in the timeline goes to one. Click the score that should have won, and press “It should have”. The role multipliers then move as little as they can to agree with every correction.")}
        {outcome}
    }
    .into_any()
}
