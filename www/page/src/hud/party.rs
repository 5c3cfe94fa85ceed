//! The party's frames: each bot's health, and what it is doing. In a large team, only those in trouble.

use arbiter_arena::analysis::{CastRecord, FeedLine};
use arbiter_arena::scenario::Pane;
use arbiter_arena::scoring::Role;
use arbiter_arena::session::Timeline;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Aim, Faction, Name, TICK_MS, Unit, UnitId};
use arena_workspace::commands::ViewCommand;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::words;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::app::App;
use crate::drawing::units::{DIRE, HURT};
use crate::widgets::meter;

/// With more bots than this, only those in trouble have frames…
const MOST_FRAMES: usize = 25;
/// …and no more than this many.
const MOST_IN_TROUBLE: usize = 6;
/// An ability stays in its bot's frame for this many ticks, which is one global cooldown.
const LINGER: u32 = 30;

#[derive(Clone, PartialEq)]
struct PartyFrame {
    name: Name,
    class: String,
    health: f32,
    /// A healer's mana.
    mana: Option<f32>,
    doing: String,
    /// The tick of its death, while it is dead.
    died: Option<u32>,
}

pub fn party(app: App, pane: Pane) -> AnyView {
    let listing = app.runs.derive_from_pane(pane, frames);
    let names =
        Memo::new(move |_| listing.read().0.iter().map(|it| it.name.clone()).collect::<Vec<_>>());
    let open = move |frame: PartyFrame| {
        app.focus_pane(pane);
        match frame.died {
            Some(tick) => app.send(ViewCommand::ShowDeath { tick, bot: frame.name }),
            None => app.send(ViewCommand::Select(Some(SelectedItem::Entity(frame.name)))),
        }
    };
    let row = move |name: Name| {
        let own = name.clone();
        let frame = Memo::new(move |_| listing.read().0.iter().find(|it| it.name == own).cloned());
        let is_selected = move || (app.selected.bot.get().as_ref() == Some(&name)).to_string();
        let content = move || {
            let PartyFrame { name, health, mana, doing, died, .. } = frame.get()?;
            let why = died.map(|_| view! { <span class="link">"why?"</span> });
            let mana = mana.map(|it| view! { <span class="mana">{meter(it)}</span> });
            Some(view! {
                {meter(health)}
                {mana}
                <b>{name.to_string()}</b>
                <small>
                    <span>{doing}</span>
                    {why}
                </small>
            })
        };
        view! {
            <li
                role="option"
                aria-selected=is_selected
                class=move || frame.get().map(|it| it.class)
                on:pointerdown=move |_| {
                    if let Some(it) = frame.get_untracked() {
                        open(it)
                    }
                }
            >
                {content}
            </li>
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let frames = listing.get_untracked().0;
        let place = frames
            .iter()
            .position(|it| Some(&it.name) == app.selected.bot.get_untracked().as_ref());
        let next = match &event.key()[..] {
            "ArrowDown" => place.map_or(0, |it| it + 1),
            "ArrowUp" => place.unwrap_or(0).saturating_sub(1),
            "Enter" => return place.into_iter().for_each(|it| open(frames[it].clone())),
            _ => return,
        };
        event.prevent_default();
        if let Some(frame) = frames.get(next) {
            app.send(ViewCommand::Select(Some(SelectedItem::Entity(frame.name.clone()))));
        }
    };
    view! {
        <div
            class="card party"
            class:crowd=move || listing.read().1
            class:long=move || { names.read().len() > 8 }
            hidden=move || names.read().is_empty()
        >
            {move || listing.read().1.then(|| view! { <h3>"In trouble"</h3> })}
            <ul role="listbox" tabindex="0" aria-label="Party" on:keydown=on_key>
                <For each=move || names.get() key=Name::clone children=row />
            </ul>
        </div>
    }
    .into_any()
}

/// The frames, and whether they are only of those in trouble.
fn frames(timeline: &Timeline) -> (Vec<PartyFrame>, bool) {
    let world = timeline.run().world();
    let mut players: Vec<_> = world.units().iter().filter(|(_, it)| it.is_player()).collect();
    players.order_by_key(|(_, it)| it.team == Faction::Red);
    let is_crowd = players.len() > MOST_FRAMES;
    if is_crowd {
        players.retain(|(_, it)| it.is_alive() && it.health_share() < HURT);
        players.order_by(|a, b| a.1.health_share().total_cmp(&b.1.health_share()));
        players.truncate(MOST_IN_TROUBLE);
    } else if players.iter().all(|(_, it)| it.is_puppet) {
        players.clear();
    }
    let frame = |(id, unit): (UnitId, &Unit)| {
        let (health, now) = (unit.health_share(), timeline.run().tick());
        let state = match health {
            0.0 => "dead",
            ..DIRE => "dire",
            ..HURT => "hurt",
            _ => "well",
        };
        let is_its = |line: &&FeedLine| line.tick <= now && line.unit.as_ref() == Some(&unit.name);
        let died = unit
            .death
            .and_then(|_| timeline.chronicle().feed.deaths().rfind(is_its))
            .map(|line| line.tick);
        let doing = match unit.death {
            Some(_) => "dead".into(),
            None if is_crowd => healer_of(id, timeline)
                .map_or(words::percent(health), |it| format!("healed by {it}")),
            None => doing(id, unit, timeline).unwrap_or_default(),
        };
        let team = if unit.team == Faction::Red { "red" } else { "blue" };
        let role = unit.role().map(|it| it.to_string()).unwrap_or_default();
        let mana =
            (unit.role() == Some(Role::Healer) && unit.is_alive()).then(|| unit.resource_share());
        PartyFrame {
            name: unit.name.clone(),
            class: format!("{state} {team} {role}"),
            health,
            mana,
            doing,
            died,
        }
    };
    (players.into_iter().map(frame).collect(), is_crowd)
}

fn healer_of(id: UnitId, timeline: &Timeline) -> Option<Name> {
    let heals_it = |unit: &&Unit| {
        unit.cast.is_some_and(|cast| cast.target == id && unit.spell(cast.slot).heals())
    };
    let units = timeline.run().world().units();
    let over_time =
        || units.get(units[id].auras.0.iter().find(|it| it.spec.heal_per_s > 0.0)?.caster);
    units.values().find(heals_it).or_else(over_time).map(|unit| unit.name.clone())
}

fn doing(id: UnitId, unit: &Unit, timeline: &Timeline) -> Option<String> {
    let (run, lane) = (timeline.run(), timeline.chronicle().lanes().get(&unit.name)?);
    if unit.auras.is_controlled() {
        return Some("not in control".into());
    }
    let earlier = &lane.casts[..lane.casts.partition_point(|&(chosen, _)| chosen + 1 < run.tick())];
    let is_recent = |(chosen, cast): &&(u32, CastRecord)| {
        unit.cast.is_some()
            || cast.spell().cast_ms == 0 && run.tick() <= chosen + LINGER
            || run.tick() <= chosen + cast.spell().cast_ms / TICK_MS + 4
                && unit.still_ms >= cast.spell().cast_ms
    };
    let cast =
        earlier.last().filter(is_recent).map(|(_, cast)| match (cast.spell(), &cast.target) {
            (spell, Some(target)) if spell.aim == Aim::Ally && spell.heals() => {
                format!("heals {target}")
            }
            (spell, _) if spell.area.is_some() && spell.heals() => "heals the group".into(),
            (spell, _) => spell.name.text.clone(),
        });
    let walk = run.bot(id)?.mover.map(|source| format!("moving: {}", words::source(source, run)));
    walk.or(cast)
}
