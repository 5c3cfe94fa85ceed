//! Why this target, and why not that one. No weight has a say here.

use std::sync::Arc;

use super::{Next, WhyNot};
use crate::analysis::what_if::watch_for;
use crate::analysis::{Inspected, words};
use crate::bots::{Matcher, RankedTarget, TARGET_MARGIN, TargetChoice, TargetRank, TargetRule};
use crate::perception::{Filter, Sighting, TargetPriority};
use crate::scenario::{Document, EventAction, Scenario, Setting, SettingValue, limits};
use crate::sim::Simulation;
use crate::world::{Name, TICK_MS, UnitId, hundredths};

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
        return match scan.ranked.first() {
            Some(first) => format!(
                "{name} has no target. {} has {}.",
                watched.name_of(first.sighting.id),
                standing(watched, first)
            ),
            None if let Some((enemy, why)) = nearest_unseen(watched) => {
                format!("{name} has no target. It does not see {enemy}: {why}.")
            }
            None => format!(
                "{name} has no target: its scan of {} yd found no enemy to attack.",
                watched.bot.kit.scan_range
            ),
        };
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
    let Some(own) = scan.ranked.iter().find(|it| it.sighting.id == target) else {
        return format!("{name} attacks {enemy}.");
    };
    let claim = standing(watched, own);
    match &scan.ranked[..] {
        _ if takes_nearest(watched) => {
            format!("{name} attacks {enemy}, the nearest in its last scan. {NEAREST}")
        }
        [first, ..] if first.sighting.id != target => {
            format!(
                "{name} stays on {enemy}, although {} ranks first. {}",
                watched.name_of(first.sighting.id),
                loyalty()
            )
        }
        [_, second, ..] => format!(
            "{name} attacks {enemy}, which ranks first: {claim}. Next comes {}: {}.",
            watched.name_of(second.sighting.id),
            standing(watched, second)
        ),
        _ => format!("{name} attacks {enemy}, the only enemy in its scan: {claim}."),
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
    if let Some(why) = watched.why_unseen(other) {
        return watched.dated(format!("{} does not see it: {why}.", watched.unit.name)).into();
    }
    let place = |id| scan.ranked.iter().position(|it| Some(it.sighting.id) == id);
    let filter = scan.filtered.iter().find(|&&(id, _)| id == other).map(|&(_, filter)| filter);
    let text = match (place(Some(other)), place(watched.bot.target()), filter) {
        (_, _, Some(filter)) => {
            format!("It is filtered out before any ranking: {}.", words::filter(filter))
        }
        (Some(own), ..) if scan.ranked[own].rank == TargetRank::Never => {
            format!("It has {}.", standing(watched, &scan.ranked[own]))
        }
        (Some(_), Some(_), _) if takes_nearest(watched) => format!(
            "It was not the nearest in the \
            last scan. {NEAREST}"
        ),
        (Some(own), Some(chosen), _) if chosen < own => {
            lower_rank(watched, &scan.ranked[own], &scan.ranked[chosen])
        }
        (Some(own), ..) => {
            format!("It has {}. {}", standing(watched, &scan.ranked[own]), loyalty())
        }
        (None, ..) => "It was not in the last scan.".to_owned(),
    };
    let is_hopeless = matches!(filter, Some(Filter::Dead | Filter::Friendly));
    let remedy = if is_hopeless { None } else { remedy(run_at, watched, other) };
    let (advice, next) =
        remedy.or_else(|| place(Some(other)).and_then(|_| own_rule(watched, other))).unzip();
    WhyNot { text: watched.dated(text + &advice.unwrap_or_default()), next }
}

fn lower_rank(watched: &Inspected<'_>, own: &RankedTarget, chosen: &RankedTarget) -> String {
    let name = watched.name_of(chosen.sighting.id);
    if own.rank != chosen.rank {
        let [own, chosen] = [own, chosen].map(|it| standing(watched, it));
        return format!("It ranks lower: {own}, against {chosen} for {name}.");
    }
    let tie = format!("It has the same priority as {name}, {},", own.rank);
    if (chosen.score * 1000.0).round() != (own.score * 1000.0).round() {
        return format!("{tie} but scores {:.3} against {:.3}.", own.score, chosen.score);
    }
    match hundredths(own.sighting.distance) - hundredths(chosen.sighting.distance) {
        0 => format!("{tie} and was equally near, so the seed decided."),
        farther => format!("{tie} but was {:.2} yd farther away.", f64::from(farther) / 100.0),
    }
}

