//! A class of the scenario's own: making one, and its body and sight.

use arbiter_arena::bots::KitSpec;
use arbiter_arena::scenario::{Document, Facet, FacetPart};
use arbiter_arena::world::{Archetype, RUN_SPEED, Sight};
use arena_workspace::commands::BrainChange;
use leptos::prelude::*;

use crate::app::App;
use crate::widgets::button;
use crate::widgets::fields::FormField;
use crate::widgets::lens::{Lens, entry};

fn class_key(app: App) -> String {
    app.runs.watched_spec().map(|bot| bot.class).unwrap_or_default()
}

pub fn ways_to_own_class(app: App) -> AnyView {
    let copy = move || app.change_brain(BrainChange::CopyClass(class_key(app)));
    let start = move || app.change_brain(BrainChange::StartClass(class_key(app)));
    let ways = || {
        view! {
            <p class="hint own-class">
                "To change its sight, speed or spells: " {button("Copy the class", "link", copy)}
                {button("Start a class from nothing", "link", start)}
            </p>
        }
    };
    app.study.allows(&Facet::Part(FacetPart::Classes)).then(ways).into_any()
}

pub fn own_class_controls(app: App) -> AnyView {
    let key = move || class_key(app);
    let add = move || {
        app.change_brain(BrainChange::AddAbility(
            app.runs.with_document(Document::fresh_ability_name),
        ))
    };
    let title =
        app.runs.derive(move || app.runs.with_document(|document| document.class_title(&key())));
    let rename = move |title| app.change_brain(BrainChange::RenameClass { key: key(), title });
    view! {
        {button("+ Add an ability", "link", add)}
        <div class="class-name">
            {FormField::new(app, "Class's name").text(move || title.get(), rename)}
        </div>
    }
    .into_any()
}

pub fn body_form(app: App, kit: &Lens<KitSpec>) -> AnyView {
    let (body, sight) = (kit.part(|it| &mut it.body), kit.part(|it| &mut it.sight));
    let speed = body.part(|it| it.speed.get_or_insert(RUN_SPEED));
    let (all_round, in_a_cone) = ("all round, through walls", "in a cone, up to walls");
    let (shown, other) = match sight.value {
        None => {
            (all_round, entry(in_a_cone, |it: &mut Option<Sight>| *it = Some(Sight::default())))
        }
        Some(_) => (in_a_cone, entry(all_round, |it| *it = None)),
    };
    let cone = sight.try_part(Option::as_mut).map(|it| {
        view! {
            <span class="clause">
                {it
                    .part(|it| &mut it.angle)
                    .inline_number(FormField::of::<Sight>(app, "angle"), "° wide,")}
            </span>
            <span class="clause">
                "and remembers for \
                "
                {it
                    .part(|it| &mut it.memory_ms)
                    .inline_number(FormField::of::<Sight>(app, "memory_ms"), "s")}
            </span>
        }
    });
    view! {
        <p class="words">
            "It has "
            {body
                .part(|it| &mut it.max_health)
                .inline_number(FormField::of::<Archetype>(app, "max_health"), "health, and runs")}
            {speed.inline_number(FormField::of::<Archetype>(app, "speed"), "yd a second")}
        </p>
        <p class="words">
            "It sees "
            {kit
                .part(|it| &mut it.scan_range)
                .inline_number(FormField::of::<KitSpec>(app, "scan_range"), "yd")}
            {sight.menu("Sight", shown.into(), vec![other])} {cone}
        </p>
    }
    .into_any()
}
