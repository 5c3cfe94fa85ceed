//! One brain against another, on the same seeds: what the page's card on a brain says.

use std::ops::Range;
use std::sync::Arc;

use super::{Estimate, format_number};
use crate::analysis::what_if::{Observation, Rerun, RerunKind};
use crate::scenario::{Assignment, Measure, Scenario};
use crate::world::Faction;

/// Judges runs from the side of one team.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub team: Faction,
    pub purpose: ContestPurpose,
    /// The most that a run lasts.
    pub ticks: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ContestPurpose {
    Win,
    /// A run succeeds by meeting a task's goal.
    Pass(Assignment),
    /// Only this metric counts.
    Improve(Measure),
}

/// The first thing in which one brain clearly differs from another: its figure less the other's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// In the share of successes.
    Successes(Estimate),
    /// In the team's deaths a fight.
    Deaths(Estimate),
    /// In the seconds to a win, on the seeds that both win.
    Seconds(Estimate),
    Metric(Measure, Estimate),
}

impl Contest {
    /// Whether an [`Observation`] has all that is needed. It has no findings, which a goal may count.
    pub fn can_judge(&self) -> bool {
        !matches!(&self.purpose, ContestPurpose::Pass(task) if !task.needs_only_metrics())
    }

    pub fn reruns(&self, scenario: &Arc<Scenario>, seeds: Range<u64>) -> Vec<Rerun> {
        let kind = match self.purpose {
            ContestPurpose::Win => RerunKind::UntilDecided,
            _ => RerunKind::Whole,
        };
        let rerun = |seed| Rerun { scenario: Arc::clone(scenario), seed, ticks: self.ticks, kind };
        seeds.map(rerun).collect()
    }

    pub fn is_success(&self, run: &Observation) -> bool {
        match &self.purpose {
            ContestPurpose::Pass(task) => {
                task.goal.iter().all(|(it, limit)| limit.margin(it.read(&run.metrics)) >= 0.0)
            }
            _ => run.win_of(self.team).is_some(),
        }
    }

    pub fn share_of_successes(&self, runs: &[Observation]) -> Estimate {
        Estimate::of_shares(&runs.iter().map(|it| self.is_success(it).into()).collect::<Vec<_>>())
    }

    /// How well a run went, on a finer scale than success, so that a few seeds can rank brains.
    pub(super) fn merit(&self, run: &Observation) -> f64 {
        let advantage = run.advantage_of(self.team) / 2.0;
        match self.purpose {
            ContestPurpose::Improve(metric) => -metric.badness(metric.read(&run.metrics)),
            _ if self.is_success(run) => {
                2.0 + advantage - f64::from(run.ticks) / f64::from(self.ticks)
            }
            _ => advantage,
        }
    }

    /// Both lists have the same seeds in the same order.
    pub fn lead(&self, own: &[Observation], other: &[Observation]) -> Option<Lead> {
        let gaps = |read: &dyn Fn(&Observation) -> Option<f64>| -> Vec<f64> {
            own.iter().zip(other).filter_map(|(a, b)| Some(read(a)? - read(b)?)).collect()
        };
        if let ContestPurpose::Improve(metric) = self.purpose {
            let gap = Estimate::of(&gaps(&|run| Some(metric.read(&run.metrics))));
            return gap.is_clear().then_some(Lead::Metric(metric, gap));
        }
        let successes = gaps(&|run| Some(self.is_success(run).into()));
        let deaths = gaps(&|run| Some(run.losses_of(self.team) as f64));
        let seconds = gaps(&|run| Some(f64::from(run.win_of(self.team)?.at_ms) / 1000.0));
        let leads = [
            Lead::Successes(Estimate::of_paired_shares(&successes)),
            Lead::Deaths(Estimate::of(&deaths)),
            Lead::Seconds(Estimate::of(&seconds)),
        ];
        leads.into_iter().find(|it| it.gap().is_clear())
    }

    /// Such as "clearly wins more often, by 25 in 100 fights (95% interval 9 to 41)".
    pub fn in_words(&self, lead: Lead) -> String {
        let Estimate { mean, interval, .. } = lead.gap();
        let either = |more, less| if mean > 0.0 { more } else { less };
        let verb = if self.purpose == ContestPurpose::Win { "wins" } else { "meets the goal" };
        let (claim, unit, scale) = match lead {
            Lead::Successes(_) => {
                (format!("{verb} {} often", either("more", "less")), " in 100 fights", 100.0)
            }
            Lead::Deaths(_) => (format!("loses {} bots", either("more", "fewer")), " a fight", 1.0),
            Lead::Seconds(_) => (format!("wins {}", either("later", "sooner")), " s", 1.0),
            Lead::Metric(metric, _) => {
                (format!("{} {metric}", either("raises", "lowers")), "", 1.0)
            }
        };
        let places = if scale == 1.0 { 100.0 } else { 1.0 };
        let size = |value: f64| format_number((value.abs() * scale * places).round() / places);
        let [low, high] = interval.unwrap_or_default();
        let [near, far] = if mean > 0.0 { [low, high] } else { [high, low] }.map(size);
        format!("clearly {claim}, by {}{unit} (95% interval {near} to {far})", size(mean))
    }
}

impl Lead {
    pub fn gap(self) -> Estimate {
        let (Self::Successes(it) | Self::Deaths(it) | Self::Seconds(it) | Self::Metric(_, it)) =
            self;
        it
    }

    pub fn is_gain(self) -> bool {
        match self {
            Self::Successes(gap) => gap.mean > 0.0,
            Self::Deaths(gap) | Self::Seconds(gap) => gap.mean < 0.0,
            Self::Metric(metric, gap) => metric.badness(gap.mean) < 0.0,
        }
    }
}
