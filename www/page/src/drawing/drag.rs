//! A drag in the arena. It changes nothing until it is let go, and is then one edit.

use arbiter_arena::movement::angle_of;
use arbiter_arena::scenario::{EntitySpec, Point};
use arbiter_arena::world::{Name, ShapeKind};
use arena_workspace::state::tools::Tool;
use glam::Vec2;

use super::picking::ShapePart;
use super::units::Look;

const SMALLEST_RADIUS: f32 = 1.0;

/// Yards between the places of a route that is drawn.
const ROUTE_STEP: f32 = 4.0;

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
    /// A tool that acts where it was pressed.
    Tool(Tool),
    Unit {
        name: Name,
        look: Look,
        at: Vec2,
    },
    Flag {
        event: usize,
        at: Vec2,
    },
    Fixture {
        entity: Box<EntitySpec>,
        part: ShapePart,
        is_new: bool,
    },
    /// A way that is being drawn for a bot to walk.
    Route {
        bot: Name,
        places: Vec<Vec2>,
    },
}

/// What letting go would do.
pub enum Dropped {
    Unit { name: Name, look: Look, to: Vec2 },
    Flag { event: usize, to: Vec2 },
    Entity(EntitySpec),
    Route { bot: Name, places: Vec<Vec2> },
}

impl Drag {
    pub fn pass_through(&mut self, pointer: Vec2) {
        if let Grip::Route { places, .. } = &mut self.grip
            && places.last().unwrap_or(&self.from).distance(pointer) >= ROUTE_STEP
        {
            places.push(pointer);
        }
    }

    pub fn result(&self, pointer: Vec2) -> Option<Dropped> {
        let shift = pointer - self.from;
        match &self.grip {
            Grip::Fixture { entity, is_new: true, .. } if !self.has_moved => {
                Some(Dropped::Entity(EntitySpec::clone(entity)))
            }
            Grip::Route { bot, places } => {
                let places = places.iter().copied().chain([pointer]).collect();
                Some(Dropped::Route { bot: bot.clone(), places })
            }
            _ if !self.has_moved => None,
            Grip::View | Grip::Tool(_) => None,
            Grip::Unit { name, look, at } => {
                Some(Dropped::Unit { name: name.clone(), look: *look, to: at + shift })
            }
            Grip::Flag { event, at } => Some(Dropped::Flag { event: *event, to: at + shift }),
            Grip::Fixture { entity, part, is_new } => {
                let moved = |point: Point| Point::from(Vec2::from(point) + shift);
                let mut entity = EntitySpec::clone(entity);
                match (&mut entity, part) {
                    (EntitySpec::Hazard(hazard), &ShapePart::Rim { centre }) => {
                        // By the pull alone, since it may have grown since it was placed.
                        let base = if *is_new { 0.0 } else { hazard.radius as f32 };
                        let radius = base + pointer.distance(centre) - self.from.distance(centre);
                        hazard.radius = Point::from(Vec2::splat(radius.max(SMALLEST_RADIUS))).0;
                        if matches!(hazard.shape, ShapeKind::Cone | ShapeKind::Line) {
                            let degrees = angle_of(pointer - centre).to_degrees();
                            hazard.direction = degrees.round().into();
                        }
                    }
                    (EntitySpec::Hazard(hazard), _) => hazard.at = moved(hazard.at),
                    (EntitySpec::Marker(marker), _) => marker.at = moved(marker.at),
                    (EntitySpec::Wall(wall), ShapePart::Start) => wall.from = pointer.into(),
                    (EntitySpec::Wall(wall), ShapePart::End) => wall.to = pointer.into(),
                    (EntitySpec::Wall(wall), _) => {
                        wall.from = moved(wall.from);
                        wall.to = moved(wall.to);
                    }
                    (EntitySpec::Bot(_) | EntitySpec::Enemy(_), _) => {}
                }
                Some(Dropped::Entity(entity))
            }
        }
    }
}
