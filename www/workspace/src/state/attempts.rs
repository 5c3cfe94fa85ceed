//! How a trial's result becomes an attempt, and what an attempt's results say beside a trial.

use arbiter_arena::analysis::words::revision;
use arbiter_arena::lab::{ContestPurpose, Estimate};
use arbiter_arena::scenario::BrainSpec;
use arbiter_arena::world::Faction;

use super::Workspace;
use super::trial::BrainTrial;
use super::workbench::{BrainAttempt, TrialSetting};
use crate::words;

const MOST_ATTEMPTS: usize = 200;
const MOST_RESULTS: usize = 10;

impl Workspace {
    /// The oldest first.
    pub fn attempts_of(&self, team: Faction) -> impl Iterator<Item = &BrainAttempt> {
        let attempts = self.current_workbench().into_iter().flat_map(|it| &it.attempts);
        attempts.filter(move |it| it.team == team)
    }

    pub(crate) fn record_attempt(&mut self, trial: &BrainTrial, successes: Estimate) {
        self.amend_workbench(|it| record(&mut it.attempts, trial, successes));
    }
}

impl BrainTrial {
    /// The last of an attempt's results that are most like this trial. With it comes why it cannot
    /// be set beside this trial's, if that is so, such as "against Veteran".
    pub fn result_of(&self, attempt: &BrainAttempt) -> Option<(String, Option<String>)> {
        let own = &self.setting;
        let likeness = |(then, _): &&(TrialSetting, _)| (then == own, then.rival == own.rival);
        let (then, result) = attempt.results.iter().max_by_key(likeness)?;
        let difference = match &then.rival {
            Some(rival) if own.rival != then.rival => Some(format!("against {rival}")),
            _ => (own.scene != then.scene).then(|| "before the scene changed".into()),
        };
        Some((result.clone(), difference))
    }
}

/// A version that has been played before keeps its place in the list, and takes the new result.
fn record(attempts: &mut Vec<BrainAttempt>, trial: &BrainTrial, successes: Estimate) {
    let (brain, team) = (trial.brain(), trial.contest.team);
    if !attempts.iter().any(|it| it.team == team && it.brain == brain) {
        let attempt = next_attempt(attempts, trial);
        attempts.drain(..attempts.len().saturating_sub(MOST_ATTEMPTS - 1));
        attempts.push(attempt);
    }
    let percent = |share: f64| words::percent(share as f32);
    let [low, high] = successes.interval.unwrap_or([0.0, 1.0]).map(percent);
    let verb = if trial.contest.purpose == ContestPurpose::Win { "won" } else { "passed" };
    let result = format!("{verb} {} ({low} to {high})", percent(successes.mean));
    for attempt in attempts.iter_mut().filter(|it| it.team == team) {
        attempt.is_latest = attempt.brain == brain;
        if attempt.is_latest {
            attempt.results.retain(|(setting, _)| *setting != trial.setting);
            attempt.results.drain(..attempt.results.len().saturating_sub(MOST_RESULTS - 1));
            attempt.results.push((trial.setting.clone(), result.clone()));
        }
    }
}

/// It is told as a change to the version that was played last.
fn next_attempt(attempts: &[BrainAttempt], trial: &BrainTrial) -> BrainAttempt {
    let (brain, team) = (trial.brain(), trial.contest.team);
    let earlier = || attempts.iter().filter(|it| it.team == team);
    let last = earlier().next_back().map_or(0, |it| it.number);
    let since = |start: &BrainSpec| revision(start, &brain, trial.scenarios[0].document());
    let change = match earlier().find(|it| it.is_latest) {
        Some(start) if start.number == last => words::capitalised(&since(&start.brain)),
        Some(start) => format!("Attempt {}, with {}", start.number, since(&start.brain)),
        None if brain == BrainSpec::default() => "The default brain".into(),
        None => words::capitalised(&since(&BrainSpec::default())),
    };
    BrainAttempt { number: last + 1, change, brain, team, is_latest: true, results: Vec::new() }
}
