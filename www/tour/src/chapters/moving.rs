//! Chapter 1: the movement arbiter.

#[path = "../../../../examples/arbiter/world.rs"]
pub mod world;

use arbiter_arena::glam::Vec2;
use world::{COIN, FIRE_RADIUS, FLOOR, Method, Program, TOO_CLOSE, Wish, World};

use crate::figure::{Control, Figure, Frame, Handle, Line};
use crate::picture::{Eyes, Ink, Paint, Picture, Symbol};

/// A caption speaks of what has happened in this much time, so that it does not flicker.
const RECENT_MS: u32 = 1600;
const NEW_ROBOT_MS: u32 = 2500;
const LABEL_MARGIN: Vec2 = Vec2::new(56.0, 12.0);

pub struct Guard {
    pub world: World,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// The fire can be dragged, and the lines swapped.
    Order,
    /// The fire stays on the coin, and the numbers can be changed.
    Price,
}

impl Guard {
    pub fn with_two_lines() -> Self {
        let world = World::new(Program::default(), Vec2::new(385.0, 120.0));
        Self { world, subject: Subject::Order }
    }

    pub fn with_an_arbiter() -> Self {
        let program = Program { method: Method::Arbiter, ..Program::default() };
        Self { world: World::new(program, COIN - Vec2::X * 8.0), subject: Subject::Price }
    }

    fn is_recent(&self, time_ms: Option<u32>) -> bool {
        time_ms.is_some_and(|it| self.world.now_ms - it < RECENT_MS)
    }

    fn draw(&self) -> Picture {
        let (world, mut picture) = (&self.world, Picture::default());
        if world.program.has_keep_out_zone {
            picture.circle(world.fire, TOO_CLOSE, Ink::Red, Paint::Dashed);
            picture.label(world.fire + Vec2::Y * (TOO_CLOSE + 16.0), Ink::Red, "keep-out zone");
        }
        self.draw_fire(&mut picture);
        picture.symbol(Symbol::Coin, COIN, Ink::Gold);
        if world.health <= 0.0 {
            picture.robot(world.robot, Ink::Grey, Eyes::Dead);
            return picture;
        }
        if let Some(safety) =
            world.wants(Wish::Escape).filter(|_| world.mover != Some(Wish::Escape))
        {
            picture.arrow(world.robot, safety, Ink::Red, Paint::Dashed);
            let beyond = (safety + Vec2::Y * 18f32.copysign(safety.y - world.robot.y))
                .clamp(LABEL_MARGIN, FLOOR - LABEL_MARGIN);
            picture.label(beyond, Ink::Red, self.loss());
        }
        let heading = world.destination().map_or(Vec2::ZERO, |to| to - world.robot);
        if let Some(wish) = world.mover.filter(|_| heading.length() > 2.0) {
            let tip = world.robot + heading.clamp_length_min(36.0);
            picture.arrow(world.robot, tip, ink(wish), Paint::Outline);
        }
        let gaze = if heading.length() > 2.0 { heading } else { COIN - world.robot };
        picture.robot(world.robot, Ink::Blue, Eyes::Open(gaze));
        let health = if self.is_recent(world.last_burn_ms) { Ink::Red } else { Ink::Green };
        picture.meter(world.robot - Vec2::Y * 31.0, 34.0, world.health, health);
        picture
    }

    fn draw_fire(&self, picture: &mut Picture) {
        let World { fire, now_ms, .. } = self.world;
        picture.circle(fire, FIRE_RADIUS, Ink::Red, Paint::Tinted);
        let flames = [(-38.0, -14.0), (-6.0, -42.0), (-22.0, 42.0), (20.0, 50.0), (34.0, -36.0)];
        for (phase, (x, y)) in flames.into_iter().enumerate() {
            let flicker = libm::sinf(now_ms as f32 / 220.0 + phase as f32 * 2.0);
            picture.transformed(fire + Vec2::new(x, y), 1.0 + flicker * 0.1, flicker * 5.0, |it| {
                it.symbol(Symbol::Flame, Vec2::ZERO, Ink::Red);
            });
        }
        if self.subject == Subject::Order && self.world.last_alarm_ms.is_none() {
            let below = fire + Vec2::Y * (FIRE_RADIUS + 16.0);
            picture.symbol(Symbol::Move, below - Vec2::X * 38.0, Ink::Red);
            picture.label(below + Vec2::X * 10.0, Ink::Red, "drag me");
        }
    }

