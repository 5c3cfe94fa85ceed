//! Finding room: at the place itself, else in rings round it, else at random.

use std::f32::consts::TAU;

use glam::{Mat2, Quat, Vec2};
use strum::Display;

use super::{CellId, Mover};

/// Yards from one ring to the next.
const RING_STEP: f32 = 0.25;
const SPOTS_PER_RING: u8 = 16;
const LONGEST_SLIDE: f32 = 4.0;
const MOST_TRIES: u8 = 20;

/// The ground, as far as placing is concerned. Places are in world coordinates.
pub trait Terrain {
    /// Whether a cell can be asked about yet.
    fn is_loaded(&self, cell: CellId) -> bool;
    /// What keeps a circle from being here, if anything.
    fn obstacle(&self, centre: Vec2, radius: f32) -> Option<Obstacle>;
    /// Whether a unit can be pushed straight from one place to another.
    fn can_slide(&self, from: Vec2, to: Vec2) -> bool;
    /// A random number from 0 to 1. Only a scatter asks for any.
    fn roll(&mut self) -> f32;
    /// A ring is searched from this x axis round towards this y axis. Give each game a random turn,
    /// mirrored half of the time, and no side of a wall is favoured.
    fn orientation(&self) -> Mat2 {
        Mat2::IDENTITY
    }
}

/// A terrain that is all loaded, and has nothing on it.
#[derive(Clone, Copy, Debug)]
pub struct OpenGround;

/// Why a unit cannot stand somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Obstacle {
    /// Something solid.
    #[strum(to_string = "a wall is in the way")]
    Wall,
    /// The end of the world.
    #[strum(to_string = "it would be over the edge")]
    Edge,
    /// A cell that is not loaded.
    #[strum(to_string = "it would reach into an unloaded cell")]
    Unloaded,
}

/// How far to look for room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Search {
    /// The radius of the widest ring, up to 4 yards.
    pub slide: f32,
    /// How far the rectangle for scattering reaches from the place, in each direction.
    pub scatter: Vec2,
    /// Random places to try in it, up to 20.
    pub tries: u8,
}

/// Where a unit ends up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// The spot, in world coordinates.
    pub at: Vec2,
    /// How the place was found.
    pub way: Way,
}

/// How room was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// There was room at the place itself.
    Exact,
    /// There was room on a ring round the place.
    Slid,
    /// There was room at a random spot, on this try.
    Scattered(u8),
}

impl Search {
    /// Looks for room near `place`. Without any, it gives the reason at the place itself.
    pub fn run(
        &self,
        mover: &Mover,
        place: Vec2,
        rotation: Quat,
        terrain: &mut impl Terrain,
    ) -> Result<Landing, Obstacle> {
        let Some(reason) = obstacle(mover, place, rotation, terrain) else {
            return Ok(Landing { at: place, way: Way::Exact });
        };
        let rings = 1..=(self.slide.min(LONGEST_SLIDE) / RING_STEP) as u8;
        let orientation = terrain.orientation();
        let mut on_rings = rings.flat_map(|ring| {
            let (sin, cos) = libm::sincosf(TAU / f32::from(SPOTS_PER_RING));
            let turn = Vec2::new(cos, sin);
            let ways = std::iter::successors(Some(Vec2::X), move |&last| Some(turn.rotate(last)));
            ways.take(SPOTS_PER_RING.into())
                .map(move |way| place + orientation * way * f32::from(ring) * RING_STEP)
        });
        let is_free = |&at: &Vec2| {
            obstacle(mover, at, rotation, terrain).is_none() && terrain.can_slide(place, at)
        };
        if let Some(at) = on_rings.find(is_free) {
            return Ok(Landing { at, way: Way::Slid });
        }
        let mut scattered = (1..=self.tries.min(MOST_TRIES)).filter_map(|attempt| {
            let at = place + (Vec2::new(terrain.roll(), terrain.roll()) * 2.0 - 1.0) * self.scatter;
            obstacle(mover, at, rotation, terrain)
                .is_none()
                .then_some(Landing { at, way: Way::Scattered(attempt) })
        });
        scattered.next().ok_or(reason)
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_rectangle = self.scatter.is_finite() && self.scatter.min_element() >= 0.0;
        (0.0..=LONGEST_SLIDE).contains(&self.slide) && is_rectangle && self.tries <= MOST_TRIES
    }
}

fn obstacle(mover: &Mover, at: Vec2, rotation: Quat, terrain: &impl Terrain) -> Option<Obstacle> {
    mover.used_spheres().find_map(|sphere| {
        terrain.obstacle(at + (rotation * sphere.centre).truncate(), sphere.radius)
    })
}

impl Default for Search {
    fn default() -> Self {
        Self { slide: LONGEST_SLIDE, scatter: Vec2::splat(8.0), tries: MOST_TRIES }
    }
}

impl Terrain for OpenGround {
    fn is_loaded(&self, _: CellId) -> bool {
        true
    }

    fn obstacle(&self, _: Vec2, _: f32) -> Option<Obstacle> {
        None
    }

    fn can_slide(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn roll(&mut self) -> f32 {
        0.5
    }
}
