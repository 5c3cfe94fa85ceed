//! Chapter 4: update scheduling.

#[path = "../../../../examples/scheduler/world.rs"]
pub mod world;

use arbiter_arena::glam::Vec2;
use arbiter_arena::scheduling::{Micros, Strategy};
use world::{Condition, WATCHDOG_MS, World};

use crate::figure::{Control, Figure, Frame, Line};
use crate::picture::{Eyes, Ink, Paint, Picture, Symbol};

const HUB: Vec2 = Vec2::new(72.0, 78.0);
/// The robots pace between these two columns.
const LANE: [f32; 2] = [190.0, 440.0];
const PIXELS_A_MS: f32 = 0.08;

/// Pacing robots, and a windmill that shows whether the world itself moves.
pub struct Mill(pub World);

impl Mill {
    pub fn waiting() -> Self {
        Self(World::new(Strategy::Barrier))
    }

    pub fn not_waiting() -> Self {
        Self(World::new(Strategy::AsyncQueue))
    }

    fn is_frozen(&self) -> bool {
        self.0.waited() > Micros::TICK
    }

    fn draw(&self) -> Picture {
        let (world, mut picture) = (&self.0, Picture::default());
        let ink = if self.is_frozen() { Ink::Grey } else { Ink::Gold };
        let foot = HUB + Vec2::Y * 72.0;
        picture.line(
            [foot - Vec2::X * 16.0, HUB, foot + Vec2::X * 16.0],
            Ink::Grey,
            Paint::Outline,
        );
        let degrees = (world.turned_ms % 4000) as f32 * 0.09;
        picture.transformed(HUB, 1.0, degrees, |it| it.symbol(Symbol::Sails, Vec2::ZERO, ink));
        picture.label(
            foot + Vec2::Y * 18.0,
            ink,
            if self.is_frozen() { "frozen" } else { "the world" },
        );

        let length = LANE[1] - LANE[0];
        for (row, robot) in world.robots.iter().enumerate() {
            let walked =
                (robot.walked_ms as f32 * PIXELS_A_MS + row as f32 * 140.0) % (2.0 * length);
            let at = Vec2::new(LANE[1] - (walked - length).abs(), 32.0 + row as f32 * 45.0);
            let heading = Vec2::X * (length - walked);
            match robot.condition {
                Condition::Hung => picture.robot(at, Ink::Red, Eyes::Dead),
                Condition::Removed => {
                    picture.label(Vec2::new(315.0, at.y), Ink::Grey, "this robot was removed")
                }
                Condition::Sound if self.is_frozen() || !robot.has_orders => {
                    picture.robot(at, Ink::Grey, Eyes::Shut);
                }
                Condition::Sound => picture.robot(at, Ink::Blue, Eyes::Open(heading)),
            }
        }
        for (index, worker) in world.workers().iter().enumerate() {
            let at = Vec2::new(88.0 + index as f32 * 152.0, 226.0);
            let (ink, text) =
                if worker.is_lost() { (Ink::Red, "stuck worker") } else { (Ink::Green, "worker") };
            picture.panel(at, Vec2::new(138.0, 36.0), ink, Paint::Tinted);
            picture.label(at, ink, text);
        }
        picture
    }

    fn code(&self) -> Vec<Line> {
        let (world, is_running) = (&self.0, !self.is_frozen());
        let has_results = is_running && world.robots.iter().any(|it| it.has_orders);
        let delay = format!("after {:.0} ms", world.result_delay.ms());
        let mut code = vec![Line::new("hand_out(updates)").lit_if(is_running, Ink::Green, "runs")];
        if world.config.strategy == Strategy::Barrier {
            let stuck = format!("stuck for {:.0} s", (world.waited().ms() / 1000.0).floor());
            code.push(Line::new("wait_for_all()").lit(Ink::Green, "brief").lit_if(
                !is_running,
                Ink::Red,
                stuck,
            ));
            code.push(Line::new("apply(results)").lit_if(has_results, Ink::Blue, delay));
        } else {
            code.push(Line::new("apply(finished_so_far)").lit_if(has_results, Ink::Blue, delay));
            let watchdog =
                Line::new(format!("remove(silent_for({} s))", WATCHDOG_MS as f32 / 1000.0));
            code.push(watchdog.lit_if(world.count(Condition::Hung) > 0, Ink::Red, "counting"));
        }
        code.push(Line::new("move_the_world()").lit_if(is_running, Ink::Gold, "runs"));
        code
    }

    fn caption(&self) -> String {
        let (lost, all) = (self.0.workers_lost(), self.0.workers().len());
        if self.is_frozen() {
            "The main thread waits for the hung update, so the whole world has stopped.".into()
        } else if lost == all {
            "Every worker is stuck. The world still turns, but the healthy robot waits for one in vain.".into()
        } else if self.0.count(Condition::Hung) > 0 {
            "An update hangs. The main thread has not noticed yet, and goes on.".into()
        } else if lost > 0 {
            format!(
                "The watchdog has removed each hung robot. Workers stuck for good: {lost} of {all}."
            )
        } else {
            "Every update comes back, and the world turns.".into()
        }
    }
}

impl Figure for Mill {
    fn operate(&mut self, control: Control, value: f32) {
        match control {
            Control::Design => {
                // The same hang is then seen under the other strategy.
                let was_hung = self.0.count(Condition::Sound) < self.0.robots.len();
                *self = if value > 0.0 { Self::not_waiting() } else { Self::waiting() };
                if was_hung {
                    self.0.hang_a_robot();
                }
            }
            Control::Hang => self.0.hang_a_robot(),
            _ => self.0 = World::new(self.0.config.strategy),
        }
    }

    fn step(&mut self) {
        self.0.step();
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
