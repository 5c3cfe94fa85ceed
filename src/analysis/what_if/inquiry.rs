//! Playing one scenario again, as it is and with remedies.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

use super::{Observation, Remedy, Rerun, RerunKind};
use crate::scenario::{InputError, Link, Scenario};

/// One step of an inquiry plays at most this many ticks of one unit, or else one run. That is about
/// 200 two-minute fights of a party.
const WORK: u64 = 3_000_000;
/// Fewer seeds than this could show nothing clearly.
const LEAST_SEEDS: usize = 4;

/// Whoever makes an inquiry's reruns.
pub trait Reruns {
    /// One observation for each, in their order.
    fn make(
        &self,
        reruns: Vec<Rerun>,
    ) -> impl Future<Output = Result<Vec<Observation>, InputError>>;

    /// A long inquiry says which of its rounds begins, counted from 1.
    fn begin_round(&self, _round: u64, _rounds: u64) {}
}

/// Makes them on this thread, one after another.
pub(in crate::analysis) struct Here;

impl Reruns for Here {
    async fn make(&self, reruns: Vec<Rerun>) -> Result<Vec<Observation>, InputError> {
        Ok(reruns.iter().map(Rerun::run).collect())
    }
}

/// The result of an inquiry whose reruns neither wait nor fail.
pub fn at_once<T>(inquiry: impl Future<Output = Result<T, InputError>>) -> T {
    match pin!(inquiry).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Ok(result)) => result,
        _ => unreachable!("these reruns neither wait nor fail"),
    }
}

pub struct Inquiry<'a, R> {
    pub scenario: Arc<Scenario>,
    /// The task that is being answered, if any. Only what it allows is tried.
    pub task: Option<Arc<Scenario>>,
    pub reruns: &'a R,
}

/// A change, with what came of playing it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TriedRemedy {
    /// The change and its result, in a sentence or two. The wording may change.
    pub text: String,
    /// The same scenario and seed with that change, from the `#` on.
    pub link: String,
    #[doc(hidden)]
    #[serde(skip)]
    pub remedy: Remedy,
    /// A tick shortly before the change shows.
    #[doc(hidden)]
    #[serde(skip)]
    pub parting_tick: u32,
}

/// A remedy, with the scenario that it gives.
#[derive(Clone)]
pub(crate) struct Remedied {
    pub remedy: Remedy,
    pub scenario: Arc<Scenario>,
}

impl Inquiry<'_, Here> {
    /// A scenario that has an assignment is its own task.
    pub(in crate::analysis) fn here(scenario: Arc<Scenario>) -> Self {
        let task = scenario.0.assignment.is_some().then(|| Arc::clone(&scenario));
        Self { scenario, task, reruns: &Here }
    }
}

impl<R: Reruns> Inquiry<'_, R> {
    /// The first `most` of the remedies that are allowed, and that give valid and different scenarios.
    pub(crate) fn admit(
        &self,
        remedies: impl IntoIterator<Item = Remedy>,
        most: usize,
    ) -> Vec<Remedied> {
        let mut admitted: Vec<Remedied> = Vec::new();
        // A file may have thousands of events, and each try copies them all.
        for remedy in remedies.into_iter().take(4 * most + 100) {
            if admitted.len() == most {
                break;
            }
            let mut document = self.scenario.0.clone();
            remedy.apply(&mut document);
            let Ok(scenario) = document.into_scenario() else { continue };
            let is_allowed = self
                .task
                .as_ref()
                .is_none_or(|task| task.0.forbidden_changes(&scenario.0).is_empty());
            if is_allowed
                && scenario != *self.scenario
                && admitted.iter().all(|it| *it.scenario != scenario)
            {
                admitted.push(Remedied { remedy, scenario: scenario.into() });
            }
        }
        admitted
    }

    /// How many runs of this length one step can afford.
    pub(in crate::analysis) fn affordable(&self, ticks: u32) -> usize {
        let units = self.scenario.0.entities().count() as u64;
        (WORK / (units * u64::from(ticks)).max(1)).clamp(1, 500) as usize
    }

    /// The scenario as it is, on its own seed.
    pub(in crate::analysis) async fn play_unchanged(
        &self,
        ticks: u32,
        kind: RerunKind,
    ) -> Result<Observation, InputError> {
        let rerun =
            Rerun { scenario: Arc::clone(&self.scenario), seed: self.scenario.0.seed, ticks, kind };
        Ok(self.reruns.make(vec![rerun]).await?.remove(0))
    }

    /// Each remedy, on the scenario's own seed.
    pub(in crate::analysis) async fn play(
        &self,
        all: &[Remedied],
        ticks: u32,
        kind: RerunKind,
    ) -> Result<Vec<Observation>, InputError> {
        let seed = self.scenario.0.seed;
        let rerun = |it: &Remedied| Rerun { scenario: Arc::clone(&it.scenario), seed, ticks, kind };
        self.reruns.make(all.iter().map(rerun).collect()).await
    }

    /// How many other seeds each of some scenarios can be played on, up to `most`. 0 if too few would be.
    pub(in crate::analysis) fn seeds_for(
        &self,
        scenarios: usize,
        ticks: u32,
        most: usize,
    ) -> usize {
        let seeds = (self.affordable(ticks) / scenarios).min(most);
        if seeds < LEAST_SEEDS { 0 } else { seeds }
    }

    /// Plays the seeds that follow the scenario's own, each until it is decided.
    pub(in crate::analysis) async fn play_other_seeds(
        &self,
        scenario: &Arc<Scenario>,
        seeds: usize,
        ticks: u32,
    ) -> Result<Vec<Observation>, InputError> {
        let rerun = |offset| Rerun {
            scenario: Arc::clone(scenario),
            seed: self.scenario.0.seed.wrapping_add(offset),
            ticks,
            kind: RerunKind::UntilDecided,
        };
        self.reruns.make((1..=seeds as u64).map(rerun).collect()).await
    }

    /// `result` ends the sentence that the remedy begins. `runs` are those without it and with it.
    pub(in crate::analysis) fn report(
        &self,
        tried: &Remedied,
        runs: [&Observation; 2],
        result: &str,
    ) -> TriedRemedy {
        TriedRemedy {
            text: format!("{}, {result}", tried.remedy.premise(&self.scenario.0)),
            link: Link::new(Scenario::clone(&tried.scenario)).fragment(),
            remedy: tried.remedy.clone(),
            parting_tick: runs[0].last_tick_like(runs[1]),
        }
    }
}
