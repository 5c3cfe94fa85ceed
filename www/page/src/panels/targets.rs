//! The watched bot's last scan: who ranked where, and who was filtered out for what.

use arbiter_arena::analysis::{Inspected, why};
use arbiter_arena::bots::{PerceptionMode, RankedTarget, TargetRank};
use arbiter_arena::perception::Filter;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::UnitId;
use arena_workspace::commands::PlaybackCommand;
use arena_workspace::words;
use leptos::prelude::*;

use super::decision_time::decision_time;
use super::locks::locks;
use super::why_not::{WhyNotQuestion, why_not_card};
use crate::app::App;
use crate::drawing::perception::snapshot_age;
use crate::widgets::button;

const MOST_ROWS: usize = 30;

#[derive(Clone, Default, PartialEq)]
struct TargetListing {
    summary: String,
    ranked: Vec<Ranked>,
    /// Names with reasons.
    filtered: Vec<(String, String)>,
    /// Names with the time that is left.
    blacklist: Vec<(String, String)>,
}

#[derive(Clone, PartialEq)]
struct Ranked {
    id: UnitId,
    priority: String,
    name: String,
    detail: String,
    is_target: bool,
}

pub fn targets(app: App) -> AnyView {
    let listing = app.runs.derive_from_decision(listing);
    let asked = RwSignal::new(None);
    let question = Memo::new(move |_| {
        let row = listing
            .read()
            .ranked
            .iter()
            .find(|it| Some(it.id) == asked.get() && !it.is_target)
            .cloned()?;
        Some((row.name, WhyNotQuestion::Target(row.id)))
    });
    let ranked = move |Ranked { id, priority, name, detail, is_target }| {
        let ask = move || {
            asked.set(Some(id));
            app.send(PlaybackCommand::SetPlaying(false));
        };
        let why_not = (!is_target).then(|| {
            button("Why not?", "link", ask).attr("aria-label", format!("Why not? {name}"))
        });
        view! {
            <li class:holder=is_target>
                <span class="rung-number">{priority}</span>
                <div class="rung-text">
                    <b>{name}</b>
                    <small>{detail}</small>
                </div>
                {why_not}
            </li>
        }
    };
    let listed = |(name, left): (String, String)| {
        view! {
            <li>
                <span>{name}</span>
                <span>{left}</span>
            </li>
        }
    };
    view! {
        {decision_time(app)}
        <div class="section-head">
            <h3>"Whom it attacks"</h3>
        </div>
        <p class="hint">{move || listing.get().summary}</p>
        <ol class="ladder targets" aria-label="Ranked targets">
            {move || listing.get().ranked.into_iter().map(ranked).collect_view()}
        </ol>
        {why_not_card(app, question.into())}
        <div class="section-head">
            <h3>"Filtered out"</h3>
        </div>
        {move || {
            listing.read().filtered.is_empty().then(|| view! { <p class="hint">"Nobody."</p> })
        }}
        <ul class="pairs" aria-label="Filtered out">
            {move || listing.get().filtered.into_iter().map(listed).collect_view()}
        </ul>
        {locks(app.runs)}
        <div class="section-head">
            <h3>"Blacklist"</h3>
        </div>
        <p class="hint">"A target that no path leads to is ignored for 30 s."</p>
        <ul class="pairs" aria-label="Blacklist">
            {move || listing.get().blacklist.into_iter().map(listed).collect_view()}
        </ul>
        <p class="hint">
            "With snapshots, the shaded squares in the arena are the cells of the grid that a \
             scan reads; the grid ends where the units do. An outline is where the bot believes \
             that a unit is. The longer the time between snapshots, the more the belief lags."
        </p>
    }
    .into_any()
}

fn listing(watched: &Inspected<'_>) -> TargetListing {
    let choice = why::why_target(watched);
    let Some(scan) = watched.thought.scan.as_ref().filter(|_| watched.is_thinking()) else {
        return TargetListing { summary: choice, ..TargetListing::default() };
    };
    let target = watched.target();
    let is_live = watched.tuning().perception_mode == PerceptionMode::Live;
    let seen = match is_live {
        true => "It reads the live world".into(),
        false => snapshot_age(watched),
    };
    let scanned = words::seconds(scan.at_ms);
    let range = watched.kit().scan_range;
    let ranked = scan.ranked.iter().take(MOST_ROWS).map(
        |RankedTarget { sighting, rule, rank, score, .. }| {
            let reason = match rule {
                None => format!("By the scan: {}", why::scan_reason(watched, sighting)),
                Some(rule) if *rank == TargetRank::Never => {
                    format!("Never, by the rule “{}”", rule.name)
                }
                Some(rule) => format!("By the rule “{}” · score {score:.2}", rule.name),
            };
            Ranked {
                id: sighting.id,
                priority: if *rank == TargetRank::Never { "–".into() } else { rank.to_string() },
                name: watched.name_of(sighting.id).into(),
                detail: format!("{reason} · {:.0} yd", sighting.distance),
                is_target: Some(sighting.id) == target,
            }
        },
    );
    // Friends last, since a raid has many.
    let mut filtered = scan.filtered.clone();
    filtered.order_by_key(|&(_, filter)| filter == Filter::Friendly);
    let unseen = scan
        .unseen
        .iter()
        .filter_map(|&(id, _)| Some((id, format!("unseen: {}", watched.why_unseen(id)?))));
    let filtered = unseen.chain(filtered.iter().map(|&(id, it)| (id, words::filter(it).into())));
    let filtered = filtered.take(MOST_ROWS).map(|(id, why)| (watched.name_of(id).into(), why));
    TargetListing {
        summary: format!("{seen}. Its scan at {scanned} took in {range} yd. {choice}"),
        ranked: ranked.collect(),
        filtered: filtered.collect(),
        blacklist: (watched.blacklist().entries(watched.now_ms()))
            .map(|(id, left_ms)| {
                (watched.name_of(id).into(), format!("{} s left", left_ms.div_ceil(1000)))
            })
            .collect(),
    }
}
