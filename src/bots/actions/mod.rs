//! Choosing an ability: rule out what cannot be used, score the rest for each target, and let the
//! behaviour tree pick. Both scoring modes see the same candidates.

mod eligibility;
mod inputs;

use super::intent::{Action, Intent};
use super::view::View;
use super::{Appraisal, Candidate, ScoringMode, Thought};
use crate::movement::Request;
use crate::scoring::{Agent, Context, Status};
use crate::world::{Slot, UnitId};
pub use eligibility::{Condition, Ineligible};
pub(super) use eligibility::{check_target, targets};
pub use inputs::Inputs;

/// A leaf of a kit's behaviour tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leaf {
    CanAct,
    Use(Slot),
}

/// Writes the chosen action and its rivals into the intent.
pub(super) fn choose(
    view: &View<'_>,
    context: Context,
    escape: Option<Request<UnitId>>,
    intent: &mut Intent,
    mut thought: Option<&mut Thought>,
) {
    let mut scorer = view.tuning.weights.scorer(view.kit.role, context, view.tuning.curve);
    for (category, weight) in view.party.stage.into_iter().flat_map(|stage| stage.weights) {
        scorer = weight.map_or(scorer, |weight| scorer.with_weight(category, weight));
    }
    let situation = Inputs::of(view);
    let mut appraisals = thought.as_mut().map(|thought| &mut thought.appraisals);
    if let Some(appraisals) = &mut appraisals {
        appraisals.clear();
    }
    let mut note = |slot, target, outcome| {
        if let Some(appraisals) = &mut appraisals {
            appraisals.push(Appraisal { slot, target, outcome });
        }
    };

    intent.candidates.clear();
    for (slot, spell, tactic) in view.kit.abilities() {
        if let Err(why) = eligibility::check_user(view, slot) {
            note(slot, None, Err(why));
            continue;
        }
        // A cast that is under way keeps its target.
        let casting_on = view.me.cast.filter(|cast| cast.slot == slot).map(|cast| cast.target);
        let mut considered = targets(view, spell, tactic)
            .filter(|target| casting_on.is_none_or(|id| id == target.id()))
            .peekable();
        if considered.peek().is_none() {
            note(slot, None, Err(Ineligible::NoTarget));
        }
        for target in considered {
            let outcome = check_target(view, spell, tactic, target)
                .and_then(|()| eligibility::flight(view, spell, target.id(), escape))
                .map(|_| {
                    let inputs = situation.for_action(view, spell, target);
                    let values = inputs.values(tactic);
                    if casting_on.is_some() || !view.me.is_waiting_for_gcd(slot, view.now_ms) {
                        let total = scorer.total(&values);
                        intent.candidates.push(Candidate { slot, target: target.id(), total });
                    }
                    (inputs, values)
                });
            note(slot, Some(target.id()), outcome);
        }
    }

    let mut chooser = Chooser { view, candidates: &intent.candidates, chosen: None };
    let status = view.kit.tree(view.tuning.scoring_mode).tick(&mut chooser, &view.tuning.selection);
    intent.action = chooser.chosen.filter(|_| status == Status::Success).map(|choice| Action {
        choice,
        context,
        dash: eligibility::flight(view, view.me.spell(choice.slot), choice.target, escape)
            .ok()
            .flatten(),
    });
    if let Some(thought) = thought {
        (thought.scoring, thought.chosen) = (Some((context, scorer)), chooser.chosen);
    }
}

struct Chooser<'a> {
    view: &'a View<'a>,
    candidates: &'a [Candidate],
    chosen: Option<Candidate>,
}

impl Chooser<'_> {
    /// Without scores to go by, the first target is the neediest.
    fn best_use(&self, slot: Slot) -> Option<Candidate> {
        let by_score = self.view.tuning.scoring_mode == ScoringMode::Utility;
        let uses = self.candidates.iter().copied().filter(|candidate| candidate.slot == slot);
        uses.reduce(|best, next| if by_score && next.total > best.total { next } else { best })
    }
}

impl Agent<Leaf> for Chooser<'_> {
    fn run(&mut self, leaf: &Leaf) -> Status {
        match *leaf {
            Leaf::CanAct if self.view.me.auras.is_controlled() || !self.view.me.is_alive() => {
                Status::Failure
            }
            Leaf::CanAct => Status::Success,
            Leaf::Use(slot) => {
                self.chosen = self.best_use(slot);
                match self.chosen {
                    None => Status::Failure,
                    Some(_) if self.is_running(leaf) => Status::Running,
                    Some(_) => Status::Success,
                }
            }
        }
    }

    fn score(&self, leaf: &Leaf) -> f32 {
        match *leaf {
            Leaf::Use(slot) => self.best_use(slot).map_or(0.0, |candidate| candidate.total),
            Leaf::CanAct => 0.0,
        }
    }

    fn is_running(&self, leaf: &Leaf) -> bool {
        self.view.me.cast.is_some_and(|cast| *leaf == Leaf::Use(cast.slot))
    }
}
