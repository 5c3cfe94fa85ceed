//! Reads in each bot's thought the rescues that it could have made on this tick, and did not.

use super::MissedChance;
use crate::analysis::names::{moment, percent};
use crate::analysis::rescue::{Rescue, is_protective};
use crate::bots::{Appraisal, Candidate, Ineligible, ScoringMode, Thought};
use crate::sim::Simulation;
use crate::world::{Aim, NotReady, Spell, TICK_MS, Unit, UnitId};

/// A bot below this share of its health, now or once the casts at it have landed, could use help.
const IN_NEED: f32 = 0.5;
/// A bot that starts nothing is looked at this often.
const LOOK_EVERY_MS: u32 = 500;
/// Yards within which an ally's heal would have been in question.
const NEAR: f32 = 40.0;

pub struct Chance {
    pub missed: MissedChance,
    pub excuse: Excuse,
    /// When it would have taken effect.
    pub lands_ms: u32,
    /// It gives health back, and so helps against any harm.
    pub restores: bool,
}

/// Why a rescue was not made. The earlier tells more of what went wrong.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    Outscored,
    NoMana,
    SavedAnother,
    NotWanted,
    OutOfReach,
    Unable,
}

/// One bot's choice, as it bears on one unit.
struct Choice<'a> {
    run: &'a Simulation,
    id: UnitId,
    helper: &'a Unit,
    thought: &'a Thought,
    subject: (UnitId, &'a Unit),
}

/// `note` gets each chance with the bot in need, or for an interrupt, with the caster.
pub fn of_tick(run: &Simulation, note: &mut impl FnMut(UnitId, Chance)) {
    let (world, now_ms) = (&run.state.world, run.state.world.now_ms);
    let casting: Vec<_> = world.roster().filter(|(_, it)| it.cast.is_some()).collect();
    let is_in_need = |&(id, unit): &(UnitId, &Unit)| {
        let casts = casting.iter().filter_map(|(_, by)| {
            by.cast.filter(|it| by.team != unit.team && it.hits(id, unit.at, by.at))
        });
        unit.is_player()
            && unit.is_alive()
            && unit.health_share() - casts.map(|it| it.harm).sum::<f32>() < IN_NEED
    };
    let needy: Vec<_> = world.roster().filter(is_in_need).collect();
    for (id, thought) in run.thoughts.iter().flatten() {
        let Some(helper) = world.units.get(id).filter(|it| it.is_alive()) else { continue };
        let starts = thought.chosen.is_some_and(|it| thought.stance.casting != Some(it.slot));
        if thought.at_ms != now_ms || !starts && !now_ms.is_multiple_of(LOOK_EVERY_MS) {
            continue;
        }
        let allies = needy.iter().filter(|(_, it)| it.team == helper.team);
        let allies = allies.flat_map(|&it| [(it, Rescue::Heal), (it, Rescue::Defensive)]);
        let casters = casting.iter().filter(|(_, it)| {
            it.team != helper.team && it.cast.is_some_and(|cast| cast.danger > 0)
        });
        // A heal cannot come before the wound.
        let allies =
            allies.filter(|&((_, it), kind)| kind != Rescue::Heal || it.health_share() < IN_NEED);
        for (subject, kind) in allies.chain(casters.map(|&it| (it, Rescue::Interrupt))) {
            if helper.at.distance(subject.1.at) <= NEAR
                && let Some(chance) = (Choice { run, id, helper, thought, subject }).missed(kind)
            {
                note(subject.0, chance);
            }
        }
    }
}

