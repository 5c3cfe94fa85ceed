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
use super::{Candidate, Input, Probe, Thought};
use crate::movement::Request;
use crate::scoring::Status;
use crate::world::{UnitId, UnitSnapshot};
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
        if let Some(Probe { slot, input, readings }) = &mut thought.probe
            && let Some((_, spell, tactic)) = view.kit.abilities().find(|it| it.0 == *slot)
        {
            let read = |target: &UnitSnapshot| {
                (target.id(), AbilityOnTarget { view, spell, target }.read(input))
            };
            *readings = targets(view, spell, tactic).map(read).collect();
        }
        if let Some(inputs) = &mut thought.inputs {
            inputs.clear();
            inputs.extend(
                subject_of(view, chosen)
                    .iter()
                    .flat_map(|subject| Input::plain().iter().map(|input| subject.read(input))),
            );
        }
    }
}

/// What a watched bot's inputs are read for.
fn subject_of<'a>(view: &'a View<'a>, chosen: Option<Candidate>) -> Option<AbilityOnTarget<'a>> {
    let spell = chosen.map(|it| view.me.spell(it.slot)).or(view.kit.archetype.spells.first())?;
    let target = chosen.and_then(|it| view.snapshot.get(it.target)).or(view.target);
    Some(AbilityOnTarget { view, spell, target: target.unwrap_or(view.own) })
}
