//! Taking hold of something in the arena, and the edit that letting go makes.

use arbiter_arena::scenario::{Action, Goal, Order, Point, PrioritySpec};
use glam::Vec2;
use leptos::prelude::*;

use crate::drawing::drag::{Drag, Dropped, Grip};
use crate::drawing::picking::Hit;
use crate::state::{App, Runs};

/// Over all combat positioning, and under everything that is urgent.
const STEERING_PRIORITY: u8 = 190;

impl Grip {
    pub fn on(hit: Hit, app: App) -> Option<Self> {
        Some(match hit {
            Hit::Unit { name, look, at } => Self::Unit { name, look, at },
            Hit::Flag { event, at } => Self::Flag { event, at },
            Hit::Fixture { name, part } => {
                Self::Fixture { thing: app.runs.thing(&name)?, part, is_new: false }
            }
        })
    }
}

impl Drag {
    pub fn release(&self, pointer: Vec2, app: App) {
        if let Grip::Tool(tool) = self.grip {
            return tool.click(app, self.from);
        }
        match self.result(pointer) {
            Some(Dropped::Unit { name, to, .. }) => {
                let legacy = app.tools.brush.read_untracked().is_legacy;
                app.act([Action::Teleport { unit: name, to: inside_arena(app.runs, to), legacy }]);
            }
            Some(Dropped::Flag { event, to }) => {
                let to = inside_arena(app.runs, to);
                app.amend_order(event, |order| _ = order.place_mut().map(|place| *place = to));
            }
            Some(Dropped::Thing(thing)) => match self.grip {
                Grip::Fixture { is_new: true, .. } => app.act([Action::Place(thing)]),
                _ => app.amend(&thing.name().clone(), |old| *old = thing),
            },
            Some(Dropped::Route { bot, places }) => {
                let path =
                    Goal::Path(places.into_iter().map(|at| inside_arena(app.runs, at)).collect());
                let mut order = Order::new(bot, PrioritySpec::Number(STEERING_PRIORITY), path);
                order.source = "steering".into();
                app.act([Action::Order(order)]);
            }
            None => {}
        }
    }
}

/// The nearest place that is still inside once it has been rounded.
pub fn inside_arena(runs: Runs, at: Vec2) -> Point {
    let reach = runs.with_run(|run| run.world().half_size()) - 0.1;
    at.clamp(-reach, reach).into()
}
