//! The weights behind the watched bot's scores: the base weights, and its role's multipliers.

use arbiter_arena::scoring::Category;
use leptos::prelude::*;
use strum::VariantArray;

use super::changed::{changed_weights, way_back};
use super::settings::{control, find, phase_caution, setting_slider};
use crate::state::App;
use crate::widgets::{field, hint, words};

pub fn weights(app: App) -> AnyView {
    let is_open = RwSignal::new(false);
    let scorer = app.runs.derive_from_decision(|it| Some((it.kit().role, it.thought.scoring?.0)));
    let table = move || {
        let (role, context) = scorer.get().filter(|_| is_open.get())?;
        let row = move |category: &Category| {
            let (base, own) = (
                format!("scoring.weight.{category}"),
                find(&format!("scoring.role.{role}.{category}")),
            );
            view! {
                <div class=format!("weight {category}")>
                    {setting_slider(app, words::sentence_case(category), &base)}
                    <div class="times">"×"{field(words::setting(own.key()), control(app, own))}{way_back(app, own)}</div>
                </div>
            }
        };
        let legend = format!(
            "A slider sets a weight for all bots. The number beside it multiplies that for the {} role alone. This fight's context, “{}”, has multipliers of its own in Settings.",
            words::role(role),
            words::spaced(context)
        );
        Some(untrack(
            || view! { {hint(legend)} {Category::VARIANTS.iter().map(row).collect_view()} {phase_caution(app.runs)} },
        ))
    };
    let count = app.runs.derive(move || changed_weights(app).len());
    let changed = move || (count.get() > 0).then(|| format!(" · {} changed", count.get()));
    let on_toggle =
        move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    view! { <details class="weights" on:toggle=on_toggle><summary>"Weights"{changed}</summary>{table}</details> }.into_any()
}
