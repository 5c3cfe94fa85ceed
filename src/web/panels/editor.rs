//! The properties of the selected thing.

use glam::Vec2;
use leptos::prelude::*;
use strum::VariantArray;

use super::event_editor::event_editor;
use crate::bots::Class;
use crate::scenario::{Action, BotSpec, EnemySpec, HazardSpec, Point, Thing, WallSpec};
use crate::web::app::{App, Selection};
use crate::web::widgets::{
    button, checkbox, choice, class_options, field, hint, number_box, optional_number_box, options,
    point_boxes, slider, text_box,
};
use crate::web::words::{self, in_ms, in_seconds};
use crate::world::{EnemyKind, Name, Unit};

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
                    "Select a bot, an enemy, a hazard, a wall or an order's flag to edit it.",
                );
            }
        };
        let delete = button("Delete", "button danger", move || app.delete_selection());
        view! { <div class="form">{form}<div class="actions">{delete}</div></div> }.into_any()
    };
    form.into_any()
}

/// Reads and changes the selected thing as a `T`.
struct Form<T: Send + Sync + 'static> {
    app: App,
    name: StoredValue<Name>,
    spec: Memo<T>,
    part: fn(&mut Thing) -> Option<&mut T>,
}

impl<T: Send + Sync> Clone for Form<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Form<T> {}

impl<T: Clone + PartialEq + Send + Sync> Form<T> {
    fn new(app: App, name: Name, first: T, part: fn(&mut Thing) -> Option<&mut T>) -> Self {
        let name = StoredValue::new(name);
        let read = move || part(&mut app.thing(&name.read_value())?).cloned();
        Self { app, name, spec: app.derive(move || read().unwrap_or_else(|| first.clone())), part }
    }

    fn amend(self, change: impl FnOnce(&mut T)) {
        self.app.amend(&self.name.get_value(), |thing| _ = (self.part)(thing).map(change));
    }

    fn number(self, label: &str, read: fn(&T) -> f64, write: fn(&mut T, f64)) -> AnyView {
        field(
            label,
            number_box(
                move || read(&self.spec.read()),
                move |it| self.amend(|spec| write(spec, it)),
            ),
        )
    }

    fn optional(
        self,
        label: &str,
        read: fn(&T) -> Option<f64>,
        write: fn(&mut T, Option<f64>),
    ) -> AnyView {
        field(
            label,
            optional_number_box(
                move || read(&self.spec.read()),
                move |it| self.amend(|spec| write(spec, it)),
            ),
        )
    }

    fn point(
        self,
        label: &'static str,
        read: fn(&T) -> Point,
        write: fn(&mut T, Point),
    ) -> AnyView {
        point_boxes(
            label,
            move || read(&self.spec.read()),
            move |it| self.amend(|spec| write(spec, it)),
        )
    }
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
        field(
            "Thinks for itself",
            checkbox(move || spec.read().brain, move |it| form.amend(|bot| bot.brain = it)),
        ),
        hint("A bot that does not think is a puppet, which only orders move."),
    ]
}

fn enemy(form: Form<EnemySpec>) -> Vec<AnyView> {
    let set_kind =
        move |kind: String| form.amend(|enemy| enemy.kind = kind.parse().unwrap_or_default());
    vec![
        field(
            "Kind",
            choice(
                options(EnemyKind::VARIANTS),
                move || form.spec.read().kind.to_string(),
                set_kind,
            ),
        ),
        body(form.app, form.name),
        form.optional(
            "Full health, points",
            |enemy| enemy.max_health.or(Some(enemy.kind.archetype().max_health.into())),
            |enemy, it| enemy.max_health = it,
        ),
        form.number("Level", |enemy| enemy.level.into(), |enemy, it| enemy.level = it as u8),
    ]
}

fn hazard(form: Form<HazardSpec>) -> Vec<AnyView> {
    vec![
        form.point("Centre", |it| it.at, |it, at| it.at = at),
        form.number("Radius, yd", |it| it.radius, |it, radius| it.radius = radius),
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
    let teleport = move |to| app.act([Action::Teleport { unit: name.get_value(), to }]);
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
