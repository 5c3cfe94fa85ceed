//! A drag in the arena. It changes nothing until it is let go, and is then one edit.

use glam::Vec2;

use super::picking::{Hit, Part};
use crate::scenario::{Action, Point, Thing};
use crate::web::app::App;
use crate::world::{Name, UnitKind};

const SMALLEST_RADIUS: f32 = 1.0;

pub struct Drag {
    pub grip: Grip,
    /// Where it began, in yards.
    pub from: Vec2,
    /// Until the pointer has gone a few pixels, it is a click.
    pub has_moved: bool,
}

/// What is being dragged.
pub enum Grip {
    View,
    Unit { name: Name, kind: UnitKind, at: Vec2 },
    Flag { event: usize, at: Vec2 },
    Fixture { thing: Thing, part: Part, is_new: bool },
}

/// What letting go would do.
pub enum Dropped {
    Unit { name: Name, kind: UnitKind, to: Vec2 },
    Flag { event: usize, to: Vec2 },
    Thing(Thing),
}

impl Grip {
    pub fn on(hit: Hit, app: App) -> Option<Self> {
        Some(match hit {
            Hit::Unit { name, kind, at } => Self::Unit { name, kind, at },
            Hit::Flag { event, at } => Self::Flag { event, at },
            Hit::Fixture { name, part } => {
                Self::Fixture { thing: app.thing(&name)?, part, is_new: false }
            }
        })
    }
}

impl Drag {
    pub fn result(&self, pointer: Vec2) -> Option<Dropped> {
        let shift = pointer - self.from;
        match &self.grip {
            Grip::Fixture { thing, is_new: true, .. } if !self.has_moved => {
                Some(Dropped::Thing(thing.clone()))
            }
            _ if !self.has_moved => None,
            Grip::View => None,
            Grip::Unit { name, kind, at } => {
                Some(Dropped::Unit { name: name.clone(), kind: *kind, to: at + shift })
            }
            Grip::Flag { event, at } => Some(Dropped::Flag { event: *event, to: at + shift }),
            Grip::Fixture { thing, part, .. } => {
                let moved = |point: Point| Point::from(Vec2::from(point) + shift);
                let mut thing = thing.clone();
                match (&mut thing, part) {
                    (Thing::Hazard(hazard), Part::Rim) => {
                        let radius = pointer.distance(hazard.at.into()).max(SMALLEST_RADIUS);
                        hazard.radius = Point::from(Vec2::splat(radius)).0;
                    }
                    (Thing::Hazard(hazard), _) => hazard.at = moved(hazard.at),
                    (Thing::Wall(wall), Part::Start) => wall.from = pointer.into(),
                    (Thing::Wall(wall), Part::End) => wall.to = pointer.into(),
                    (Thing::Wall(wall), _) => {
                        (wall.from, wall.to) = (moved(wall.from), moved(wall.to))
                    }
                    (Thing::Bot(_) | Thing::Enemy(_), _) => {}
                }
                Some(Dropped::Thing(thing))
            }
        }
    }

    pub fn release(&self, pointer: Vec2, app: App) {
        match self.result(pointer) {
            Some(Dropped::Unit { name, to, .. }) => {
                app.act([Action::Teleport { unit: name, to: inside_arena(app, to) }]);
            }
            Some(Dropped::Flag { event, to }) => {
                let to = inside_arena(app, to);
                app.amend_order(event, |order| order.move_to = Some(to));
            }
            Some(Dropped::Thing(thing)) => app.act([Action::Place(thing)]),
            None => {}
        }
    }
}

/// The nearest place that is still inside once it has been rounded.
pub fn inside_arena(app: App, at: Vec2) -> Point {
    let reach = app.with_run(|run| run.state.world.layout.half_size) - 0.1;
    at.clamp(-reach, reach).into()
}
