//! The card that says who won, with each bot's part.

use arbiter_arena::analysis::{Contribution, verdict};
use arbiter_arena::scenario::Pane;
use arbiter_arena::session::Timeline;
use arbiter_arena::sim::FightOutcome;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Faction, Name};
use arena_workspace::commands::{PlaybackCommand, ViewCommand};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::{command_button, icon_button};

const MOST_ROWS: usize = 100;

#[derive(Clone, PartialEq)]
struct ResultRow {
    name: Name,
    team: Faction,
    tally: Contribution,
    /// The tick of its first death.
    died: Option<u32>,
}

pub fn result(app: App, pane: Pane) -> AnyView {
    let outcome = app.runs.derive_from_pane(pane, |timeline| timeline.run().outcome());
    // A lesson has its own words for the end, and its own way on, as has the first screen.
    (move || {
        outcome
            .get()
            .filter(|_| app.study.lesson().is_none() && !app.layout.is_calm.get())
            .map(|it| untrack(|| card(app, pane, it)))
    })
    .into_any()
}

fn card(app: App, pane: Pane, FightOutcome { winner, at_ms, .. }: FightOutcome) -> AnyView {
    let (is_closed, rows) = (RwSignal::new(false), app.runs.derive_from_pane(pane, rows));
    let row = move |ResultRow { name, team, tally, died }| {
        let (bot, times) = (
            name.clone(),
            if tally.deaths > 1 { format!("{} × · ", tally.deaths) } else { String::new() },
        );
        let death = died.map(|tick| {
            let show = move |_| {
                app.focus_pane(pane);
                app.send(ViewCommand::ShowDeath { tick, bot: bot.clone() });
            };
            view! {
                {times}
                <button class="link" aria-label=format!("Why did {name} die?") on:click=show>
                    "why?"
                </button>
            }
        });
        let cell =
            |points: f64| view! { <td>{(points >= 0.5).then(|| format!("{points:.0}"))}</td> };
        let cells = [tally.damage, tally.healing, tally.damage_taken, tally.interrupts.into()]
            .map(cell)
            .collect_view();
        view! {
            <tr>
                <th scope="row" class=team.to_string()>
                    {name.to_string()}
                </th>
                {cells}
                <td>{death}</td>
            </tr>
        }
    };
    let ending = app.runs.with_document(|document| match &document.goal {
        Some(goal) if winner == goal.team.into() => {
            format!("{} met its goal", words::sentence_case(goal.team))
        }
        Some(goal) => format!("{} missed its goal", words::sentence_case(goal.team)),
        None => verdict(winner).into(),
    });
    let heads = ["Damage", "Healing", "Took", "Interrupts", "Died"]
        .map(|it| view! { <th scope="col">{it}</th> })
        .collect_view();
    view! {
        <section
            class="card outcome"
            aria-label=format!("Result, {pane}")
            hidden=move || is_closed.get()
        >
            <div class="outcome-head">
                <b>{format!("{ending} at {:.1} s.", words::in_seconds(at_ms))}</b>
                {command_button(app, "Run it again", "button", PlaybackCommand::Replay)}
                {icon_button(
                    "Hide the result",
                    "m7 7 10 10M17 7 7 17",
                    move || is_closed.set(true),
                )}
            </div>
            <div
                class="outcome-parts"
                tabindex="0"
                role="group"
                aria-label="Each bot's part"
                hidden=move || app.is_building()
            >
                <table class="figure-table">
                    <thead>
                        <tr>
                            <td></td>
                            {heads}
                        </tr>
                    </thead>
                    <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}

/// By team, and those who did most first.
fn rows(timeline: &Timeline) -> Vec<ResultRow> {
    let players =
        timeline.run().world().units().iter().filter(|(_, it)| it.is_player()).take(MOST_ROWS);
    let mut rows: Vec<_> = players
        .map(|(id, unit)| {
            let tally =
                timeline.analysed().commentary.as_ref().map(|it| it.tally(id)).unwrap_or_default();
            let mut deaths = timeline.chronicle().feed.deaths().take_while(|_| tally.deaths > 0);
            let died =
                deaths.find(|line| line.unit.as_ref() == Some(&unit.name)).map(|line| line.tick);
            ResultRow { name: unit.name.clone(), team: unit.team, tally, died }
        })
        .collect();
    rows.order_by_key(|row| (row.team as u8, -((row.tally.damage + row.tally.healing) as i64)));
    rows
}