/// A rule for this bot and this enemy alone, which outranks all others. It changes nothing until a
/// scan finds the enemy, and then it picks it. The last scan has found it, so that is sure to happen.
fn own_rule(watched: &Inspected<'_>, other: UnitId) -> Option<(String, Next)> {
    let (bot, enemy) = (&watched.unit.name, Name::from(watched.name_of(other)));
    let present = watched.brain().map_or(&[][..], |brain| &brain.targets);
    let ranks = present.iter().chain(TargetRule::built_in()).map(|rule| rule.priority);
    let TargetRank::At(highest) = ranks.max()? else { return None };
    let numbers = (1..).map(|number| Name::from(format!("Target rule {number}")));
    let rule = TargetRule {
        name: numbers.into_iter().find(|name| present.iter().all(|rule| rule.name != *name))?,
        who: vec![bot.clone()],
        when: Vec::new(),
        matcher: Matcher::Named(enemy.clone()),
        priority: TargetRank::At(highest + 1),
        consider: Vec::new(),
    };
    let is_possible = highest < TargetRank::HIGHEST
        && present.len() < limits::RULES as usize
        && !takes_nearest(watched)
        && Matcher::from(&*enemy) == rule.matcher;
    let text = format!(
        " A target rule that gives it priority {} would have {bot} attack it as \
        soon as a scan finds it.",
        rule.priority
    );
    is_possible.then(|| {
        (text, Next::AddTargetRule(TargetAdvice { bot: bot.clone(), enemy, rule: rule.into() }))
    })
}

/// A rule that makes an enemy a bot's target.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetAdvice {
    pub bot: Name,
    enemy: Name,
    rule: Box<TargetRule>,
}

impl TargetAdvice {
    /// Puts the rule first in the brain that the bot has at `now_ms`.
    pub fn apply(&self, document: &mut Document, now_ms: u32) {
        document.amend_brain_of(&self.bot, now_ms, |brain| {
            brain.targets.retain(|rule| *rule != *self.rule);
            brain.targets.insert(0, TargetRule::clone(&self.rule));
        });
    }

    /// The tick on which the bot first picks the enemy, in a scenario that has the rule.
    pub fn shows_at(&self, scenario: Arc<Scenario>, latest: u32) -> Option<u32> {
        watch_for(Simulation::new(scenario), latest + SCAN_TICKS, |run| {
            let world = &run.state.world;
            let target = run.state.bots.get(world.find(&self.bot)?)?.target()?;
            (Some(target) == world.find(&self.enemy)).then(|| run.tick() - 1)
        })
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

fn nearest_unseen<'a>(watched: &'a Inspected<'_>) -> Option<(&'a str, String)> {
    let distance = |id| {
        Some(hundredths(watched.run.state.snapshot.get(id)?.contact.at.distance(watched.unit.at)))
    };
    let &(enemy, _) =
        watched.thought.scan.as_ref()?.unseen.iter().min_by_key(|it| distance(it.0))?;
    Some((watched.name_of(enemy), watched.why_unseen(enemy)?))
}

fn takes_nearest(watched: &Inspected<'_>) -> bool {
    watched.tuning().target_choice == TargetChoice::Nearest
}

fn standing(
    watched: &Inspected<'_>,
    RankedTarget { sighting, rule, rank, score, .. }: &RankedTarget,
) -> String {
    if let Some(rule) = rule {
        let scored = if rule.consider.is_empty() {
            String::new()
        } else {
            format!(", and a score of {score:.2}")
        };
        return match rank {
            TargetRank::Never => format!("the priority “never”, from the rule “{}”", rule.name),
            TargetRank::At(_) => format!(
                "priority {rank} (the rule “{}”){scored} at {:.0} yd",
                rule.name, sighting.distance
            ),
        };
    }
    format!(
        "priority {} ({}) at {:.0} yd",
        sighting.priority.0,
        scan_reason(watched, sighting),
        sighting.distance
    )
}

/// Why the scan itself has given an enemy its priority.
pub fn scan_reason(watched: &Inspected<'_>, sighting: &Sighting<UnitId>) -> &'static str {
    let seen = watched.run.state.snapshot.get(sighting.id).map(|seen| seen.contact);
    let (is_boss, is_elite) = seen.map_or((false, false), |it| (it.boss, it.elite));
    let is_capped =
        watched.tuning().elite_cap && seen.is_some_and(|it| it.caster || it.victim.is_some());
    match sighting.priority {
        TargetPriority::CRITICAL if is_boss => "a boss",
        TargetPriority::CRITICAL => "it attacks the group",
        TargetPriority::CASTER if seen.is_some_and(|it| it.player) => "it fights from afar",
        TargetPriority::CASTER => "a caster",
        TargetPriority::ELITE if is_capped => "an elite, held there by the elite cap",
        TargetPriority::ELITE => "an elite in combat",
        TargetPriority::NORMAL if is_elite => "an idle elite",
        TargetPriority::NORMAL => "in combat",
        _ => "idle",
    }
}

fn loyalty() -> String {
    format!(
        "A bot changes its target only for a higher priority, or for a score that is over {TARGET_MARGIN} higher."
    )
}
