//! A bot's statistics and last rulings, kept from its arbiter's records. The arbiter's own ledger
//! takes four times the memory, which tells in a crowd.

use enum_map::EnumMap;
use serde::Serialize;
use smallvec::SmallVec;

use super::Bot;
use crate::movement::{
    Ending, HISTORY_LENGTH, Priority, Record, Request, Ruling, SourceId, Statistics, Verdict,
};
use crate::world::UnitId;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct RequestStats {
    by_verdict: EnumMap<Verdict, u32>,
    by_ending: EnumMap<Ending, u32>,
    by_claim: SmallVec<[(SourceId, Priority, u32); 4]>,
    /// A ring, in which `next` is the oldest.
    history: [Option<StoredRuling>; HISTORY_LENGTH],
    next: u8,
    /// What the entries ask for. Most repeat an earlier one, so there are few.
    requests: Vec<Request<UnitId>>,
}

/// A [`Ruling`], with an index in place of its request.
#[derive(Clone, Copy, Debug, Serialize)]
struct StoredRuling {
    at_ms: u32,
    request: u8,
    verdict: Verdict,
    holder: Option<Priority>,
    direct: bool,
}

impl RequestStats {
    pub fn note(&mut self, record: &Record<UnitId>) {
        let &Ruling { at_ms, ref request, verdict, holder, direct } = match record {
            Record::Ruled(ruling) => ruling,
            Record::Ended { ending, .. } => return count(&mut self.by_ending[*ending]),
        };
        count(&mut self.by_verdict[verdict]);
        let claim = (request.source, request.priority);
        match self.by_claim.iter_mut().find(|it| (it.0, it.1) == claim) {
            Some((.., times)) => count(times),
            None => self.by_claim.push((claim.0, claim.1, 1)),
        }
        let place = usize::from(self.next);
        self.history[place] = None;
        let request = self.index_of(request);
        self.history[place] = Some(StoredRuling { at_ms, request, verdict, holder, direct });
        self.next = ((place + 1) % HISTORY_LENGTH) as u8;
    }

    /// A new request takes the place of one that no entry asks for any more.
    fn index_of(&mut self, request: &Request<UnitId>) -> u8 {
        if let Some(known) = self.requests.iter().position(|it| it == request) {
            return known as u8;
        }
        let is_free = |index: &u8| self.history.iter().flatten().all(|it| it.request != *index);
        let index = (0..u8::MAX).find(is_free).expect("the history is shorter than that");
        match self.requests.get_mut(usize::from(index)) {
            Some(place) => *place = *request,
            None => {
                self.requests.reserve_exact(1);
                self.requests.push(*request);
            }
        }
        index
    }
}

fn count(times: &mut u32) {
    *times = times.saturating_add(1);
}

impl Bot {
    /// Counts of the requests that have had their verdicts.
    pub fn statistics(&self) -> Statistics {
        let request_stats = self.full_stats();
        let mut all = Statistics {
            by_verdict: request_stats.by_verdict.map(|_, times| times.into()),
            by_ending: request_stats.by_ending.map(|_, times| times.into()),
            overrides: self.arbiter.overrides(),
            ..Statistics::default()
        };
        for (source, priority, times) in request_stats.by_claim {
            all.total += u64::from(times);
            *all.by_source.entry(source).or_default() += u64::from(times);
            *all.by_priority.entry(priority).or_default() += u64::from(times);
        }
        all
    }

    /// The last [`HISTORY_LENGTH`] rulings, oldest first.
    pub fn history(&self) -> Vec<Ruling<UnitId>> {
        let RequestStats { history, next, requests, .. } = self.full_stats();
        let (newer, older) = history.split_at(next.into());
        let ruling = |&StoredRuling { at_ms, request, verdict, holder, direct }: &StoredRuling| {
            Ruling { at_ms, request: requests[usize::from(request)], verdict, holder, direct }
        };
        older.iter().chain(newer).flatten().map(ruling).collect()
    }

    /// With the rulings that events have caused since the last step.
    fn full_stats(&self) -> RequestStats {
        let mut request_stats = self.request_stats.clone();
        self.arbiter.unread_records().for_each(|record| request_stats.note(record));
        request_stats
    }
}
