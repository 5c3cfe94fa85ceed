//! The whole run in brief, for every bot: who held its movement, what it cast, and what went wrong.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::Feed;
use super::Finding;
use super::findings::{FindingCause, Symptoms};
use super::source::Claim;
use crate::sorting::Sort;
use crate::world::{Aim, Archetype, Name, Slot, Spell, Unit};

/// Once the lanes hold this many bytes, their older half is forgotten.
const LANE_BYTES: usize = 16 << 20;
const MOST_ENTRIES: usize = LANE_BYTES / size_of::<(u32, MovementHolder)>();

#[derive(Debug, Default)]
pub struct Chronicle {
    /// The lanes have forgotten what happened before this tick.
    start: u32,
    /// The first tick that has yet to be written.
    end: u32,
    lanes: BTreeMap<Name, Lane>,
    entries: usize,
    /// For each tick, a hash of how the units looked as it began.
    appearances: Vec<u64>,
    symptoms: Symptoms,
    pub feed: Feed,
}

/// One bot's part. Both lists are in order of their ticks.
#[derive(Debug, Default)]
pub struct Lane {
    /// Who held the movement from each tick on. Before the first, nobody did.
    pub holders: Vec<(u32, MovementHolder)>,
    /// The casts, by the tick on which each was chosen, which is the one before it began.
    pub casts: Vec<(u32, CastRecord)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MovementHolder {
    Nobody,
    /// A source, with the place that it asked for if it named one.
    Source(Claim, Option<Vec2>),
    Dead,
}

#[derive(Clone, Debug)]
pub struct CastRecord {
    archetype: Arc<Archetype>,
    slot: Slot,
    pub target: Option<Name>,
}

/// One thing that a tick has to say about one bot.
pub(super) enum TickNote {
    Held(MovementHolder),
    Cast(CastRecord),
    Symptom(FindingCause),
}

impl Chronicle {
    pub fn end(&self) -> u32 {
        self.end
    }

    /// The findings, in order of their first ticks.
    pub fn findings(&self) -> Vec<Finding> {
        self.symptoms.fold()
    }

    pub(super) fn write(&mut self, bot: &Name, note: TickNote) {
        let tick = self.end;
        match note {
            TickNote::Symptom(cause) => return self.symptoms.add(bot, cause, tick),
            TickNote::Held(holder) => self.lane(bot).holders.push((tick, holder)),
            TickNote::Cast(cast) => self.lane(bot).casts.push((tick.saturating_sub(1), cast)),
        }
        self.entries += 1;
    }

    pub(super) fn close_tick(&mut self, appearance: u64) {
        self.appearances.push(appearance);
        self.end += 1;
        if self.entries > MOST_ENTRIES {
            self.start = self.start.midpoint(self.end);
            for lane in self.lanes.values_mut() {
                // The last holder from before the cut still holds after it.
                let earlier = lane.holders.partition_point(|&(at, _)| at <= self.start);
                lane.holders.drain(..earlier.saturating_sub(1));
                lane.casts.retain(|&(chosen, _)| chosen >= self.start);
            }
            self.recount();
        }
    }

    fn lane(&mut self, bot: &Name) -> &mut Lane {
        self.lanes.entry(bot.clone()).or_default()
    }

    fn recount(&mut self) {
        let length = |lane: &Lane| lane.holders.len() + lane.casts.len();
        self.lanes.retain(|_, lane| length(lane) > 0);
        self.entries = self.lanes.values().map(length).sum();
    }
}

impl Chronicle {
    pub fn start(&self) -> u32 {
        self.start
    }

    pub fn lanes(&self) -> &BTreeMap<Name, Lane> {
        &self.lanes
    }

    pub(super) fn appearances(&self) -> &[u64] {
        &self.appearances
    }

    /// Forgets `tick` and all that follows, because an edit has changed them.
    pub fn truncate(&mut self, tick: u32) {
        if tick >= self.end {
            return;
        }
        self.start = self.start.min(tick);
        self.end = tick;
        for lane in self.lanes.values_mut() {
            lane.holders.retain(|&(at, _)| at < tick);
            lane.casts.retain(|&(chosen, _)| chosen + 1 < tick);
        }
        self.appearances.truncate(tick as usize);
        self.symptoms.truncate(tick);
        self.feed.truncate(tick);
        self.recount();
    }
}

impl Lane {
    pub fn holder_at(&self, tick: u32) -> &MovementHolder {
        let earlier = &self.holders[..self.holders.partition_point(|&(at, _)| at <= tick)];
        earlier.last().map_or(&MovementHolder::Nobody, |(_, holder)| holder)
    }

    /// Each holder with its first tick and the tick after its last, cut off at `end`. A source that
    /// only changes its destination keeps one span.
    pub fn spans(&self, end: u32) -> impl Iterator<Item = (u32, u32, &MovementHolder)> {
        let is_same = |(_, a): &(u32, MovementHolder), (_, b): &(u32, MovementHolder)| match (a, b)
        {
            (MovementHolder::Source(a, _), MovementHolder::Source(b, _)) => a.source == b.source,
            _ => a == b,
        };
        let firsts = move || self.holders.chunk_by(is_same).map(|chunk| &chunk[0]);
        let ends = firsts().skip(1).map(|&(at, _)| at).chain([end]);
        let spans = firsts().zip(ends).map(move |((at, holder), to)| (*at, to.min(end), holder));
        spans.take_while(move |&(from, ..)| from < end)
    }

    /// For each source that had the movement before `end`: how often it won it, and the ticks for
    /// which it held it. The longest comes first.
    pub fn source_wins(&self, end: u32) -> Vec<(String, u32, u32)> {
        let mut wins = BTreeMap::<_, (u32, u32)>::new();
        for (from, to, holder) in self.spans(end) {
            if let MovementHolder::Source(claim, _) = holder {
                let (times, ticks) = wins.entry(&claim.source).or_default();
                *times += 1;
                *ticks = *ticks + to - from;
            }
        }
        let mut wins: Vec<_> =
            wins.into_iter().map(|(it, won)| (it.to_string(), won.0, won.1)).collect();
        wins.order_by_key(|&(.., ticks)| std::cmp::Reverse(ticks));
        wins
    }

    /// How often each action was started before `end`. The commonest comes first.
    pub fn action_wins(&self, end: u32) -> Vec<(String, u32)> {
        let mut wins = BTreeMap::<_, u32>::new();
        for (_, cast) in self.casts.iter().take_while(|&&(chosen, _)| chosen + 1 < end) {
            *wins.entry(&cast.spell().name.text).or_default() += 1;
        }
        let mut wins: Vec<_> =
            wins.into_iter().map(|(name, times)| (name.clone(), times)).collect();
        wins.order_by_key(|&(_, times)| std::cmp::Reverse(times));
        wins
    }
}

impl CastRecord {
    pub(super) fn new(caster: &Unit, slot: Slot, target: Option<Name>) -> Self {
        Self { archetype: Arc::clone(&caster.archetype), slot, target }
    }

    pub fn spell(&self) -> &Spell {
        &self.archetype.spells[usize::from(self.slot.0)]
    }
}

impl std::fmt::Display for CastRecord {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.spell().name.text)?;
        let target = self.target.as_ref().filter(|_| self.spell().aim != Aim::Caster);
        target.map_or(Ok(()), |target| write!(formatter, " on {target}"))
    }
}
