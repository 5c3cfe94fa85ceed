//! The first decision on which two runs disagree.

use super::chronicle::{Cast, Chronicle, Holder, Lane};
use crate::world::Name;

#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub tick: u32,
    pub bot: Name,
    /// What the bot does in each run, such as "casts Heal on Mage".
    pub does: [String; 2],
}

impl Divergence {
    /// A decision is who moves a bot and to what place, or what it casts and on whom. Only the
    /// ticks that both chronicles cover are compared.
    pub fn between(runs: [&Chronicle; 2]) -> Option<Self> {
        let (start, end) = (runs[0].start().max(runs[1].start()), runs[0].end().min(runs[1].end()));
        let blank = Lane::default();
        let differences = runs.iter().flat_map(|run| run.lanes().keys()).flat_map(|bot| {
            let lanes = runs.map(|run| run.lanes().get(bot).unwrap_or(&blank));
            // A cast that is chosen on the last tick has not been written yet.
            let found =
                [in_movement(lanes, start, end), in_casts(lanes, start, end.saturating_sub(1))];
            found.into_iter().flatten().map(|(tick, does)| Self { tick, bot: bot.clone(), does })
        });
        differences.min_by_key(|difference| difference.tick)
    }
}

fn in_movement(lanes: [&Lane; 2], start: u32, end: u32) -> Option<(u32, [String; 2])> {
    let differs = |&tick: &u32| match lanes.map(|lane| lane.holder_at(tick)) {
        [Holder::Source(a, to), Holder::Source(b, other)] => a.source != b.source || to != other,
        [a, b] => a != b,
    };
    let changes = |lane: &Lane| {
        let ticks = lane.holders.iter().map(|&(tick, _)| tick.max(start));
        ticks.take_while(|&tick| tick < end).find(differs)
    };
    let tick = lanes.into_iter().filter_map(changes).min()?;
    let does = lanes.map(|lane| match lane.holder_at(tick) {
        Holder::Nobody => "is moved by nothing".into(),
        Holder::Dead => "is dead".into(),
        Holder::Source(claim, None) => format!("obeys {}", claim.source),
        Holder::Source(claim, Some(to)) => {
            format!("goes to ({:.1}, {:.1}) for {}", to.x, to.y, claim.source)
        }
    });
    Some((tick, does))
}

fn in_casts(lanes: [&Lane; 2], start: u32, end: u32) -> Option<(u32, [String; 2])> {
    let [ours, theirs] = lanes.map(|lane| {
        let index = |tick| lane.casts.partition_point(|&(chosen, _)| chosen < tick);
        &lane.casts[index(start)..index(end.max(start))]
    });
    let is_same = |((at, a), (other, b)): &(&(u32, Cast), &(u32, Cast))| {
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
