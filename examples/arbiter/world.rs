//! A robot with two wishes: to guard a coin, and to stay out of a fire. Lengths are in pixels.

use arbiter_arena::glam::Vec2;
use arbiter_arena::movement::{
    Arbiter, Body, KeepOut, Movement, OpenGround, Priority, Progress, Request, Scale, SourceId,
};

pub const FRAME_MS: u32 = 16;
pub const FLOOR: Vec2 = Vec2::new(480.0, 260.0);
pub const COIN: Vec2 = Vec2::new(190.0, 130.0);
pub const COIN_PRIORITY: u8 = 100;
pub const FIRE_RADIUS: f32 = 70.0;
/// The robot wants to get away once it is this close to the fire's centre.
pub const TOO_CLOSE: f32 = FIRE_RADIUS + 20.0;
/// How far from the fire's centre an escape ends.
const SAFE_DISTANCE: f32 = TOO_CLOSE + 45.0;
/// How far from the coin the robot stands guard.
const GUARD_DISTANCE: f32 = 30.0;
/// Pixels a second.
const SPEED: f32 = 100.0;
const THINK_EVERY_MS: u32 = 11 * FRAME_MS;
/// The time in the fire that costs all of its health. It heals as fast outside.
const BURN_MS: f32 = 6000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Escape,
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    LastCallWins,
    Arbiter,
}

/// All that can be changed about the robot's code.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub method: Method,
    /// The order in which the two wishes' lines run.
    pub order: [Wish; 2],
    pub escape_priority: u8,
    pub has_keep_out_zone: bool,
}

pub struct World {
    pub program: Program,
    pub fire: Vec2,
    pub robot: Vec2,
    /// From 0 to 1.
    pub health: f32,
    /// Where each wish wanted to go when the robot last thought, in the order of their lines.
    pub wanted: Vec<(Wish, Vec2)>,
    /// The wish that the legs last obeyed.
    pub mover: Option<Wish>,
    /// The wish that moved the robot when both last wanted to.
    pub winner: Option<Wish>,
    /// How often the robot has come too close to the fire.
    pub alarms: u32,
    pub now_ms: u32,
    pub last_alarm_ms: Option<u32>,
    pub last_burn_ms: Option<u32>,
    /// The type is the game's id for a unit. Nothing is chased here, so there is none.
    arbiter: Arbiter<()>,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            method: Method::LastCallWins,
            order: [Wish::Escape, Wish::Guard],
            escape_priority: 210,
            has_keep_out_zone: false,
        }
    }
}

impl Program {
    pub fn priority(&self, wish: Wish) -> Priority {
        match wish {
            Wish::Escape => Priority(self.escape_priority),
            Wish::Guard => Priority(COIN_PRIORITY),
        }
    }
}

impl World {
    pub fn new(program: Program, fire: Vec2) -> Self {
        let mut arbiter = Arbiter::without_ledger();
        // A yard is 16 pixels. Nothing falls here, so the gravity does not matter.
        arbiter.rules.scale = Scale::new(16.0, 300.0);
        Self {
            program,
            fire,
            robot: COIN + Vec2::X * GUARD_DISTANCE,
            health: 1.0,
            wanted: Vec::new(),
            mover: None,
            winner: None,
            alarms: 0,
            now_ms: 0,
            last_alarm_ms: None,
            last_burn_ms: None,
            arbiter,
        }
    }

    pub fn step(&mut self) {
        let now_ms = self.now_ms;
        self.now_ms += FRAME_MS;
        if self.health <= 0.0 {
            return;
        }
        if now_ms.is_multiple_of(THINK_EVERY_MS) {
            self.think(now_ms);
        }
        let body = Body::new(self.robot, SPEED);
        self.arbiter.arbitrate(body, &OpenGround, now_ms);
        let source = self.arbiter.running().map(|it| it.request().source);
        self.robot = self.arbiter.advance(body, &OpenGround, now_ms, FRAME_MS).to;

        self.mover = self.program.order.into_iter().find(|wish| source == Some(wish.source()));
        if self.wanted.len() == 2 {
            self.winner = self.mover.or(self.winner);
        }
        self.burn_or_heal();
    }

    /// Each wish knows nothing of the other.
    fn think(&mut self, now_ms: u32) {
        let was_alarmed = self.wants(Wish::Escape).is_some();
        self.wanted.clear();
        for wish in self.program.order {
            let Some(place) = self.place_for(wish) else { continue };
            let priority = self.program.priority(wish);
            let request = Request::new(wish.source(), priority, Movement::point(place));
            match self.program.method {
                Method::LastCallWins => self.arbiter.call_directly(request, now_ms),
                Method::Arbiter => self.arbiter.request(request, now_ms),
            }
            self.wanted.push((wish, place));
        }
        if self.program.has_keep_out_zone {
            let zone = KeepOut::circle(self.fire, TOO_CLOSE);
            self.arbiter.keep_out(self.program.priority(Wish::Escape), &[zone]);
        }
        if self.wants(Wish::Escape).is_some() {
            self.alarms += u32::from(!was_alarmed);
            self.last_alarm_ms = Some(now_ms);
        }
    }

    pub fn wants(&self, wish: Wish) -> Option<Vec2> {
        self.wanted.iter().find(|it| it.0 == wish).map(|it| it.1)
    }

    pub fn is_held_back(&self) -> bool {
        self.arbiter.progress() == Progress::KeptOut
    }

    /// Where the legs are taking the robot.
    pub fn destination(&self) -> Option<Vec2> {
        self.arbiter.running()?.waypoints().last()
    }

    fn place_for(&self, wish: Wish) -> Option<Vec2> {
        match wish {
            Wish::Escape if self.robot.distance(self.fire) < TOO_CLOSE => self.nearest_safety(),
            Wish::Guard if self.robot.distance(COIN) > GUARD_DISTANCE + 6.0 => {
                Some(COIN.move_towards(self.robot, GUARD_DISTANCE))
            }
            _ => None,
        }
    }

    fn nearest_safety(&self) -> Option<Vec2> {
        let turn = Vec2::new(12.0, 1.0).normalize();
        let ways = std::iter::successors(Some(Vec2::X), |&way| Some(turn.rotate(way))).take(76);
        let is_on_floor = |at: &Vec2| at.min_element() > 36.0 && (FLOOR - *at).min_element() > 24.0;
        let places = ways.map(|way| self.fire + way * SAFE_DISTANCE).filter(is_on_floor);
        places.min_by(|a, b| a.distance(self.robot).total_cmp(&b.distance(self.robot)))
    }

    fn burn_or_heal(&mut self) {
        let change = FRAME_MS as f32 / BURN_MS;
        if self.robot.distance(self.fire) < FIRE_RADIUS {
            self.health = (self.health - change).max(0.0);
            self.last_burn_ms = Some(self.now_ms);
        } else {
            self.health = (self.health + change).min(1.0);
        }
    }
}

impl Wish {
    fn source(self) -> SourceId {
        SourceId::Custom(self as u32)
    }
}
