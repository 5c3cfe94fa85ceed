//! A selected enemy: whom it is angry with, and what it will do next.

use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{UnitId, UnitKind};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::terms::explained;
use crate::widgets::{hint, meter};

const MOST_THREATS: usize = 8;

pub fn selected_enemy(app: App) -> Option<UnitId> {
    let name = app.selected.name()?;
    app.runs.with_run(|run| {
        run.world().find(&name).filter(|&id| run.world().units()[id].role().is_none())
    })
}

pub fn heading(app: App) -> Option<(String, String)> {
    let id = selected_enemy(app)?;
    app.runs.with_run(|run| {
        let unit = &run.world().units()[id];
        let UnitKind::Enemy(kind) = unit.kind else { return None };
        Some((
            unit.name.to_string(),
            format!(
                "{} enemy · {:.0} of {:.0} health",
                words::sentence_case(kind),
                unit.health,
                unit.max_health
            ),
        ))
    })
}

pub fn enemy(app: App) -> AnyView {
    let threats = app.runs.derive_from_run(move |run| {
        let (world, id) = (run.world(), selected_enemy(app)?);
        let mut all = world.threat_on(id).to_vec();
        all.order_by(|a, b| b.1.total_cmp(&a.1));
        let (most, victim) = (
            all.first().filter(|_| world.units()[id].is_alive())?.1.max(1.0),
            world.units()[id].target,
        );
        let row = |&(bot, threat): &(UnitId, f32)| {
            Some((
                world.units().get(bot)?.name.to_string(),
                threat,
                threat / most,
                victim == Some(bot),
            ))
        };
        Some(all.iter().filter_map(row).take(MOST_THREATS).collect::<Vec<_>>())
    });
    let coming = app.runs.derive_from_run(move |run| {
        selected_enemy(app).map(|id| words::coming_mechanics(run, id)).unwrap_or_default()
    });
    let has_main_tank = app.runs.derive_from_run(move |run| {
        let encounter = selected_enemy(app).and_then(|id| run.world().encounter_of(id));
        encounter.is_some_and(|(it, _)| it.main_tank.is_some())
    });
    let threat = |(name, threat, share, is_victim): (String, f32, f32, bool)| {
        view! {
            <li class:holder=is_victim>
                <span>{name}</span>
                {meter(share)}
                <b>{format!("{threat:.0}")}</b>
            </li>
        }
    };
    let mechanic = |(in_ms, name, effect): (u32, String, String)| {
        view! {
            <li>
                <p>
                    <b>{name}</b>
                    <span>{format!("in {:.1} s", words::in_seconds(in_ms))}</span>
                </p>
                <small>{explained(&words::capitalised(&effect))}</small>
            </li>
        }
    };
    view! {
        <div class="section-head">
            <h3>"Whom it attacks"</h3>
        </div>
        {move || hint(
            match threats.read().is_some() {
                true if has_main_tank.get() => {
                    "It keeps to its main tank, whatever the threat, until another bot taunts it."
                }
                true => {
                    "It attacks whoever has the most threat, from damage, healing and taunts. A \
                     rival needs 10% more to take over."
                }
                false => "It is not in a fight.",
            },
        )}
        <ol class="counts threats" aria-label="Threat">
            {move || threats.get().into_iter().flatten().map(threat).collect_view()}
        </ol>
        <div class="section-head">
            <h3>"What it does next"</h3>
        </div>
        <ol class="coming" aria-label="Coming mechanics">
            {move || coming.get().into_iter().map(mechanic).collect_view()}
        </ol>
        {move || coming.read().is_empty().then(|| hint("Nothing but its ordinary blows."))}
    }
    .into_any()
}
