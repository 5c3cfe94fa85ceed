//! The tools, and what each does where it is used.

use arbiter_arena::scenario::{
    BotSpec, EnemySpec, EntitySpec, EventAction, HazardSpec, MarkerSpec, Order, OrderGoal, Point,
    PrioritySpec, WallSpec,
};
use arbiter_arena::world::{EnemyKind, MarkerKind, ShapeKind};
use arena_workspace::commands::{SceneCommand, ViewCommand};
use arena_workspace::state::layout::Tab;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::state::tools::{Addressee, Brush, OrderGait, Tool};
use arena_workspace::words;
use glam::Vec2;
use leptos::prelude::*;

use crate::app::App;
use crate::drawing::drag::Grip;
use crate::drawing::picking;
use crate::drawing::picking::{Hit, ShapePart};

/// A hazard that is placed by hand warns as long as the boss's own.
const HAZARD_WARN_MS: u32 = 1500;

/// A click with the wall tool makes a wall of this many yards.
const WALL_LENGTH: f32 = 10.0;

/// What a press at a place takes hold of. Nothing is placed until it is let go.
pub fn press(app: App, tool: Tool, at: Vec2) -> Option<Grip> {
    let (shape, point) = (app.selected.brush.read_untracked().shape, inside_arena(app, at));
    let name = |stem: &str| app.runs.with_run(|run| run.scenario().document().fresh_name(stem));
    match tool {
        Tool::Select => select(app, at),
        Tool::Hazard => {
            let mut hazard = HazardSpec::new(name("Hazard"), point);
            hazard.shape = shape;
            hazard.warn_ms = HAZARD_WARN_MS;
            hazard.radius *= if shape == ShapeKind::Circle { 1.0 } else { 2.0 };
            let rim = ShapePart::Rim { centre: point.into() };
            Some(Grip::Fixture {
                entity: EntitySpec::Hazard(hazard).into(),
                part: rim,
                is_new: true,
            })
        }
        Tool::Wall => {
            let to = (Vec2::from(point) + Vec2::NEG_Y * WALL_LENGTH).into();
            let entity =
                EntitySpec::Wall(WallSpec { name: name("Wall"), from: point, to, during: None });
            Some(Grip::Fixture { entity: entity.into(), part: ShapePart::End, is_new: true })
        }
        Tool::Steer => {
            let bot =
                app.runs.with_watched(|it| Some(it.run.leader_of(it.unit)?.name.clone())).flatten();
            if bot.is_none() {
                app.inform(
                    "Select a living bot first; its group's leader is the one that is steered.",
                );
            }
            Some(Grip::Route { bot: bot?, places: Vec::new() })
        }
        Tool::Bot | Tool::Enemy | Tool::Marker | Tool::Order | Tool::Cell => Some(Grip::Tool(tool)),
    }
}

/// Uses a tool that needs only a click.
pub fn click(app: App, tool: Tool, at: Vec2) {
    let (brush, point) = (app.selected.brush.get_untracked(), inside_arena(app, at));
    let name = |stem: &str| app.runs.with_run(|run| run.scenario().document().fresh_name(stem));
    match tool {
        Tool::Select | Tool::Hazard | Tool::Wall | Tool::Steer => {}
        Tool::Bot => {
            let name = name(&app.runs.with_document(|document| document.class_title(&brush.class)));
            let plain = BotSpec::new(name.clone(), &brush.class, point);
            let bot = BotSpec { team: brush.team, role: brush.role, ..plain };
            app.send(SceneCommand::Act(EventAction::Place(EntitySpec::Bot(bot))));
            if app.runs.entity(&name).is_some() {
                app.send(ViewCommand::Select(Some(SelectedItem::Entity(name))));
            }
        }
        Tool::Enemy => {
            let stem = if brush.enemy == EnemyKind::Normal {
                "Enemy".into()
            } else {
                words::sentence_case(brush.enemy)
            };
            app.send(SceneCommand::Act(EventAction::Place(EntitySpec::Enemy(EnemySpec::new(
                name(&stem),
                brush.enemy,
                point,
            )))));
        }
        Tool::Marker => {
            let (name, kind) = (name(&words::sentence_case(brush.marker)), brush.marker);
            let team = (kind == MarkerKind::Flag).then_some(brush.team);
            app.send(SceneCommand::Act(EventAction::Place(EntitySpec::Marker(MarkerSpec {
                name,
                kind,
                at: point,
                team,
                opens: None,
            }))));
        }
        Tool::Cell => {
            let is_unloaded = app.runs.with_run(|run| {
                run.world().placing().unloaded_cells().any(|it| Some(it) == point.cell())
            });
            let action = if is_unloaded {
                EventAction::LoadCell { at: point }
            } else {
                EventAction::UnloadCell { at: point }
            };
            app.send(SceneCommand::Act(action));
            app.send(ViewCommand::OpenTab(Tab::Placement));
        }
        Tool::Order => give_order(app, at, &brush),
    }
}

