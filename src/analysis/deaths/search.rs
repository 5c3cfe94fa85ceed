//! Looks for one change under which a bot that died stays alive.

use crate::analysis::what_if::{
    Inquiry, Observation, Remedied, RerunKind, Reruns, SeedTally, TriedRemedy, adjustments,
    suspects,
};
use crate::analysis::words;
use crate::scenario::{InputError, limits};
use crate::sim::TICKS_PER_SECOND;
use crate::world::{Faction, TICK_MS};

/// A bot is saved if it is still alive this long after it would have died.
const SURVIVAL_MS: u32 = 5000;
/// Remedies are played this many at a time, so that the search can stop early.
const ROUND: usize = 8;
const OTHER_SEEDS: usize = 10;
/// On other seeds a fight is given this long, unless the death came later.
const FIGHT_TICKS: u32 = 120 * TICKS_PER_SECOND;
/// Nearly any change reshuffles a fight, and so may save a bot by luck. Up to this many that save it
/// are tried on other seeds, in the hope of one that helps there too.
const MOST_CHECKED: usize = 3;

/// How the search for a rescue has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum RescueSearch {
    /// With the change that saves the bot.
    Found(TriedRemedy),
    /// With a sentence on what was tried.
    Failed(String),
}

impl<R: Reruns> Inquiry<'_, R> {
    /// Tries taking back each change that the scenario has made, and then the smallest adjustments.
    pub async fn rescue(&self, bot: &str, died_ms: u32) -> Result<RescueSearch, InputError> {
        let ticks = ((died_ms + SURVIVAL_MS) / TICK_MS + 1).min(limits::TICKS);
        let unchanged = self.play_unchanged(ticks, RerunKind::Whole).await?;
        let Some(team) =
            unchanged.losses.iter().find(|loss| *loss.bot == *bot).map(|loss| loss.team)
        else {
            return Ok(RescueSearch::Failed(format!("{bot} does not die in this run.")));
        };
        let document = &self.scenario.0;
        let own = suspects(document, died_ms).into_iter();
        let own = own.filter(|remedy| !remedy.is_foreign_to(team, document));
        let remedies = own.chain(adjustments(&self.scenario, bot, team));
        let candidates = self.admit(remedies, self.affordable(ticks));

        let fight_ticks = ticks.max(FIGHT_TICKS);
        let seeds = self.seeds_for(1 + MOST_CHECKED, fight_ticks, OTHER_SEEDS);
        let (mut elsewhere, mut lucky) = (None, Vec::new());
        for round in candidates.chunks(ROUND) {
            let runs = self.play(round, ticks, RerunKind::Whole).await?;
            for (tried, run) in round
                .iter()
                .zip(&runs)
                .filter(|(_, run)| saves(bot, died_ms, team, &unchanged, run))
            {
                let without = match &elsewhere {
                    Some(runs) => runs,
                    None => elsewhere
                        .insert(self.play_other_seeds(&self.scenario, seeds, fight_ticks).await?),
                };
                let with = self.play_other_seeds(&tried.scenario, seeds, fight_ticks).await?;
                let tally = SeedTally::of(team, without, &with);
                let whole = self
                    .play(std::slice::from_ref(tried), ticks + FIGHT_TICKS, RerunKind::UntilDecided)
                    .await?;
                let fate = fate(bot, died_ms, team, &whole[0]);
                let rescue = self.report(
                    tried,
                    [&unchanged, run],
                    &(fate + &elsewhere_in_words(seeds, tally)),
                );
                if tally.is_clear()
                    || tried.remedy.is_undoing() && tally.gain() >= (0, 0)
                    || seeds == 0
                {
                    return Ok(RescueSearch::Found(rescue));
                }
                lucky.push((tally.gain(), rescue));
                if lucky.len() == MOST_CHECKED {
                    return Ok(best(lucky, bot, &candidates));
                }
            }
        }
        Ok(best(lucky, bot, &candidates))
    }
}

/// The bot is alive, has not merely died at another time, and its side has lost nobody else for it.
fn saves(
    bot: &str,
    died_ms: u32,
    team: Faction,
    unchanged: &Observation,
    run: &Observation,
) -> bool {
    let deaths_of = |name: &str, run: &Observation, before_ms| {
        run.losses.iter().filter(|loss| *loss.bot == *name && loss.at_ms < before_ms).count()
    };
    let is_standing = |name: &str, run: &Observation| run.standing.iter().any(|it| **it == *name);
    let is_no_worse_off = |name: &str| {
        deaths_of(name, run, u32::MAX) <= deaths_of(name, unchanged, u32::MAX)
            && (is_standing(name, run) || !is_standing(name, unchanged))
    };
    is_standing(bot, run)
        && deaths_of(bot, run, u32::MAX) <= deaths_of(bot, unchanged, died_ms)
        && run.losses.iter().filter(|loss| loss.team == team).all(|loss| is_no_worse_off(&loss.bot))
}

/// What becomes of the bot, and of its side, in the whole fight with the rescue.
fn fate(bot: &str, died_ms: u32, team: Faction, run: &Observation) -> String {
    let later = run.losses.iter().find(|loss| *loss.bot == *bot && loss.at_ms > died_ms);
    let until = later.map(|loss| format!(" until {}", words::moment(loss.at_ms)));
    format!("{bot} lives{}.{}", until.unwrap_or_default(), run.ending_for(team))
}

fn elsewhere_in_words(seeds: usize, tally: SeedTally) -> String {
    match seeds {
        0 => " The scene is too large to try that on other seeds, so it may be luck.".into(),
        _ if tally.is_clear() => format!(" It helps in general: {tally}."),
        _ => format!(" That may be luck: {tally}."),
    }
}

/// Of equal gains, the earlier remedy is the smaller.
fn best(lucky: Vec<((isize, isize), TriedRemedy)>, bot: &str, tried: &[Remedied]) -> RescueSearch {
    if let Some((_, rescue)) = lucky.into_iter().rev().max_by_key(|it| it.0) {
        return RescueSearch::Found(rescue);
    }
    let undone = tried.iter().filter(|it| it.remedy.is_undoing()).count();
    let parts = [
        (undone > 0).then(|| {
            format!("taking back {} of the scenario", words::count(undone as u64, "change"))
        }),
        (tried.len() > undone).then(|| {
            format!(
                "{} of weights, curves and priorities",
                words::count((tried.len() - undone) as u64, "adjustment")
            )
        }),
    ];
    RescueSearch::Failed(match parts.into_iter().flatten().collect::<Vec<_>>().join(", and ") {
        nothing if nothing.is_empty() => "There is no change that could be tried here.".into(),
        parts => {
            format!("Nothing that was tried saves {bot}. These were played one at a time: {parts}.")
        }
    })
}
