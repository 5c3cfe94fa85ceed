//! The fight as a list of lines, each with its tick.

use crate::world::{Name, TICK_MS};

/// Beyond this many lines only deaths and the outcome are kept, and beyond twice as many, no deaths.
const MOST_LINES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct FeedLine {
    /// The first tick at which it shows in the arena.
    pub tick: u32,
    pub kind: FeedKind,
    /// The unit that the line is most about.
    pub unit: Option<Name>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum FeedKind {
    /// A bot died.
    Death,
    /// A bot's updates fail, or the scheduler has removed it.
    Failure,
    /// An enemy died.
    Kill,
    Mechanic,
    Interrupt,
    Heal,
    Phase(u8),
    Flag,
    Outcome,
}

impl FeedLine {
    /// The time at which it happened, which is during the tick before the one that shows it.
    pub fn at_ms(&self) -> u32 {
        self.tick.saturating_sub(1) * TICK_MS
    }
}

#[derive(Debug, Default)]
pub struct Feed {
    /// In order of their ticks.
    lines: Vec<FeedLine>,
    outcome_tick: Option<u32>,
}

impl Feed {
    pub fn lines(&self) -> &[FeedLine] {
        &self.lines
    }

    pub fn up_to(&self, tick: u32) -> &[FeedLine] {
        &self.lines[..self.lines.partition_point(|line| line.tick <= tick)]
    }

    pub fn deaths(&self) -> impl DoubleEndedIterator<Item = &FeedLine> {
        self.lines.iter().filter(|line| line.kind == FeedKind::Death)
    }

    /// The tick at which the fight is decided, if the feed has got that far.
    pub fn outcome_tick(&self) -> Option<u32> {
        self.outcome_tick
    }

    pub(super) fn add(&mut self, line: FeedLine) {
        let room = match line.kind {
            FeedKind::Outcome => usize::MAX,
            FeedKind::Death => 2 * MOST_LINES,
            _ => MOST_LINES,
        };
        self.outcome_tick =
            self.outcome_tick.or((line.kind == FeedKind::Outcome).then_some(line.tick));
        // A mechanic that calls three adds lands three times.
        if self.lines.len() < room && self.lines.last() != Some(&line) {
            self.lines.push(line);
        }
    }

    /// Forgets what the step from `tick` on brought.
    pub(super) fn truncate(&mut self, tick: u32) {
        self.lines.truncate(self.up_to(tick).len());
        self.outcome_tick = self.outcome_tick.filter(|&it| it <= tick);
    }
}
