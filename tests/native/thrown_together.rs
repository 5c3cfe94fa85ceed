//! Bots in random scenes, held against a flood fill that knows nothing of their own path finding.

use std::collections::{BTreeSet, VecDeque};

use arbiter_arena::movement::Shape;
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::classes::CLASSES;
use crate::support::{direction, play, seeded};

const HALF_SIZE: Vec2 = Vec2::new(30.0, 20.0);
/// The flood's stride, in yards.
const STRIDE: f32 = 0.5;
/// The flood gives walls and hazards more room than a bot needs, so a way that it finds is a real one.
const WALL_ROOM: f32 = 1.1;
const HAZARD_ROOM: f32 = 1.6;

#[derive(Clone, Debug)]
struct Map {
    walls: Vec<[Vec2; 2]>,
    hazards: Vec<(Value, Shape)>,
}

impl Map {
    fn scene(&self, bots: Value) -> Value {
        let walls: Vec<_> =
            self.walls.iter().map(|[from, to]| json!({"from": from, "to": to})).collect();
        let hazards: Vec<_> = self.hazards.iter().map(|(json, _)| json).collect();
        json!({"arena": {"width": 60, "height": 40}, "walls": walls, "hazards": hazards, "bots": bots})
    }

    fn is_open(&self, at: Vec2) -> bool {
        let is_clear = |&[from, to]: &[Vec2; 2]| {
            Shape::Line { from, to, half_width: WALL_ROOM }.clearance(at) > 0.0
        };
        at.abs().cmple(HALF_SIZE).all() && self.walls.iter().all(is_clear)
    }

    fn clearance(&self, at: Vec2) -> f32 {
        self.hazards.iter().map(|(_, shape)| shape.clearance(at)).fold(f32::INFINITY, f32::min)
    }

    /// Yards along the axes from `start` to the nearest goal.
    fn flood(
        &self,
        start: Vec2,
        may_enter: impl Fn(Vec2) -> bool,
        is_goal: impl Fn(Vec2) -> bool,
    ) -> Option<f32> {
        let (mut seen, mut queue) =
            (BTreeSet::from([(0, 0)]), VecDeque::from([((0_i16, 0_i16), 0.0)]));
        while let Some(((x, y), yards)) = queue.pop_front() {
            let at = start + Vec2::new(x.into(), y.into()) * STRIDE;
            if self.is_open(at) && may_enter(at) {
                if is_goal(at) {
                    return Some(yards);
                }
                let next = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
                    .into_iter()
                    .filter(|&it| seen.insert(it));
                queue.extend(next.map(|cell| (cell, yards + STRIDE)));
            }
        }
        None
    }
}

fn place() -> impl Strategy<Value = Vec2> {
    (-29..=29_i8, -19..=19_i8).prop_map(|(x, y)| Vec2::new(x.into(), y.into()))
}

/// It barely hurts, so that a bot which stays in it lives to be caught.
fn hazard() -> impl Strategy<Value = (Value, Shape)> {
    (place(), 0..4, 2..14_u8, 0..360_u16).prop_map(|(at, kind, radius, degrees)| {
        let (radius, way) = (f32::from(radius), direction(f32::from(degrees).to_radians()));
        let (name, shape) = match kind {
            0 => ("circle", Shape::Circle { centre: at, radius }),
            1 => ("ring", Shape::Ring { centre: at, inner: (radius - 4.0).max(0.0), outer: radius }),
            2 => ("cone", Shape::Cone { apex: at, reach: way * radius, half_angle: 30_f32.to_radians() }),
            _ => ("line", Shape::Line { from: at, to: at + way * radius, half_width: 2.0 }),
        };
        (json!({"shape": name, "at": at, "radius": radius, "direction": degrees, "damage_per_s": 0.001}), shape)
    })
}

fn map() -> impl Strategy<Value = Map> {
    (vec([place(), place()], 0..5), vec(hazard(), 0..7))
        .prop_map(|(walls, hazards)| Map { walls, hazards })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_bot_stays_in_a_hazard_that_it_could_leave(
        map in map(),
        bots in vec((select(CLASSES.to_vec()), place()), 1..5),
        enemies in vec((select(vec!["normal", "caster", "dummy"]), place()), 0..3),
    ) {
        let bot = |(number, (class, at))| json!({"name": format!("Bot {number}"), "class": class, "at": at});
        let enemy = |(number, (kind, at))| json!({"name": format!("Foe {number}"), "kind": kind, "at": at});
        let mut scene = map.scene((0..).zip(bots).map(bot).collect());
        scene["enemies"] = (0..).zip(enemies).map(enemy).collect();
        let played = play(scene, 20.0);
        for unit in played.report.units.iter().filter(|it| it.name.starts_with("Bot") && it.alive) {
            let path: Vec<Vec2> = played.path(&unit.name).iter().map(|it| Vec2::new(it[0] as f32,
                it[1] as f32)).collect();
            for stay in path.split(|&at| map.clearance(at) > 0.0).filter(|stay| stay.len() > 20) {
                let way_out = map.flood(stay[0], |_| true, |at| map.clearance(at) > HAZARD_ROOM);
                let seconds = stay.len() as f32 / 20.0;
                // With no way round, a bot walks through, and then neither stops nor turns back.
                let is_crossing = (1..stay.len()).all(|now| stay[..now].iter().all(|it| it.distance(stay[now]) > 0.01))
                    && stay.windows(3).all(|it| (it[1] - it[0]).dot(it[2] - it[1]) >= -0.01);
                // A bot may take a longer way, to cross fewer hazards or to stay in range.
                let is_quick = way_out.is_none_or(|yards| seconds <= yards / 7.0 + 2.5);
                prop_assert!(is_crossing || is_quick, "{}: {seconds} s", unit.name);
            }
        }
    }

    #[test]
    fn no_bot_stays_stuck_short_of_a_place_that_it_could_reach(map in map(), start in place(), goal in place()) {
        let is_safe = |at| map.clearance(at) > HAZARD_ROOM;
        prop_assume!(map.flood(start, is_safe, |at| at == goal).is_some());
        let mut scene = map.scene(json!([{"name": "Bot", "at": start}]));
        scene["markers"] = json!([{"at": goal}]);
        let metrics = play(scene, 40.0).report.metrics;
        prop_assert_eq!((metrics.objectives, metrics.hazard_damage, metrics.jitter), (1, 0.0, 0));
    }
}
