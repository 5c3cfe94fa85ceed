//! A graph of places among many walls, kept between searches. Each place is linked only to those
//! near it, so the graph grows with the walls and not with their square. The places are the walls'
//! corners, points along their sides, for corridors, and a lattice, for open ground.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use glam::Vec2;
use pathfinding::directed::astar::astar;

use super::Wall;
use super::index::WallIndex;
use crate::movement::KeepOut;
use crate::perception::{Grid, Located};
use crate::sorting::Sort;
use crate::world::SceneLayout;
use crate::world::paths::{cost, toll};

/// A link is at most this many of the index's cells long, which takes in a lattice's diagonals.
const LINK_CELLS: f32 = 1.5;
/// In a thicket of walls, a place tries links to only this many others, the nearest.
const MOST_LINKS: usize = 64;
/// Of the places in a square of this many yards, one is kept.
const SAME_PLACE: f32 = 0.25;
/// The sides of all walls together get no more places than this.
const MOST_ALONG_SIDES: usize = 50_000;

#[derive(Debug)]
pub(in crate::world) struct Roadmap {
    places: Grid<RoadmapNode>,
    /// For each place, those that a straight walk leads to. A search fills in the ones that it visits.
    links: Vec<OnceLock<Vec<u32>>>,
    /// Yards.
    reach: f32,
    /// The corners of the ground that the places cover.
    bounds: [Vec2; 2],
}

#[derive(Clone, Copy, Debug)]
struct RoadmapNode(Vec2);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    At(u32),
    Goal,
}

impl Roadmap {
    pub(super) fn new(layout: &SceneLayout, index: &WallIndex) -> Self {
        let (spacing, mut taken) = (index.cells.size, BTreeSet::new());
        let sides =
            layout.walls.iter().flat_map(|it| along_sides(it, spacing)).take(MOST_ALONG_SIDES);
        let lattice = index.cells.centres().map(|at| layout.clamp(at));
        let all = layout.walls.iter().flat_map(Wall::corners).chain(sides).chain(lattice);
        let square = |at: Vec2| (at / SAME_PLACE).floor().to_array().map(|it| it as i32);
        let mut places = Grid::with_cell_size(spacing);
        places.rebuild(
            all.filter(|&at| layout.can_stand(at) && taken.insert(square(at))).map(RoadmapNode),
        );
        let all = || places.items().iter().map(Located::at);
        let bounds = [Vec2::min, Vec2::max].map(|it| all().reduce(it).unwrap_or_default());
        let links = places.items().iter().map(|_| OnceLock::new()).collect();
        Self { places, links, reach: spacing * LINK_CELLS, bounds }
    }

    /// The waypoints after `from`, ending with `to`. The way is close to the shortest, but need not be it.
    pub fn search(
        &self,
        layout: &SceneLayout,
        [from, to]: [Vec2; 2],
        zones: &[KeepOut],
    ) -> Option<Vec<Vec2>> {
        let is_clear = |a, b| !zones.iter().any(|zone| zone.blocks(a, b));
        let entries = self.near(from, |place| layout.can_walk(from, place));
        let exits = self.near(to, |place| layout.can_walk(place, to) && is_clear(place, to));
        exits.first()?;
        let at = |stop| match stop {
            Stop::Start => from,
            Stop::At(place) => self.places.items()[place as usize].0,
            Stop::Goal => to,
        };
        let onward = |&here: &Stop| {
            let (places, is_exit) = match here {
                Stop::At(place) => (self.links_of(place, layout), exits.contains(&place)),
                Stop::Start | Stop::Goal => (&entries[..], false),
            };
            let stops = places.iter().map(|&it| Stop::At(it)).chain(is_exit.then_some(Stop::Goal));
            let open = stops.filter(move |&next| is_clear(at(here), at(next)));
            open.map(move |next| {
                (next, cost(at(here), at(next)) + toll(layout, [from, to], at(next)))
            })
        };
        let (stops, _) =
            astar(&Stop::Start, onward, |&it| cost(at(it), to), |&it| it == Stop::Goal)?;
        let stops: Vec<Vec2> = stops.into_iter().map(at).collect();
        Some(straighten(&stops, |a, b| layout.can_walk(a, b) && is_clear(a, b)))
    }

    fn links_of(&self, place: u32, layout: &SceneLayout) -> &[u32] {
        let at = self.places.items()[place as usize].0;
        let is_linked = |other| other != at && layout.can_walk(at, other);
        self.links[place as usize].get_or_init(|| self.near(at, is_linked))
    }

    /// For a point off the map, the places at its nearest edge.
    fn near(&self, at: Vec2, is_linked: impl Fn(Vec2) -> bool) -> Vec<u32> {
        let (centre, place) = (at.clamp(self.bounds[0], self.bounds[1]), |it: u32| {
            self.places.items()[it as usize].0
        });
        let distance = |&it: &u32| place(it).distance_squared(centre);
        let around = self.places.rows(centre, self.reach).flatten().map(|it| it as u32);
        let mut near: Vec<u32> =
            around.filter(|it| distance(it) <= self.reach * self.reach).collect();
        if near.len() > MOST_LINKS {
            near.order_by_key(|it| distance(it).to_bits());
            near.truncate(MOST_LINKS);
        }
        near.retain(|&it| is_linked(place(it)));
        near
    }
}

/// Places between a wall's corners, on both sides, at most `spacing` yards apart.
fn along_sides(wall: &Wall, spacing: f32) -> impl Iterator<Item = Vec2> {
    let [a, b, c, d] = wall.corners();
    let steps = (wall.from.distance(wall.to) / spacing).ceil() as u16;
    let shares = (1..steps).map(move |step| f32::from(step) / f32::from(steps));
    shares.flat_map(move |share| [a.lerp(c, share), b.lerp(d, share)])
}

/// Leaves out the first stop, and each that the walk can go straight past.
fn straighten(stops: &[Vec2], is_open: impl Fn(Vec2, Vec2) -> bool) -> Vec<Vec2> {
    let (mut corner, mut kept) = (stops[0], Vec::new());
    for pair in stops[1..].windows(2) {
        if !is_open(corner, pair[1]) {
            corner = pair[0];
            kept.push(corner);
        }
    }
    kept.extend(stops.last());
    kept
}

impl Located for RoadmapNode {
    fn at(&self) -> Vec2 {
        self.0
    }
}
