//! Detectors for the ways in which bots commonly go wrong; see `docs/why.md`.
//!
//! On each tick a detector looks at one bot, and reports a cause for as long as its fault lasts.
//! The reports of one cause for one bot are then folded into one [`Finding`].

mod cause;
mod choices;
mod contention;
mod diagnosis;
mod evidence;
mod fire;
mod jitter;
mod lag;
mod scoring;
mod server;
mod spam;
mod stale;
mod subjects;
mod symptoms;

use std::sync::Arc;

use serde::Serialize;
use strum::{Display, VariantArray};

use super::what_if::{Inquiry, TriedRemedy, at_once};
use super::{AnalysedRun, Chronicle};
use crate::movement::Verdict;
use crate::scenario::{Scenario, limits};
pub(super) use cause::FindingCause;
pub use diagnosis::Diagnosis;
pub(super) use evidence::{Evidence, Signs};
pub(super) use server::examine as examine_server;
pub(super) use symptoms::Symptoms;

/// One fault of one bot, however often it happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong.
    pub kind: FindingKind,
    /// What the detector saw, by its name in `docs/why.md`.
    pub cause: &'static str,
    /// The bot's name.
    pub bot: String,
    /// The first tick on which it showed.
    pub tick: u32,
    /// On how many occasions it showed. Three quiet seconds part one from the next.
    pub times: u32,
    /// The same in a sentence or two. The wording may change.
    pub text: String,
    /// The keys of the changed settings without which a replay does not have this finding.
    pub settings: Vec<&'static str>,
    /// The change to take back, if a replay has shown that this removes the finding.
    pub remedy: Option<TriedRemedy>,
    #[serde(skip)]
    subjects: &'static [&'static str],
}

impl Finding {
    /// A key that sorts the worst first: by kind, then by how often it happened, then the earliest.
    #[doc(hidden)]
    pub fn mildness(&self) -> impl Ord + use<> {
        use FindingKind::*;
        const WORST_FIRST: [FindingKind; FindingKind::VARIANTS.len()] = [
            FailedUpdate,
            StandingInFire,
            StalePlacement,
            PriorityInversion,
            Starvation,
            SpoiltChoice,
            StaleTarget,
            Outscored,
            OutOfMana,
            Jitter,
            RequestSpam,
            CostlyChange,
        ];
        // One bot that takes every worker is worse than its own hang.
        let is_own_harm = self.cause != "workers_hoarded";
        (
            WORST_FIRST.iter().position(|&kind| kind == self.kind),
            is_own_harm,
            std::cmp::Reverse(self.times),
            self.tick,
        )
    }
}

/// What a detector looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A bot keeps turning round.
    Jitter,
    /// A lower priority holds the movement against a higher one.
    PriorityInversion,
    /// A source keeps asking, and never gets its turn.
    Starvation,
    /// A source floods the motion layer or the queue.
    RequestSpam,
    /// A bot acts on a unit that is dead or gone.
    StaleTarget,
    /// A bot is hurt by a hazard for more than a moment.
    StandingInFire,
    /// A heal, a defensive or an interrupt was ready and needed, and lost to another ability.
    Outscored,
    /// A healer cannot pay for its everyday spells while an ally needs them.
    OutOfMana,
    /// A bot's updates hang, throw, or take so long that it is removed.
    FailedUpdate,
    /// A pitfall has a bot pass over the better ability, target or place.
    SpoiltChoice,
    /// An outdated order puts a bot somewhere.
    StalePlacement,
    /// No detector saw a fault, but the side does clearly better without one of the scenario's changes.
    CostlyChange,
}

/// Plays a scenario for `ticks`, and returns what went wrong, the worst first. To name causes, it
/// plays the scenario again without each of its changes from the defaults.
pub fn findings(scenario: impl Into<Arc<Scenario>>, ticks: u32) -> Vec<Finding> {
    let (scenario, ticks) = (scenario.into(), ticks.min(limits::TICKS));
    let (mut run, mut chronicle) = (AnalysedRun::new(Arc::clone(&scenario)), Chronicle::default());
    (0..ticks).for_each(|_| run.step(&mut chronicle));
    let found = chronicle.findings();
    at_once(Inquiry::here(scenario).diagnose(&found, ticks)).complete(found)
}

/// What the detectors remember of one bot.
#[derive(Clone, Debug, Default)]
pub(super) struct Detectors {
    movers: jitter::Movers,
    commands: spam::Commands,
    fire: fire::Burning,
    choices: scoring::Choices,
    held_ms: u32,
}

impl Detectors {
    pub fn examine(&mut self, evidence: &Evidence<'_>, report: &mut impl FnMut(FindingCause)) {
        let mut report = |cause: Option<FindingCause>| cause.map(&mut *report);
        let unit = evidence.unit;
        if unit.auras.is_controlled() || unit.speed() == 0.0 || unit.cast.is_some() {
            self.held_ms = evidence.now_ms();
        }
        for ruling in evidence.rulings() {
            // Most requests only repeat the one that runs, and those show nothing.
            if ruling.verdict != Verdict::Duplicate {
                report(contention::inversion(ruling, evidence));
                report(contention::starvation(ruling, evidence, self.held_ms));
                report(self.commands.examine(ruling, evidence));
            }
            report(choices::misjudged_duplicate(ruling, evidence));
        }
        report(self.movers.examine(evidence));
        report(stale::examine(evidence));
        report(choices::cut_off(evidence));
        report(choices::capped_elite(evidence));
        report(self.fire.examine(evidence));
        report(self.choices.passed_over(evidence));
        report(self.choices.landed_cast(evidence));
        report(self.choices.dry(evidence));
    }
}
