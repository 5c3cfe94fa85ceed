//! The weights behind the watched bot's scores: the base weights, and its role's multipliers.

use arbiter_arena::scenario::Setting;
use arbiter_arena::scoring::Category;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use super::setting_control::SettingControl;
use super::settings::{find, phase_caution};
use crate::app::App;
use crate::widgets::{field, hint};

pub fn weights(app: App) -> AnyView {
    let is_open = RwSignal::new(false);
    let scorer = app.runs.derive_from_decision(|it| Some((it.kit().role, it.thought.scoring?.0)));
    let table = move || {
        let (role, context) = scorer.get().filter(|_| is_open.get())?;
        let row = move |category: &Category| {
            let own_key = format!("scoring.role.{role}.{category}");
            let weight = SettingControl::in_force(app, find(&format!("scoring.weight.{category}")));
            let multiplier = SettingControl::in_force(app, find(&own_key));
            view! {
                <div class=format!(
                    "weight {category}",
                )>
                    {weight.slider(words::sentence_case(category))}
                    <div class="times">
                        "×"{field(words::setting(&own_key), multiplier.plain())}
                        {multiplier.way_back()}
                    </div>
                </div>
            }
        };
        let legend = format!(
            "A slider sets the weight that this bot goes by: its brain's own, or else that of all \
             bots. The number beside it multiplies that for the {} role alone. This fight's \
             context, “{}”, has multipliers of its own in Settings.",
            words::role(role),
            words::spaced(context)
        );
        Some(untrack(|| {
            view! {
                {hint(legend)}
                {Category::VARIANTS.iter().map(row).collect_view()}
                {phase_caution(app.runs)}
            }
        }))
    };
    let count = app.runs.derive(move || changed_weights(app).len());
    let changed = move || (count.get() > 0).then(|| format!(" · {} changed", count.get()));
    let on_toggle =
        move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    view! {
        <details class="weights" on:toggle=on_toggle>
            <summary>"Weights"{changed}</summary>
            {table}
        </details>
    }
    .into_any()
}

/// The weights and multipliers that do not have their defaults. A task keeps them to itself.
fn changed_weights(app: App) -> Vec<&'static str> {
    let is_weight = |key: &&str| Setting::find(key).is_ok_and(Setting::is_weight);
    let changed =
        app.read(|workspace| workspace.runs.changed_settings()).into_iter().filter(is_weight);
    changed.filter(|_| !app.study.has_task()).collect()
}