    fn code(&self) -> Vec<Line> {
        let World { program, mover, .. } = self.world;
        let line = |wish| {
            let (condition, place) = match wish {
                Wish::Escape => ("near_fire", "safety"),
                Wish::Guard => ("far_from_coin", "coin"),
            };
            let priority = program.priority(wish).0;
            let call = match program.method {
                Method::LastCallWins => format!("move_to({place})"),
                Method::Arbiter => format!("ask({priority}, {place})"),
            };
            let line = Line::new(format!("if {condition} {{ {call} }}"));
            match self.world.wants(wish) {
                _ if self.world.health <= 0.0 => line,
                _ if mover == Some(wish) && self.world.is_held_back() => {
                    line.lit(Ink::Gold, "held back")
                }
                _ if mover == Some(wish) => line.lit(ink(wish), "moves it"),
                Some(_) if mover.is_some() => {
                    Line { is_overruled: true, ..line.lit(ink(wish), self.loss()) }
                }
                _ => line,
            }
        };
        let mut code: Vec<Line> = program.order.map(line).into();
        if program.has_keep_out_zone {
            let zone = Line::new(format!("keep_out({}, fire)", program.escape_priority));
            code.push(zone.lit_if(self.world.is_held_back(), Ink::Red, "holds it"));
        }
        if program.method == Method::Arbiter {
            let pick = Line::new("move_to(highest_asked)");
            code.push(match mover {
                Some(wish) => pick.lit(Ink::Blue, program.priority(wish).0.to_string()),
                None => pick,
            });
        }
        code
    }

    /// What becomes of the wish that does not move the robot.
    fn loss(&self) -> &'static str {
        match self.world.program.method {
            Method::LastCallWins => "overwritten",
            Method::Arbiter => "outranked",
        }
    }

    fn caption(&self) -> String {
        let World { program, winner, .. } = self.world;
        let [escape, guard] = [Wish::Escape, Wish::Guard].map(|wish| program.priority(wish).0);
        let fate = if self.is_recent(self.world.last_burn_ms) { " It is burning." } else { "" };
        match (program.method, winner) {
            _ if self.world.health <= 0.0 => {
                "The robot has burnt out. Another is on its way.".into()
            }
            _ if self.world.is_held_back() => {
                "The zone stops the coin's request at its edge, so the robot waits there.".into()
            }
            _ if !self.is_recent(self.world.last_alarm_ms) => "The robot guards the coin.".into(),
            (_, None) => "The robot starts to escape.".into(),
            (Method::LastCallWins, Some(Wish::Guard)) => {
                format!(
                    "Whenever both lines run, the coin's is last and overwrites the escape, so the robot shakes.{fate}"
                )
            }
            (Method::LastCallWins, Some(Wish::Escape)) => {
                "Whenever both lines run, the escape is last, so the robot lives. Only their order saves it."
                    .into()
            }
            (Method::Arbiter, Some(Wish::Guard)) => {
                format!("Whenever both ask, {guard} beats {escape}, so the robot never gets away.{fate}")
            }
            (Method::Arbiter, Some(Wish::Escape)) if self.subject == Subject::Order => {
                format!("Whenever both ask, {escape} beats {guard}, in either order. So the robot \
                    turns back at the flames.")
            }
            (Method::Arbiter, Some(Wish::Escape)) if program.has_keep_out_zone => {
                format!("{escape} beats {guard}, so the robot leaves the zone.")
            }
            (Method::Arbiter, Some(Wish::Escape)) => {
                "The escape wins, and ends. Then only the coin asks, and walks the robot back."
                    .into()
            }
        }
    }
}

impl Figure for Guard {
    fn operate(&mut self, control: Control, value: f32) {
        let (mut program, is_on) = (self.world.program, value > 0.0);
        match control {
            Control::Design if is_on => program.method = Method::Arbiter,
            Control::Design => program.method = Method::LastCallWins,
            Control::Swap => program.order.reverse(),
            Control::Priority => program.escape_priority = value as u8,
            Control::KeepOut => program.has_keep_out_zone = is_on,
            _ => return,
        }
        // Each program starts with a whole robot, from where the last one stood.
        let robot = self.world.robot;
        self.world = World::new(program, self.world.fire);
        self.world.robot = robot;
    }

    fn drag(&mut self, _: usize, to: Vec2) {
        let margin = Vec2::new(FIRE_RADIUS, FIRE_RADIUS + 4.0);
        self.world.fire = to.clamp(margin, FLOOR - margin - Vec2::Y * 24.0);
    }

    fn step(&mut self) {
        self.world.step();
        let World { health, now_ms, last_burn_ms, .. } = self.world;
        if health <= 0.0 && last_burn_ms.is_some_and(|it| now_ms - it > NEW_ROBOT_MS) {
            self.world = World::new(self.world.program, self.world.fire);
        }
    }

    fn show(&self) -> Frame {
        let fire = self.world.fire;
        let position = match fire - COIN {
            offset if offset.length() < FIRE_RADIUS / 2.0 => "on the coin",
            offset if offset.x > 0.0 => "right of the coin",
            _ => "left of the coin",
        };
        let handles = vec![Handle { at: fire, radius: FIRE_RADIUS, position: position.into() }];
        Frame { picture: self.draw(), handles, code: self.code(), caption: self.caption() }
    }
}

fn ink(wish: Wish) -> Ink {
    match wish {
        Wish::Escape => Ink::Red,
        Wish::Guard => Ink::Gold,
    }
}
