//! A brain's rule: while its conditions hold, go to its goal and stay there.

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::places::{cheapest, is_safe};
use super::{Reason, Wish};
use crate::bots::inputs::AbilityOnTarget;
use crate::bots::spots::{Spot, SpotScorer, disc};
use crate::bots::view::View;
use crate::bots::{Condition, GoalKind, Input, Rule, RuleGoal, RuleSource};
use crate::movement::Movement;
use crate::sorting::Sort;
use crate::world::UnitId;

/// From this many yards short of its goal, the bot's next step is its last. It asks to stay from
/// then on, or a lower source would have the tick after its arrival.
const LAST_STEP: f32 = 0.5;
/// A bot that has arrived sets off again once it is this many yards from its spot.
const STRAYED: f32 = 1.5;
/// A spot is kept while it has this share of the score that it was chosen with.
const STILL_GOOD: f32 = 0.5;
/// The least time between two choices of a spot.
const CHOOSE_EVERY_MS: u32 = 600;
/// Cover is looked for behind this many of the nearest walls.
const NEAREST_WALLS: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Following {
    #[serde(skip)]
    pub source: Arc<RuleSource>,
    /// The spot, with its score but for the walk.
    spot: Option<(Vec2, f32)>,
    next_choice_ms: u32,
    has_arrived: bool,
    /// The place of a route that the bot is making for.
    leg: Option<u8>,
    /// Its `when` has held, and its `until` has not yet ended that.
    is_on: bool,
}

impl Following {
    pub fn new(source: Arc<RuleSource>) -> Self {
        Self { source, spot: None, next_choice_ms: 0, has_arrived: false, leg: None, is_on: false }
    }

    /// Brings the rule up to date with its conditions. If it is off, says why.
    pub fn switch(&mut self, view: &View<'_>) -> Result<(), Reason> {
        let Rule { when, until, .. } = &self.source.rule;
        let subject = AbilityOnTarget::of_rule(view, view.target.unwrap_or(view.own));
        let unmet = when.iter().position(|it| !it.holds_for_rule(subject));
        // Nothing is left to wait for of a target that is gone.
        let is_over = |it: &Condition| it.lacks_its_target(subject) || it.holds_for_rule(subject);
        self.is_on = unmet.is_none() || self.is_on && !until.iter().all(is_over);
        unmet.filter(|_| !self.is_on).map_or(Ok(()), |index| Err(Reason::Unmet(index as u8)))
    }