/// The nearest place that is still inside once it has been rounded.
pub fn inside_arena(app: App, at: Vec2) -> Point {
    let reach = app.runs.with_run(|run| run.world().half_size()) - 0.1;
    at.clamp(-reach, reach).into()
}

pub fn grip_on(app: App, hit: Hit) -> Option<Grip> {
    Some(match hit {
        Hit::Unit { name, look, at } => Grip::Unit { name, look, at },
        Hit::Flag { event, at } => Grip::Flag { event, at },
        Hit::Fixture { name, part } => {
            Grip::Fixture { entity: app.runs.entity(&name)?.into(), part, is_new: false }
        }
    })
}

fn select(app: App, at: Vec2) -> Option<Grip> {
    let (camera, selection) = (app.canvas.read_value().camera, app.selected.item.get_untracked());
    let hit = app.runs.with_run(|run| match untrack(|| app.is_building()) {
        true => picking::entity_at(run, selection.as_ref(), camera, at),
        false => picking::unit_at(run, camera, at),
    });
    let Some(hit) = hit else {
        if untrack(|| app.is_building())
            && app.runs.with_run(|run| {
                run.world()
                    .hazards()
                    .iter()
                    .any(|hazard| hazard.shape(run.world().now_ms()).clearance(at) < 0.0)
            })
        {
            app.inform("An enemy dropped this hazard, so it cannot be edited. The Hazard tool places your own.");
        }
        return Some(Grip::View);
    };
    app.send(ViewCommand::Select(Some(hit.selection())));
    grip_on(app, hit).filter(|_| untrack(|| app.is_building()))
}

/// On the ground it is an order to go there, on an enemy to chase it, and on an ally to follow it.
fn give_order(app: App, at: Vec2, &Brush { gait, priority, addressee, stays, .. }: &Brush) {
    let Some((bot, team)) =
        app.runs.with_watched(|watched| (watched.unit.name.clone(), watched.unit.team))
    else {
        return app.inform("Select a bot first; an order goes to the selected bot.");
    };
    let camera = app.canvas.read_value().camera;
    let goal = match app.runs.with_run(|run| picking::unit_at(run, camera, at)) {
        _ if gait == OrderGait::Knockback => OrderGoal::KnockbackFrom(inside_arena(app, at)),
        Some(Hit::Unit { name, .. }) if name == bot => OrderGoal::Idle,
        Some(Hit::Unit { name, .. }) if gait == OrderGait::JumpOrCharge => OrderGoal::Charge(name),
        _ if gait == OrderGait::JumpOrCharge => OrderGoal::JumpTo(inside_arena(app, at)),
        Some(Hit::Unit { name, look, .. }) if look.team == team => OrderGoal::Follow(name),
        Some(Hit::Unit { name, .. }) => OrderGoal::Chase(name),
        _ => OrderGoal::MoveTo(inside_arena(app, at)),
    };
    let others = match addressee {
        Addressee::ThisBot => None,
        Addressee::ItsRole => app.runs.with_watched(|it| it.kit().role.to_string()),
        Addressee::ItsGroup => app.runs.watched_spec().map(|it| it.group),
    };
    let stay = stays && matches!(goal, OrderGoal::MoveTo(_));
    let order = Order::new(others.map_or(bot, Into::into), PrioritySpec::Number(priority), goal);
    app.send(SceneCommand::Act(EventAction::Order(Order { stay, ..order })));
}
