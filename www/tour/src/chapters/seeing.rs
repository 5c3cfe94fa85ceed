//! Chapter 3: snapshot scanning.

#[path = "../../../../examples/scanner/world.rs"]
pub mod world;

use arbiter_arena::glam::Vec2;
use world::{BALLOON_RADIUS, Method, ROBOT, Range, Threads};

use crate::figure::{Control, Figure, Frame, Line};
use crate::picture::{Eyes, Ink, Paint, Picture, Symbol};

/// The colour, the name and the column of each robot and its thread.
const SIDES: [(Ink, &str, f32); 2] = [(Ink::Blue, "Blue", 110.0), (Ink::Violet, "Violet", 370.0)];
const COPY: Vec2 = Vec2::new(240.0, 75.0);

/// Two threads that the reader steps by hand.
pub struct Standoff(pub Threads);

impl Default for Standoff {
    fn default() -> Self {
        Self(Threads::new(Method::Locks))
    }
}

impl Standoff {
    fn draw(&self) -> Picture {
        let (threads, mut picture) = (&self.0, Picture::default());
        let lock = |robot: usize| Vec2::new(SIDES[robot].2, 100.0);
        for (side, (ink, name, x)) in SIDES.into_iter().enumerate() {
            let (top, is_waiting) = (Vec2::new(x, 196.0), threads.awaited[side].is_some());
            let eyes = if is_waiting { Eyes::Shut } else { Eyes::Open(Vec2::X * (COPY.x - x)) };
            picture.robot(Vec2::new(x, 52.0), ink, eyes);
            picture.panel(Vec2::new(x, 220.0), Vec2::new(150.0, 40.0), ink, Paint::Tinted);
            picture.label(Vec2::new(x, 220.0), ink, &format!("{name}'s thread"));
            let mut point_at = |to: Vec2, paint, text| {
                picture.arrow(top, to, ink, paint);
                let outwards = Vec2::X * (x - COPY.x).signum();
                // Beside the arrow, on the side that has no other.
                let beside = if to.x == x {
                    top.midpoint(to) + outwards * 34.0
                } else if threads.method == Method::Locks {
                    to + outwards * 36.0 - Vec2::Y * 8.0
                } else {
                    top.midpoint(to) + outwards * 44.0 - Vec2::Y * 6.0
                };
                picture.label(beside, ink, text);
            };
            for robot in 0..2 {
                let near_lock = lock(robot).move_towards(top, 24.0);
                if threads.holders[robot] == Some(side) {
                    point_at(near_lock, Paint::Outline, "holds");
                } else if threads.awaited[side] == Some(robot) {
                    point_at(near_lock, Paint::Dashed, "waits");
                }
            }
            if threads.method == Method::Snapshot
                && (1..Threads::LINES).contains(&threads.lines_run[side])
            {
                point_at(COPY.move_towards(top, 66.0), Paint::Outline, "reads");
            }
        }
        if threads.method == Method::Locks {
            for (robot, holder) in threads.holders.into_iter().enumerate() {
                picture.symbol(
                    Symbol::Padlock,
                    lock(robot),
                    holder.map_or(Ink::Grey, |it| SIDES[it].0),
                );
            }
            if threads.is_deadlocked() {
                picture.label(COPY, Ink::Red, "Deadlock");
            }
        } else {
            picture.panel(COPY, Vec2::new(130.0, 84.0), Ink::Grey, Paint::Dashed);
            picture.label(COPY + Vec2::Y * 25.0, Ink::Grey, "the copy");
            for (ink, _, x) in SIDES {
                let at = COPY + Vec2::new((x - COPY.x) * 0.2, -8.0);
                picture.transformed(at, 0.7, 0.0, |it| {
                    it.robot(Vec2::ZERO, ink, Eyes::Open(Vec2::ZERO))
                });
            }
        }
        picture
    }

    fn code(&self) -> Vec<Line> {
        let threads = &self.0;
        let program = match threads.method {
            Method::Locks => ["lock(me)", "lock(other)", "look(); unlock()"],
            Method::Snapshot => ["copy = latest()", "id = nearest(copy)", "hand_back(id)"],
        };
        let mut code = Vec::new();
        for (side, (ink, name, _)) in SIDES.into_iter().enumerate() {
            code.push(Line::new(format!("// {name}'s thread")));
            for (index, text) in program.into_iter().enumerate() {
                let is_waiting =
                    threads.awaited[side].is_some() && index == threads.lines_run[side];
                let line = Line::new(text).lit_if(index < threads.lines_run[side], ink, "done");
                code.push(line.lit_if(is_waiting, Ink::Red, "waits"));
            }
        }
        code
    }

