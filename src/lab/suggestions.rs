//! "What would help?": an inquiry into the small changes of one brain; see `docs/lab.md`.
//!
//! There are too many changes to play each on enough seeds. So all are played on a few, the most
//! promising third on more, and so on. The last few are then measured on seeds that chose none of them.

use std::ops::Range;
use std::sync::Arc;

use super::{Contest, Lead};
use crate::analysis::what_if::{
    Inquiry, Observation, Remedied, Remedy, Reruns, Variation, variations,
};
use crate::scenario::{InputError, Scenario};
use crate::sorting::Sort;
use crate::world::Name;

/// A search plays about this many ticks of one unit: 3,000 fights of `dungeon-heroic`.
const WORK: u64 = 90_000_000;
/// Sending a run to a worker and setting it up costs about as much as this many ticks of one unit.
const OVERHEAD: u64 = 8000;
/// The seeds on which the brain as it is gets played first, to learn what a run costs.
const SAMPLE: u64 = 4;
const MOST_VARIATIONS: usize = 400;
/// In standard errors of a change's gain.
const BENEFIT_OF_DOUBT: f64 = 1.5;
const FINALISTS: usize = 4;
const MOST_OFFERED: usize = 3;
/// The least and the most seeds on which the finalists are measured.
const TEST_SEEDS: [u64; 2] = [20, 300];
/// The seeds of the search and of its test lie this far apart, and beyond those of the page's card.
const SEED_BLOCK: u64 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestions {
    /// The best first. Empty if nothing clearly helps.
    pub best: Vec<Suggestion>,
    /// The number of changes that were played.
    pub tried: usize,
    /// The number of seeds on which the gains were measured.
    pub seeds: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The change and its gain, in a sentence.
    pub text: String,
    pub remedy: Remedy,
    pub lead: Lead,
}

struct Contender {
    change: Remedied,
    part: String,
    is_suspect: bool,
    /// Its merit less that of the brain as it is, summed over all its runs.
    gain: f64,
    /// The sum of the squares of those differences.
    scatter: f64,
    /// Whether any of its runs has differed from that brain's.
    has_effect: bool,
}

impl Contender {
    /// The gain that it may have, if it has been unlucky so far. By their gains alone, the many
    /// changes that hardly do anything would crowd out the few that could be worth making.
    fn promise(&self) -> f64 {
        self.gain + BENEFIT_OF_DOUBT * self.scatter.sqrt()
    }
}

