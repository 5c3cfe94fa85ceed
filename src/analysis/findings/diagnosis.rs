//! Names the causes of findings, by taking back each of the scenario's changes in a replay.

use std::cmp::Reverse;

use super::{Finding, FindingKind};
use crate::analysis::what_if::{
    Inquiry, Observation, Remedied, RerunKind, Reruns, SeedTally, TriedRemedy, steadyings, suspects,
};
use crate::scenario::{InputError, covers};
use crate::sorting::Sort;
use crate::world::{Faction, TICK_MS};

const MOST_SUSPECTS: usize = 12;
const OTHER_SEEDS: usize = 20;

/// What came of taking back each of a scenario's changes.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// For each change that was taken back: the findings of that run.
    undone: Vec<(TriedRemedy, Observation)>,
    /// The changes that cost their side something, although no detector has found them.
    costly: Vec<Finding>,
}

impl<R: Reruns> Inquiry<'_, R> {
    /// `findings` are the detectors', in the scenario's first `ticks`.
    pub async fn diagnose(
        &self,
        findings: &[Finding],
        ticks: u32,
    ) -> Result<Diagnosis, InputError> {
        let document = &self.scenario.0;
        let has_flickered = findings.iter().any(|finding| finding.cause == "flickers");
        let cures_first = steadyings(document)
            .filter(|_| has_flickered)
            .chain(suspects(document, ticks * TICK_MS));
        let suspects = self.admit(cures_first, self.affordable(ticks).min(MOST_SUSPECTS));
        let mut diagnosis = Diagnosis::default();
        if suspects.is_empty() {
            return Ok(diagnosis);
        }
        let side = document.students_side();
        let unchanged = self.play_unchanged(ticks, RerunKind::Whole).await?;
        let runs = self.play(&suspects, ticks, RerunKind::WithDetectors).await?;
        for (suspect, run) in suspects.iter().zip(runs) {
            diagnosis.undone.push((
                self.report(
                    suspect,
                    [&unchanged, &run],
                    &format!(
                        "that does not \
                    happen.{}",
                        run.ending_for(side)
                    ),
                ),
                run,
            ));
        }

        let is_named =
            |index: usize| findings.iter().any(|finding| cures(&diagnosis.undone[index], finding));
        let unnamed = suspects.iter().enumerate().filter(|(index, Remedied { remedy, .. })| {
            remedy.is_undoing() && !remedy.is_foreign_to(side, document) && !is_named(*index)
        });
        let mut costly = Vec::new();
        for (index, tally) in self.clear_gains(unnamed.collect(), side, ticks).await? {
            let runs = [&unchanged, &diagnosis.undone[index].1];
            costly.push((tally.gain(), self.report(&suspects[index], runs, &format!("{tally}."))));
        }
        costly.order_by_key(|it| Reverse(it.0));
        let first_lost =
            unchanged.losses.iter().find(|loss| loss.team == side).map(|loss| loss.bot.clone());
        let first_bot = document.every_bot().find(|bot| bot.team == side).map(|bot| bot.name);
        let bot = first_lost.or(first_bot).unwrap_or_default();
        diagnosis.costly =
            costly.into_iter().map(|(_, remedy)| costly_change(remedy, &bot)).collect();
        Ok(diagnosis)
    }

    /// Which of some numbered changes clearly help a side on other seeds. Of several, one often seems
    /// to by luck, so those that pass are played again on twice as many.
    async fn clear_gains(
        &self,
        mut changes: Vec<(usize, &Remedied)>,
        side: Faction,
        ticks: u32,
    ) -> Result<Vec<(usize, SeedTally)>, InputError> {
        let first_seeds = self.seeds_for(1 + changes.len(), ticks, OTHER_SEEDS);
        let mut gains = Vec::new();
        for seeds in [first_seeds, 2 * first_seeds] {
            if changes.is_empty() {
                break;
            }
            gains.clear();
            let without = self.play_other_seeds(&self.scenario, seeds, ticks).await?;
            for (index, change) in std::mem::take(&mut changes) {
                let with = self.play_other_seeds(&change.scenario, seeds, ticks).await?;
                let tally = SeedTally::of(side, &without, &with);
                if tally.is_clear() {
                    changes.push((index, change));
                    gains.push((index, tally));
                }
            }
        }
        Ok(gains)
    }
}

impl Diagnosis {
    /// The changes whose undoing removes a finding. First comes the one that leaves the fewest others.
    fn cures_of(&self, finding: &Finding) -> Vec<&TriedRemedy> {
        let mut all: Vec<_> = self.undone.iter().filter(|undone| cures(undone, finding)).collect();
        all.order_by_key(|(_, run)| run.symptoms.len());
        all.into_iter().map(|(remedy, _)| remedy).collect()
    }

    /// The findings with their causes, and the costly changes. Those that can be mended come first.
    pub fn complete(self, mut findings: Vec<Finding>) -> Vec<Finding> {
        for finding in &mut findings {
            let remedies = self.cures_of(finding);
            finding.settings =
                remedies.iter().filter_map(|it| Some(it.remedy.setting()?.key())).collect();
            finding.remedy = remedies.first().map(|&it| it.clone());
        }
        findings.extend(self.costly);
        findings.order_by_key(|finding| (finding.remedy.is_none(), finding.mildness()));
        findings
    }
}

/// Any change reshuffles a fight, and may remove a finding by chance. So it also has to be a change to
/// the part of the bots in which the fault lies.
fn cures((tried, run): &(TriedRemedy, Observation), finding: &Finding) -> bool {
    finding.subjects.iter().any(|subject| covers(subject, tried.remedy.subject()))
        && !run.symptoms.iter().any(|(cause, bot)| cause == finding.cause && *bot == finding.bot)
}

fn costly_change(remedy: TriedRemedy, bot: &str) -> Finding {
    Finding {
        kind: FindingKind::CostlyChange,
        cause: "costly_change",
        bot: bot.into(),
        tick: remedy.parting_tick,
        times: 1,
        text: remedy.text.clone(),
        settings: remedy.remedy.setting().map(|it| it.key()).into_iter().collect(),
        remedy: Some(remedy),
        subjects: &[],
    }
}
