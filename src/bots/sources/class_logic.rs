//! Class logic: walk for an ability that is wanted, and lacks only range or line of sight.

use super::{Memory, Reason, Wish};
use crate::bots::actions::{Ineligible, check_target, targets};
use crate::bots::view::View;
use crate::movement::{Movement, NamedPriority};

pub(super) fn wish(view: &View<'_>, memory: &mut Memory) -> Wish {
    let wanted = view.kit.abilities().filter(|&(slot, _, tactic)| {
        tactic.approach && view.me.readiness(slot, view.now_ms).is_ok()
    });
    for (_, spell, tactic) in wanted {
        // Targets come neediest first, so the first that the ability suits settles the matter.
        for target in targets(view, spell, tactic) {
            match check_target(view, spell, tactic, target) {
                Ok(()) if !memory.has_asked[NamedPriority::CombatAi] => {
                    return Wish::Rest(Reason::InRange);
                }
                // Having set off it holds on, or a lower source would walk it out of reach again.
                Ok(()) | Err(Ineligible::OutOfRange | Ineligible::OutOfSight) => {
                    let chase = Movement::chase(target.id(), spell.range);
                    return Wish::Move(chase, Reason::ReachForAbility);
                }
                Err(_) => {}
            }
        }
    }
    Wish::Withdraw(Reason::NothingToReach)
}
