//! An arbiter's bookkeeping: counts, recent history and unread records.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use enum_map::EnumMap;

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

/// A closed ledger has no books, and notes nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Ledger<T>(Option<Box<Books<T>>>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Books<T> {
    statistics: Statistics,
    /// Oldest first; at most [`HISTORY_LENGTH`].
    history: VecDeque<Ruling<T>>,
    /// Oldest first.
    unread: VecDeque<Record<T>>,
}

impl<T: Copy> Ledger<T> {
    pub fn new() -> Self {
        let (history, unread) = (VecDeque::new(), VecDeque::new());
        Self(Some(Box::new(Books { statistics: Statistics::default(), history, unread })))
    }

    pub fn closed() -> Self {
        Self(None)
    }

    pub fn statistics(&self) -> &Statistics {
        static BLANK: LazyLock<Statistics> = LazyLock::new(Statistics::default);
        self.0.as_ref().map_or_else(|| &*BLANK, |books| &books.statistics)
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Ruling<T>> {
        self.0.iter().flat_map(|books| &books.history)
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Record<T>> {
        self.0.as_mut().map(|books| books.unread.drain(..)).into_iter().flatten()
    }

    pub fn submitted(&mut self, request: &Request<T>) {
        let Some(books) = &mut self.0 else { return };
        books.statistics.total += 1;
        *books.statistics.by_source.entry(request.source).or_default() += 1;
        *books.statistics.by_priority.entry(request.priority).or_default() += 1;
    }

    pub fn ruled(&mut self, ruling: Ruling<T>) {
        let Some(books) = &mut self.0 else { return };
        books.statistics.by_verdict[ruling.verdict] += 1;
        if books.history.len() == HISTORY_LENGTH {
            books.history.pop_front();
        }
        // Left to itself, the history would grow room for 32.
        books.history.reserve_exact(HISTORY_LENGTH - books.history.len());
        books.history.push_back(ruling);
        books.record(Record::Ruled(ruling));
    }

    pub fn overrode(&mut self) {
        let Some(books) = &mut self.0 else { return };
        books.statistics.overrides += 1;
    }

    pub fn ended(&mut self, request: Request<T>, ending: Ending, at_ms: u32) {
        let Some(books) = &mut self.0 else { return };
        books.statistics.by_ending[ending] += 1;
        books.record(Record::Ended { at_ms, request, ending });
    }
}

impl<T> Books<T> {
    fn record(&mut self, record: Record<T>) {
        let time = |record: &Record<T>| match *record {
            Record::Ruled(Ruling { at_ms, .. }) | Record::Ended { at_ms, .. } => at_ms,
        };
        if self.unread.len() >= MOST_UNREAD {
            self.unread.pop_front_if(|oldest| time(oldest) != time(&record));
        }
        self.unread.push_back(record);
    }
}
