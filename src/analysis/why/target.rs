//! Why this target, and why not that one. No weight has a say here.

use super::{Next, WhyNot};
use crate::analysis::what_if::watch_for;
use crate::analysis::{Inspected, words};
use crate::bots::TargetChoice;
use crate::perception::{Filter, Sighting, TargetPriority};
use crate::scenario::{EventAction, Setting, SettingValue};
use crate::scoring::Role;
use crate::sim::Simulation;
use crate::world::{TICK_MS, UnitId, hundredths};

/// A bot scans at least this often.
const SCAN_TICKS: u32 = 50;
const NEAREST: &str = "Bots are set to take the nearest enemy, whatever its priority.";

pub fn why_target(watched: &Inspected<'_>) -> String {
    watched.dated(choice(watched))
}

fn choice(watched: &Inspected<'_>) -> String {
    let name = &watched.unit.name;
    let Some(scan) = watched.thought.scan.as_ref().filter(|_| watched.is_thinking()) else {
        return match watched.unit.owner {
            Some(_) => format!("{name} is a pet, and attacks its owner's target."),
            None => format!("{name} is not scanning for targets."),
        };
    };
    let Some(target) = watched.bot.target() else {
        if watched.bot.is_resting(watched.now_ms()) && !scan.ranked.is_empty() {
            return format!("{name} has no target: its group is resting, and starts no fight.");
        }
        return format!(
            "{name} has no target: its scan of {} yd found no enemy to attack.",
            watched.bot.kit.scan_range
        );
    };
    let enemy = watched.name_of(target);
    let is_dead = watched.run.state.world.units.get(target).is_none_or(|it| !it.is_alive());
    if is_dead {
        let age_ms =
            watched.thought.at_ms.saturating_sub(watched.run.state.snapshot.taken_ms.unwrap_or(0));
        return format!(
            "{name} still goes for {enemy}, which is no longer there to fight. Its snapshot is {age_ms} ms old."
        );
    }
    match &scan.ranked[..] {
        all if takes_nearest(watched) && all.iter().any(|it| it.id == target) => {
            format!("{name} attacks {enemy}, the nearest in its last scan. {NEAREST}")
        }
        [only] if only.id == target => {
            format!(
                "{name} attacks {enemy}, the only enemy in its scan: {}.",
                standing(watched, only)
            )
        }
        [first, second, ..] if first.id == target => format!(
            "{name} attacks {enemy}, which ranks first: {}. Next comes {}: {}.",
            standing(watched, first),
            watched.name_of(second.id),
            standing(watched, second)
        ),
        [first, ..] if scan.ranked.iter().any(|it| it.id == target) => format!(
            "{name} stays on {enemy}, although {} ranks first. {}",
            watched.name_of(first.id),
            loyalty(watched)
        ),
        _ => format!("{name} attacks {enemy}, which is beyond its scan but part of its fight."),
    }
}

/// `run_at` gives a copy of the run as it was at a tick, from where a change can be tried.
pub fn why_not_target(
    run_at: &dyn Fn(u32) -> Simulation,
    watched: &Inspected<'_>,
    other: UnitId,
) -> WhyNot {
    let Some(scan) = watched.thought.scan.as_ref().filter(|_| watched.is_thinking()) else {
        return why_target(watched).into();
    };
    if watched.bot.target() == Some(other) {
        return "It is the target.".to_owned().into();
    }
    let place = |id| scan.ranked.iter().position(|it| Some(it.id) == id);
    let filter = scan.filtered.iter().find(|&&(id, _)| id == other).map(|&(_, filter)| filter);
    let text = match (place(Some(other)), place(watched.bot.target()), filter) {
        (_, _, Some(filter)) => {
            format!("It is filtered out before any ranking: {}.", words::filter(filter))
        }
        (Some(_), Some(_), _) if takes_nearest(watched) => {
            format!("It was not the nearest in the last scan. {NEAREST}")
        }
        (Some(own), Some(chosen), _) if chosen < own => {
            lower_rank(watched, &scan.ranked[own], &scan.ranked[chosen])
        }
        (Some(own), ..) => {
            format!("It has {}. {}", standing(watched, &scan.ranked[own]), loyalty(watched))
        }
        (None, ..) => "It was not in the last scan.".to_owned(),
    };
    let is_hopeless = matches!(filter, Some(Filter::Dead | Filter::Friendly));
    let remedy = if is_hopeless { None } else { remedy(run_at, watched, other) };
    let (advice, next) = remedy.unzip();
    WhyNot { text: watched.dated(text + &advice.unwrap_or_default()), next }
}

