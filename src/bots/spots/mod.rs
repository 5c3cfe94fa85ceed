//! The best spot: candidates, scored by considerations. Every source that picks a place to stand
//! does it here, by the curves in `www/spots.json` or by a rule's own.

mod inputs;
mod leaning;
mod survey;

use std::cmp::Reverse;
use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use glam::Vec2;
use serde::Deserialize;

use super::view::View;
use crate::movement::{Terrain, path_length};
use crate::scoring::{Consideration, combine};
use crate::sorting::Sort;
use crate::world::{SceneLayout, UnitId, read_json};
pub use inputs::SpotInput;
pub use leaning::Leaning;
pub use survey::Survey;
pub use {inputs::SpotInputKind, survey::WeighedSpot};

pub const SPOTS_SOURCE: &str = include_str!("../../../www/spots.json");
/// No choice scores more candidates than this…
pub(super) const MOST_SPOTS: usize = 128;
/// …or searches for more paths.
pub(super) const MOST_SEARCHES: usize = 24;

/// What a built-in source wants a spot for.
#[derive(Clone, Copy, Debug, PartialEq, Enum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SpotChoice {
    /// What every choice weighs, beside its own.
    Any,
    /// Out of a hazard.
    Dodge,
    /// Away from pursuers.
    Escape,
    /// Where a ranged bot fights from.
    Post,
    /// Room to fight another bot in melee.
    Flank,
    /// Where a tank turns its enemy away from the group.
    Turn,
    /// Where a tank leads its enemy, to get it out of a hazard.
    DrawClear,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub at: Vec2,
    /// Yards, by the way that the bot would go.
    pub walk: f32,
}

/// Scores spots for one source of one bot.
#[derive(Clone, Copy)]
pub(super) struct SpotScorer<'a> {
    pub view: &'a View<'a>,
    pub considerations: &'a [Consideration<SpotInput>],
    /// Whom a rule means by "the caster".
    pub caster: Option<UnitId>,
}

impl SpotChoice {
    pub fn scorer<'a>(self, view: &'a View<'a>) -> SpotScorer<'a> {
        static CURVES: LazyLock<EnumMap<SpotChoice, Vec<Consideration<SpotInput>>>> =
            LazyLock::new(|| {
                let own: EnumMap<SpotChoice, Vec<_>> =
                    read_json(SPOTS_SOURCE).expect("www/spots.json is valid");
                let shared = own[SpotChoice::Any].clone();
                own.map(|choice, own| {
                    if choice == SpotChoice::Any { own } else { [own, shared.clone()].concat() }
                })
            });
        SpotScorer { view, considerations: &CURVES[self], caster: None }
    }

    /// The best of places that lie a straight walk away. None that scores 0 is chosen.
    pub fn best(self, view: &View<'_>, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let scorer = self.scorer(view);
        let scored = scorer.straight(places);
        scorer.conclude(&scored, highest(scored.iter().copied()))
    }
}

impl View<'_> {
    /// What speaks against a spot whatever it is for, as the yards of walking that would be as bad.
    pub(super) fn drawbacks(&self, at: Vec2) -> f32 {
        const WORST: f32 = 40.0;
        WORST
            * (1.0 - SpotChoice::Any.scorer(self).score(Spot { at, walk: self.me.at.distance(at) }))
    }
}

impl SpotScorer<'_> {
    /// From 0 to 1.
    pub fn score(self, spot: Spot) -> f32 {
        combine(self.considerations, |input| input.read(self.view, self.caster, spot))
    }

    /// The best of places that may lie behind walls.
    pub fn best_by_path(self, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let (view, mut spots) = (self.view, self.straight(places));
        spots.order_by_key(|&(score, _)| Reverse(coarse(score)));
        // Those that look better than the first straight walk need a search each.
        let is_last = |(score, spot): &(f32, Spot)| {
            *score == 0.0 || view.layout.can_walk(view.me.at, spot.at)
        };
        let hidden = spots.iter().position(is_last).unwrap_or(spots.len());
        let stride = hidden.div_ceil(MOST_SEARCHES).max(1);
        let by_path = spots[..hidden].iter().step_by(stride).filter_map(|&(_, Spot { at, .. })| {
            let path = view.ground().find_path(view.me.at, at, &[])?;
            let spot = Spot { at, walk: path_length(view.me.at, path) };
            Some((self.score(spot), spot))
        });
        let weighed: Vec<_> = by_path.chain(spots[hidden..].iter().copied()).collect();
        self.conclude(&weighed, highest(weighed.iter().copied()))
    }

    fn straight(self, places: impl Iterator<Item = Vec2>) -> Vec<(f32, Spot)> {
        let spots =
            places.take(MOST_SPOTS).map(|at| Spot { at, walk: self.view.me.at.distance(at) });
        spots.map(|spot| (self.score(spot), spot)).collect()
    }
}

/// Of equals, the first. Candidates come in an order that the run's orientation gives.
fn highest(scored: impl Iterator<Item = (f32, Spot)>) -> Option<Vec2> {
    let best = scored.filter(|it| it.0 > 0.0).min_by_key(|&(score, _)| Reverse(coarse(score)));
    best.map(|(_, spot)| spot.at)
}

/// A score to about four figures, so that two which differ only by rounding tie.
fn coarse(score: f32) -> u32 {
    // The bits of a positive float are in the same order as itself.
    const DROPPED_BITS: u32 = 10;
    (score.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
}

/// The places of a square grid that lie within `radius` of its centre: 113 of them.
pub(super) fn disc(layout: &SceneLayout, centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    const STEPS: i8 = 6;
    let steps = (-STEPS..=STEPS).flat_map(|y| (-STEPS..=STEPS).map(move |x| (x, y)));
    let inside = steps.filter(|(x, y)| x * x + y * y <= STEPS * STEPS);
    let grid = layout.orientation * (radius / f32::from(STEPS));
    inside.map(move |(x, y)| centre + grid * Vec2::new(x.into(), y.into()))
}
