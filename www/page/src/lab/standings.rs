//! A tournament's ranking and its table of meetings. Each count opens one of its fights.

use std::sync::Arc;

use arbiter_arena::lab::{Fight, Placing, PlacingVerdict, Standings};
use arena_workspace::commands::LabCommand;
use arena_workspace::state::lab::experiment::Experiment;
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::{button, caution, hint, meter};

/// What the table's buttons need, once the view has been built.
#[derive(Clone, Copy)]
struct Table {
    app: App,
    experiment: StoredValue<Arc<Experiment>>,
}

pub fn standings(app: App, experiment: Arc<Experiment>) -> AnyView {
    let Some(league) = &experiment.league else { return ().into_any() };
    let standings = league.tournament.standings(&experiment.results);
    let table = Table { app, experiment: StoredValue::new(Arc::clone(&experiment)) };
    let ranking = standings.ranking();
    let rivals = if league.tournament.is_league() { &ranking[..] } else { &[] };
    let row = |(index, own): (usize, &Placing)| {
        let fights = standings.fights(own, None);
        let total = |verdict| view! { <td>{table.total(own, &fights, verdict)}</td> };
        let meeting = |rival: &Placing| {
            view! { <td class="meeting">{table.meeting(own, rival, &standings.fights(own, Some(rival)))}</td> }
        };
        let (share, [low, high]) =
            (own.wins as f32 / own.runs as f32, own.interval.map(|it| it * 100.0));
        view! {
            <tr>
                <td>{format!("{}{}", own.rank, if own.tied { "=" } else { "" })}</td>
                <th scope="row" title=own.source.clone()>
                    <small>{(!rivals.is_empty()).then(|| letter(index))}</small>
                    {own.brain.clone()}
                </th>
                <td class="share">
                    {meter(share)}<b>{words::percent(share)}</b>
                    <small>
                        {format!("{low:.0} to \
                        {high:.0}")}
                        {own.seconds_to_win.map(|it| format!(" · in {it:.1} s"))}
                    </small>
                </td>
                {[PlacingVerdict::Won, PlacingVerdict::Drawn, PlacingVerdict::Lost].map(total)}
                {rivals.iter().map(meeting).collect_view()}
            </tr>
        }
    };
    let heading = |(index, rival): (usize, &Placing)| {
        view! {
            <th scope="col" class="meeting">
                <abbr title=format!("Against {}", rival.brain)>{letter(index)}</abbr>
            </th>
        }
    };
    let rejected = league.tournament.rejected().iter();
    let export = move |name: &str, text: fn(Standings<'_>) -> String| {
        if let Some(text) = table.read(text) {
            app.download(name, text.as_bytes());
        }
    };
    view! {
        {rejected
            .map(|it| caution(format!("Not played: {}: {}.", it.source, it.error)))
            .collect_view()}
        <div class="standings" tabindex="0" role="group" aria-label="Standings">
            <table aria-label="Ranking">
                <thead>
                    <tr>
                        {[
                            "Rank",
                            "Brain",
                            "Share won, with its 95% interval",
                            "Won",
                            "Drawn",
                            "Lost",
                        ]
                            .map(|it| view! { <th scope="col">{it}</th> })}
                        {rivals.iter().enumerate().map(heading).collect_view()}
                    </tr>
                </thead>
                <tbody>{ranking.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
        {hint(
            format!(
                "Click a count to watch one of its fights. {}“=” is a tie: on these seeds, no \
                 clear difference in wins.",
                if rivals.is_empty() {
                    ""
                } else {
                    "Under a letter are the wins and losses against that brain. "
                },
            ),
        )}
        <div class="actions">
            {button("Export CSV", "button", move || export("tournament.csv", |it| it.to_csv()))}
            {button(
                "Export JSON",
                "button",
                move || export("tournament.json", |it| it.to_json().to_string()),
            )}
        </div>
    }
    .into_any()
}

/// A to Z, and then AA. Numbers would be taken for ranks.
fn letter(index: usize) -> String {
    let first = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{first}{}", char::from(b'A' + (index % 26) as u8))
}

fn count(fights: &[Fight<'_>], verdict: PlacingVerdict) -> usize {
    fights.iter().filter(|it| it.verdict == verdict).count()
}

impl Table {
    fn read<T>(self, read: impl FnOnce(Standings<'_>) -> T) -> Option<T> {
        let experiment = self.experiment.get_value();
        Some(read(experiment.league.as_ref()?.tournament.standings(&experiment.results)))
    }

    fn total(self, own: &Placing, fights: &[Fight<'_>], verdict: PlacingVerdict) -> AnyView {
        let (number, word) = (count(fights, verdict), format!("{verdict:?}").to_lowercase());
        let first = fights.iter().find(|it| it.verdict == verdict);
        let label = format!("{}: {number} {word}", own.brain);
        first.map_or("0".into_any(), |it| self.replay(number.to_string(), label, "", it))
    }

    /// It opens a fight that goes as most of them do.
    fn meeting(self, own: &Placing, rival: &Placing, fights: &[Fight<'_>]) -> Option<AnyView> {
        let [wins, losses] =
            [PlacingVerdict::Won, PlacingVerdict::Lost].map(|it| count(fights, it));
        let commonest = [PlacingVerdict::Drawn, PlacingVerdict::Lost, PlacingVerdict::Won]
            .into_iter()
            .max_by_key(|&it| count(fights, it));
        let typical = fights.iter().find(|it| Some(it.verdict) == commonest)?;
        let class = if wins > losses {
            "met"
        } else if wins < losses {
            "missed"
        } else {
            ""
        };
        let text = format!("{wins}–{losses}");
        Some(self.replay(
            text.clone(),
            format!("{} against {}: {text}", own.brain, rival.brain),
            class,
            typical,
        ))
    }

    fn replay(
        self,
        text: String,
        label: String,
        class: &'static str,
        fight: &Fight<'_>,
    ) -> AnyView {
        let (app, meeting, seed) = (self.app, fight.meeting, fight.run.seed);
        let open = move |_| {
            let Some(link) = self.read(|it| it.replay(meeting, seed)).flatten() else { return };
            let experiment = self.experiment.get_value();
            let batch = experiment.results.batch();
            let caption = format!("Seed {seed}. In blue: {}.", batch.variants()[meeting].label);
            app.send(LabCommand::ViewRun { link: Box::new(link), caption, ticks: batch.ticks() });
        };
        view! {
            <button class=format!("link {class}") aria-label=label on:click=open>
                {text}
            </button>
        }
        .into_any()
    }
}