    /// The inputs of its considerations. `None` if one of them is of a target that the bot lacks.
    pub fn readings<'a>(&'a self, view: &'a View<'a>) -> Option<impl Iterator<Item = f32>> {
        let inputs = || self.source.rule.consider.iter().map(|it| &it.input);
        let subject = AbilityOnTarget::of_rule(view, view.target.unwrap_or(view.own));
        (view.target.is_some() || !inputs().any(Input::is_of_target))
            .then(|| inputs().map(move |it| subject.read(it)))
    }

    pub fn score(&self, view: &View<'_>) -> f32 {
        let curves = self.source.rule.consider.iter().map(|it| &it.curve);
        self.readings(view)
            .map_or(0.0, |all| curves.zip(all).map(|(curve, it)| curve.at(it)).product())
    }

    /// Drops its plans, since it will start afresh from wherever the bot is by then.
    pub fn stand_down(&mut self, reason: Reason) -> Wish {
        (self.spot, self.has_arrived, self.leg) = (None, false, None);
        Wish::Withdraw(reason)
    }

    /// What it wants while it is on.
    pub fn wish(&mut self, view: &View<'_>) -> Wish {
        let source = Arc::clone(&self.source);
        let Rule { when, go, .. } = &source.rule;
        let caster = when.iter().find_map(|it| caster_in(it, view));
        let scorer = SpotScorer { view, considerations: &source.considerations, caster };
        let wish = match go.way {
            GoalKind::Script => Some(Wish::Withdraw(Reason::NoAnswer)),
            GoalKind::Round => self.go_round(view, go, caster),
            GoalKind::To => self.go_to(view, go, caster),
            _ => go.places[0].at(view, caster).map(|anchor| self.go_to_best(scorer, go, anchor)),
        };
        wish.unwrap_or(Wish::Withdraw(Reason::NoGoal))
    }

    fn go_to(&mut self, view: &View<'_>, go: &RuleGoal, caster: Option<UnitId>) -> Option<Wish> {
        if let Some(unit) = go.places[0].unit(view, caster).filter(|it| it.id() != view.id) {
            let is_there = view.distance(unit) <= go.yards();
            let reason = if is_there { Reason::Stay } else { Reason::Obey };
            return Some(Wish::Move(Movement::chase(unit.id(), go.yards()), reason));
        }
        let to = view.layout.standing_room(go.places[0].at(view, caster)?);
        let near = (go.yards() - STRAYED).max(0.0);
        Some(self.approach(view, to, near))
    }

    fn go_round(&mut self, view: &View<'_>, go: &RuleGoal, caster: Option<UnitId>) -> Option<Wish> {
        let count = go.places.len() as u8;
        let place = |leg: u8| {
            Some(view.layout.standing_room(go.places[usize::from(leg)].at(view, caster)?))
        };
        let distance = |leg| place(leg).map_or(f32::MAX, |it| it.distance(view.me.at));
        let leg = self.leg.or_else(|| cheapest(0..count, distance))?;
        let is_passed = place(leg).is_none() || distance(leg) <= go.yards();
        let leg = *self.leg.insert(if is_passed { (leg + 1) % count } else { leg });
        Some(Wish::Move(Movement::point(place(leg)?), Reason::Obey))
    }

    fn go_to_best(&mut self, scorer: SpotScorer<'_>, go: &RuleGoal, anchor: Vec2) -> Wish {
        let view = scorer.view;
        let worth = |at| scorer.score(Spot { at, walk: 0.0 });
        let is_good = self.spot.is_some_and(|(at, was)| {
            worth(if self.has_arrived { view.me.at } else { at }) >= was * STILL_GOOD
        });
        if !is_good && view.now_ms >= self.next_choice_ms {
            let best = scorer.best_by_path(candidates(view, go, anchor).into_iter());
            self.spot = best.map(|at| (at, worth(at)));
            self.has_arrived = false;
            self.next_choice_ms = view.now_ms + CHOOSE_EVERY_MS;
        } else if view.lacks_survey(self.source.id) {
            // The watch began after the choice. This one is only written down.
            scorer.best_by_path(candidates(view, go, anchor).into_iter());
        }
        match self.spot {
            Some((at, _)) => self.approach(view, at, 0.0),
            None => Wish::Withdraw(Reason::NoSpot),
        }
    }

    /// Goes to within `near` yards of a place, and stays.
    fn approach(&mut self, view: &View<'_>, to: Vec2, near: f32) -> Wish {
        let slack = if self.has_arrived { STRAYED } else { LAST_STEP };
        self.has_arrived = view.me.at.distance(to) <= near + slack;
        match self.has_arrived {
            true => Wish::Move(Movement::Idle, Reason::Stay),
            false => Wish::Move(Movement::point(to), Reason::Obey),
        }
    }
}

fn caster_in(condition: &Condition, view: &View<'_>) -> Option<UnitId> {
    match condition {
        Condition::EnemyCasts(spell) => view.caster_of(spell).map(|it| it.id()),
        _ => condition.parts().iter().find_map(|it| caster_in(it, view)),
    }
}

/// The bot's own place comes first, so that it wins a tie.
fn candidates(view: &View<'_>, go: &RuleGoal, anchor: Vec2) -> Vec<Vec2> {
    let (here, yards) = (view.me.at, go.yards());
    let places: Vec<Vec2> = match go.way {
        GoalKind::HideFrom => {
            let open = view.layout.rings(here, [5.0, 11.0, 18.0], 12);
            shadows(view, anchor).chain(open).filter(|it| it.distance(here) <= yards).collect()
        }
        GoalKind::AwayFrom => disc(view.layout, here, yards * 1.5 + 3.0).collect(),
        GoalKind::Behind | GoalKind::Beside | GoalKind::TurnAway => {
            view.layout.rings(anchor, [yards], 24).collect()
        }
        GoalKind::BestSpot | GoalKind::To | GoalKind::Round | GoalKind::Script => {
            disc(view.layout, anchor, yards).collect()
        }
    };
    let own = (go.way != GoalKind::BestSpot || here.distance(anchor) <= yards).then_some(here);
    let is_free = |at: &Vec2| is_safe(view, *at);
    own.into_iter().chain(places).filter(is_free).collect()
}

/// Places behind the nearest walls, as seen from `eye`.
fn shadows(view: &View<'_>, eye: Vec2) -> impl Iterator<Item = Vec2> {
    let mut walls: Vec<_> =
        view.layout.walls.iter().map(|it| (it.distance(view.me.at), it.from, it.to)).collect();
    walls.order_by(|a, b| a.0.total_cmp(&b.0));
    walls.into_iter().take(NEAREST_WALLS).flat_map(move |(_, from, to)| {
        let feet = [0.1, 0.26, 0.42, 0.58, 0.74, 0.9].map(|share| from.lerp(to, share));
        let behind = move |foot: Vec2| {
            [1.8, 4.0, 6.5].map(|it| foot + (foot - eye).normalize_or_zero() * it)
        };
        feet.into_iter().flat_map(behind)
    })
}
