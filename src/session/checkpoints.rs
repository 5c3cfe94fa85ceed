//! Copies of a run at regular ticks, thinned out to stay within a budget of memory.

use std::collections::BTreeMap;

use crate::analysis::AnalysedRun;

/// Ticks between checkpoints, until they have to be thinned out.
const FIRST_INTERVAL: u32 = 20;
/// All checkpoints together, unless two alone are more.
const BUDGET_BYTES: usize = 128 << 20;

pub struct Checkpoints {
    by_tick: BTreeMap<u32, AnalysedRun>,
    interval: u32,
    /// The sum of their footprints.
    bytes: usize,
}

impl Checkpoints {
    pub fn new() -> Self {
        Self { by_tick: BTreeMap::new(), interval: FIRST_INTERVAL, bytes: 0 }
    }

    /// The checkpoints at or before a tick, the latest first.
    pub fn up_to(&self, tick: u32) -> impl Iterator<Item = &AnalysedRun> {
        self.by_tick.range(..=tick).rev().map(|(_, moment)| moment)
    }

    /// Keeps a copy if one is due. One that is there already gives way to one with another watch.
    pub fn offer(&mut self, moment: &AnalysedRun) {
        let tick = moment.run.tick();
        let watched = |it: &AnalysedRun| it.run.watch.as_ref().map(|watch| watch.name.clone());
        if !tick.is_multiple_of(self.interval)
            || self.by_tick.get(&tick).is_some_and(|kept| watched(kept) == watched(moment))
        {
            return;
        }
        self.bytes += moment.footprint();
        self.bytes -=
            self.by_tick.insert(tick, moment.clone()).as_ref().map_or(0, AnalysedRun::footprint);
        while self.bytes > BUDGET_BYTES && self.by_tick.len() > 2 {
            self.interval *= 2;
            let interval = self.interval;
            self.retain(|tick| tick.is_multiple_of(interval));
        }
    }

    /// Forgets `tick` and all that follows.
    pub fn truncate(&mut self, tick: u32) {
        self.retain(|kept| kept < tick);
        if self.by_tick.is_empty() {
            self.interval = FIRST_INTERVAL;
        }
    }

    fn retain(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.by_tick.retain(|&tick, _| is_kept(tick));
        self.bytes = self.by_tick.values().map(AnalysedRun::footprint).sum();
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
impl Checkpoints {
    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut AnalysedRun> {
        self.by_tick.values_mut()
    }
}
