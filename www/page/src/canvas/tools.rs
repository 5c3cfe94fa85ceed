//! The tools, and what each does where it is used.

use arbiter_arena::scenario::{
    Action, BotSpec, EnemySpec, Goal, HazardSpec, MarkerSpec, Order, PrioritySpec, Thing, WallSpec,
};
use arbiter_arena::world::{EnemyKind, MarkerKind, ShapeKind};
use glam::Vec2;
use leptos::prelude::*;

use super::dropping::inside_arena;
use crate::drawing::drag::Grip;
use crate::drawing::picking;
use crate::drawing::picking::{Hit, Part};
use crate::drawing::selection::Selection;
use crate::drawing::tool::Tool;
use crate::state::tools::Addressee;
use crate::state::{App, Brush, Gait, Tab};
use crate::widgets::words;

/// A hazard that is placed by hand warns as long as the boss's own.
const HAZARD_WARN_MS: u32 = 1500;

/// A click with the wall tool makes a wall of this many yards.
const WALL_LENGTH: f32 = 10.0;

impl Tool {
    /// What a press at a place takes hold of. Nothing is placed until it is let go.
    pub fn press(self, app: App, at: Vec2) -> Option<Grip> {
        let (shape, point) = (app.tools.brush.read_untracked().shape, inside_arena(app.runs, at));
        let name = |stem: &str| app.runs.with_run(|run| run.scenario().document().fresh_name(stem));
        match self {
            Self::Select => select(app, at),
            Self::Hazard => {
                let mut hazard = HazardSpec::new(name("Hazard"), point);
                (hazard.shape, hazard.warn_ms) = (shape, HAZARD_WARN_MS);
                hazard.radius *= if shape == ShapeKind::Circle { 1.0 } else { 2.0 };
                let rim = Part::Rim { centre: point.into() };
                Some(Grip::Fixture { thing: Thing::Hazard(hazard), part: rim, is_new: true })
            }
            Self::Wall => {
                let to = (Vec2::from(point) + Vec2::NEG_Y * WALL_LENGTH).into();
                let thing =
                    Thing::Wall(WallSpec { name: name("Wall"), from: point, to, during: None });
                Some(Grip::Fixture { thing, part: Part::End, is_new: true })
            }
            Self::Steer => {
                let bot = app.runs.leader();
                if bot.is_none() {
                    app.notices.inform(
                        "Select a living bot first; its group's leader is the one that is steered.",
                    );
                }
                Some(Grip::Route { bot: bot?, places: Vec::new() })
            }
            Self::Bot | Self::Enemy | Self::Marker | Self::Order | Self::Cell => {
                Some(Grip::Tool(self))
            }
        }
    }

    /// Uses a tool that needs only a click.
    pub fn click(self, app: App, at: Vec2) {
        let (brush, point) = (app.tools.brush.get_untracked(), inside_arena(app.runs, at));
        let name = |stem: &str| app.runs.with_run(|run| run.scenario().document().fresh_name(stem));
        match self {
            Self::Select | Self::Hazard | Self::Wall | Self::Steer => {}
            Self::Bot => {
                let name = name(&words::sentence_case(&brush.class));
                let plain = BotSpec::new(name.clone(), &brush.class, point);
                let bot = BotSpec { team: brush.team, role: brush.role, ..plain };
                app.act([Action::Place(Thing::Bot(bot))]);
                if app.runs.thing(&name).is_some() {
                    app.select(Some(Selection::Thing(name)));
                }
            }
            Self::Enemy => {
                let stem = if brush.enemy == EnemyKind::Normal {
                    "Enemy".into()
                } else {
                    words::sentence_case(brush.enemy)
                };
                app.act([Action::Place(Thing::Enemy(EnemySpec::new(
                    name(&stem),
                    brush.enemy,
                    point,
                )))]);
            }
            Self::Marker => {
                let (name, kind) = (name(&words::sentence_case(brush.marker)), brush.marker);
                let team = (kind == MarkerKind::Flag).then_some(brush.team);
                app.act([Action::Place(Thing::Marker(MarkerSpec {
                    name,
                    kind,
                    at: point,
                    team,
                    opens: None,
                }))]);
            }
            Self::Cell => {
                let is_unloaded = app.runs.with_run(|run| {
                    run.world().placing().unloaded_cells().any(|it| Some(it) == point.cell())
                });
                let action = if is_unloaded {
                    Action::LoadCell { at: point }
                } else {
                    Action::UnloadCell { at: point }
                };
                app.act([action]);
                app.layout.tab.set(Tab::Placement);
            }
            Self::Order => give_order(app, at, &brush),
        }
    }
}

fn select(app: App, at: Vec2) -> Option<Grip> {
    let (camera, selection) = (app.canvas.read_value().camera, app.selected.item.get_untracked());
    let hit = app.runs.with_run(|run| match untrack(|| app.is_building()) {
        true => picking::thing_at(run, selection.as_ref(), camera, at),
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
            app.notices.inform("An enemy dropped this hazard, so it cannot be edited. The Hazard tool places your own.");
        }
        return Some(Grip::View);
    };
    app.select(Some(hit.selection()));
    Grip::on(hit, app).filter(|_| untrack(|| app.is_building()))
}

/// On the ground it is an order to go there, on an enemy to chase it, and on an ally to follow it.
fn give_order(app: App, at: Vec2, &Brush { gait, priority, addressee, stays, .. }: &Brush) {
    let Some((bot, team)) =
        app.runs.with_watched(|watched| (watched.unit.name.clone(), watched.unit.team))
    else {
        return app.notices.inform("Select a bot first; an order goes to the selected bot.");
    };
    let camera = app.canvas.read_value().camera;
    let goal = match app.runs.with_run(|run| picking::unit_at(run, camera, at)) {
        _ if gait == Gait::Knockback => Goal::KnockbackFrom(inside_arena(app.runs, at)),
        Some(Hit::Unit { name, .. }) if name == bot => Goal::Idle,
        Some(Hit::Unit { name, .. }) if gait == Gait::JumpOrCharge => Goal::Charge(name),
        _ if gait == Gait::JumpOrCharge => Goal::JumpTo(inside_arena(app.runs, at)),
        Some(Hit::Unit { name, look, .. }) if look.team == team => Goal::Follow(name),
        Some(Hit::Unit { name, .. }) => Goal::Chase(name),
        _ => Goal::MoveTo(inside_arena(app.runs, at)),
    };
    let others = match addressee {
        Addressee::ThisBot => None,
        Addressee::ItsRole => app.runs.with_watched(|it| it.kit().role.to_string()),
        Addressee::ItsGroup => app.runs.watched_spec().map(|it| it.group),
    };
    let stay = stays && matches!(goal, Goal::MoveTo(_));
    let order = Order::new(others.map_or(bot, Into::into), PrioritySpec::Number(priority), goal);
    app.act([Action::Order(Order { stay, ..order })]);
}
