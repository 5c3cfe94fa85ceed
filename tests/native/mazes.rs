//! Walks among more walls than a search looks at one by one.

use arbiter_arena::movement::Shape;
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Played, distance, play, seeded};

/// Cells to a side.
const SIDE: usize = 12;

/// Each cell opens either to the east or to the north, so just one way leads from any cell to the
/// north-east corner, and it never turns back.
struct Maze {
    /// Yards to a cell's side.
    cell: f32,
    walls: Vec<[Vec2; 2]>,
}

impl Maze {
    fn new(cell: f32, opens_east: &[bool]) -> Self {
        let mut maze = Self { cell, walls: Vec::new() };
        for (x, y) in (0..SIDE - 1).flat_map(|x| (0..SIDE - 1).map(move |y| (x, y))) {
            let end = if opens_east[x * SIDE + y] { (x, y + 1) } else { (x + 1, y) };
            maze.walls.push([maze.corner(x + 1, y + 1), maze.corner(end.0, end.1)]);
        }
        maze
    }

    fn corner(&self, x: usize, y: usize) -> Vec2 {
        (Vec2::new(x as f32, y as f32) - SIDE as f32 / 2.0) * self.cell
    }

    fn centre(&self, (x, y): (usize, usize)) -> Vec2 {
        self.corner(x, y) + self.cell / 2.0
    }

    fn scene(&self, from: (usize, usize), to: (usize, usize)) -> Value {
        let walls = self.walls.iter().map(|[from, to]| json!({"from": from, "to": to}));
        let side = SIDE as f32 * self.cell;
        json!({
            "arena": {"width": side, "height": side},
            "walls": walls.collect::<Value>(),
            "bots": [{"name": "A", "at": self.centre(from), "brain": false}],
            "events": [{"do": "order", "bot": "A", "move_to": self.centre(to)}],
        })
    }

    fn assert_is_respected(&self, played: &Played) {
        for [x, y] in played.path("A") {
            let at = Vec2::new(x as f32, y as f32);
            let is_clear = |&[from, to]: &[Vec2; 2]| {
                Shape::Line { from, to, half_width: 0.5 }.clearance(at) > 0.0
            };
            assert!(self.walls.iter().all(is_clear), "it stood in a wall at {at}");
        }
    }
}

fn maze() -> impl Strategy<Value = (f32, Vec<bool>)> {
    (3.0..9.0_f32, vec(any::<bool>(), SIDE * SIDE))
}

fn cell() -> impl Strategy<Value = (usize, usize)> {
    (0..SIDE, 0..SIDE)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_bot_gets_from_any_cell_to_any_other((size, turns) in maze(), from in cell(), to in cell()) {
        let maze = Maze::new(size, &turns);
        // The longest way is to the far corner and back, at 7 yards a second.
        let played = play(maze.scene(from, to), f64::from(size) * 4.0 * SIDE as f64 / 7.0);
        played.assert_ends_at("A", maze.centre(to).as_dvec2().into());
        maze.assert_is_respected(&played);
    }

    #[test]
    fn the_way_is_no_longer_than_through_the_cells_centres((size, turns) in maze()) {
        let (maze, exit) = (Maze::new(size, &turns), (SIDE - 1, SIDE - 1));
        let played = play(maze.scene((0, 0), exit), 30.0);
        played.assert_ends_at("A", maze.centre(exit).as_dvec2().into());
        let walked: f64 = played.path("A").windows(2).map(|it| distance(it[0], it[1])).sum();
        prop_assert!(walked <= f64::from(size) * 2.0 * (SIDE - 1) as f64, "{walked} yd");
    }
}

#[test]
fn a_cell_that_is_shut_is_unreachable_until_its_door_goes() {
    let (maze, exit) = (Maze::new(6.0, &[true; SIDE * SIDE]), (SIDE - 1, SIDE - 1));
    let mut scene = maze.scene((0, 0), exit);
    let [west, inner, south] =
        [(SIDE - 1, SIDE), (SIDE - 1, SIDE - 1), (SIDE, SIDE - 1)].map(|(x, y)| maze.corner(x, y));
    let doors =
        [json!({"from": west, "to": inner}), json!({"name": "Door", "from": inner, "to": south})];
    scene["walls"].as_array_mut().unwrap().extend(doors);
    let mut again = scene["events"][0].clone();
    again["at_ms"] = 3000.into();
    let opening = json!({"at_ms": 2000, "do": "remove", "name": "Door"});
    scene["events"].as_array_mut().unwrap().extend([opening, again]);

    let played = play(scene, 30.0);
    assert_eq!(played.verdicts(), ["unreachable", "accepted"]);
    played.assert_ends_at("A", maze.centre(exit).as_dvec2().into());
}
