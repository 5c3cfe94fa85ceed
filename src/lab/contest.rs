//! A brain against the default, on the same seeds: what the page's verdict card says.

use super::{Estimate, Run};
use crate::scenario::Assignment;

use crate::world::Faction;

/// Judges runs from the side of one team.
#[derive(Clone, Copy)]
pub struct Contest<'a> {
    pub team: Faction,
    /// With a task, a run succeeds by meeting its goal. Otherwise it has to win.
    pub task: Option<&'a Assignment>,
}

impl Contest<'_> {
    /// Whether a [`Run`] has all that is needed. It has no findings, which a goal may count.
    pub fn can_judge(self) -> bool {
        self.task.is_none_or(Assignment::needs_only_metrics)
    }

    pub fn is_success(self, run: &Run) -> bool {
        match self.task {
            Some(task) => {
                task.goal.iter().all(|(it, limit)| limit.margin(it.read(&run.metrics)) >= 0.0)
            }
            None => run.outcome.is_some_and(|it| it.winner == self.team.into()),
        }
    }

    /// The team's own.
    pub fn deaths(self, run: &Run) -> u64 {
        if self.team == Faction::Red { run.red_deaths } else { run.metrics.deaths - run.red_deaths }
    }

    /// In the share of successes.
    pub fn gain(self, own: &[Run], usual: &[Run]) -> Estimate {
        let gain = |(a, b)| f64::from(self.is_success(a)) - f64::from(self.is_success(b));
        Estimate::of_paired_shares(&own.iter().zip(usual).map(gain).collect::<Vec<_>>())
    }
}
