//! The properties of the selected thing.

use std::mem::{Discriminant, discriminant};

use arbiter_arena::scenario::{
    BotSpec, BrainChoice, EnemySpec, EntitySpec, EventAction, HazardSpec, MarkerSpec, WallSpec,
};
use arbiter_arena::world::fields::DisplayUnit;
use arbiter_arena::world::{Faction, Name, RUN_SPEED, ShapeKind, TimeWindow};
use arena_workspace::Command;
use arena_workspace::commands::{PlaybackCommand, SceneCommand};
use arena_workspace::state::selection::SelectedItem;
use glam::Vec2;
use leptos::prelude::*;

use super::encounter::encounter;
use super::event_editor::{MOST_NAMES, event_editor};
use super::form::{EntityForm, rows};
use super::server::fault_field;
use crate::app::App;
use crate::widgets::fields::FormField;
use crate::widgets::{
    brain_options, checkbox, class_options, command_button, field, hint, options, role_field,
    roles_of, slider, term_choice,
};

/// Which form the selection needs.
#[derive(Clone, Copy, PartialEq)]
enum EditorForm {
    Entity(Discriminant<EntitySpec>),
    Event(Discriminant<EventAction>),
}

pub fn editor(app: App) -> AnyView {
    // A form is built again only for another sort of thing, so the focus survives every edit.
    let subject = app.runs.derive(move || match app.selected.item.get()? {
        SelectedItem::Entity(name) => {
            Some(EditorForm::Entity(discriminant(&app.runs.entity(&name)?)))
        }
        SelectedItem::Event(index) => {
            Some(EditorForm::Event(discriminant(&app.runs.event(index)?.action)))
        }
    });
    let form = move || {
        let form = match subject.get() {
            Some(EditorForm::Entity(_)) => untrack(|| entity_editor(app)),
            Some(EditorForm::Event(_)) => untrack(|| event_editor(app)),
            None => {
                return hint(
                    "Select something that was placed, or an order's flag, to edit it. Pets, adds \
                     and an enemy's own hazards belong to whoever brought them.",
                );
            }
        };
        let delete = command_button(app, "Delete", "button danger", SceneCommand::DeleteSelection);
        view! { <div class="form">{form}<div class="actions">{delete}</div></div> }.into_any()
    };
    form.into_any()
}

fn entity_editor(app: App) -> AnyView {
    macro_rules! form {
        ($sort:path, $spec:expr) => {
            EntityForm::new(app, $spec, |it| if let $sort(it) = it { Some(it) } else { None })
        };
    }
    let fields = match app.selected.name().and_then(|name| app.runs.entity(&name)) {
        Some(EntitySpec::Bot(spec)) => bot(form!(EntitySpec::Bot, spec)),
        Some(EntitySpec::Enemy(spec)) => enemy(form!(EntitySpec::Enemy, spec)),
        Some(EntitySpec::Hazard(spec)) => hazard(form!(EntitySpec::Hazard, spec)),
        Some(EntitySpec::Wall(spec)) => wall(form!(EntitySpec::Wall, spec)),
        Some(EntitySpec::Marker(spec)) => marker(form!(EntitySpec::Marker, spec)),
        None => Vec::new(),
    };
    let name = move || app.selected.name().unwrap_or_default();
    let rename = move |new: String| {
        if let Some(entity) = app.runs.with_document(|document| document.id_of(&name())) {
            app.send(SceneCommand::Rename { entity, name: new.trim().into() });
        }
    };
    view! {
        {FormField::new(app, "Name").text(move || name().to_string(), rename)}
        {fields}
    }
    .into_any()
}

