//! Choosing an ability: rule out what cannot be used, score the rest for each target, and let the
//! behaviour tree pick. Both scoring modes have the same spells.

mod appraiser;
mod chooser;
mod conditions;
mod eligibility;
mod formulas;
mod tree_walk;

use super::inputs::AbilityOnTarget;
use super::intent::{ChosenAction, Intent};
use super::view::View;
use super::{Candidate, Input, Probe, Probed, Thought};
use crate::movement::Request;
use crate::scoring::Status;
use crate::world::UnitId;
use appraiser::Appraiser;
pub(super) use chooser::Leaf;
pub use chooser::Stance;
pub use conditions::Condition;
pub use eligibility::Ineligible;
pub(super) use eligibility::{check_target, targets};
pub use formulas::FormulaInputs;
pub use tree_walk::{Branch, BranchKind, TreeWalk};

/// Writes the chosen action and its rivals into the intent.
pub(super) fn choose(
    view: &View<'_>,
    escape: Option<Request<UnitId>>,
    intent: &mut Intent,
    mut thought: Option<&mut Thought>,
) {
    let (stance, context) = (Stance::of(view), view.context);
    let appraisals = thought.as_mut().map(|thought| &mut thought.appraisals);
    let mut appraiser = Appraiser::new(view, &stance, escape, &mut intent.candidates, appraisals);
    appraiser.appraise_kit();
    let (chosen, status) = stance.pick(view.kit, view.tuning, &intent.candidates);
    intent.action = chosen.filter(|_| status == Status::Success).map(|choice| ChosenAction {
        choice,
        context,
        dash: eligibility::flight(view, view.me.spell(choice.slot), choice.target, escape)
            .ok()
            .flatten(),
    });
    if intent.action.is_none() {
        intent.candidates.clear();
    }
    if let Some(thought) = thought {
        let scorer = stance.scorer(view.kit, view.tuning, context);
        thought.at_ms = view.now_ms;
        thought.stance = stance;
        thought.scoring = Some((context, scorer));
        thought.chosen = chosen;
        if let Some(probe) = &mut thought.probe {
            probe.readings = readings_for(probe, view);
        }
        if let Some(inputs) = &mut thought.inputs {
            let subject = subject_of(view, chosen);
            inputs.clear();
            inputs.extend(Input::plain().iter().map(|input| subject.read(input)));
        }
    }
}

fn readings_for(Probe { subject, input, .. }: &Probe, view: &View<'_>) -> Vec<(UnitId, f32)> {
    let read = |it: AbilityOnTarget<'_>| (it.target.id(), it.read(input));
    match *subject {
        Probed::Ability(slot)
            if let Some((_, spell, tactic)) = view.kit.abilities().find(|it| it.0 == slot) =>
        {
            targets(view, spell, tactic)
                .map(|target| read(AbilityOnTarget { view, spell, target }))
                .collect()
        }
        Probed::Rule if view.target.is_some() || !input.is_of_target() => {
            vec![read(AbilityOnTarget::of_rule(view, view.target.unwrap_or(view.own)))]
        }
        _ => Vec::new(),
    }
}

/// What a watched bot's inputs are read for.
fn subject_of<'a>(view: &'a View<'a>, chosen: Option<Candidate>) -> AbilityOnTarget<'a> {
    let target =
        chosen.and_then(|it| view.snapshot.get(it.target)).or(view.target).unwrap_or(view.own);
    match chosen.map(|it| view.me.spell(it.slot)).or(view.kit.archetype.spells.first()) {
        Some(spell) => AbilityOnTarget { view, spell, target },
        None => AbilityOnTarget::of_rule(view, target),
    }
}
