//! The properties of the selected thing.

use glam::Vec2;
use leptos::prelude::*;
use strum::VariantArray;

use super::encounter::encounter;
use super::event_editor::event_editor;
use super::form::Form;
use super::server::fault_field;
use crate::bots::Class;
use crate::scenario::{Action, BotSpec, EnemySpec, HazardSpec, MarkerSpec, Thing, WallSpec};
use crate::web::app::{App, Selection};
use crate::web::widgets::{
    button, choice, class_options, field, hint, options, point_boxes, slider, text_box,
};
use crate::web::words::{self, in_ms, in_seconds};
use crate::world::{EnemyKind, Faction, MarkerKind, Name, ShapeKind, Unit};

pub fn editor(app: App) -> AnyView {
    // The form is built again only for another thing, so typing in it survives a running fight.
    let subject = app.derive(move || match app.selection.get()? {
        Selection::Thing(name) => app.thing(&name).map(|_| Selection::Thing(name)),
        Selection::Event(index) => app.event(index).map(|_| Selection::Event(index)),
    });
    let form = move || {
        let form = match subject.get() {
            Some(Selection::Thing(name)) => untrack(|| thing_editor(app, name)),
            Some(Selection::Event(index)) => untrack(|| event_editor(app, index)),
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

fn thing_editor(app: App, name: Name) -> AnyView {
    let own = name.clone();
    let fields =
        match app.thing(&name) {
            Some(Thing::Bot(spec)) => bot(Form::new(app, own, spec, |it| {
                if let Thing::Bot(it) = it { Some(it) } else { None }
            })),
            Some(Thing::Enemy(spec)) => enemy(Form::new(app, own, spec, |it| {
                if let Thing::Enemy(it) = it { Some(it) } else { None }
            })),
            Some(Thing::Hazard(spec)) => hazard(Form::new(app, own, spec, |it| {
                if let Thing::Hazard(it) = it { Some(it) } else { None }
            })),
            Some(Thing::Wall(spec)) => wall(Form::new(app, own, spec, |it| {
                if let Thing::Wall(it) = it { Some(it) } else { None }
            })),
            Some(Thing::Marker(spec)) => marker(Form::new(app, own, spec, |it| {
                if let Thing::Marker(it) = it { Some(it) } else { None }
            })),
            None => Vec::new(),
        };
    let shown = name.to_string();
    let rename = text_box(move || shown.clone(), move |new| app.rename(&name, new.trim().into()));
    view! { {field("Name", rename)} {fields} }.into_any()
}

fn bot(form: Form<BotSpec>) -> Vec<AnyView> {
    let spec = form.spec;
    let class = Memo::new(move |_| spec.read().class.clone());
    let role = move || {
        let kits = Class::named(&class.get()).map_or(&[][..], |class| &class.kits);
        let roles = kits
            .iter()
            .map(|kit| (kit.role.to_string(), words::sentence_case(words::role(kit.role))));
        let role = move || {
            spec.read()
                .role
                .or(kits.first().map(|kit| kit.role))
                .map(|it| it.to_string())
                .unwrap_or_default()
        };
        field(
            "Role",
            choice(roles.collect(), role, move |it| form.amend(|bot| bot.role = it.parse().ok())),
        )
    };
    let set_class = move |class| form.amend(|bot| (bot.class, bot.role) = (class, None));
    vec![
        field("Class", choice(class_options(), move || class.get(), set_class)),
        role.into_any(),
        body(form.app, form.name),
        field(
            "Group",
            text_box(move || spec.read().group.clone(), move |it| form.amend(|bot| bot.group = it)),
        ),
        form.number("Level", |bot| bot.level.into(), |bot, it| bot.level = it as u8),
        form.term("Team", &[Faction::Blue, Faction::Red], |it| it.team, |it, team| it.team = team),
        form.switch("Leads its group", |it| it.leader, |it, on| it.leader = on),
        form.switch("Explores when idle", |it| it.explores, |it, on| it.explores = on),
        form.switch("Thinks for itself", |it| it.brain, |it, on| it.brain = on),
        hint("A bot that does not think is a puppet, which only orders move."),
        fault_field(form.app),
    ]
}

fn enemy(form: Form<EnemySpec>) -> Vec<AnyView> {
    vec![
        form.term("Kind", EnemyKind::VARIANTS, |it| it.kind, |it, kind| it.kind = kind),
        body(form.app, form.name),
        form.optional(
            "Full health, points",
            |enemy| enemy.max_health.or(Some(enemy.kind.encounter().body.max_health.into())),
            |enemy, it| enemy.max_health = it,
        ),
        form.number("Level", |enemy| enemy.level.into(), |enemy, it| enemy.level = it as u8),
        form.switch("Heroic", |it| it.heroic, |it, on| it.heroic = on),
        form.switch("Drops loot", |it| it.loot, |it, on| it.loot = on),
        encounter(form),
    ]
}

fn marker(form: Form<MarkerSpec>) -> Vec<AnyView> {
    let or_none = |none: &str, options: Vec<_>| {
        [(String::new(), none.into())].into_iter().chain(options).collect()
    };
    let walls = form.app.with_run(|run| {
        run.scenario.0.walls.iter().map(|it| (it.name.to_string(), it.name.to_string())).collect()
    });
    vec![
        form.term("Kind", MarkerKind::VARIANTS, |it| it.kind, |it, kind| it.kind = kind),
        form.point("Place", |it| it.at, |it, at| it.at = at),
        form.choice(
            "Belongs to",
            or_none("Nobody", options([Faction::Blue, Faction::Red])),
            |it| it.team.map(|team| team.to_string()).unwrap_or_default(),
            |it, team| it.team = team.parse().ok(),
        ),
        form.choice(
            "Opens the wall",
            or_none("None", walls),
            |it| it.opens.as_deref().unwrap_or_default().into(),
            |it, wall| it.opens = (!wall.is_empty()).then(|| wall.into()),
        ),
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
        form.optional(
            "Appears at, s",
            |it| it.start_ms.map(in_seconds),
            |it, s| it.start_ms = s.map(in_ms),
        ),
        form.number("Warns for, s", |it| in_seconds(it.warn_ms), |it, s| it.warn_ms = in_ms(s)),
        form.optional(
            "Hurts for, s",
            |it| it.duration_ms.map(in_seconds),
            |it, s| it.duration_ms = s.map(in_ms),
        ),
        form.number(
            "Health lost a second, %",
            |it| (it.damage_per_s * 10_000.0).round() / 100.0,
            |it, percent| it.damage_per_s = percent / 100.0,
        ),
        hint("Leave “Hurts for” empty, and it hurts for ever."),
    ]
}

fn wall(form: Form<WallSpec>) -> Vec<AnyView> {
    vec![
        form.point("From", |it| it.from, |it, at| it.from = at),
        form.point("To", |it| it.to, |it, at| it.to = at),
    ]
}

/// A unit's place and health as they are now. These change in a fight, so touching them pauses it.
fn body(app: App, name: StoredValue<Name>) -> AnyView {
    let state = app.derive_from_run(move |run| {
        let unit: &Unit = &run.state.world.units[run.state.world.find(&name.read_value())?];
        Some((unit.at, (f64::from(unit.health_share()) * 100.0).round()))
    });
    let at = move || state.get().map_or(Vec2::ZERO, |(at, _)| at).into();
    let teleport = move |to| app.act([Action::teleport(name.get_value(), to)]);
    let set_health = move |percent: f64| {
        app.act([Action::SetHealth { unit: name.get_value(), health: percent / 100.0 }])
    };
    view! {
        <div on:focusin=move |_| app.set_playing(false)>
            {point_boxes("Place", at, teleport)}
            {field("Health, %", slider(app, [0.0, 100.0, 1.0], move || state.get().map_or(0.0, |it| it.1), set_health))}
        </div>
    }
    .into_any()
}