fn bot(form: EntityForm<BotSpec>) -> Vec<AnyView> {
    let (app, spec) = (form.app, form.spec);
    let classes = app.runs.derive(move || app.runs.with_document(class_options));
    let set_class = |bot: &mut BotSpec, class: &str| {
        bot.class = class.into();
        bot.role = None;
    };
    let roles =
        app.runs.derive(move || app.runs.with_document(|it| roles_of(&spec.read().class, it)));
    let set_team = move |team| form.amend(|bot| bot.team = team);
    let team = term_choice(&[Faction::Blue, Faction::Red], move || spec.read().team, set_team);
    rows!(form: BotSpec {
        class => move || form.choice("class", classes.get(), |bot| bot.class.clone(), set_class),
        role => role_field(roles, move || spec.read().role, move |role| form.amend(|bot| bot.role = role)),
        at => place_and_health(app),
        facing,
        group,
        level,
        team => form.field("team").around(team),
        leader,
        explores,
        brain => [brain(form), fault_field(app)],
        ..name, id, health, max_health, priorities, count, spread, body
    })
}

fn brain(form: EntityForm<BotSpec>) -> AnyView {
    let brains = form.app.runs.derive(move || form.app.runs.with_document(brain_options));
    let set_thinks = move |thinks| {
        form.amend(|bot| {
            bot.brain = if thinks { BrainChoice::Default } else { BrainChoice::Puppet }
        });
    };
    let set_brain = |bot: &mut BotSpec, key: &str| {
        bot.brain =
            if key.is_empty() { BrainChoice::Default } else { BrainChoice::Named(key.into()) };
    };
    let menu = move || {
        let options = or_none("The default", brains.get());
        let read = |bot: &BotSpec| bot.brain.name().unwrap_or_default().into();
        (options.len() > 1).then(|| form.choice("brain", options, read, set_brain))
    };
    view! {
        {field("Thinks for itself", checkbox(move || form.spec.read().brain.thinks(), set_thinks))}
        {menu}
        {hint("A bot that does not think is a puppet, which only orders move.")}
    }
    .into_any()
}

fn enemy(form: EntityForm<EnemySpec>) -> Vec<AnyView> {
    let bots = form.app.runs.derive_from_run(|run| {
        let players = run.world().units().values().filter(|it| it.is_player()).take(MOST_NAMES);
        players.map(|it| (it.name.to_string(), it.name.to_string())).collect::<Vec<_>>()
    });
    let main_tank = move || {
        form.choice(
            "main_tank",
            or_none("Whoever has most threat", bots.get()),
            |it| it.main_tank.as_deref().unwrap_or_default().into(),
            |it, bot| it.main_tank = (!bot.is_empty()).then(|| bot.into()),
        )
    };
    let usual_health = |enemy: &EnemySpec| enemy.kind.encounter().body.max_health;
    rows!(form: EnemySpec {
        kind,
        at => place_and_health(form.app),
        max_health => number_or_usual(form, "max_health", |enemy| &mut enemy.max_health, usual_health),
        level,
        speed => number_or_usual(form, "speed", |enemy| &mut enemy.speed, |_| RUN_SPEED),
        main_tank => main_tank,
        heroic,
        loot,
        mechanics => encounter(form),
        ..name, id, phases, health, count, spread, body
    })
}

/// A number that a file leaves out where it is the usual one, which the field then shows.
fn number_or_usual(
    form: EntityForm<EnemySpec>,
    key: &str,
    part: fn(&mut EnemySpec) -> &mut Option<f64>,
    usual: fn(&EnemySpec) -> f32,
) -> AnyView {
    let usual = move || f64::from(usual(&form.spec.read()));
    let set = move |number: Option<f64>| {
        form.amend(|enemy| *part(enemy) = number.filter(|&it| it != usual()))
    };
    form.field(key).number(move || part(&mut form.spec.get()).or(Some(usual())), set)
}

fn or_none(none: &str, options: Vec<(String, String)>) -> Vec<(String, String)> {
    [(String::new(), none.into())].into_iter().chain(options).collect()
}

