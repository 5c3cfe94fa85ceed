//! The first thing on which two runs disagree: a decision, or whatever can be seen of a unit.

use super::appearance::{Appearance, place_apart_from};
use super::chronicle::{CastRecord, Chronicle, Lane, MovementHolder};
use crate::sim::Simulation;
use crate::world::Name;

#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub tick: u32,
    pub unit: Name,
    /// What the unit does in each run, such as "casts Heal on Mage".
    pub does: [String; 2],
}

impl Divergence {
    /// Only the ticks that both chronicles cover are compared. `runs_at` gives both runs at a tick.
    pub fn between(
        chronicles: [&Chronicle; 2],
        runs_at: impl FnOnce(u32) -> [Simulation; 2],
    ) -> Option<Self> {
        let [left, right] = chronicles.map(Chronicle::appearances);
        let seen = left.iter().zip(right).position(|(a, b)| a != b).map(|tick| tick as u32);
        match (Self::in_decisions(chronicles), seen) {
            (Some(decision), Some(tick)) if decision.tick < tick => Some(decision),
            (_, Some(tick)) => Self::in_appearance(&runs_at(tick)),
            (decision, None) => decision,
        }
    }

    /// A decision is who moves a bot and to what place, or what it casts and on whom.
    fn in_decisions(runs: [&Chronicle; 2]) -> Option<Self> {
        let (start, end) = (runs[0].start().max(runs[1].start()), runs[0].end().min(runs[1].end()));
        let blank = Lane::default();
        let differences = runs.iter().flat_map(|run| run.lanes().keys()).flat_map(|bot| {
            let lanes = runs.map(|run| run.lanes().get(bot).unwrap_or(&blank));
            // A cast that is chosen on the last tick has not been written yet.
            let found =
                [in_movement(lanes, start, end), in_casts(lanes, start, end.saturating_sub(1))];
            found.into_iter().flatten().map(|(tick, does)| Self { tick, unit: bot.clone(), does })
        });
        differences.min_by_key(|difference| difference.tick)
    }

    /// A bot comes before an enemy, since it has panels that explain it.
    fn in_appearance(runs: &[Simulation; 2]) -> Option<Self> {
        let worlds = runs.each_ref().map(|run| &run.state.world);
        let units = runs.iter().flat_map(|run| {
            run.state.world.roster().map(|(id, unit)| (run.state.bots.contains_key(id), &unit.name))
        });
        let differing = units.filter_map(|(is_bot, name)| {
            let looks = worlds.map(|it| Some(Appearance::of(&it.units[it.find(name)?], it)));
            (looks[0] != looks[1]).then_some((is_bot, name, looks))
        });
        let (_, unit, [left, right]) = differing.min_by_key(|&(is_bot, ..)| !is_bot)?;
        let does = [(left, right), (right, left)].map(|pair| match pair {
            (Some(own), Some(other)) => own.contrast(&other),
            (Some(_), None) => "is in the arena".into(),
            (None, _) => "is not there".into(),
        });
        Some(Self { tick: runs[0].tick(), unit: unit.clone(), does })
    }
}

fn in_movement(lanes: [&Lane; 2], start: u32, end: u32) -> Option<(u32, [String; 2])> {
    let differs = |&tick: &u32| match lanes.map(|lane| lane.holder_at(tick)) {
        [MovementHolder::Source(a, to), MovementHolder::Source(b, other)] => {
            a.source != b.source || to != other
        }
        [a, b] => a != b,
    };
    let changes = |lane: &Lane| {
        let ticks = lane.holders.iter().map(|&(tick, _)| tick.max(start));
        ticks.take_while(|&tick| tick < end).find(differs)
    };
    let tick = lanes.into_iter().filter_map(changes).min()?;
    let [left, right] = lanes.map(|lane| lane.holder_at(tick));
    let does = [(left, right), (right, left)].map(|pair| match pair {
        (MovementHolder::Nobody, _) => "is moved by nothing".into(),
        (MovementHolder::Dead, _) => "is dead".into(),
        (MovementHolder::Source(claim, None), _) => format!("obeys {}", claim.source),
        (MovementHolder::Source(claim, Some(to)), other) => {
            let elsewhere =
                if let MovementHolder::Source(_, Some(other)) = other { other } else { to };
            format!("goes to {} for {}", place_apart_from(*to, *elsewhere), claim.source)
        }
    });
    Some((tick, does))
}

fn in_casts(lanes: [&Lane; 2], start: u32, end: u32) -> Option<(u32, [String; 2])> {
    let [ours, theirs] = lanes.map(|lane| {
        let index = |tick| lane.casts.partition_point(|&(chosen, _)| chosen < tick);
        &lane.casts[index(start)..index(end.max(start))]
    });
    let is_same = |((at, a), (other, b)): &(&(u32, CastRecord), &(u32, CastRecord))| {
        at == other && a.target == b.target && a.spell().name.text == b.spell().name.text
    };
    let shared = ours.iter().zip(theirs).take_while(is_same).count();
    let next = [ours.get(shared), theirs.get(shared)];
    let tick = next.iter().flatten().map(|(chosen, _)| *chosen).min()?;
    let does = next.map(|cast| match cast.filter(|(chosen, _)| *chosen == tick) {
        Some((_, cast)) => format!("chooses {cast}"),
        None => "starts nothing".into(),
    });
    Some((tick, does))
}
