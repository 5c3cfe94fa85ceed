//! The frame at the top: the scene's goal, the boss with its phase and cast, or the score between two teams.

use arbiter_arena::scenario::Pane;
use arbiter_arena::sim::{CAPTURES_TO_WIN, Simulation};
use arbiter_arena::world::{EnemyKind, Faction, MarkerKind, Unit, UnitKind};
use arena_workspace::words;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::meter;
use crate::widgets::terms::explained;

#[derive(Clone, PartialEq)]
struct Boss {
    name: String,
    /// Its phase, and whom it attacks.
    state: String,
    health: f32,
    cast: Option<Announcement>,
}

/// The cast that is under way, or else the next mechanic.
#[derive(Clone, PartialEq)]
struct Announcement {
    name: String,
    effect: String,
    left_ms: u32,
    /// `None` until it begins.
    progress: Option<f32>,
}

#[derive(Clone, PartialEq)]
struct OpposingSide {
    team: Faction,
    alive: usize,
    size: usize,
    /// Its health in all, as a share.
    strength: f32,
    /// `None` in a scene without flags.
    captures: Option<u32>,
    has_flag: bool,
}

pub fn opponents(app: App, pane: Pane) -> AnyView {
    let boss = app.runs.derive_from_pane(pane, |timeline| boss(timeline.run()));
    let sides = app.runs.derive_from_pane(pane, |timeline| sides(timeline.run()));
    let goal = app.runs.derive_from_pane(pane, |timeline| goal(timeline.run()));
    let frame = move || {
        goal.get()
            .map(goal_frame)
            .or_else(|| sides.get().map(score))
            .or_else(|| boss.get().map(boss_frame))
    };
    frame.into_any()
}

/// The goal's sentence, and how it stands.
fn goal(run: &Simulation) -> Option<(String, String)> {
    let goal = run.scenario().document().goal.as_ref()?;
    let state = match (run.outcome(), goal.deadline_ms()) {
        (Some(outcome), _) if outcome.winner == goal.team.into() => "met".into(),
        (Some(_), _) => "missed".into(),
        (None, Some(end_ms)) => {
            format!("{} s left", end_ms.saturating_sub(run.world().now_ms()).div_ceil(1000))
        }
        (None, None) => String::new(),
    };
    Some((words::scene_goal(goal), state))
}

fn goal_frame((sentence, state): (String, String)) -> AnyView {
    view! {
        <div class="card boss goal" role="group" aria-label="Goal">
            <p>
                <b>{sentence}</b>
                <span>{state}</span>
            </p>
        </div>
    }
    .into_any()
}

fn boss_frame(Boss { name, state, health, cast }: Boss) -> AnyView {
    let cast = cast.map(|Announcement { name, effect, left_ms, progress }| {
        let name = if progress.is_some() { name } else { format!("Next: {name}") };
        view! {
            <div class="boss-cast" class:coming=progress.is_none()>
                <p>
                    <b>{name}</b>
                    <small>{effect}</small>
                    <span>{format!("{:.1} s", words::in_seconds(left_ms))}</span>
                </p>
                {meter(progress.unwrap_or(0.0))}
            </div>
        }
    });
    view! {
        <div class="card boss" role="group" aria-label="Boss">
            <p>
                <b>{name}</b>
                <small>{explained(&state)}</small>
                <span>{words::percent(health)}</span>
            </p>
            {meter(health)}
            {cast}
        </div>
    }
    .into_any()
}

fn score([blue, red]: [OpposingSide; 2]) -> AnyView {
    let middle = match blue.captures.zip(red.captures) {
        Some((blue, red)) => {
            (format!("{blue} – {red}"), format!("first to {CAPTURES_TO_WIN} flags"))
        }
        None => (format!("{} – {}", blue.alive, red.alive), "still standing".into()),
    };
    let side = |OpposingSide { team, alive, size, strength, has_flag, .. }| {
        let flag = if has_flag { " · has the flag" } else { "" };
        view! {
            <div class=team.to_string()>
                <b>{words::sentence_case(team)}</b>
                {meter(strength)}
                <small>{format!("{alive} of {size} alive{flag}")}</small>
            </div>
        }
    };
    view! {
        <div class="card score" role="group" aria-label="Score">
            {side(blue)}
            <p>
                <b>{middle.0}</b>
                <small>{middle.1}</small>
            </p>
            {side(red)}
        </div>
    }
    .into_any()
}

/// The strongest enemy in the fight, if it is an elite or a boss.
fn boss(run: &Simulation) -> Option<Boss> {
    let (world, now_ms) = (run.world(), run.world().now_ms());
    let is_strong =
        |unit: &Unit| matches!(unit.kind, UnitKind::Enemy(EnemyKind::Boss | EnemyKind::Elite));
    let fighting = world
        .units()
        .iter()
        .filter(|(_, it)| is_strong(it) && it.is_alive() && it.is_in_combat(now_ms));
    let (id, unit) = fighting.min_by(|a, b| b.1.max_health.total_cmp(&a.1.max_health))?;
    let (encounter, phase) = world.encounter_of(id)?;
    let state = [
        (!encounter.phases.is_empty())
            .then(|| format!("phase {phase} of {}", encounter.phases.len() + 1)),
        unit.target.and_then(|it| world.units().get(it)).map(attacks),
    ];
    let casting = unit.cast.map(|cast| {
        let spell = unit.spell(cast.slot);
        let effect = words::effect(spell, cast.harm / spell.harm().max(f32::EPSILON));
        let stoppable = if cast.danger > 0 { "; can be interrupted" } else { "" };
        Announcement {
            name: spell.name.text.clone(),
            effect: effect + stoppable,
            left_ms: cast.ends_ms.saturating_sub(now_ms),
            progress: Some(cast.progress(now_ms)),
        }
    });
    let next = || {
        let (left_ms, spell, effect) = words::coming_mechanics(run, id).into_iter().next()?;
        Some(Announcement { name: spell, effect, left_ms, progress: None })
    };
    let state = state.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    Some(Boss {
        name: unit.name.to_string(),
        state,
        health: unit.health_share(),
        cast: casting.or_else(next),
    })
}

/// `None` unless both teams have bots.
fn sides(run: &Simulation) -> Option<[OpposingSide; 2]> {
    let world = run.world();
    let flags = || world.markers().iter().filter(|it| it.kind == MarkerKind::Flag);
    let side = |team: Faction, captures: u32| {
        let members = || world.units().values().filter(move |it| it.is_player() && it.team == team);
        let size = Some(members().count()).filter(|&it| it > 0)?;
        Some(OpposingSide {
            team,
            alive: members().filter(|it| it.is_alive()).count(),
            size,
            strength: members().map(Unit::health_share).sum::<f32>() / size as f32,
            captures: flags().next().map(|_| captures),
            has_flag: flags()
                .filter_map(|it| world.units().get(it.carrier?))
                .any(|it| it.team == team),
        })
    };
    let [blue, red] = run.captures();
    Some([side(Faction::Blue, blue)?, side(Faction::Red, red)?])
}

/// With the stacks that a boss has put on its victim, which decide when tanks swap.
fn attacks(victim: &Unit) -> String {
    let debuffs = victim.auras.0.iter().filter(|it| it.harmful && it.spec.max_stacks > 1);
    match debuffs.map(|it| it.stacks).max() {
        Some(stacks) => {
            format!("attacks {} ({})", victim.name, words::count(stacks.into(), "stack"))
        }
        None => format!("attacks {}", victim.name),
    }
}
