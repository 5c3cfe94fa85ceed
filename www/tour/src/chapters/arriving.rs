//! Chapter 5: sealed placement.

#[path = "../../../../examples/placer/world.rs"]
pub mod world;

use arbiter_arena::glam::Vec2;
use world::{Event, Method, Room, World};

use crate::figure::{Control, Figure, Frame, Line};
use crate::picture::{Eyes, Ink, Paint, Picture, Symbol};

const SWELLING_STEPS: u8 = 30;
const ROOM_SIZE: Vec2 = Vec2::new(142.0, 150.0);
/// Where an order waits, below the attic.
const DOORSTEP: Vec2 = Vec2::new(420.0, 218.0);

/// Three rooms, and the orders that send the robot to them.
pub struct Rooms {
    pub world: World,
    /// Whether the figure begins with an order that already waits for the attic.
    has_first_order: bool,
    /// For how much longer the robot is drawn large.
    swollen_steps: u8,
}

impl Rooms {
    pub fn unsealed() -> Self {
        Self { world: World::new(Method::Unsealed), has_first_order: false, swollen_steps: 0 }
    }

    pub fn with_a_sealed_order() -> Self {
        let mut world = World::new(Method::Sealed);
        world.send_to(Room::Attic);
        Self { world, has_first_order: true, swollen_steps: 0 }
    }

    fn is_refused(&self) -> bool {
        matches!(self.world.last_event, Some(Event::Refused(_)))
    }

    fn is_order_stale(&self) -> bool {
        self.world.waiting.as_ref().is_some_and(|order| order.version != self.world.version)
    }

    fn draw(&self) -> Picture {
        let (world, mut picture) = (&self.world, Picture::default());
        let centre = |room: Room| Vec2::new(86.0 + room as u8 as f32 * 154.0, 100.0);
        let attic = if world.house.is_attic_loaded { "attic" } else { "attic: loading" };
        for (room, name, ink) in [
            (Room::Garden, "garden", Ink::Green),
            (Room::Hall, "hall", Ink::Grey),
            (Room::Attic, attic, Ink::Violet),
        ] {
            let is_loading = room == Room::Attic && !world.house.is_attic_loaded;
            picture.panel(
                centre(room),
                ROOM_SIZE,
                ink,
                if is_loading { Paint::Dashed } else { Paint::Tinted },
            );
            picture.label(centre(room) - Vec2::Y * 55.0, ink, name);
        }
        picture.symbol(Symbol::Tree, centre(Room::Garden) + Vec2::new(-46.0, -4.0), Ink::Green);

        let is_misplaced = world.room != world.wanted && world.last_event == Some(Event::Landed);
        let gaze = Eyes::Open(centre(world.wanted) - centre(world.room));
        let (at, scale) =
            (centre(world.room) + Vec2::Y * 8.0, if self.swollen_steps > 0 { 1.5 } else { 1.0 });
        let ink = if is_misplaced { Ink::Red } else { Ink::Blue };
        picture.transformed(at, scale, 0.0, |it| it.robot(Vec2::ZERO, ink, gaze));
        let is_sealed = world.method == Method::Sealed;
        if is_sealed {
            picture.label(at + Vec2::Y * 46.0, Ink::Blue, &format!("version {}", world.version));
        }
        if let Some(order) = &world.waiting {
            let ink = if is_sealed && self.is_order_stale() { Ink::Red } else { Ink::Violet };
            let text = if is_sealed {
                format!("sealed with version {}", order.version)
            } else {
                "an order waits here".into()
            };
            picture.symbol(Symbol::Letter, DOORSTEP, ink);
            picture.arrow(
                DOORSTEP - Vec2::Y * 18.0,
                DOORSTEP - Vec2::Y * 38.0,
                ink,
                Paint::Outline,
            );
            picture.label(DOORSTEP - Vec2::X * 122.0, ink, &text);
        } else if self.is_refused() {
            picture.symbol(Symbol::Letter, DOORSTEP, Ink::Grey);
            picture.line(
                [DOORSTEP + Vec2::new(-26.0, 20.0), DOORSTEP + Vec2::new(26.0, -20.0)],
                Ink::Red,
                Paint::Outline,
            );
            picture.label(DOORSTEP - Vec2::X * 70.0, Ink::Red, "refused");
        }
        picture
    }

