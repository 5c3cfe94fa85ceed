//! The detectors' reports over a whole run, and their folding into findings.

use std::collections::BTreeMap;

use super::{Finding, FindingCause};
use crate::sim::TICKS_PER_SECOND;
use crate::sorting::Sort;
use crate::world::Name;

/// Reports that lie closer together than this are one occasion.
const QUIET_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// What comes after these limits is not kept, so that all of it fits in 8 MB.
const MOST_FINDINGS: usize = 500;
const MOST_STRETCHES: usize = 2000;

/// For each cause and bot, the first and last tick of each unbroken stretch of reports.
#[derive(Debug, Default)]
pub struct Symptoms(BTreeMap<(FindingCause, Name), Vec<(u32, u32)>>);

impl Symptoms {
    pub fn add(&mut self, bot: &Name, cause: FindingCause, tick: u32) {
        let key = (cause, bot.clone());
        if self.0.len() == MOST_FINDINGS && !self.0.contains_key(&key) {
            return;
        }
        let stretches = self.0.entry(key).or_default();
        let has_room = stretches.len() < MOST_STRETCHES;
        match stretches.last_mut() {
            Some((_, last)) if tick <= *last + 1 => *last = tick,
            _ => stretches.extend(has_room.then_some((tick, tick))),
        }
    }

    /// Forgets `tick` and all that follows.
    pub fn truncate(&mut self, tick: u32) {
        self.0.retain(|_, stretches| {
            stretches.retain(|&(first, _)| first < tick);
            stretches.last_mut().map(|(_, last)| *last = (*last).min(tick - 1)).is_some()
        });
    }

    pub fn fold(&self) -> Vec<Finding> {
        let finding =
            |((cause, bot), stretches): (&(FindingCause, Name), &Vec<(u32, u32)>)| Finding {
                kind: cause.kind(),
                cause: cause.into(),
                bot: bot.to_string(),
                tick: stretches[0].0,
                times: stretches.chunk_by(|a, b| b.0 - a.1 <= QUIET_TICKS).count() as u32,
                text: cause.to_string(),
                settings: Vec::new(),
                remedy: None,
                subjects: cause.subjects(),
            };
        let mut findings: Vec<Finding> = self.0.iter().map(finding).collect();
        findings.order_by_key(|finding| finding.tick);
        findings
    }
}
