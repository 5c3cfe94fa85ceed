//! The requests that wait for this tick's arbitration, and the order in which they are heard.

use std::cmp::Reverse;

use super::room::make_room;
use super::{Request, Rules, SourceId, Verdict};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Queue<T> {
    /// The requests, in order of submission except during a hearing.
    pub entries: Vec<QueuedRequest<T>>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct QueuedRequest<T> {
    pub request: Request<T>,
    /// Set during a hearing.
    pub verdict: Option<Verdict>,
    /// The request's place in the order of submission.
    arrival: u32,
    /// The last place at which its source asked for this same thing.
    last_asked: u32,
}

impl<T: Copy + PartialEq> Queue<T> {
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Adds a request. If that overfills the queue, returns the weakest. Among equals that is the last
    /// source's newest, so that it does not depend on which source spoke first.
    pub fn push(&mut self, request: Request<T>, rules: &Rules) -> Option<Request<T>> {
        let arrival = self.entries.last().map_or(0, |entry| entry.arrival + 1);
        for earlier in &mut self.entries {
            let same_source = earlier.request.source == request.source;
            if same_source && rules.are_duplicates(&earlier.request, &request) {
                earlier.last_asked = arrival;
            }
        }
        make_room(&mut self.entries);
        self.entries.push(QueuedRequest { request, verdict: None, arrival, last_asked: arrival });
        if self.entries.len() <= rules.queue_limit as usize {
            return None;
        }
        let weakest = (0..self.entries.len()).rev().min_by_key(|&index| {
            let Request { priority, source, .. } = self.entries[index].request;
            (rules.rank(priority), Reverse(source))
        })?;
        Some(self.entries.remove(weakest).request)
    }

    /// Puts the strongest claim first. Among equal priorities that is the `owner` of the movement,
    /// then the first source; and of one source's requests, the one that it made last.
    pub fn sort_for_hearing(&mut self, owner: Option<SourceId>, rules: &Rules) {
        self.entries.sort_unstable_by_key(|entry| {
            let Request { priority, source, .. } = entry.request;
            let is_outsider = Some(source) != owner;
            let rank = Reverse(rules.rank(priority));
            (rank, is_outsider, source, Reverse(entry.last_asked), entry.arrival)
        });
    }

    pub fn sort_by_arrival(&mut self) {
        self.entries.sort_unstable_by_key(|entry| entry.arrival);
    }
}
