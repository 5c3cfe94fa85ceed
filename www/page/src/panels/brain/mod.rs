//! The brain editor: the watched bot's movement and target rules, its abilities' curves, and its class.

pub mod abilities;
pub mod class;
pub mod conditions;
pub mod considerations;
pub mod curve;
pub mod goals;
pub mod heading;
pub mod histogram;
pub mod inputs;
pub mod own_settings;
pub mod rules;
pub mod sources;
pub mod spell;
pub mod targets;
pub mod text;

use arena_workspace::state::layout::Toggle;
use leptos::prelude::*;

use crate::app::App;
use crate::app::signals::CurveId;
use crate::widgets::hint;

pub fn brain(app: App) -> AnyView {
    let obstacle = app.runs.derive(move || {
        let (name, spec) = (app.selected.bot.get(), app.runs.watched_spec());
        match spec {
            None => Some("Select a bot to build its brain, or place one under Build a scene."),
            Some(it) if !it.brain.thinks() => {
                Some("This bot is a puppet. Under Build a scene, let it think for itself.")
            }
            Some(it) if Some(&it.name) != name.as_ref() => {
                Some("A pet goes by its owner's brain. Select the owner.")
            }
            Some(_) => None,
        }
    });
    // Another scenario has other curves.
    app.curve.open.set(CurveId::default());
    let parts = move || {
        if app.layout.is_on(Toggle::BrainAsText) {
            return untrack(|| text::text(app));
        }
        untrack(|| {
            [
                rules::rules(app),
                targets::targets(app),
                abilities::abilities(app),
                own_settings::own_settings(app),
            ]
            .into_any()
        })
    };
    let body = move || {
        obstacle.get().map_or_else(
            || {
                untrack(|| {
                    view! {
                        {heading::heading(app)}
                        {parts}
                    }
                    .into_any()
                })
            },
            hint,
        )
    };
    view! { <div class="brain">{body}</div> }.into_any()
}
