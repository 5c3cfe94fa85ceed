//! What is under the pointer.

use arbiter_arena::movement::{Movement, Priority};
use arbiter_arena::scenario::EventAction;
use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{Hazard, Name, ShapeKind};
use arena_workspace::state::selection::SelectedItem;
use glam::Vec2;

use super::camera::Camera;
use super::units::Look;

/// How many pixels beside a thing still count as on it.
const SLOP: f32 = 7.0;

/// A flag stays this long after its order was given, even if the order was refused.
const FLAG_LINGER_MS: u32 = 4000;

const MOST_FLAGS: usize = 100;

pub enum Hit {
    Unit { name: Name, look: Look, at: Vec2 },
    Flag { event: usize, at: Vec2 },
    Fixture { name: Name, part: ShapePart },
}

/// A part of a hazard or a wall.
#[derive(Clone, Copy, PartialEq)]
pub enum ShapePart {
    Whole,
    /// A hazard's rim, with the place that the hazard has got to.
    Rim {
        centre: Vec2,
    },
    Start,
    End,
}

/// An order to go to a place.
pub struct Flag<'a> {
    pub event: usize,
    pub at: Vec2,
    pub bot: &'a str,
    pub priority: Priority,
    /// The order has been given, and may still be moving its bot.
    pub is_live: bool,
    pub is_running: bool,
}

impl Hit {
    pub fn selection(&self) -> SelectedItem {
        match self {
            Self::Unit { name, .. } | Self::Fixture { name, .. } => {
                SelectedItem::Entity(name.clone())
            }
            Self::Flag { event, .. } => SelectedItem::Event(*event),
        }
    }
}

/// The orders that are to come, under way, only just over, or selected.
pub fn flags<'a>(
    run: &'a Simulation,
    selection: Option<&'a SelectedItem>,
) -> impl Iterator<Item = Flag<'a>> {
    let world = run.world();
    let flags =
        run.scenario().document().events.iter().enumerate().filter_map(move |(index, event)| {
            let EventAction::Order(order) = &event.action else { return None };
            let (at, now_ms) = (Vec2::from(order.place()?), world.now_ms());
            let bot = run.bot(world.find(&order.bot)?)?;
            let last_ms = if order.every_ms.is_some() {
                order.until_ms.unwrap_or(now_ms)
            } else {
                event.at_ms
            };
            let is_running = bot.movement.is_some_and(|movement| match movement {
                Movement::Point { to, .. } | Movement::Jump { to, .. } => to == at,
                Movement::Path(path) => world.end_of_path(path) == Some(at),
                _ => false,
            });
            let is_over = !is_running && now_ms > last_ms + FLAG_LINGER_MS;
            let priority = run.priority_of(order)?;
            let is_live = event.at_ms <= now_ms && !is_over;
            (!is_over || selection == Some(&SelectedItem::Event(index))).then_some(Flag {
                event: index,
                at,
                bot: &order.bot,
                priority,
                is_live,
                is_running,
            })
        });
    flags.take(MOST_FLAGS)
}

pub fn unit_at(run: &Simulation, camera: Camera, at: Vec2) -> Option<Hit> {
    let near = (run.world().units().values()).filter(|unit| {
        unit.at.distance(at) * camera.scale <= Look::from(*unit).radius(camera) + SLOP
    });
    let unit = near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))?;
    Some(Hit::Unit { name: unit.name.clone(), look: unit.into(), at: unit.at })
}

/// Small things first, so that none hides behind a large one.
pub fn entity_at(
    run: &Simulation,
    selection: Option<&SelectedItem>,
    camera: Camera,
    at: Vec2,
) -> Option<Hit> {
    let (world, slop) = (run.world(), SLOP / camera.scale);
    let flag = || {
        let cloth = Vec2::new(4.0, 11.0) / camera.scale;
        let flag =
            flags(run, selection).find(|flag| (flag.at + cloth).distance(at) <= slop * 2.0)?;
        Some(Hit::Flag { event: flag.event, at: flag.at })
    };
    let wall = || {
        let wall = world.walls().iter().find(|wall| wall.distance(at) <= slop * 1.3)?;
        let ends = [(wall.from, ShapePart::Start), (wall.to, ShapePart::End)];
        let end = ends.into_iter().find(|(end, _)| end.distance(at) <= slop * 1.5);
        Some(Hit::Fixture {
            name: wall.name.clone(),
            part: end.map_or(ShapePart::Whole, |(_, part)| part),
        })
    };
    let marker = || {
        let marker = world.markers().iter().find(|it| it.at.distance(at) <= slop * 2.0)?;
        Some(Hit::Fixture { name: marker.name.clone()?, part: ShapePart::Whole })
    };
    let hazard = || {
        let clearance = |hazard: &Hazard| hazard.shape(world.now_ms()).clearance(at);
        let placed = world.hazards().iter().filter(|it| it.name.is_some() && clearance(it) <= slop);
        let hazard = placed.min_by(|a, b| a.form.radius.total_cmp(&b.form.radius))?;
        let is_on_rim = if hazard.form.shape == ShapeKind::Circle {
            clearance(hazard) >= -slop.min(hazard.form.radius / 3.0)
        } else {
            hazard.tip(world.now_ms()).distance(at) <= slop * 1.5
        };
        Some(Hit::Fixture {
            name: hazard.name.clone()?,
            part: if is_on_rim {
                ShapePart::Rim { centre: hazard.origin(world.now_ms()) }
            } else {
                ShapePart::Whole
            },
        })
    };
    unit_at(run, camera, at).or_else(flag).or_else(marker).or_else(wall).or_else(hazard)
}
