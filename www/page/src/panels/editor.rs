//! The properties of the selected thing.

use std::mem::{Discriminant, discriminant};

use arbiter_arena::scenario::{
    Action, BotSpec, BrainChoice, EnemySpec, HazardSpec, MarkerSpec, Thing, WallSpec,
};
use arbiter_arena::world::{EnemyKind, Faction, MarkerKind, Name, RUN_SPEED, ShapeKind, Window};
use glam::Vec2;
use leptos::prelude::*;
use strum::VariantArray;

use super::encounter::encounter;
use super::event_editor::{MOST_NAMES, event_editor};
use super::form::{Form, selected_name};
use super::server::fault_field;
use crate::drawing::selection::Selection;
use crate::state::App;
use crate::widgets::fields::Field;
use crate::widgets::units::Unit;
use crate::widgets::{
    button, choice, class_options, field, hint, options, role_field, roles_of, slider,
};

/// Which form the selection needs.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Thing(Discriminant<Thing>),
    Event(Discriminant<Action>),
}

pub fn editor(app: App) -> AnyView {
    // A form is built again only for another sort of thing, so the focus survives every edit.
    let subject = app.runs.derive(move || match app.selected.item.get()? {
        Selection::Thing(name) => Some(Subject::Thing(discriminant(&app.runs.thing(&name)?))),
        Selection::Event(index) => {
            Some(Subject::Event(discriminant(&app.runs.event(index)?.action)))
        }
    });
    let form = move || {
        let form = match subject.get() {
            Some(Subject::Thing(_)) => untrack(|| thing_editor(app)),
            Some(Subject::Event(_)) => untrack(|| event_editor(app)),
            None => {
                return hint(
                    "Select something that was placed, or an order's flag, to edit it. Pets, adds and an enemy's own hazards belong to whoever brought them.",
                );
            }
        };
        let delete = button("Delete", "button danger", move || app.delete_selection());
        view! { <div class="form">{form}<div class="actions">{delete}</div></div> }.into_any()
    };
    form.into_any()
}

fn thing_editor(app: App) -> AnyView {
    macro_rules! form {
        ($sort:path, $spec:expr) => {
            Form::new(app, $spec, |it| if let $sort(it) = it { Some(it) } else { None })
        };
    }
    let fields = match selected_name(app.selected).and_then(|name| app.runs.thing(&name)) {
        Some(Thing::Bot(spec)) => bot(form!(Thing::Bot, spec)),
        Some(Thing::Enemy(spec)) => enemy(form!(Thing::Enemy, spec)),
        Some(Thing::Hazard(spec)) => hazard(form!(Thing::Hazard, spec)),
        Some(Thing::Wall(spec)) => wall(form!(Thing::Wall, spec)),
        Some(Thing::Marker(spec)) => marker(form!(Thing::Marker, spec)),
        None => Vec::new(),
    };
    let name = move || selected_name(app.selected).unwrap_or_default();
    let rename = move |new: String| app.rename(&name(), new.trim().into());
    view! { {Field::new(app.notices, "Name").text(move || name().to_string(), rename)} {fields} }
        .into_any()
}

fn bot(form: Form<BotSpec>) -> Vec<AnyView> {
    let spec = form.spec;
    let class = move || spec.read().class.clone();
    let set_class = move |class| form.amend(|bot| (bot.class, bot.role) = (class, None));
    let runs = form.app.runs;
    let classes = runs.derive(move || runs.with_document(class_options));
    let roles = runs.derive(move || runs.with_document(|it| roles_of(&class(), it)));
    let brains = runs.derive(move || runs.with_document(|it| options(it.brains.keys())));
    let brain = move || {
        let all = or_none("The default", brains.get());
        let set = |it: &mut BotSpec, name: &str| {
            it.brain = if name.is_empty() {
                BrainChoice::Default
            } else {
                BrainChoice::Named(name.into())
            };
        };
        (all.len() > 1).then(|| {
            form.choice("Brain", all, |it| it.brain.name().unwrap_or_default().into(), set)
        })
    };
    let set_thinks = |it: &mut BotSpec, on| {
        it.brain = if on { BrainChoice::Default } else { BrainChoice::Puppet }
    };
    let set_group = move |group: String| form.amend(|bot| bot.group = group.trim().into());
    vec![
        (move || field("Class", choice(classes.get(), class, set_class))).into_any(),
        role_field(roles, move || spec.read().role, move |it| form.amend(|bot| bot.role = it)),
        body(form.app),
        Field::new(form.app.notices, "Group").text(move || spec.read().group.clone(), set_group),
        form.number("Level", |bot| bot.level, |bot, it| bot.level = it),
        form.term("Team", &[Faction::Blue, Faction::Red], |it| it.team, |it, team| it.team = team),
        form.switch("Leads its group", |it| it.leader, |it, on| it.leader = on),
        form.switch("Explores when idle", |it| it.explores, |it, on| it.explores = on),
        form.switch("Thinks for itself", |it| it.brain.thinks(), set_thinks),
        brain.into_any(),
        hint("A bot that does not think is a puppet, which only orders move."),
        fault_field(form.app),
    ]
}

