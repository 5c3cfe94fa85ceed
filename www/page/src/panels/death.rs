//! A death's recap: the last ten seconds of health, what hit the bot, and what would have saved it.

use std::sync::Arc;

use arbiter_arena::analysis::{Blow, DeathRecap, MissedChance, RECAP_MS, Rescue, RescueSearch};
use arbiter_arena::scenario::Scenario;
use arbiter_arena::world::TICK_MS;
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::layout::Tab;
use arena_workspace::words;
use leptos::prelude::*;

use super::advice::{self, Advice};
use crate::app::App;
use crate::widgets::terms::explained;
use crate::widgets::{button, hint, meter};

/// The health chart's `viewBox`.
const WIDTH: f32 = 340.0;
const HEIGHT: f32 = 44.0;
/// The chart goes on for this much, so that the last drop shows.
const AFTER_DEATH: f32 = 8.0;
const MOST_BLOWS: usize = 4;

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
            "With that change, it no longer dies at this moment. The timeline marks any other deaths.",
        )
    });
    let view = move || {
        // The same recap under another scenario may have another rescue.
        let (scenario, _) = basis.get();
        recap.get().map_or_else(hint, |recap| untrack(|| explanation(app, scenario, recap)))
    };
    view.into_any()
}

fn rescue(app: App, scenario: Arc<Scenario>, DeathRecap { bot, t_ms, .. }: DeathRecap) -> AnyView {
    let search =
        advice::inquire(app, scenario, async move |inquiry| inquiry.rescue(&bot, t_ms).await);
    let view = move || match search.get() {
        Advice::Done(RescueSearch::Found(tried)) => untrack(|| advice::remedy(app, tried)),
        Advice::Done(RescueSearch::Failed(tried)) => hint(tried),
        waiting => advice::progress(&waiting).into_any(),
    };
    view.into_any()
}

fn explanation(app: App, scenario: Arc<Scenario>, recap: DeathRecap) -> AnyView {
    let rescue = rescue(app, scenario, recap.clone());
    let chart = health_chart(&recap);
    let blows = |blows: Vec<Blow>, class: &'static str, sign: char| {
        let mut rows: Vec<_> = blows.into_iter().map(|it| (it.from, it.share)).collect();
        if rows.len() > MOST_BLOWS + 1 {
            let others = rows.split_off(MOST_BLOWS);
            rows.push((format!("{} others", others.len()), others.iter().map(|it| it.1).sum()));
        }
        let row = move |(from, share): (String, f32)| {
            view! {
                <li class=class>
                    <span>{from}</span>
                    {meter(share)}
                    <b>{format!("{sign}{}", words::percent(share))}</b>
                </li>
            }
        };
        rows.into_iter().filter(|it| it.1 >= 0.005).map(row).collect_view()
    };
    let chance = move |MissedChance { kind, by, t_ms, text, .. }| {
        let go = move || {
            app.send(ViewCommand::GoTo { tick: t_ms / TICK_MS, bot: by[..].into() });
            app.send(ViewCommand::OpenTab(Tab::Decisions));
        };
        view! {
            <li>
                <p>
                    <b>
                        {format!(
                            "{}. ",
                            if kind == Rescue::Dodge {
                                "Position".into()
                            } else {
                                words::sentence_case(kind)
                            },
                        )}
                    </b>
                    {explained(&text)}
                    " "
                    {button("Go to that moment", "link", go)}
                </p>
            </li>
        }
    };
    let chances = (!recap.chances.is_empty()).then(|| {
        view! {
            <div class="section-head">
                <h3>"Help that it did not get"</h3>
            </div>
            <div class="findings">
                <ul aria-label="Help that it did not get">
                    {recap.chances.into_iter().map(chance).collect_view()}
                </ul>
            </div>
        }
    });
    view! {
        <p class="in-brief">{recap.cause}</p>
        {chart}
        <ul class="counts blows" aria-label="What hit and healed it">
            {blows(recap.hits, "hit", '−')}
            {blows(recap.heals, "heal", '+')}
        </ul>
        <div class="section-head">
            <h3>"What would have saved it"</h3>
        </div>
        {rescue}
        {chances}
    }
    .into_any()
}

fn health_chart(&DeathRecap { ref health, t_ms, .. }: &DeathRecap) -> AnyView {
    let from_ms = t_ms.saturating_sub(RECAP_MS);
    let across = |at_ms: u32| {
        (at_ms.saturating_sub(from_ms) as f32 / (t_ms - from_ms).max(1) as f32).min(1.0)
            * (WIDTH - AFTER_DEATH)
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
