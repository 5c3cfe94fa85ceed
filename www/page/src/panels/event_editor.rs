//! The properties of the selected event. Any event can be moved in time; an order has more.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{Action, Document, Goal, Order, Point, PrioritySpec};
use arbiter_arena::world::Name;
use leptos::prelude::*;
use strum::VariantArray;

use crate::drawing::selection::Selection;
use crate::state::{App, Runs};
use crate::widgets::fields::Field;
use crate::widgets::units::Unit;
use crate::widgets::{checkbox, choice, field, hint, words};

/// A list of units to choose from is cut off here.
pub const MOST_NAMES: usize = 200;

/// The selected event's index, which an edit of its time may change.
fn selected(app: App) -> Option<usize> {
    let Selection::Event(index) = app.selected.item.get()? else { return None };
    Some(index)
}

fn amend(app: App, change: impl FnOnce(&mut Order)) {
    if let Some(index) = untrack(|| selected(app)) {
        app.amend_order(index, change);
    }
}

pub fn event_editor(app: App) -> AnyView {
    let event = app.runs.derive(move || app.runs.event(selected(app)?));
    let set_time = move |at_ms| {
        if let Some(index) = selected(app) {
            app.amend_event(index, |event| event.at_ms = at_ms);
        }
    };
    let at_ms = move || event.get().map_or(0, |event| event.at_ms);
    let time =
        Field::new(app.notices, "Happens at, s").in_unit(Unit::Seconds).number(at_ms, set_time);
    let order = move || match event.get()?.action {
        Action::Order(order) => Some(order),
        _ => None,
    };
    let details = order().map(|first| {
        order_fields(app, Memo::new(move |_| order().unwrap_or_else(|| first.clone())))
    });
    view! { {hint("A change to an event replays the fight from the event's time.")} {time} {details} }.into_any()
}

fn order_fields(app: App, order: Memo<Order>) -> Vec<AnyView> {
    let seconds =
        move |label, read: fn(&Order) -> Option<u32>, write: fn(&mut Order, Option<u32>)| {
            let set = move |it| amend(app, |order| write(order, it));
            Field::new(app.notices, label)
                .in_unit(Unit::Seconds)
                .number(move || read(&order.read()), set)
        };
    let switch = move |label, read: fn(&Order) -> bool, write: fn(&mut Order, bool)| {
        let set = move |it| amend(app, |order| write(order, it));
        field(label, checkbox(move || read(&order.read()), set))
    };
    let set_bot = move |bot: String| amend(app, |order| order.bot = bot.into());
    let set_source = move |source: String| amend(app, |order| order.source = source.trim().into());
    let is_point = Memo::new(move |_| order.read().place().is_some());
    let place = move || {
        let to = move || order.read().place().unwrap_or(Point(0.0, 0.0));
        let set = move |to| amend(app, |order| _ = order.place_mut().map(|place| *place = to));
        is_point.get().then(|| Field::new(app.notices, "Place").point(to, set))
    };
    let [bots, units] =
        [true, false].map(|only_bots| app.runs.derive(move || names(app.runs, only_bots)));
    let bot = move || {
        let many = app.runs.with_document(Document::addressees).into_iter().take(MOST_NAMES);
        let many = many.map(|name| (name.to_string(), format!("All of: {name}")));
        let bots =
            bots.get().into_iter().map(|name| (name.to_string(), name.to_string())).chain(many);
        field("Bot", choice(bots.collect(), move || order.read().bot.to_string(), set_bot))
    };
    vec![
        bot.into_any(),
        (move || field("Goal", goal(app, order, units.get()))).into_any(),
        place.into_any(),
        switch("Stays at its place", |it| it.stay, |it, on| it.stay = on),
        priority(app, order),
        Field::new(app.notices, "Source").text(move || order.read().source.to_string(), set_source),
        seconds("Repeats every, s", |it| it.every_ms, |it, ms| it.every_ms = ms),
        seconds("Repeats until, s", |it| it.until_ms, |it, ms| it.until_ms = ms),
        seconds("Lease, s", |it| it.lease_ms, |it, ms| it.lease_ms = ms),
        switch("May be interrupted", |it| it.allow_interrupt, |it, on| it.allow_interrupt = on),
        switch("Bypasses the arbiter", |it| it.bypass, |it, on| it.bypass = on),
        switch("Runs when nothing else does", |it| it.default_slot, |it, on| it.default_slot = on),
        hint("Without a lease, an order holds until it arrives or something higher takes over."),
    ]
}

fn goal(app: App, order: Memo<Order>, units: Vec<Name>) -> AnyView {
    let text = |goal: &Goal| match goal {
        Goal::MoveTo(_) => "Go to a place".into(),
        Goal::Idle => "Stand still".into(),
        Goal::JumpTo(_) => "Jump to a place".into(),
        Goal::KnockbackFrom(_) => "Be knocked back from a place".into(),
        Goal::Path(_) => "Walk a route".into(),
        Goal::Charge(unit) => format!("Charge {unit}"),
        Goal::Chase(unit) => format!("Chase {unit}"),
        Goal::Follow(unit) => format!("Follow {unit}"),
    };
    let goals = move || {
        let place = order.read_untracked().place().unwrap_or(Point(0.0, 0.0));
        let on_units = units.clone().into_iter().flat_map(|name| {
            [Goal::Chase(name.clone()), Goal::Follow(name.clone()), Goal::Charge(name)]
        });
        let (route, knockback) = (Goal::Path(vec![place]), Goal::KnockbackFrom(place));
        [Goal::MoveTo(place), Goal::JumpTo(place), knockback, route, Goal::Idle]
            .into_iter()
            .chain(on_units)
    };
    let options = goals().map(|goal| (text(&goal), text(&goal))).collect();
    let set = move |chosen: String| {
        if let Some(goal) = goals().find(|goal| text(goal) == chosen) {
            amend(app, |order| order.set_goal(goal));
        }
    };
    choice(options, move || order.read().goal().as_ref().map(text).unwrap_or_default(), set)
}

/// A number, or a rung of the ladder.
fn priority(app: App, order: Memo<Order>) -> AnyView {
    let set = move |priority| amend(app, |order| order.priority = Some(priority));
    let number = move || match order.read().priority() {
        PrioritySpec::Number(number) => number,
        PrioritySpec::Named(name) => name.priority().0,
    };
    let rung = move || match order.read().priority() {
        PrioritySpec::Named(name) => name.to_string(),
        PrioritySpec::Number(_) => String::new(),
    };
    let rungs = NamedPriority::VARIANTS.iter().map(|&name| (name.to_string(), words::rung(name)));
    let rungs =
        [(String::new(), "None: just the number".into())].into_iter().chain(rungs).collect();
    let set_rung = move |name: String| {
        set(name.parse().map_or(PrioritySpec::Number(untrack(number)), PrioritySpec::Named))
    };
    view! {
        {Field::new(app.notices, "Priority").number(number, move |it| set(PrioritySpec::Number(it)))}
        {field("Or a source's priority", choice(rungs, rung, set_rung))}
    }
    .into_any()
}

fn names(runs: Runs, only_bots: bool) -> Vec<Name> {
    runs.with_run(|run| {
        let units =
            run.world().units().iter().filter(|(_, unit)| !only_bots || unit.role().is_some());
        units.map(|(_, unit)| unit.name.clone()).take(MOST_NAMES).collect()
    })
}
