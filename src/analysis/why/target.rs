//! Why this target, and why not that one. No weight has a say here.

use super::WhyNot;
use crate::analysis::{Inspected, words};
use crate::perception::Sighting;
use crate::scoring::Role;
use crate::world::UnitId;

pub fn why_target(watched: &Inspected<'_>) -> String {
    let name = &watched.unit.name;
    let Some(scan) = watched.thought.scan.as_ref().filter(|_| watched.is_thinking()) else {
        return match watched.unit.owner {
            Some(_) => format!("{name} is a pet, and attacks its owner's target."),
            None => format!("{name} is not scanning for targets."),
        };
    };
    let Some(target) = watched.bot.target() else {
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
        [only] if only.id == target => {
            format!("{name} attacks {enemy}, the only enemy in its scan: {}.", standing(only))
        }
        [first, second, ..] if first.id == target => format!(
            "{name} attacks {enemy}, which ranks first: {}. Next comes {}: {}.",
            standing(first),
            watched.name_of(second.id),
            standing(second)
        ),
        [first, ..] if scan.ranked.iter().any(|it| it.id == target) => format!(
            "{name} stays on {enemy}, although {} ranks first. {}",
            watched.name_of(first.id),
            loyalty(watched)
        ),
        _ => format!("{name} attacks {enemy}, which is beyond its scan but part of its fight."),
    }
}

pub fn why_not_target(watched: &Inspected<'_>, other: UnitId) -> WhyNot {
    let Some(scan) = watched.thought.scan.as_ref().filter(|_| watched.is_thinking()) else {
        return why_target(watched).into();
    };
    let place = |id| scan.ranked.iter().position(|it| Some(it.id) == id);
    let filter = scan.filtered.iter().find(|&&(id, _)| id == other);
    match (place(Some(other)), place(watched.bot.target()), filter) {
        _ if watched.bot.target() == Some(other) => "It is the target.".into(),
        (_, _, Some(&(_, filter))) => {
            format!("It is filtered out before any ranking: {}.", words::filter(filter))
        }
        (Some(own), Some(chosen), _) if chosen < own => format!(
            "It ranks lower: {}, against {} for {}. No weight changes a target's rank.",
            standing(&scan.ranked[own]),
            standing(&scan.ranked[chosen]),
            watched.name_of(scan.ranked[chosen].id)
        ),
        (Some(own), ..) => format!("It has {}. {}", standing(&scan.ranked[own]), loyalty(watched)),
        (None, ..) => "It was not in the last scan.".to_owned(),
    }
    .into()
}

fn standing(sighting: &Sighting<UnitId>) -> String {
    format!("priority {} at {:.0} yd", sighting.priority.0, sighting.distance)
}

fn loyalty(watched: &Inspected<'_>) -> &'static str {
    if watched.unit.role() == Some(Role::Tank) {
        "A tank keeps a boss that it holds, and otherwise prefers an enemy that is on someone else."
    } else {
        "A bot changes its target only for one of a higher priority, not for a nearer one."
    }
}