fn lower_rank(
    watched: &Inspected<'_>,
    own: &Sighting<UnitId>,
    chosen: &Sighting<UnitId>,
) -> String {
    let name = watched.name_of(chosen.id);
    if own.priority != chosen.priority {
        let [own, chosen] = [own, chosen].map(|it| standing(watched, it));
        return format!(
            "It ranks lower: {own}, against {chosen} for {name}. No weight changes a target's rank."
        );
    }
    let tie = format!(
        "It has the same priority as {name}, {}, and of equals the nearer comes first.",
        own.priority.0
    );
    match hundredths(own.distance) - hundredths(chosen.distance) {
        0 => format!("{tie} They were equally near, so the seed decided."),
        farther => format!("{tie} It was {:.2} yd farther away.", f64::from(farther) / 100.0),
    }
}

/// Plays on as things are. Failing that, it tries each setting that bears on targets: first from now,
/// and then from the scan that chose the present target, since a bot mostly keeps the one that it has.
fn remedy(
    run_at: &dyn Fn(u32) -> Simulation,
    watched: &Inspected<'_>,
    other: UnitId,
) -> Option<(String, Next)> {
    let tick_of_choice = |run, ticks| {
        watch_for(run, ticks, |run| {
            (run.state.bots.get(watched.id)?.target() == Some(other)).then(|| run.tick() - 1)
        })
    };
    if let Some(tick) = tick_of_choice(watched.run.clone(), SCAN_TICKS) {
        return Some((" A later scan picks it.".into(), Next::AskAt(tick)));
    }
    let (now, chosen) =
        (watched.run.tick().saturating_sub(1), watched.bot.target_since_ms() / TICK_MS);
    let levers = [
        ("perception.target", "best".into(), "If bots went by priority"),
        ("pitfall.elite_cap", false.into(), "Without the elite cap"),
        (
            "perception.snapshot_ms",
            Setting::find("perception.snapshot_ms").ok()?.default_value(),
            "With the usual time between snapshots",
        ),
        ("perception.target", "nearest".into(), "If bots took the nearest enemy"),
    ];
    [now, chosen.min(now)].into_iter().find_map(|tick| {
        let before = run_at(tick);
        levers.iter().find_map(|(key, value, premise)| {
            let value: SettingValue = value.clone();
            if value == before.state.settings.get(Setting::find(key).ok()?) {
                return None;
            }
            let change = EventAction::Set { key: (*key).into(), value };
            let shows_at = tick_of_choice(before.what_if(&change), SCAN_TICKS)?;
            let text = format!(
                " {premise} from {} on, it would be picked at {}.",
                words::seconds(tick * TICK_MS),
                words::seconds(shows_at * TICK_MS)
            );
            Some((text, Next::Try { tick, change: Box::new(change), shows_at }))
        })
    })
}

fn takes_nearest(watched: &Inspected<'_>) -> bool {
    watched.tuning().target_choice == TargetChoice::Nearest
}

fn standing(watched: &Inspected<'_>, sighting: &Sighting<UnitId>) -> String {
    let seen = watched.run.state.snapshot.get(sighting.id).map(|seen| seen.contact);
    let (is_boss, is_elite) = seen.map_or((false, false), |it| (it.boss, it.elite));
    let is_capped =
        watched.tuning().elite_cap && seen.is_some_and(|it| it.caster || it.victim.is_some());
    let reason = match sighting.priority {
        TargetPriority::CRITICAL if is_boss => "a boss",
        TargetPriority::CRITICAL => "it attacks the group",
        TargetPriority::CASTER => "a caster",
        TargetPriority::ELITE if is_capped => "an elite, held there by the elite cap",
        TargetPriority::ELITE => "an elite in combat",
        TargetPriority::NORMAL if is_elite => "an idle elite",
        TargetPriority::NORMAL => "in combat",
        _ => "idle",
    };
    format!("priority {} ({reason}) at {:.0} yd", sighting.priority.0, sighting.distance)
}

fn loyalty(watched: &Inspected<'_>) -> &'static str {
    if watched.bot.target().is_none() && watched.bot.is_resting(watched.now_ms()) {
        "A group that is resting starts no fight."
    } else if watched.unit.role() == Some(Role::Tank) {
        "A tank keeps a boss that it holds, and otherwise prefers an enemy that is on someone else."
    } else {
        "A bot changes its target for one of a higher priority, not for a nearer one. Of equals, \
         it leaves one that is feared or confused for last."
    }
}
