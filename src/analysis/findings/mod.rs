//! Detectors for the ways in which bots commonly go wrong; see `docs/why.md`.
//!
//! On each tick a detector looks at one bot, and reports a cause for as long as its fault lasts.
//! The reports of one cause for one bot are then folded into one [`Finding`].

mod cause;
mod contention;
mod evidence;
mod fire;
mod jitter;
mod lag;
mod scoring;
mod settings;
mod spam;
mod stale;
mod symptoms;

use std::sync::Arc;

use serde::Serialize;
use strum::{Display, VariantArray};

use super::{AnalysedRun, Chronicle};
use crate::movement::Verdict;
use crate::scenario::{Scenario, limits};
pub(super) use cause::FindingCause;
pub(super) use evidence::{Evidence, Signs};
pub(super) use symptoms::Symptoms;

/// One fault of one bot, however often it happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong.
    pub kind: FindingKind,
    /// The likely cause, by its name in `docs/why.md`.
    pub cause: &'static str,
    /// The bot's name.
    pub bot: String,
    /// The first tick on which it showed.
    pub tick: u32,
    /// On how many occasions it showed. Three quiet seconds part one from the next.
    pub times: u32,
    /// The likely cause in a sentence or two. The wording may change.
    pub text: String,
    /// The keys of the settings that bear on the cause, the likeliest first.
    pub settings: Vec<&'static str>,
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
    /// A bot in a fight cannot pay for its everyday spells.
    OutOfMana,
}

/// Plays a scenario for `ticks`, and returns what went wrong, the earliest first.
pub fn findings(scenario: impl Into<Arc<Scenario>>, ticks: u32) -> Vec<Finding> {
    let (mut moment, mut chronicle) = (AnalysedRun::new(scenario.into()), Chronicle::default());
    (0..ticks.min(limits::TICKS)).for_each(|_| moment.step(&mut chronicle));
    chronicle.findings()
}

/// What the detectors remember of one bot.
#[derive(Clone, Debug, Default)]
pub(super) struct Detectors {
    movers: jitter::Movers,
    commands: spam::Commands,
    fire: fire::Burning,
    choices: scoring::Choices,
}

impl Detectors {
    pub fn examine(&mut self, evidence: &Evidence<'_>, report: &mut impl FnMut(FindingCause)) {
        let mut report = |cause: Option<FindingCause>| cause.map(&mut *report);
        for ruling in evidence.rulings() {
            // Most requests only repeat the one that runs, and those show nothing.
            if ruling.verdict != Verdict::Duplicate {
                report(contention::inversion(ruling, evidence));
                report(contention::starvation(ruling, evidence));
                report(self.commands.examine(ruling, evidence));
            }
        }
        report(self.movers.examine(evidence));
        report(stale::examine(evidence));
        report(self.fire.examine(evidence));
        report(self.choices.passed_over(evidence));
        report(self.choices.landed_cast(evidence));
        report(self.choices.dry(evidence));
    }
}
