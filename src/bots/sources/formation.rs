//! Formation: spread and stack, for as long as a mark calls for it.

use super::{Memory, Pause, Plan, Reason, Wish, cheapest, leaning};
use crate::bots::view::View;
use crate::movement::{Movement, compass};
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{Mark, MarkKind};

/// Yards beyond a spread's radius that its bearer aims for.
const SPARE: f32 = 1.5;
/// The least time between two choices of a spot.
const CHOOSE_EVERY_MS: u32 = 1600;

/// The mark that this bot has to act on. A tank stays put, or the boss would come too.
pub(in crate::bots) fn duty<'a>(view: &View<'a>) -> Option<&'a Mark> {
    let marks = || {
        view.snapshot
            .marks
            .iter()
            .filter(|it| it.bursts_ms >= view.now_ms && view.kit.role != Role::Tank)
    };
    let is_ours = |mark: &Mark| view.nearby.allies.iter().any(|ally| ally.id() == mark.bearer);
    let own_spread = marks().find(|it| it.kind == MarkKind::Spread && it.bearer == view.id);
    own_spread.or_else(|| marks().find(|it| it.kind == MarkKind::Stack && is_ours(it)))
}

pub(in crate::bots) fn is_violated(view: &View<'_>, mark: &Mark) -> bool {
    match mark.kind {
        MarkKind::Spread => view.others().any(|ally| view.distance(ally) <= mark.radius),
        MarkKind::Stack => {
            view.snapshot.get(mark.bearer).is_some_and(|it| view.distance(it) > mark.radius)
        }
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut Memory) -> Wish {
    let Some(mark) = duty(view) else {
        memory.formation = None;
        return memory.formation_pause.wish(view, Reason::NoMark);
    };
    memory.formation_pause = Pause::Due;
    if mark.kind == MarkKind::Stack {
        let walk = view.snapshot.get(mark.bearer).map_or(0.0, |it| view.distance(it) - mark.radius);
        if walk > view.me.speed() * (mark.bursts_ms - view.now_ms) as f32 / 1000.0 {
            return Wish::Move(Movement::Idle, Reason::TooLate);
        }
        let is_bearer = mark.bearer == view.id;
        let gather = if is_bearer {
            Movement::Idle
        } else {
            Movement::chase(mark.bearer, mark.radius * 0.85)
        };
        return Wish::Move(gather, Reason::Stack);
    }
    let here = view.me.at;
    let may_choose =
        memory.formation.is_none_or(|plan| view.now_ms - plan.made_ms >= CHOOSE_EVERY_MS);
    if may_choose && is_violated(view, mark) {
        let rings = [4.0, 8.0, 12.0, 17.0].into_iter();
        let spots = rings.flat_map(|radius| compass(16).map(move |way| here + way * radius));
        let spot = cheapest(spots.filter(|&spot| view.layout.can_walk(here, spot)), |spot| {
            let caught =
                view.others().filter(|ally| ally.at().distance(spot) < mark.radius + SPARE).count();
            here.distance(spot) + caught as f32 * 20.0 - leaning(view, spot) * 2.0
        });
        memory.formation = spot.map(|to| Plan { to, made_ms: view.now_ms });
    }
    let under_way = memory.formation.filter(|plan| plan.to.distance(here) > 0.5);
    Wish::Move(under_way.map_or(Movement::Idle, |plan| Movement::point(plan.to)), Reason::CarryAway)
}
