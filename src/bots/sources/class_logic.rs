//! Class logic: walk for an ability that is wanted, and lacks only range or line of sight.

use glam::Vec2;
use serde::Serialize;

use super::{Pause, Reason, Wish};
use crate::bots::actions::{Ineligible, check_target, targets};
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::kit::Tactic;
use crate::bots::view::View;
use crate::movement::Movement;
use crate::perception::Located;
use crate::world::{Slot, Spell, UnitId};

/// It walks this many yards into the ability's range, so that the unit can shift a little.
const SLACK: f32 = 1.5;
/// It aims anew once the unit has moved this many yards.
const DRIFT: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct ClassLogic {
    /// The unit that the bot is walking to.
    target: Option<UnitId>,
    /// The place that it is making for. A chase would end the moment that its unit died, and leave the
    /// bot to a lower source until the snapshot showed that. Nor can a corpse be chased.
    heading: Option<Vec2>,
    pause: Pause,
}

impl ClassLogic {
    /// With every target in reach, it does not matter which are wanted, and that is the dear part.
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        let is_all_in_reach = |(_, spell, tactic): (Slot, &Spell, &Tactic)| {
            targets(view, spell, tactic)
                .all(|it| view.distance(it) <= spell.range && view.can_see(it))
        };
        self.pause == Pause::Over && view.kit.approaching().all(is_all_in_reach)
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut ClassLogic) -> Wish {
    let ready = view.kit.approaching().filter(|it| view.me.readiness(it.0, view.now_ms).is_ok());
    let uses = ready.flat_map(|(_, spell, tactic)| {
        targets(view, spell, tactic).filter_map(move |target| {
            match check_target(AbilityOnTarget { view, spell, target }, tactic) {
                Ok(()) => Some((target.id(), spell.range, true)),
                Err(Ineligible::OutOfRange | Ineligible::OutOfSight) => {
                    Some((target.id(), spell.range, false))
                }
                Err(_) => None,
            }
        })
    });
    // The neediest comes first. But having set off for one, it stays with that one while there is
    // need, or it would be led out of reach again by a lower source, or by the next neediest.
    let (kept, heading) = (memory.target, memory.heading.take());
    let wanted = uses.min_by_key(|&(target, ..)| Some(target) != kept);
    memory.target =
        wanted.filter(|&(it, _, is_in_reach)| Some(it) == kept || !is_in_reach).map(|it| it.0);
    match wanted {
        Some((target, range, is_in_reach)) if memory.target.is_some() => {
            memory.pause = Pause::Due;
            let at = view.snapshot.get(target).map_or(view.me.at, Located::at);
            let is_there =
                is_in_reach && (heading.is_none() || view.me.at.distance(at) <= range - SLACK);
            memory.heading =
                (!is_there).then(|| heading.filter(|it| it.distance(at) <= DRIFT).unwrap_or(at));
            Wish::Move(
                memory.heading.map_or(Movement::Idle, Movement::point),
                Reason::ReachForAbility,
            )
        }
        Some(_) => memory.pause.wish(view, Reason::InRange),
        None => memory.pause.wish(view, Reason::NothingToReach),
    }
}
