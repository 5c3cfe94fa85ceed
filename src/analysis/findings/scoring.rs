//! Faults of scoring: a heal, a defensive or an interrupt that is ready and loses, and mana that
//! runs dry.

use std::sync::LazyLock;

use enum_map::EnumMap;
use strum::VariantArray;

use super::cause::AbilityContest;
use super::{Evidence, FindingCause};
use crate::analysis::rescue::{Rescue, is_protective};
use crate::bots::{Candidate, ScoringMode, Tuning};
use crate::scoring::{Category, Role};
use crate::sim::Decision;
use crate::world::{Happening, ResourceKind, Slot, UnitId, UnitSnapshot};

/// Below this share of its health, a bot's need of help is beyond doubt.
const DIRE: f32 = 0.5;
/// A spell that is off the global cooldown can follow the winner at once, so it has been passed
/// over only if it loses twice within this long.
const TWICE_WITHIN_MS: u32 = 3000;
/// A bot that has been unable to pay for this long has run dry.
const DRY_MS: u32 = 3000;

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// When a spell that is off the global cooldown last lost.
    lost_ms: Option<u32>,
    /// A cast that the bot could have stopped, with its caster and the time at which it lands.
    unstopped: Option<Box<(AbilityContest, UnitId, u32)>>,
    dry_since_ms: Option<u32>,
}

impl Choices {
    pub fn passed_over(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let is_scored = evidence.state.tuning_of(evidence.id).scoring_mode == ScoringMode::Utility;
        let decision = evidence.decision().filter(|_| is_scored && evidence.unit.is_player())?;
        let (unit, units, now_ms) = (evidence.unit, &evidence.state.world.units, evidence.now_ms());
        let winner = decision.choice;
        if is_protective(unit.spell(winner.slot)) {
            return None;
        }
        let best = |rescue: Rescue| {
            let is_needed = |it: &&Candidate| {
                let target = units.get(it.target).filter(|it| it.is_alive());
                // A wound that has come since the choice could not have been weighed.
                let was_dire =
                    evidence.state.snapshot.get(it.target).is_some_and(|it| it.health < DIRE);
                Rescue::of(unit.spell(it.slot)) == Some(rescue)
                    && it.total < winner.total
                    && is_tilted_against(evidence, decision, it.slot)
                    && target.is_some_and(|it| {
                        rescue == Rescue::Interrupt
                            || was_dire && it.is_player() && it.health_share() < DIRE
                    })
            };
            let needed = evidence.journal.candidates(decision).iter().filter(is_needed);
            needed.max_by(|a, b| a.total.total_cmp(&b.total)).copied()
        };
        let contest = |loser: Slot| AbilityContest::of(unit, loser, winner.slot);
        if let Some(Candidate { slot, target, .. }) = best(Rescue::Interrupt) {
            self.unstopped =
                units[target].cast.map(|cast| Box::new((contest(slot), target, cast.ends_ms)));
        }
        let heal =
            best(Rescue::Heal).map(|it| (it.slot, FindingCause::HealOutscored as fn(_) -> _));
        let (slot, cause) = heal.or(
            best(Rescue::Defensive).map(|it| (it.slot, FindingCause::DefensiveOutscored as _))
        )?;
        let is_again = |lost_ms: u32| now_ms - lost_ms <= TWICE_WITHIN_MS;
        (!unit.spell(slot).off_gcd || self.lost_ms.replace(now_ms).is_some_and(is_again))
            .then(|| cause(contest(slot)))
    }

    pub fn landed_cast(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let (contest, by, _) = *self.unstopped.take_if(|it| it.2 <= evidence.now_ms())?;
        let is_it = |it: &Happening| match *it {
            Happening::Landed { caster, slot, .. } if caster == by => {
                evidence.state.world.units[by].spell(slot).danger > 0
            }
            _ => false,
        };
        evidence
            .journal
            .happenings
            .iter()
            .any(is_it)
            .then_some(FindingCause::InterruptOutscored(contest))
    }

    /// Dry is being unable to pay for the dearest of its everyday spells. That costs something only
    /// if the bot is a healer, and an ally within its reach has need of it.
    pub fn dry(&mut self, evidence: &Evidence<'_>) -> Option<FindingCause> {
        let (unit, now_ms) = (evidence.unit, evidence.now_ms());
        let is_dry = unit.archetype.resource == ResourceKind::Mana
            && unit.is_in_combat(now_ms)
            && unit.role() == Some(Role::Healer)
            && evidence.bot.kit.everyday_cost > unit.resource;
        self.dry_since_ms = is_dry.then(|| self.dry_since_ms.unwrap_or(now_ms));
        let me = evidence.state.snapshot.get(evidence.id).filter(|_| is_dry)?;
        let is_in_need = |ally: &UnitSnapshot| {
            ally.contact.alive
                && ally.owner.is_none()
                && ally.health < DIRE
                && ally.contact.at.distance(unit.at)
                    <= unit.archetype.spells.iter().map(|it| it.range).fold(0.0, f32::max)
        };
        (now_ms - self.dry_since_ms? >= DRY_MS
            && evidence.state.snapshot.members(me).any(is_in_need))
        .then_some(FindingCause::ManaDry)
    }
}

/// Whether the bot's weights favour the winner over `loser` more than the default ones do. A choice
/// that the defaults would make too is the design at work, as when a rogue finishes off five enemies.
fn is_tilted_against(evidence: &Evidence<'_>, decision: &Decision, loser: Slot) -> bool {
    static DEFAULT: LazyLock<Tuning> = LazyLock::new(Tuning::default);
    let (kit, no_phase) = (&evidence.bot.kit, &EnumMap::default());
    let [own, usual] = [evidence.state.tuning_of(evidence.id), &DEFAULT]
        .map(|it| it.scorer(kit.role, decision.context, no_phase));
    let share = |slot: Slot, category| {
        let evaluator = kit.tactics[usize::from(slot.0)].evaluators[category];
        evaluator.map_or(0.0, |it| it.base + it.scale + it.per_charge)
    };
    Category::VARIANTS.iter().any(|&category| {
        let change = own.term(category, 1.0).product - usual.term(category, 1.0).product;
        change * (share(loser, category) - share(decision.choice.slot, category)) < 0.0
    })
}
