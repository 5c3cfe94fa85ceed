//! An arbiter's bookkeeping: counts, recent history and unread records.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use enum_map::EnumMap;

use super::room::growth;
use super::{Ending, Priority, Record, Request, Ruling, SourceId, Verdict};

/// How many rulings an arbiter remembers.
pub const HISTORY_LENGTH: usize = 20;

/// How many records an arbiter keeps for a game that does not drain them.
pub const MOST_UNREAD: usize = 1024;

/// Counts over an arbiter's whole life.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Statistics {
    /// Requests submitted. After an arbitration, `by_verdict` adds up to this.
    pub total: u64,
    /// Requests by the verdict that they got.
    pub by_verdict: EnumMap<Verdict, u64>,
    /// Requests by who made them.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_pairs"))]
    pub by_source: BTreeMap<SourceId, u64>,
    /// Requests by priority.
    pub by_priority: BTreeMap<Priority, u64>,
    /// Accepted requests by how they ended.
    pub by_ending: EnumMap<Ending, u64>,
    /// Accepted requests that took the movement from a lower priority.
    pub overrides: u64,
}

/// A `SourceId` is not a string, so it cannot be a key in JSON.
#[cfg(feature = "serde")]
fn as_pairs<S: serde::Serializer>(
    map: &BTreeMap<SourceId, u64>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(map)
}

/// A closed ledger has neither a history nor records, and notes nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Ledger<T> {
    kept: Option<Box<KeptRulings<T>>>,
    /// Oldest first.
    unread: Option<VecDeque<Record<T>>>,
    /// As in [`Statistics`]. The records do not show these, so they are counted even without a history.
    pub overrides: u64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct KeptRulings<T> {
    statistics: Statistics,
    /// Oldest first; at most [`HISTORY_LENGTH`].
    history: VecDeque<Ruling<T>>,
}

impl<T: Copy> Ledger<T> {
    pub fn new() -> Self {
        let kept = KeptRulings { statistics: Statistics::default(), history: VecDeque::new() };
        Self { kept: Some(Box::new(kept)), ..Self::without_history() }
    }

    pub fn without_history() -> Self {
        Self { unread: Some(VecDeque::new()), ..Self::closed() }
    }

    pub fn closed() -> Self {
        Self { kept: None, unread: None, overrides: 0 }
    }

    pub fn statistics(&self) -> &Statistics {
        static BLANK: LazyLock<Statistics> = LazyLock::new(Statistics::default);
        self.kept.as_ref().map_or_else(|| &*BLANK, |kept| &kept.statistics)
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Ruling<T>> {
        self.kept.iter().flat_map(|kept| &kept.history)
    }

    #[cfg(feature = "engine")]
    pub fn unread(&self) -> impl Iterator<Item = &Record<T>> {
        self.unread.iter().flatten()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Record<T>> {
        let mut records = self.unread.as_mut().map(|unread| unread.drain(..));
        std::iter::from_fn(move || records.as_mut()?.next())
    }

    pub fn submitted(&mut self, request: &Request<T>) {
        let Some(kept) = &mut self.kept else { return };
        kept.statistics.total += 1;
        *kept.statistics.by_source.entry(request.source).or_default() += 1;
        *kept.statistics.by_priority.entry(request.priority).or_default() += 1;
    }

    pub fn ruled(&mut self, ruling: Ruling<T>) {
        self.record(Record::Ruled(ruling));
        let Some(kept) = &mut self.kept else { return };
        kept.statistics.by_verdict[ruling.verdict] += 1;
        if kept.history.len() == HISTORY_LENGTH {
            kept.history.pop_front();
        }
        // Left to itself, the history would grow room for 32.
        kept.history.reserve_exact(HISTORY_LENGTH - kept.history.len());
        kept.history.push_back(ruling);
    }

    pub fn overrode(&mut self) {
        self.overrides += 1;
        let Some(kept) = &mut self.kept else { return };
        kept.statistics.overrides = self.overrides;
    }

    pub fn ended(&mut self, request: Request<T>, ending: Ending, at_ms: u32) {
        self.record(Record::Ended { at_ms, request, ending });
        let Some(kept) = &mut self.kept else { return };
        kept.statistics.by_ending[ending] += 1;
    }

    fn record(&mut self, record: Record<T>) {
        let Some(unread) = &mut self.unread else { return };
        let time = |record: &Record<T>| match *record {
            Record::Ruled(Ruling { at_ms, .. }) | Record::Ended { at_ms, .. } => at_ms,
        };
        if unread.len() >= MOST_UNREAD {
            unread.pop_front_if(|oldest| time(oldest) != time(&record));
        }
        unread.reserve_exact(growth(unread.len(), unread.capacity()));
        unread.push_back(record);
    }
}