fn enemy(form: Form<EnemySpec>) -> Vec<AnyView> {
    let bots = form.app.runs.derive_from_run(|run| {
        let players = run.world().units().values().filter(|it| it.is_player()).take(MOST_NAMES);
        players.map(|it| (it.name.to_string(), it.name.to_string())).collect::<Vec<_>>()
    });
    let main_tank = move || {
        form.choice(
            "Main tank",
            or_none("Whoever has most threat", bots.get()),
            |it| it.main_tank.as_deref().unwrap_or_default().into(),
            |it, bot| it.main_tank = (!bot.is_empty()).then(|| bot.into()),
        )
    };
    vec![
        form.term("Kind", EnemyKind::VARIANTS, |it| it.kind, |it, kind| it.kind = kind),
        body(form.app),
        form.number(
            "Full health, points",
            |enemy| enemy.max_health.or(Some(enemy.kind.encounter().body.max_health.into())),
            |enemy, it| {
                enemy.max_health =
                    it.filter(|&it| it != f64::from(enemy.kind.encounter().body.max_health))
            },
        ),
        form.number("Level", |enemy| enemy.level, |enemy, it| enemy.level = it),
        form.number(
            "Speed, yd/s",
            |enemy| enemy.speed.or(Some(RUN_SPEED.into())),
            |enemy, it| enemy.speed = it.filter(|&it| it != f64::from(RUN_SPEED)),
        ),
        main_tank.into_any(),
        form.switch("Heroic", |it| it.heroic, |it, on| it.heroic = on),
        form.switch("Drops loot", |it| it.loot, |it, on| it.loot = on),
        encounter(form),
    ]
}

fn or_none(none: &str, options: Vec<(String, String)>) -> Vec<(String, String)> {
    [(String::new(), none.into())].into_iter().chain(options).collect()
}

fn marker(form: Form<MarkerSpec>) -> Vec<AnyView> {
    let walls = form.app.runs.derive_from_run(|run| {
        let walls = run.scenario().document().walls.iter();
        walls.map(|it| (it.name.to_string(), it.name.to_string())).collect::<Vec<_>>()
    });
    let opens = move || {
        form.choice(
            "Opens the wall",
            or_none("None", walls.get()),
            |it| it.opens.as_deref().unwrap_or_default().into(),
            |it, wall| it.opens = (!wall.is_empty()).then(|| wall.into()),
        )
    };
    vec![
        form.term("Kind", MarkerKind::VARIANTS, |it| it.kind, |it, kind| it.kind = kind),
        form.point("Place", |it| it.at, |it, at| it.at = at),
        form.choice(
            "Belongs to",
            or_none("Nobody", options([Faction::Blue, Faction::Red])),
            |it| it.team.map(|team| team.to_string()).unwrap_or_default(),
            |it, team| it.team = team.parse().ok(),
        ),
        opens.into_any(),
        hint(
            "A group's leader goes to quests in order, and to the loot and levers that it passes. A flag that belongs to nobody is red's.",
        ),
    ]
}

