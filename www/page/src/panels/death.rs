//! A death's recap: the last ten seconds of health, what hit the bot, and what might have saved it.

use std::sync::Arc;

use arbiter_arena::analysis::{Blow, DeathRecap, MissedChance, RECAP_MS};
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Tab;
use arena_workspace::words;
use leptos::prelude::*;

use super::changed::{changed_weights, setting_link};
use crate::app::App;
use crate::widgets::terms::explained;
use crate::widgets::{button, hint, meter};

/// The health chart's `viewBox`.
const WIDTH: f32 = 340.0;
const HEIGHT: f32 = 44.0;
const MOST_BLOWS: usize = 4;
const MOST_WEIGHTS: usize = 6;

pub fn death(app: App) -> AnyView {
    // A recap plays ten seconds again, so it is made only when the death or the scenario changes.
    let basis =
        app.runs.derive_from_run(move |run| (Arc::clone(run.scenario()), app.selected.death.get()));
    let recap = Memo::new(move |_| {
        let ((bot, tick), timeline) =
            (basis.get().1.ok_or("No death is open.")?, &app.runs.session().timeline);
        if !app.read(|workspace| workspace.playback.has_ticks_to_spare(timeline.run())) {
            return Err(
                "This scene is too heavy to play those seconds again here. The command “arena deaths” can.",
            );
        }
        timeline.recap(&bot, tick).ok_or(
            "With that change, it no longer dies at this moment. \
            Findings lists the deaths that are left.",
        )
    });
    (move || recap.get().map_or_else(hint, |recap| untrack(|| explanation(app, recap)))).into_any()
}

fn explanation(app: App, recap: DeathRecap) -> AnyView {
    let chart = health_chart(&recap);
    let blows = |blows: Vec<Blow>, class: &'static str, sign: char| {
        let row = move |Blow { from, share, .. }| {
            view! {
                <li class=class>
                    <span>{from}</span>
                    {meter(share)}
                    <b>{format!("{sign}{}", words::percent(share))}</b>
                </li>
            }
        };
        blows.into_iter().filter(|it| it.share >= 0.005).take(MOST_BLOWS).map(row).collect_view()
    };
    let chance = move |MissedChance { kind, by, t_ms, setting, text, .. }| {
        let go = move || {
            app.send(ViewCommand::GoTo { tick: t_ms / TICK_MS, bot: by[..].into() });
            app.send(ViewCommand::OpenTab(Tab::Decisions));
        };
        view! {
            <li>
                <p>
                    <b>{format!("{}. ", words::sentence_case(kind))}</b>
                    {explained(&text)}
                    " "
                    {button("Go to that moment", "link", go)}
                </p>
                {setting.and_then(|key| setting_link(app, &[key]))}
            </li>
        }
    };
    let is_named = |key: &&str| recap.chances.iter().any(|it| it.setting == Some(key));
    let others = changed_weights(app).into_iter().filter(|key| !is_named(key)).take(MOST_WEIGHTS);
    let others: Vec<_> =
        others.filter_map(|key| Some(view! { <li>{setting_link(app, &[key])?}</li> })).collect();
    let others = (!others.is_empty()).then(|| {
        view! {
            <div class="section-head">
                <h3>"Changed weights, which may play a part"</h3>
            </div>
            <div class="findings">
                <ul aria-label="Changed weights">{others}</ul>
            </div>
        }
    });
    let none = recap
        .chances
        .is_empty()
        .then(|| hint("Nobody near had a heal, a defensive or an interrupt left unused."));
    view! {
        <p class="in-brief">{recap.cause}</p>
        {chart}
        <ul class="counts blows" aria-label="What hit and healed it">
            {blows(recap.hits, "hit", '−')}
            {blows(recap.heals, "heal", '+')}
        </ul>
        <div class="section-head">
            <h3>"What might have saved it"</h3>
        </div>
        <div class="findings">
            <ul aria-label="What might have saved it">
                {recap.chances.into_iter().map(chance).collect_view()}
            </ul>
        </div>
        {none}
        {others}
    }
    .into_any()
}

fn health_chart(&DeathRecap { ref health, t_ms, .. }: &DeathRecap) -> AnyView {
    let from_ms = t_ms.saturating_sub(RECAP_MS);
    let across = |at_ms: u32| {
        (at_ms.saturating_sub(from_ms) as f32 / (t_ms - from_ms).max(1) as f32).min(1.0) * WIDTH
    };
    let steps: String = health
        .iter()
        .map(|&(at_ms, share)| format!("H{:.1}V{:.1}", across(at_ms), (1.0 - share) * HEIGHT))
        .collect();
    view! {
        <figure class="last-health">
            <svg
                viewBox=format!("0 0 {WIDTH} {HEIGHT}")
                role="img"
                aria-label="Its health before it died"
            >
                <path d=format!("M0 {HEIGHT}{steps}V{HEIGHT}z") />
            </svg>
            <figcaption>
                <span>{words::time_of(from_ms / TICK_MS)}</span>
                <span>"its health"</span>
                <span>{words::time_of(t_ms / TICK_MS)}</span>
            </figcaption>
        </figure>
    }
    .into_any()
}
