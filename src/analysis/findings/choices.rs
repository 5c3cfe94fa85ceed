//! Choices that a pitfall has spoilt: the better ability, target or place was there, and was not taken.

use super::cause::AbilityContest;
use super::{Evidence, FindingCause};
use crate::bots::ScoringMode;
use crate::movement::{Ruling, Verdict};
use crate::perception::{Scanner, Sighting};
use crate::world::{UnitId, UnitSnapshot};

pub fn cut_off(evidence: &Evidence<'_>) -> Option<FindingCause> {
    let (decision, tuning) = (evidence.decision()?, evidence.state.tuning_of(evidence.id));
    if !tuning.selection.early_cutoff || tuning.scoring_mode != ScoringMode::Utility {
        return None;
    }
    let best =
        evidence.journal.candidates(decision).iter().max_by(|a, b| a.total.total_cmp(&b.total))?;
    (best.total > decision.choice.total).then(|| {
        FindingCause::CutOff(AbilityContest::of(evidence.unit, best.slot, decision.choice.slot))
    })
}

/// The bot is after the enemy that ranks first under the cap, and without it an elite would.
pub fn capped_elite(evidence: &Evidence<'_>) -> Option<FindingCause> {
    let (state, target) = (evidence.state, evidence.bot.target());
    if !state.settings.tuning.elite_cap || !evidence.unit.is_player() {
        return None;
    }
    let me = UnitSnapshot::of(evidence.id, evidence.unit, &state.world);
    let [capped, uncapped] = [true, false].map(|elite_cap| {
        let mut scanner = Scanner::new(me.contact, evidence.bot.kit.scan_range);
        scanner.elite_cap = elite_cap;
        let seen =
            state.snapshot.attackers_of(&me).chain(state.snapshot.open_targets(&me, scanner.range));
        seen.filter_map(|it| scanner.assess(&it.contact).ok())
            .min_by(Sighting::by_rank)
            .map(|it| it.id)
    });
    let elite =
        state.world.units.get(uncapped?).filter(|_| capped == target && uncapped != target)?;
    Some(FindingCause::CappedElite(elite.name.clone()))
}

/// The grid has dropped a request that is no duplicate of the running one, or has let one through that is.
pub fn misjudged_duplicate(
    ruling: &Ruling<UnitId>,
    evidence: &Evidence<'_>,
) -> Option<FindingCause> {
    let mut rules = evidence.bot.arbiter.rules;
    let running = evidence.was_running.filter(|_| rules.grid_dedup && !ruling.direct)?;
    let is_same_cell = rules.are_duplicates(&running, &ruling.request);
    rules.grid_dedup = false;
    let cause = match (ruling.verdict, rules.are_duplicates(&running, &ruling.request)) {
        (Verdict::Duplicate, false) if is_same_cell => FindingCause::FalseDuplicate,
        (Verdict::Accepted, true) if evidence.mover().is_some() => FindingCause::MissedDuplicate,
        _ => return None,
    };
    Some(cause(evidence.source(ruling.request.source)))
}