impl Choice<'_> {
    /// Whether a spell on a target would reach the subject. Without one, whether it could.
    fn reaches(&self, spell: &Spell, target: Option<UnitId>) -> bool {
        match (spell.area, spell.aim) {
            (Some(area), Aim::Caster) => self.helper.at.distance(self.subject.1.at) <= area.radius,
            (None, Aim::Caster) => self.id == self.subject.0,
            _ => target.is_none_or(|target| target == self.subject.0),
        }
    }

    fn missed(&self, kind: Rescue) -> Option<Chance> {
        let (thought, helper) = (self.thought, self.helper);
        let helps = |spell, target| Rescue::of(spell).is_some() && self.reaches(spell, target);
        if thought.chosen.is_some_and(|it| helps(helper.spell(it.slot), Some(it.target))) {
            return None;
        }
        let (_, scorer) = thought.scoring?;
        let score = |it: &Appraisal| Some(scorer.total(&it.outcome.ok()?.1));
        let uses = thought.appraisals.iter().filter(|it| {
            let spell = helper.spell(it.slot);
            !it.is_waiting && Rescue::of(spell) == Some(kind) && self.reaches(spell, it.target)
        });
        let ranked = uses.filter_map(|it| Some((it, self.excuse(it)?)));
        let (appraisal, (excuse, why)) = ranked.min_by(|(a, (first, _)), (b, (second, _))| {
            first.cmp(second).then(score(b).unwrap_or(0.0).total_cmp(&score(a).unwrap_or(0.0)))
        })?;
        let (spell, score) = (helper.spell(appraisal.slot), score(appraisal));
        let chosen = thought.chosen.filter(|_| score.is_some());
        let missed = MissedChance {
            kind,
            by: helper.name.to_string(),
            t_ms: thought.at_ms,
            ability: Some(spell.name.text.clone()),
            score,
            chosen: chosen.map(|it| helper.spell(it.slot).name.text.clone()),
            chosen_score: chosen.map(|it| it.total),
            setting: None,
            text: format!(
                "At {}, {}, {}",
                moment(thought.at_ms),
                self.need(kind),
                self.sentence(spell, score, why)
            ),
        };
        let restores = spell.healing_within(1.0) > 0.0;
        let lands_ms = thought.at_ms + TICK_MS + spell.cast_ms;
        Some(Chance { missed, excuse, lands_ms, restores })
    }

    /// With the words for it, unless the ability was ready. `None` if it was never in question,
    /// as one on cooldown is not.
    fn excuse(&self, appraisal: &Appraisal) -> Option<(Excuse, &'static str)> {
        let is_saving = |it: Candidate| is_protective(self.helper.spell(it.slot));
        Some(match appraisal.outcome.err() {
            None if self.thought.chosen.is_some_and(is_saving) => (Excuse::SavedAnother, ""),
            None => (Excuse::Outscored, ""),
            Some(Ineligible::NotReady(NotReady::Cost(_))) => {
                (Excuse::NoMana, "it could not pay for it")
            }

            Some(Ineligible::NotReady(NotReady::Controlled)) => {
                (Excuse::Unable, "it was not in control of itself")
            }
            Some(Ineligible::Moving) => {
                (Excuse::Unable, "it was moving, and that needs standing still")
            }
            Some(Ineligible::Unwanted(..)) => (Excuse::NotWanted, "one of its curves gave it 0"),
            Some(Ineligible::NotListed(_)) => {
                (Excuse::NotWanted, "its list did not call for it yet")
            }
            Some(Ineligible::LeftToAlly) => (Excuse::Unable, "it left that to an ally"),
            Some(Ineligible::OutOfRange) => (Excuse::OutOfReach, "it was out of range"),
            Some(Ineligible::OutOfSight) => (Excuse::OutOfReach, "a wall was in the way"),
            Some(_) => return None,
        })
    }

    fn need(&self, kind: Rescue) -> String {
        let (_, unit) = self.subject;
        match unit.cast.filter(|_| kind == Rescue::Interrupt) {
            Some(cast) => format!("as {} cast {}", unit.name, unit.spell(cast.slot).name.text),
            None if unit.health_share() >= IN_NEED => {
                format!("with a big hit coming at {}", unit.name)
            }
            None => format!("with {} at {}", unit.name, percent(unit.health_share())),
        }
    }

    fn sentence(&self, spell: &Spell, score: Option<f32>, why: &str) -> String {
        let (name, ability) = (&self.helper.name, &spell.name.text);
        let Some(score) = score else { return format!("{name} did not use {ability}: {why}.") };
        let Some(chosen) = self.thought.chosen else {
            return format!(
                "{name} had {ability} ready. It scored {score:.0}, and nothing was chosen."
            );
        };
        let (other, total) = (self.helper.spell(chosen.slot), chosen.total);
        let target =
            self.run.state.world.units.get(chosen.target).filter(|_| other.aim == Aim::Ally);
        let other = other.name.text.clone()
            + &target.map(|it| format!(" on {}", it.name)).unwrap_or_default();
        let instead = match self.run.state.settings.tuning.scoring_mode {
            ScoringMode::Ordered => format!(
                "{other} came earlier in its list, with a score of {total:.0} against {score:.0}"
            ),
            _ if self.thought.stance.casting == Some(chosen.slot) => {
                format!("its score of {score:.0} was too low to break off {other}, with {total:.0}")
            }
            _ => format!("it scored {score:.0}, and lost to {other} with {total:.0}"),
        };
        format!("{name} had {ability} ready, but {instead}.")
    }
}