impl<R: Reruns> Inquiry<'_, R> {
    /// Searches the brain that `bot` has. Searches with another `number` use other seeds.
    pub async fn suggest(
        &self,
        bot: &Name,
        contest: &Contest,
        number: u64,
    ) -> Result<Suggestions, InputError> {
        let mut seed = (2 * number + 1) * SEED_BLOCK;
        let test_seed = seed + SEED_BLOCK;
        let sample = self.play_seeds(&self.scenario, contest, seed..seed + SAMPLE).await?;
        let units = self.scenario.0.entities().count() as u64;
        let ticks = sample.iter().map(|run| u64::from(run.ticks)).sum::<u64>() / SAMPLE;
        let runs = WORK / (units * ticks + OVERHEAD);
        let test_seeds = (runs / 20).clamp(TEST_SEEDS[0], TEST_SEEDS[1]);

        let mut field = self.contenders(bot, runs as usize / 4);
        let tried = field.len();
        // The first round, which has the most to sort, counts twice.
        let rounds = u64::from((tried / FINALISTS).max(1).ilog(3)) + 1;
        let share = runs * 3 / 4 / (rounds + 1);
        for round in 1..=rounds {
            self.reruns.begin_round(round, rounds + 1);
            let allowance = if round == 1 { 2 * share } else { share };
            let seeds = (allowance / (field.len() as u64 + 1)).clamp(1, test_seeds);
            self.play_round(&mut field, contest, seed..seed + seeds).await?;
            seed += seeds;
            field = survivors(field, round == 1);
        }

        let mut finalists: Vec<Contender> = Vec::new();
        for contender in field {
            if finalists.len() < FINALISTS && finalists.iter().all(|it| it.part != contender.part) {
                finalists.push(contender);
            }
        }
        self.reruns.begin_round(rounds + 1, rounds + 1);
        let best = self.measure(finalists, contest, test_seed..test_seed + test_seeds).await?;
        Ok(Suggestions { best, tried, seeds: test_seeds })
    }

    /// The suspects first, in case a large scene cannot afford all.
    fn contenders(&self, bot: &Name, most: usize) -> Vec<Contender> {
        let mut all = variations(&self.scenario, bot);
        all.order_by_key(|it| !it.is_suspect);
        let admit = |Variation { part, is_suspect, brain }| {
            let change =
                self.admit([Remedy::Rebuild { bot: bot.clone(), brain: brain.into() }], 1).pop()?;
            Some(Contender { change, part, is_suspect, gain: 0.0, scatter: 0.0, has_effect: false })
        };
        all.into_iter().filter_map(admit).take(most.min(MOST_VARIATIONS)).collect()
    }

    async fn play_round(
        &self,
        field: &mut [Contender],
        contest: &Contest,
        seeds: Range<u64>,
    ) -> Result<(), InputError> {
        let usual = self.play_seeds(&self.scenario, contest, seeds.clone()).await?;
        // Enough at a time to keep the workers busy, and few enough for progress to show.
        for heat in field.chunks_mut(48_usize.div_ceil(usual.len())) {
            let reruns =
                heat.iter().flat_map(|it| contest.reruns(&it.change.scenario, seeds.clone()));
            let runs = self.reruns.make(reruns.collect()).await?;
            for (contender, own) in heat.iter_mut().zip(runs.chunks(usual.len())) {
                for gain in gains_in_merit(contest, own, &usual) {
                    contender.gain += gain;
                    contender.scatter += gain * gain;
                }
                contender.has_effect |= own != usual;
            }
        }
        Ok(())
    }

    async fn measure(
        &self,
        finalists: Vec<Contender>,
        contest: &Contest,
        seeds: Range<u64>,
    ) -> Result<Vec<Suggestion>, InputError> {
        let usual = self.play_seeds(&self.scenario, contest, seeds.clone()).await?;
        let successes =
            |runs: &[Observation]| runs.iter().filter(|it| contest.is_success(it)).count();
        let mut clear = Vec::new();
        for Contender { change: Remedied { remedy, scenario }, .. } in finalists {
            let own = self.play_seeds(&scenario, contest, seeds.clone()).await?;
            let Some(lead) =
                contest.lead(&own, &usual).filter(|it| it.is_gain() && is_beyond_luck(*it))
            else {
                continue;
            };
            // Speed is no gain if it costs fights, be that too few to be clear.
            if matches!(lead, Lead::Metric(..)) || successes(&own) >= successes(&usual) {
                let text =
                    format!("{}, it {}.", remedy.premise(&self.scenario.0), contest.in_words(lead));
                clear.push((
                    gains_in_merit(contest, &own, &usual).iter().sum::<f64>(),
                    Suggestion { text, remedy, lead },
                ));
            }
        }
        clear.order_by(|a, b| b.0.total_cmp(&a.0));
        Ok(clear.into_iter().take(MOST_OFFERED).map(|it| it.1).collect())
    }

    async fn play_seeds(
        &self,
        scenario: &Arc<Scenario>,
        contest: &Contest,
        seeds: Range<u64>,
    ) -> Result<Vec<Observation>, InputError> {
        self.reruns.make(contest.reruns(scenario, seeds)).await
    }
}

/// Several changes are measured on several figures, and luck would often make one of all those just
/// clear. So a gain has to be a third larger than that, which is about a 99% interval.
fn is_beyond_luck(lead: Lead) -> bool {
    let gap = lead.gap();
    gap.interval.is_some_and(|[low, high]| gap.mean.abs() >= (high - low) / 2.0 * 4.0 / 3.0)
}

fn gains_in_merit(contest: &Contest, own: &[Observation], usual: &[Observation]) -> Vec<f64> {
    own.iter().zip(usual).map(|(a, b)| contest.merit(a) - contest.merit(b)).collect()
}

/// The most promising third, from the best down. A suspect is not dropped on the first round's few seeds.
fn survivors(mut field: Vec<Contender>, is_first_round: bool) -> Vec<Contender> {
    let places = (field.len() / 3).max(2 * FINALISTS);
    let is_spared = |it: &Contender| is_first_round && it.is_suspect;
    field.retain(|it| it.has_effect || is_spared(it));
    field.order_by(|a, b| b.promise().total_cmp(&a.promise()));
    let ranked = field.into_iter().enumerate();
    ranked.filter(|(rank, it)| *rank < places || is_spared(it)).map(|it| it.1).collect()
}