    fn caption(&self) -> String {
        let threads = &self.0;
        let waiter = threads.awaited.iter().position(Option::is_some);
        match (threads.method, waiter) {
            _ if threads.is_deadlocked() => {
                "Each holds the lock that the other needs. Neither will ever move again.".into()
            }
            (_, Some(side)) => {
                format!("{}'s thread waits for a lock that the other holds.", SIDES[side].1)
            }
            _ if threads.lines_run == [0; 2] => "Neither thread has started.".into(),
            (Method::Snapshot, _) => {
                "Both may read the copy at once, so neither ever waits.".into()
            }
            (Method::Locks, _) if threads.holders == [None; 2] => {
                "That look finished, since the other thread kept out of the way.".into()
            }
            (Method::Locks, _) => "A thread holds a lock, and nobody is waiting for it.".into(),
        }
    }
}

impl Figure for Standoff {
    fn operate(&mut self, control: Control, value: f32) {
        match control {
            Control::Design if value > 0.0 => self.0 = Threads::new(Method::Snapshot),
            Control::Design => self.0 = Threads::new(Method::Locks),
            Control::StepBlue => self.0.step(0),
            Control::StepViolet => self.0.step(1),
            _ => self.0 = Threads::new(self.0.method),
        }
    }

    fn show(&self) -> Frame {
        Frame {
            picture: self.draw(),
            code: self.code(),
            caption: self.caption(),
            ..Frame::default()
        }
    }
}

/// A robot that aims at where the balloon was.
pub struct Ghost(pub Range);

impl Default for Ghost {
    fn default() -> Self {
        Self(Range::new(100))
    }
}

impl Figure for Ghost {
    fn operate(&mut self, control: Control, value: f32) {
        if control == Control::Pop {
            self.0.pop_balloon();
        } else {
            self.0.snapshot_every_ms = value as u32;
            self.0.snapshot_age_ms = self.0.snapshot_every_ms;
            self.0.worst_miss = 0.0;
        }
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn show(&self) -> Frame {
        let (range, mut picture) = (&self.0, Picture::default());
        if let Some((_, at)) = range.balloon {
            picture.symbol(Symbol::Balloon, at, Ink::Red);
        }
        if let Some(target) = range.target {
            picture.arrow(
                ROBOT,
                target.at.move_towards(ROBOT, BALLOON_RADIUS + 8.0),
                Ink::Blue,
                Paint::Outline,
            );
            picture.circle(target.at, BALLOON_RADIUS + 4.0, Ink::Violet, Paint::Dashed);
            picture.label(target.at - Vec2::Y * 40.0, Ink::Violet, "in the copy");
        }
        picture.robot(
            ROBOT,
            Ink::Blue,
            Eyes::Open(range.target.map_or(Vec2::ZERO, |it| it.at - ROBOT)),
        );

        let age = Line::new(format!("every {} ms: copy = world", range.snapshot_every_ms));
        let share = (range.snapshot_age_ms as f32 / 2000.0).min(1.0);
        let age = Line {
            share,
            ..age.lit(Ink::Violet, format!("{:.1} s old", range.snapshot_age_ms as f32 / 1000.0))
        };
        let id = range.target.map_or("none".into(), |it| format!("balloon {}", it.id));
        let aim = Line::new("    aim_at(copy[id].place)").lit_if(
            range.find_target().is_some(),
            Ink::Violet,
            "runs",
        );
        let lookup = Line::new("if is_still_there(id)");
        let (lookup, caption) = match (range.target, range.find_target()) {
            (None, _) if range.has_lookup_failed => (
                lookup,
                "The lookup failed, and no harm was done. Now a new copy has come, without the balloon.",
            ),
            (None, _) => (lookup, "The copy has no balloon, so the robot has no target."),
            (_, None) => (
                lookup.lit(Ink::Red, "no"),
                "The balloon is gone, but the copy still has it. The lookup fails, and no harm is done.",
            ),
            _ if range.worst_miss > BALLOON_RADIUS => (
                lookup.lit(Ink::Green, "yes"),
                "The robot aims at a ghost: the place where the balloon was when it was copied.",
            ),
            _ => (lookup.lit(Ink::Green, "yes"), "The copy is fresh, so the aim is good."),
        };
        let code = vec![age, Line::new("id = nearest(copy)").lit(Ink::Blue, id), lookup, aim];
        Frame { picture, code, caption: caption.into(), ..Frame::default() }
    }
}
