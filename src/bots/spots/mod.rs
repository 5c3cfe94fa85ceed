//! The best spot: candidates, scored by considerations. Every source that picks a place to stand
//! does it here, by the curves in `www/spots.json`.

mod inputs;

use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use glam::Vec2;
use serde::Deserialize;

use super::view::View;
use crate::movement::compass;
use crate::scoring::{Consideration, combine};
use inputs::SpotInput;

pub const SPOTS_SOURCE: &str = include_str!("../../../www/spots.json");
/// No choice scores more candidates than this.
pub(super) const MOST_SPOTS: usize = 128;

/// What a spot is wanted for.
#[derive(Clone, Copy, Debug, Enum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SpotChoice {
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

impl SpotChoice {
    /// From 0 to 1.
    pub fn score(self, view: &View<'_>, spot: Spot) -> f32 {
        static CURVES: LazyLock<EnumMap<SpotChoice, Vec<Consideration<SpotInput>>>> =
            LazyLock::new(|| serde_json::from_str(SPOTS_SOURCE).expect("www/spots.json is valid"));
        combine(&CURVES[self], |input| input.read(view, spot))
    }

    /// The best of places that lie a straight walk away. None that scores 0 is chosen.
    pub fn best(self, view: &View<'_>, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let spots = places.take(MOST_SPOTS).map(|at| Spot::straight(view, at));
        highest(spots.map(|spot| (self.score(view, spot), spot.at)))
    }
}

impl Spot {
    pub fn straight(view: &View<'_>, at: Vec2) -> Self {
        Self { at, walk: view.me.at.distance(at) }
    }
}

/// Of equals, the first.
pub(super) fn highest(scored: impl Iterator<Item = (f32, Vec2)>) -> Option<Vec2> {
    scored.filter(|it| it.0 > 0.0).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, at)| at)
}

/// `count` places on each of some circles; the radii are in yards.
pub(super) fn rings(centre: Vec2, radii: &[f32], count: u8) -> impl Iterator<Item = Vec2> {
    radii.iter().flat_map(move |radius| compass(count).map(move |way| centre + way * radius))
}
