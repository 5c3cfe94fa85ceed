//! Shortest paths round walls and keep-out zones: A* over the corners that can see each other.
//!
//! A search costs the cube of its obstacles, and few of a scene's obstacles matter to one walk. So
//! it starts with none, and takes in those that its last answer ran into until one runs into nothing.
//! Where many walls do matter, as in a maze, it goes by the roadmap instead.

use glam::Vec2;
use pathfinding::directed::astar::astar;
use pathfinding::directed::bfs::bfs_reach;

use super::walls::{FEW_WALLS, WALL_CLEARANCE};
use super::{SceneLayout, Wall, hundredths};
use crate::movement::KeepOut;
use crate::sorting::Sort;

/// Among many walls, a search first minds only those within this many yards of its two ends' rectangle.
const SURROUNDINGS: f32 = 12.0;
/// A walk round so many zones that it has to mind more corners than this counts as impossible.
const MOST_CORNERS: usize = 1024;
/// A goal from which fewer corners than this can be reached is found to be shut in at little cost.
const SMALL_POCKET: usize = 48;
/// Hundredths of a yard, for each corner on the side of a walk that the run does not favour. It
/// decides between two equal ways round, which rounding would otherwise do.
const TOLL: u32 = 3;

/// A walk is planned round this many keep-out zones at most, the nearest.
pub const MOST_ZONES: usize = 16;

const START: usize = 0;
const GOAL: usize = 1;

#[derive(Clone, Copy)]
enum PathObstacle<'a> {
    Wall(&'a Wall),
    Zone(&'a KeepOut),
}

/// Drops all but the `count` zones that are nearest to a place, or that it is deepest in.
pub fn keep_nearest(zones: &mut Vec<KeepOut>, at: Vec2, count: usize) {
    if zones.len() > count {
        zones.order_by_key(|zone| hundredths(zone.clearance(at)));
        zones.truncate(count);
    }
}

/// The waypoints after `from`, ending with `to`.
pub(super) fn find(
    layout: &SceneLayout,
    from: Vec2,
    to: Vec2,
    zones: &[KeepOut],
) -> Option<Vec<Vec2>> {
    if !layout.contains(to) {
        return None;
    }
    if layout.walls.len() <= FEW_WALLS {
        return find_among(layout, from, to, layout.walls.iter().collect(), zones);
    }
    let near = layout.walls.near(from.min(to) - SURROUNDINGS, from.max(to) + SURROUNDINGS);
    if near.len() <= FEW_WALLS {
        // What a few of the walls make impossible, the rest cannot make possible.
        let path = find_among(layout, from, to, near.collect(), zones)?;
        let starts = std::iter::once(&from).chain(&path);
        if starts.zip(&path).all(|(&a, &b)| layout.can_walk(a, b)) {
            return Some(path);
        }
    }
    layout.roadmap().search(layout, [from, to], zones)
}

/// The length of a straight walk, in whole hundredths of a yard.
pub(super) fn cost(from: Vec2, to: Vec2) -> u32 {
    hundredths(from.distance(to)).unsigned_abs()
}

/// What passing a corner costs on a walk, beside the distance. It is never 0.
pub(super) fn toll(layout: &SceneLayout, [from, to]: [Vec2; 2], corner: Vec2) -> u32 {
    let is_unfavoured = (to - from).perp_dot(corner - from) * layout.hand() < 0.0;
    if is_unfavoured { 1 + TOLL } else { 1 }
}

fn find_among(
    layout: &SceneLayout,
    from: Vec2,
    to: Vec2,
    walls: Vec<&Wall>,
    zones: &[KeepOut],
) -> Option<Vec<Vec2>> {
    let walls = walls.into_iter().map(PathObstacle::Wall);
    let mut ignored: Vec<PathObstacle<'_>> =
        walls.chain(zones.iter().map(PathObstacle::Zone)).collect();
    let (mut minded, mut path) = (Vec::new(), vec![from, to]);
    loop {
        let before = minded.len();
        let is_hit =
            |it: &mut PathObstacle<'_>| path.windows(2).any(|leg| it.blocks(leg[0], leg[1]));
        minded.extend(ignored.extract_if(.., is_hit));
        let Some(first_hit) = minded.get(before).map(|it| it.corners(layout)[0]) else {
            return Some(path.split_off(1));
        };
        // Its neighbours come too, or a chain of short walls would take one search for each link.
        ignored.order_by_key(|it| cost(it.corners(layout)[0], first_hit));
        minded.extend(ignored.drain(..ignored.len().min(before / 2)));
        path = search(layout, from, to, &minded)?;
    }
}

/// The whole path, `from` included.
fn search(
    layout: &SceneLayout,
    from: Vec2,
    to: Vec2,
    obstacles: &[PathObstacle<'_>],
) -> Option<Vec<Vec2>> {
    let corners = (obstacles.iter().flat_map(|it| it.corners(layout)))
        .filter(|&at| layout.contains(at) && !obstacles.iter().any(|it| it.covers(at)));
    let places: Vec<Vec2> = [from, to].into_iter().chain(corners).take(MOST_CORNERS + 1).collect();
    if places.len() > MOST_CORNERS {
        return None;
    }
    // Testing a walk is the dear part, so neither search tests one that could tell it nothing new.
    let is_open = |a: usize, b: usize| !obstacles.iter().any(|it| it.blocks(places[a], places[b]));

    let mut unreached: Vec<usize> = (0..places.len()).filter(|&it| it != GOAL).collect();
    let leading_here =
        |&here: &usize| unreached.extract_if(.., |it| is_open(*it, here)).collect::<Vec<_>>();
    let mut pocket = bfs_reach(GOAL, leading_here).take(SMALL_POCKET).enumerate();
    pocket.find(|&(count, place)| place == START || count + 1 == SMALL_POCKET)?;

    let cost = |a: usize, b: usize| cost(places[a], places[b]);
    let mut least = vec![u32::MAX; places.len()];
    least[START] = 0;
    let neighbours = |&here: &usize| {
        let so_far = least[here];
        let shortcuts = least.iter_mut().enumerate().filter_map(|(next, least)| {
            let leg = cost(here, next) + toll(layout, [from, to], places[next]);
            (so_far + leg < *least && is_open(here, next)).then(|| {
                *least = so_far + leg;
                (next, leg)
            })
        });
        shortcuts.collect::<Vec<_>>()
    };
    let (path, _) = astar(&START, neighbours, |&here| cost(here, GOAL), |&here| here == GOAL)?;
    Some(path.into_iter().map(|index| places[index]).collect())
}

impl PathObstacle<'_> {
    fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        match self {
            Self::Wall(wall) => wall.obstructs(from, to),
            Self::Zone(zone) => zone.blocks(from, to),
        }
    }

    fn covers(&self, at: Vec2) -> bool {
        match self {
            Self::Wall(wall) => wall.distance(at) < WALL_CLEARANCE,
            Self::Zone(zone) => zone.contains(at),
        }
    }

    /// Places from which to get round it, with a little room to spare. Never empty.
    fn corners(&self, layout: &SceneLayout) -> Vec<Vec2> {
        match self {
            Self::Wall(wall) => wall.corners().into(),
            Self::Zone(zone) => zone.orient(zone.outline(), layout.orientation),
        }
    }
}
