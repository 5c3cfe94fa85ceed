//! An arbiter's bookkeeping: counts, recent history and unread records.

use std::collections::{BTreeMap, VecDeque};

use enum_map::EnumMap;
use serde::{Serialize, Serializer};

use super::{Ending, Priority, Record, Request, Ruling, SourceId, Verdict};

/// How many rulings an arbiter remembers.
pub const HISTORY_LENGTH: usize = 20;

/// Counts over an arbiter's whole life.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Requests submitted. After an arbitration, `by_verdict` adds up to this.
    pub total: u64,
    /// Requests by the verdict that they got.
    pub by_verdict: EnumMap<Verdict, u64>,
    /// Requests by who made them.
    #[serde(serialize_with = "as_pairs")]
    pub by_source: BTreeMap<SourceId, u64>,
    /// Requests by priority.
    pub by_priority: BTreeMap<Priority, u64>,
    /// Accepted requests by how they ended.
    pub by_ending: EnumMap<Ending, u64>,
}

/// A `SourceId` is not a string, so it cannot be a key in JSON.
fn as_pairs<S: Serializer>(map: &BTreeMap<SourceId, u64>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(map)
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Ledger<T> {
    pub statistics: Statistics,
    /// Oldest first; at most [`HISTORY_LENGTH`].
    pub history: VecDeque<Ruling<T>>,
    pub unread: Vec<Record<T>>,
}

impl<T: Copy> Ledger<T> {
    pub fn new() -> Self {
        Self { statistics: Statistics::default(), history: VecDeque::new(), unread: Vec::new() }
    }

    pub fn submitted(&mut self, request: &Request<T>) {
        self.statistics.total += 1;
        *self.statistics.by_source.entry(request.source).or_default() += 1;
        *self.statistics.by_priority.entry(request.priority).or_default() += 1;
    }

    pub fn ruled(&mut self, ruling: Ruling<T>) {
        self.statistics.by_verdict[ruling.verdict] += 1;
        if self.history.len() == HISTORY_LENGTH {
            self.history.pop_front();
        }
        // Left to itself, it would grow to 32.
        self.history.reserve_exact(HISTORY_LENGTH - self.history.len());
        self.history.push_back(ruling);
        self.unread.push(Record::Ruled(ruling));
    }

    pub fn ended(&mut self, request: Request<T>, ending: Ending, at_ms: u32) {
        self.statistics.by_ending[ending] += 1;
        self.unread.push(Record::Ended { at_ms, request, ending });
    }
}
