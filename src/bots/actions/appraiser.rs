//! Scores each ability of a kit on each of its targets, or finds why it cannot be used.

use super::eligibility::{check_user, flight};
use super::{FormulaInputs, Ineligible, Stance, check_target, targets};
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::view::View;
use crate::bots::{Appraisal, Candidate};
use crate::movement::Request;
use crate::scoring::Scorer;
use crate::world::{Slot, UnitId};

pub(super) struct Appraiser<'a> {
    view: &'a View<'a>,
    stance: &'a Stance,
    escape: Option<Request<UnitId>>,
    /// What all of this update's scores share. Most updates score nothing, and never work it out.
    situation: Option<(FormulaInputs, Scorer)>,
    /// In order of their slots.
    candidates: &'a mut Vec<Candidate>,
    /// Only a watched bot has these.
    appraisals: Option<&'a mut Vec<Appraisal>>,
}

impl<'a> Appraiser<'a> {
    pub fn new(
        view: &'a View<'a>,
        stance: &'a Stance,
        escape: Option<Request<UnitId>>,
        candidates: &'a mut Vec<Candidate>,
        mut appraisals: Option<&'a mut Vec<Appraisal>>,
    ) -> Self {
        candidates.clear();
        appraisals.iter_mut().for_each(|all| all.clear());
        Self { view, stance, escape, situation: None, candidates, appraisals }
    }

    /// A watched bot appraises everything, for the page. Any other leaves out what cannot change its choice.
    pub fn appraise_kit(&mut self) {
        let (view, casting) = (self.view, self.stance.casting);
        let slots = view.kit.abilities().map(|(slot, ..)| slot);
        if self.appraisals.is_some() {
            return slots.for_each(|slot| self.appraise(slot));
        }
        let is_new = |slot: &Slot| Some(*slot) != casting;
        // Most updates fall within the global cooldown.
        if view.now_ms < view.me.gcd_ends_ms {
            view.kit.off_gcd().iter().copied().filter(is_new).for_each(|slot| self.appraise(slot));
        } else {
            slots.filter(is_new).for_each(|slot| self.appraise(slot));
        }
        // A cast without a rival goes on, whatever it scores.
        if let Some(slot) = casting.filter(|_| !self.candidates.is_empty()) {
            self.appraise(slot);
        }
    }

    fn appraise(&mut self, slot: Slot) {
        let (view, escape) = (self.view, self.escape);
        if let Err(why) = check_user(view, slot) {
            return self.rule_out(slot, None, why, false);
        }
        let (_, spell, tactic) = view.kit.ability(slot);
        // A cast that is under way keeps its target.
        let casting_on = view.me.cast.filter(|cast| cast.slot == slot).map(|cast| cast.target);
        let is_waiting = casting_on.is_none() && view.me.is_waiting_for_gcd(slot, view.now_ms);
        let mut has_target = false;
        for target in targets(view, spell, tactic) {
            if casting_on.is_some_and(|id| id != target.id()) {
                continue;
            }
            has_target = true;
            let subject = AbilityOnTarget { view, spell, target };
            let can_fly = |()| flight(view, spell, target.id(), escape).map(drop);
            match check_target(subject, tactic).and_then(can_fly) {
                Ok(()) => self.score(slot, subject, is_waiting),
                Err(why) => self.rule_out(slot, Some(target.id()), why, is_waiting),
            }
        }
        if !has_target {
            self.rule_out(slot, None, Ineligible::NoTarget, false);
        }
    }

    fn score(&mut self, slot: Slot, subject: AbilityOnTarget<'_>, is_waiting: bool) {
        let (view, (.., tactic)) = (self.view, self.view.kit.ability(slot));
        let (situation, scorer) = self.situation.get_or_insert_with(|| {
            (FormulaInputs::of(view), self.stance.scorer(view.kit, view.tuning, view.context))
        });
        let inputs = situation.for_action(subject, tactic);
        let values = inputs.values(tactic);
        if !is_waiting {
            let (target, total) = (subject.target.id(), scorer.total(&values));
            let place = self.candidates.partition_point(|it| it.slot.0 <= slot.0);
            self.candidates.insert(place, Candidate { slot, target, total });
        }
        if let Some(appraisals) = &mut self.appraisals {
            let readings = tactic.considerations().map(|(_, it)| subject.read(&it.input)).collect();
            let (target, outcome) = (Some(subject.target.id()), Ok((inputs, values)));
            appraisals.push(Appraisal { slot, target, outcome, readings, is_waiting });
        }
    }

    #[inline]
    fn rule_out(&mut self, slot: Slot, target: Option<UnitId>, why: Ineligible, is_waiting: bool) {
        if let Some(appraisals) = &mut self.appraisals {
            let (outcome, readings) = (Err(why), Vec::new());
            appraisals.push(Appraisal { slot, target, outcome, readings, is_waiting });
        }
    }
}