fn hazard(form: Form<HazardSpec>) -> Vec<AnyView> {
    let shape = Memo::new(move |_| form.spec.read().shape);
    let extent = move || match shape.get() {
        ShapeKind::Circle => None,
        ShapeKind::Cone => {
            Some(form.number("Opening, degrees", |it| it.angle, |it, angle| it.angle = angle))
        }
        ShapeKind::Line | ShapeKind::Ring => {
            Some(form.number("Width, yd", |it| it.width, |it, width| it.width = width))
        }
    };
    vec![
        form.point("Centre", |it| it.at, |it, at| it.at = at),
        form.term("Shape", ShapeKind::VARIANTS, |it| it.shape, |it, shape| it.shape = shape),
        form.number("Radius or length, yd", |it| it.radius, |it, radius| it.radius = radius),
        extent.into_any(),
        form.number("Direction, degrees", |it| it.direction, |it, degrees| it.direction = degrees),
        form.number("Moves, yd/s", |it| it.speed, |it, speed| it.speed = speed),
        form.number("Grows, yd/s", |it| it.grow_per_s, |it, rate| it.grow_per_s = rate),
        form.measure("Appears at, s", Unit::Seconds, |it| it.start_ms, |it, ms| it.start_ms = ms),
        form.measure("Warns for, s", Unit::Seconds, |it| it.warn_ms, |it, ms| it.warn_ms = ms),
        form.measure(
            "Hurts for, s",
            Unit::Seconds,
            |it| it.duration_ms,
            |it, ms| it.duration_ms = ms,
        ),
        form.measure(
            "Health lost a second, %",
            Unit::Percent,
            |it| it.damage_per_s,
            |it, share| it.damage_per_s = share,
        ),
        hint("Leave “Hurts for” empty, and it hurts for ever."),
    ]
}

fn wall(form: Form<WallSpec>) -> Vec<AnyView> {
    const FIRST: Window = Window { from_ms: 0, to_ms: 5000, every_ms: Some(10_000) };
    let is_timed = Memo::new(move |_| form.spec.read().during.is_some());
    let times = move || {
        is_timed.get().then(|| {
            [
                form.measure(
                    "Rises at, s",
                    Unit::Seconds,
                    |it| it.during.unwrap_or(FIRST).from_ms,
                    |it, ms| it.during.get_or_insert(FIRST).start_at(ms),
                ),
                form.measure(
                    "Sinks at, s",
                    Unit::Seconds,
                    |it| it.during.unwrap_or(FIRST).to_ms,
                    |it, ms| it.during.get_or_insert(FIRST).to_ms = ms,
                ),
                form.measure(
                    "Again every, s",
                    Unit::Seconds,
                    |it| it.during?.every_ms,
                    |it, ms| it.during.get_or_insert(FIRST).every_ms = ms,
                ),
            ]
        })
    };
    vec![
        form.point("From", |it| it.from, |it, at| it.from = at),
        form.point("To", |it| it.to, |it, at| it.to = at),
        form.switch(
            "Comes and goes",
            |it| it.during.is_some(),
            |it, on| it.during = on.then_some(FIRST),
        ),
        times.into_any(),
    ]
}

/// A unit's place and health as they are now. These change in a fight, so touching them pauses it.
fn body(app: App) -> AnyView {
    let state = app.runs.derive_from_run(move |run| {
        let unit = &run.world().units()[run.world().find(&selected_name(app.selected)?)?];
        Some((unit.at, (f64::from(unit.health_share()) * 100.0).round()))
    });
    let at = move || state.get().map_or(Vec2::ZERO, |(at, _)| at).into();
    let act =
        move |action: &dyn Fn(Name) -> Action| app.act(selected_name(app.selected).map(action));
    let teleport = move |to| act(&|unit| Action::teleport(unit, to));
    let set_health =
        move |percent: f64| act(&|unit| Action::SetHealth { unit, health: percent / 100.0 });
    view! {
        <div on:focusin=move |_| app.set_playing(false)>
            {Field::new(app.notices, "Place").point(at, teleport)}
            {field("Health, %", slider(move || app.begin_gesture(), [0.0, 100.0, 1.0], move || state.get().map_or(0.0, |it| it.1), set_health))}
        </div>
    }
    .into_any()
}
