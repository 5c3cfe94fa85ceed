//! Shortest paths round walls and keep-out zones: A* over the corners that can see each other.

use glam::Vec2;
use pathfinding::directed::astar::astar;

use super::layout::WALL_CLEARANCE;
use super::{Layout, Wall};
use crate::movement::KeepOut;

/// A search turns only at the corners of this many walls, those nearest the straight line, which
/// bounds its cost. Every wall still blocks.
const MOST_WALLS: usize = 64;
/// Costs are whole hundredths of a yard, so that ties break the same way everywhere.
const COST_PER_YARD: f32 = 100.0;

const START: usize = 0;
const GOAL: usize = 1;

/// The waypoints after `from`, ending with `to`.
pub(super) fn find(layout: &Layout, from: Vec2, to: Vec2, zones: &[KeepOut]) -> Option<Vec<Vec2>> {
    if !layout.contains(to) {
        return None;
    }
    let mut walls: Vec<&Wall> = layout.walls.iter().collect();
    if walls.len() > MOST_WALLS {
        walls.sort_by(|a, b| a.gap(from, to).total_cmp(&b.gap(from, to)));
        walls.truncate(MOST_WALLS);
    }
    let turns = (walls.into_iter().flat_map(corners))
        .chain(zones.iter().flat_map(KeepOut::outline))
        .filter(|&at| layout.can_stand(at) && !zones.iter().any(|zone| zone.contains(at)));
    let places: Vec<Vec2> = [from, to].into_iter().chain(turns).collect();
    let places = &places;

    let cost = |a: usize, b: usize| (places[a].distance(places[b]) * COST_PER_YARD) as u32;
    let is_open = move |a: Vec2, b: Vec2| {
        !zones.iter().any(|zone| zone.blocks(a, b)) && layout.can_walk(a, b)
    };
    let neighbours = |&here: &usize| {
        (GOAL..places.len())
            .filter(move |&next| next != here && is_open(places[here], places[next]))
            .map(move |next| (next, cost(here, next) + 1))
    };
    let (path, _) = astar(&START, neighbours, |&here| cost(here, GOAL), |&here| here == GOAL)?;
    Some(path[1..].iter().map(|&index| places[index]).collect())
}

/// The corners of a box round the wall, with a little room to spare.
fn corners(wall: &Wall) -> [Vec2; 4] {
    let along = (wall.to - wall.from).normalize_or(Vec2::X) * (WALL_CLEARANCE + 0.1);
    let (start, end, across) = (wall.from - along, wall.to + along, along.perp());
    [start + across, start - across, end + across, end - across]
}
