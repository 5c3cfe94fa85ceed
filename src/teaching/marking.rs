//! Marks an answer: it may change only what is allowed, and has to meet the goal on every seed.

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::{AnalysedRun, Chronicle, Finding, FindingKind};
use crate::scenario::{Assignment, InputError, Measure, Scenario, Threshold};
use crate::sim::{Metrics, Simulation, TICKS_PER_SECOND};

/// How an answer did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Nothing forbidden was changed, and no seed failed.
    pub passed: bool,
    /// What was changed although it may not be. An answer with any of this is not run.
    pub forbidden: Vec<String>,
    /// The seeds on which it met every threshold.
    pub passed_seeds: Vec<u64>,
    /// The seeds on which it did not.
    pub failed_seeds: Vec<u64>,
    /// One for each threshold.
    pub outcomes: Vec<Outcome>,
}

/// How an answer did against one threshold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What was measured, such as `deaths`.
    pub measure: String,
    /// The metric's worst value on any seed.
    pub worst: f64,
    /// Whether even that is good enough.
    pub met: bool,
}

/// Marks `answer` by the assignment in `task`. Whatever goal the answer itself carries is ignored.
pub fn mark(task: &Scenario, answer: &Scenario) -> Result<Mark, InputError> {
    Ok(Marking::new(task, answer)?
        .advance(|_| true)
        .expect("it was given all the time that it needs"))
}

/// A marking that is under way, so that a page can do it a little at a time.
pub struct Marking {
    assignment: Assignment,
    answer: Scenario,
    mark: Mark,
    run: Option<(AnalysedRun, Chronicle)>,
}

#[doc(hidden)]
impl Marking {
    pub fn new(task: &Scenario, answer: &Scenario) -> Result<Self, InputError> {
        let assignment = task.0.assignment.clone().ok_or_else(|| {
            InputError::new(
                "assignment",
                "this scenario has none; attach one in the page, under Share",
            )
        })?;
        let forbidden =
            task.0.forbidden_changes(&answer.0).iter().map(ToString::to_string).collect();
        Ok(Self {
            assignment,
            answer: answer.clone(),
            mark: Mark { forbidden, ..Mark::default() },
            run: None,
        })
    }

    /// The seeds that are done.
    pub fn progress(&self) -> usize {
        self.mark.passed_seeds.len() + self.mark.failed_seeds.len()
    }

    /// Works for as long as `has_time` says, and returns the mark once it is whole.
    pub fn advance(&mut self, mut has_time: impl FnMut(&Simulation) -> bool) -> Option<Mark> {
        let is_allowed = self.mark.forbidden.is_empty();
        while let Some(&seed) = self.assignment.seeds.get(self.progress()).filter(|_| is_allowed) {
            let (analysed, chronicle) = self.run.get_or_insert_with(|| {
                self.answer.set_seed(seed);
                (AnalysedRun::new(Arc::new(self.answer.clone())), Chronicle::default())
            });
            while analysed.run.tick() < self.assignment.seconds * TICKS_PER_SECOND {
                has_time(&analysed.run).then(|| analysed.step(chronicle))?;
            }
            let (metrics, findings) = (analysed.run.state.metrics.clone(), chronicle.findings());
            self.run = None;
            self.score(seed, &metrics, &findings);
        }
        self.mark.passed = is_allowed && self.mark.failed_seeds.is_empty();
        Some(self.mark.clone())
    }

    fn score(&mut self, seed: u64, metrics: &Metrics, findings: &[Finding]) {
        let mut is_met = true;
        for (index, (&what, &threshold)) in self.assignment.goal.iter().enumerate() {
            let outcome = Outcome::of(what, threshold, measure(what, metrics, findings));
            is_met &= outcome.met;
            match self.mark.outcomes.get_mut(index) {
                Some(so_far)
                    if threshold.margin(so_far.worst) <= threshold.margin(outcome.worst) => {}
                Some(so_far) => *so_far = outcome,
                None => self.mark.outcomes.push(outcome),
            }
        }
        if is_met { &mut self.mark.passed_seeds } else { &mut self.mark.failed_seeds }.push(seed);
    }
}

impl Outcome {
    fn of(measure: Measure, threshold: Threshold, value: f64) -> Self {
        Self { measure: measure.to_string(), worst: value, met: threshold.margin(value) >= 0.0 }
    }
}

fn measure(what: Measure, metrics: &Metrics, findings: &[Finding]) -> f64 {
    let found = |kind| findings.iter().filter(|finding| finding.kind == kind).count() as f64;
    match what {
        Measure::PriorityInversion => found(FindingKind::PriorityInversion),
        Measure::Starvation => found(FindingKind::Starvation),
        Measure::RequestSpam => found(FindingKind::RequestSpam),
        Measure::StaleTarget => found(FindingKind::StaleTarget),
        Measure::StandingInFire => found(FindingKind::StandingInFire),
        Measure::Outscored => found(FindingKind::Outscored),
        Measure::OutOfMana => found(FindingKind::OutOfMana),
        _ => what.read(metrics),
    }
}
