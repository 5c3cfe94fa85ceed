//! What a change does for one side over several seeds.

use std::cmp::Ordering;
use std::fmt;

use super::Observation;
use crate::analysis::words;
use crate::world::Faction;

/// Two fights that cost the same lives differ only if one side's damage does by this share.
const NOTICEABLE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct SeedTally {
    seeds: usize,
    better: usize,
    worse: usize,
    /// The bots that the side has lost without the change, and with it.
    losses: [usize; 2],
}

impl SeedTally {
    /// Both lists have the same seeds in the same order.
    pub fn of(side: Faction, without: &[Observation], with: &[Observation]) -> Self {
        let count = |wanted| {
            without.iter().zip(with).filter(|(a, b)| compare(side, b, a) == wanted).count()
        };
        Self {
            seeds: with.len(),
            better: count(Ordering::Greater),
            worse: count(Ordering::Less),
            losses: [without, with].map(|runs| runs.iter().map(|run| run.losses_of(side)).sum()),
        }
    }

    /// A sign test: the lead is at least twice what chance would usually give. The change must not
    /// cost lives in all, either.
    pub fn is_clear(&self) -> bool {
        let lead = self.better.saturating_sub(self.worse);
        lead > 0
            && lead * lead >= 4 * (self.better + self.worse)
            && self.losses[1] <= self.losses[0]
    }

    /// The greater, the more the change is worth.
    pub fn gain(&self) -> (isize, isize) {
        (
            self.losses[0] as isize - self.losses[1] as isize,
            self.better as isize - self.worse as isize,
        )
    }
}

/// `Greater` if the side does better in the first run: by winning, else by its losses, else by damage.
fn compare(side: Faction, first: &Observation, second: &Observation) -> Ordering {
    let win = |run: &Observation| run.win_of(side);
    let progress = |run: &Observation| {
        run.metrics.damage_dealt / win(run).map_or(1.0, |it| f64::from(it.at_ms.max(1)))
    };
    let [ours, theirs] = [first, second].map(progress);
    let by_progress = if (ours - theirs).abs() > NOTICEABLE * theirs {
        ours.total_cmp(&theirs)
    } else {
        Ordering::Equal
    };
    let by_losses = second.losses_of(side).cmp(&first.losses_of(side));
    win(first).is_some().cmp(&win(second).is_some()).then(by_losses).then(by_progress)
}

impl fmt::Display for SeedTally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seeds, better, worse, losses: [without, with] } = *self;
        write!(
            out,
            "in {seeds} fights with other luck, the side does better in {better} and worse in {worse}"
        )?;
        if without != with {
            write!(out, ", and loses {} instead of {without}", words::count(with as u64, "bot"))?;
        }
        Ok(())
    }
}