    fn code(&self) -> Vec<Line> {
        let world = &self.world;
        // While an order waits, the lines are about that one.
        let has_landed = world.last_event == Some(Event::Landed) && world.waiting.is_none();
        let times = if world.preparations == 1 {
            "once".into()
        } else {
            format!("{} times", world.preparations)
        };
        let prepare = Line::new("order = prepare(robot, room)").lit_if(
            world.preparations > 0,
            Ink::Blue,
            times,
        );
        let wait = Line::new("wait_until_loaded(room)").lit_if(
            world.waiting.is_some(),
            Ink::Violet,
            "waits",
        );
        if world.method == Method::Unsealed {
            let place = Line::new("teleport(order)").lit_if(has_landed, Ink::Green, "runs");
            let is_old = has_landed && world.room != world.wanted;
            return vec![prepare, wait, place.lit_if(is_old, Ink::Red, "the old order")];
        }
        let seal = world.waiting.as_ref().map(|order| order.version.to_string());
        let check =
            Line::new("if order.seal == robot.version").lit_if(has_landed, Ink::Green, "yes");
        vec![
            prepare,
            Line::new("order.seal = robot.version").lit_if(
                seal.is_some(),
                Ink::Violet,
                seal.unwrap_or_default(),
            ),
            wait,
            check.lit_if(self.is_refused(), Ink::Red, "no"),
            Line::new("    teleport(order)").lit_if(has_landed, Ink::Green, "runs"),
        ]
    }

    fn caption(&self) -> &'static str {
        let World { method, room, wanted, last_event, .. } = self.world;
        match last_event {
            None => "The robot is in the hall, and the attic is still loading.",
            Some(Event::Refused(_)) if wanted == room => {
                "The old order's seal no longer matches, so it is refused."
            }
            _ if self.world.house.is_attic_loaded && wanted == Room::Attic && room != wanted => {
                "The seal is out of date, so the order is refused. It has to be prepared again."
            }
            Some(Event::Waiting) => "The attic is not ready, so the order waits.",
            Some(Event::Resized) if self.is_order_stale() => {
                "Growing and shrinking were two changes, so the waiting order's seal no longer matches."
            }
            Some(Event::Resized) => "The robot has changed, but no order was waiting.",
            Some(Event::Landed) if room != wanted => {
                "The old order lands, and pulls the robot out of the garden, where you wanted it."
            }
            Some(Event::Landed) if self.is_order_stale() && method == Method::Sealed => {
                "The robot is in the garden, with a new version. The old order still waits."
            }
            Some(Event::Landed) if self.is_order_stale() => {
                "The robot is in the garden. The old order still waits."
            }
            Some(Event::Landed) => "The order is up to date, and the robot has arrived.",
            Some(Event::Loaded | Event::Refused(_)) => {
                "The attic is ready, so no order will have to wait. Start over to try again."
            }
        }
    }
}

impl Figure for Rooms {
    fn operate(&mut self, control: Control, value: f32) {
        match control {
            Control::Design if value > 0.0 => self.world = World::new(Method::Sealed),
            Control::Design => self.world = World::new(Method::Unsealed),
            Control::SendToAttic => self.world.send_to(Room::Attic),
            Control::SendToGarden => self.world.send_to(Room::Garden),
            Control::FinishLoading => self.world.finish_loading(),
            Control::Resize => {
                self.world.resize();
                self.world.resize();
                self.swollen_steps = SWELLING_STEPS;
            }
            Control::PrepareAgain => self.world.prepare(),
            _ if self.has_first_order => *self = Self::with_a_sealed_order(),
            _ => self.world = World::new(self.world.method),
        }
    }

    fn step(&mut self) {
        self.swollen_steps = self.swollen_steps.saturating_sub(1);
    }

    fn show(&self) -> Frame {
        Frame {
            picture: self.draw(),
            code: self.code(),
            caption: self.caption().into(),
            ..Frame::default()
        }
    }
}