fn marker(form: EntityForm<MarkerSpec>) -> Vec<AnyView> {
    let walls = form.app.runs.derive_from_run(|run| {
        let walls = run.scenario().document().walls.iter();
        walls.map(|it| (it.name.to_string(), it.name.to_string())).collect::<Vec<_>>()
    });
    let opens = move || {
        form.choice(
            "opens",
            or_none("None", walls.get()),
            |it| it.opens.as_deref().unwrap_or_default().into(),
            |it, wall| it.opens = (!wall.is_empty()).then(|| wall.into()),
        )
    };
    let team = form.choice(
        "team",
        or_none("Nobody", options([Faction::Blue, Faction::Red])),
        |it| it.team.map(|team| team.to_string()).unwrap_or_default(),
        |it, team| it.team = team.parse().ok(),
    );
    let mut rows = rows!(form: MarkerSpec { kind, at, team => team, opens => opens, ..name });
    rows.push(hint(
        "A group's leader goes to quests in order, and to the loot and levers that it passes. A \
         flag that belongs to nobody is red's.",
    ));
    rows
}

fn hazard(form: EntityForm<HazardSpec>) -> Vec<AnyView> {
    let is_cone = Memo::new(move |_| form.spec.read().shape == ShapeKind::Cone);
    let has_width =
        Memo::new(move |_| matches!(form.spec.read().shape, ShapeKind::Line | ShapeKind::Ring));
    let mut rows = rows!(form: HazardSpec {
        at,
        shape,
        radius,
        angle => move || is_cone.get().then(|| form.row("angle", |hazard| &mut hazard.angle)),
        width => move || has_width.get().then(|| form.row("width", |hazard| &mut hazard.width)),
        direction,
        speed,
        grow_per_s,
        start_ms,
        warn_ms,
        duration_ms,
        damage_per_s,
        ..name
    });
    rows.push(hint("Leave “Hurts for” empty, and it hurts for ever."));
    rows
}

fn wall(form: EntityForm<WallSpec>) -> Vec<AnyView> {
    const FIRST: TimeWindow = TimeWindow { from_ms: 0, to_ms: 5000, every_ms: Some(10_000) };
    let window = move || form.spec.read().during.unwrap_or(FIRST);
    let amend = move |change: &dyn Fn(&mut TimeWindow)| {
        form.amend(|wall| change(wall.during.get_or_insert(FIRST)))
    };
    let seconds = move |label| FormField::new(form.app, label).in_unit(DisplayUnit::Seconds);
    let is_timed = Memo::new(move |_| form.spec.read().during.is_some());
    let times = move || {
        is_timed.get().then(|| {
            [
                seconds("Rises at, s")
                    .number(move || window().from_ms, move |ms| amend(&|it| it.start_at(ms))),
                seconds("Sinks at, s")
                    .number(move || window().to_ms, move |ms| amend(&|it| it.to_ms = ms)),
                seconds("Again every, s")
                    .number(move || window().every_ms, move |ms| amend(&|it| it.every_ms = ms)),
            ]
        })
    };
    let set_timed =
        move |is_timed: bool| form.amend(|wall| wall.during = is_timed.then_some(FIRST));
    let switch = form.field("during").around(checkbox(move || is_timed.get(), set_timed));
    rows!(form: WallSpec { from, to, during => (switch, times), ..name })
}

/// A unit's place and health as they are now. These change in a fight, so touching them pauses it.
fn place_and_health(app: App) -> AnyView {
    let state = app.runs.derive_from_run(move |run| {
        let unit = &run.world().units()[run.world().find(&app.selected.name()?)?];
        Some((unit.at, (f64::from(unit.health_share()) * 100.0).round()))
    });
    let at = move || state.get().map_or(Vec2::ZERO, |(at, _)| at).into();
    let act = move |action: &dyn Fn(Name) -> EventAction| {
        if let Some(unit) = untrack(|| app.selected.name()) {
            app.send(SceneCommand::Act(action(unit)));
        }
    };
    let teleport = move |to| act(&|unit| EventAction::teleport(unit, to));
    let set_health =
        move |percent: f64| act(&|unit| EventAction::SetHealth { unit, health: percent / 100.0 });
    view! {
        <div on:focusin=move |_| {
            app.send(PlaybackCommand::SetPlaying(false))
        }>
            {FormField::new(app, "Place").point(at, teleport)}
            {field(
                "Health, %",
                slider(
                    move || app.send(Command::BeginGesture),
                    [0.0, 100.0, 1.0],
                    move || state.get().map_or(0.0, |it| it.1),
                    set_health,
                ),
            )}
        </div>
    }
    .into_any()
}
