//! Choosing an ability: rule out what cannot be used, score the rest for each target, and let the
//! behaviour tree pick. Both scoring modes have the same spells.

mod chooser;
mod conditions;
mod eligibility;
mod formulas;
#[cfg(feature = "unstable")]
mod tree_walk;

use std::cell::LazyCell;

use super::inputs::Subject;
use super::intent::{Action, Intent};
use super::view::View;
use super::{Appraisal, Candidate, Input, Probe, Thought};
use crate::movement::Request;
use crate::scoring::Status;
use crate::world::{Seen, Slot, UnitId};
pub(super) use chooser::Leaf;
pub use chooser::Stance;
pub use conditions::Condition;
pub use eligibility::Ineligible;
pub(super) use eligibility::{check_target, targets};
pub use formulas::FormulaInputs;
#[cfg(feature = "unstable")]
pub use tree_walk::{Branch, BranchKind, TreeWalk};

/// Writes the chosen action and its rivals into the intent.
pub(super) fn choose(
    view: &View<'_>,
    escape: Option<Request<UnitId>>,
    intent: &mut Intent,
    mut thought: Option<&mut Thought>,
) {
    let (stance, context) = (Stance::of(view), view.context);
    let scorer = stance.scorer(view.kit, view.tuning, context);
    let (situation, is_watched) = (LazyCell::new(|| FormulaInputs::of(view)), thought.is_some());
    let mut appraisals = thought.as_mut().map(|thought| &mut thought.appraisals);
    if let Some(appraisals) = &mut appraisals {
        appraisals.clear();
    }
    let mut note = |slot: Slot, subject: Option<Subject<'_>>, outcome: Result<_, _>, is_waiting| {
        if let Some(appraisals) = &mut appraisals {
            let considerations = view.kit.tactics[usize::from(slot.0)].considerations();
            let scored = subject.filter(|_| outcome.is_ok());
            let readings =
                considerations.filter_map(|(_, it)| Some(scored?.read(&it.input))).collect();
            let target = subject.map(|it| it.target.id());
            appraisals.push(Appraisal { slot, target, outcome, readings, is_waiting });
        }
    };

    intent.candidates.clear();
    for (slot, spell, tactic) in view.kit.abilities() {
        // A cast that is under way keeps its target.
        let casting_on = view.me.cast.filter(|cast| cast.slot == slot).map(|cast| cast.target);
        let is_waiting = casting_on.is_none() && view.me.is_waiting_for_gcd(slot, view.now_ms);
        // Most updates fall within the global cooldown, and only the page wants those scores.
        if is_waiting && !is_watched {
            continue;
        }
        if let Err(why) = eligibility::check_user(view, slot) {
            note(slot, None, Err(why), false);
            continue;
        }
        let mut considered = targets(view, spell, tactic)
            .filter(|target| casting_on.is_none_or(|id| id == target.id()))
            .peekable();
        if considered.peek().is_none() {
            note(slot, None, Err(Ineligible::NoTarget), false);
        }
        for target in considered {
            let subject = Subject { view, spell, target };
            let outcome = check_target(subject, tactic)
                .and_then(|()| eligibility::flight(view, spell, target.id(), escape))
                .map(|_| {
                    let inputs = situation.for_action(subject, tactic);
                    let values = inputs.values(tactic);
                    if !is_waiting {
                        let total = scorer.total(&values);
                        intent.candidates.push(Candidate { slot, target: target.id(), total });
                    }
                    (inputs, values)
                });
            note(slot, Some(subject), outcome, is_waiting);
        }
    }

    let (chosen, status) = stance.pick(view.kit, view.tuning, &intent.candidates);
    intent.action = chosen.filter(|_| status == Status::Success).map(|choice| Action {
        choice,
        context,
        dash: eligibility::flight(view, view.me.spell(choice.slot), choice.target, escape)
            .ok()
            .flatten(),
    });
    if let Some(thought) = thought {
        (thought.at_ms, thought.stance) = (view.now_ms, stance);
        (thought.scoring, thought.chosen) = (Some((context, scorer)), chosen);
        if let Some(Probe { slot, input, readings }) = &mut thought.probe
            && let Some((_, spell, tactic)) = view.kit.abilities().find(|it| it.0 == *slot)
        {
            let read = |target: &Seen| (target.id(), Subject { view, spell, target }.read(input));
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
fn subject_of<'a>(view: &'a View<'a>, chosen: Option<Candidate>) -> Option<Subject<'a>> {
    let spell = chosen.map(|it| view.me.spell(it.slot)).or(view.kit.archetype.spells.first())?;
    let target = chosen.and_then(|it| view.snapshot.get(it.target)).or(view.target);
    Some(Subject { view, spell, target: target.unwrap_or(view.own) })
}
