//! The edit that letting go of a drag makes.

use arbiter_arena::scenario::{EventAction, Order, OrderGoal, PrioritySpec};
use arena_workspace::commands::SceneCommand;
use glam::Vec2;
use leptos::prelude::*;

use super::tools;
use super::tools::inside_arena;
use crate::app::App;
use crate::drawing::drag::{Drag, Dropped, Grip};

/// Over all combat positioning, and under everything that is urgent.
const STEERING_PRIORITY: u8 = 190;

pub fn let_go(app: App, drag: &Drag, pointer: Vec2) {
    if let Grip::Tool(tool) = drag.grip {
        return tools::click(app, tool, drag.from);
    }
    let is_new = matches!(drag.grip, Grip::Fixture { is_new: true, .. });
    let command = match drag.result(pointer) {
        Some(Dropped::Unit { name, to, .. }) => {
            let legacy = app.selected.brush.read_untracked().is_legacy;
            Some(SceneCommand::Act(EventAction::Teleport {
                unit: name,
                to: inside_arena(app, to),
                legacy,
            }))
        }
        Some(Dropped::Flag { event, to }) => move_flag(app, event, to),
        Some(Dropped::Entity(entity)) if is_new => {
            Some(SceneCommand::Act(EventAction::Place(entity)))
        }
        Some(Dropped::Entity(entity)) => return app.amend(&entity),
        Some(Dropped::Route { bot, places }) => {
            let path =
                OrderGoal::Path(places.into_iter().map(|at| inside_arena(app, at)).collect());
            let mut order = Order::new(bot, PrioritySpec::Number(STEERING_PRIORITY), path);
            order.source = "steering".into();
            Some(SceneCommand::Act(EventAction::Order(order)))
        }
        None => None,
    };
    if let Some(command) = command {
        app.send(command);
    }
}

fn move_flag(app: App, index: usize, to: Vec2) -> Option<SceneCommand> {
    let old = Box::new(app.runs.event(index)?);
    let mut new = old.clone();
    let EventAction::Order(order) = &mut new.action else { return None };
    *order.place_mut()? = inside_arena(app, to);
    Some(SceneCommand::ReplaceEvent { old, new })
}
