//! The properties of the selected event. Any event can be moved in time; an order has more.

use arbiter_arena::movement::NamedPriority;
use arbiter_arena::scenario::{
    Document, Event, EventAction, Order, OrderGoal, Point, PrioritySpec,
};
use arbiter_arena::world::Name;
use arbiter_arena::world::fields::DisplayUnit;
use arena_workspace::commands::SceneCommand;
use arena_workspace::state::selection::SelectedItem;
use arena_workspace::words;
use leptos::prelude::*;
use strum::VariantArray;

use crate::app::App;
use crate::app::runs::RunReader;
use crate::widgets::fields::FormField;
use crate::widgets::{checkbox, choice, field, hint};

/// A list of units to choose from is cut off here.
pub const MOST_NAMES: usize = 200;

/// The selected event's index, which an edit of its time may change.
fn selected(app: App) -> Option<usize> {
    let SelectedItem::Event(index) = app.selected.item.get()? else { return None };
    Some(index)
}

/// Makes a change to a copy of the selected event, and sends that in its place.
fn amend_event(app: App, change: impl FnOnce(&mut Event)) {
    let Some(old) = untrack(|| app.runs.event(selected(app)?)).map(Box::new) else { return };
    let mut new = old.clone();
    change(&mut new);
    app.send(SceneCommand::ReplaceEvent { old, new });
}

fn amend(app: App, change: impl FnOnce(&mut Order)) {
    amend_event(app, |event| {
        if let EventAction::Order(order) = &mut event.action {
            change(order);
        }
    });
}

pub fn event_editor(app: App) -> AnyView {
    let event = app.runs.derive(move || app.runs.event(selected(app)?));
    let set_time = move |at_ms| amend_event(app, |event| event.at_ms = at_ms);
    let at_ms = move || event.get().map_or(0, |event| event.at_ms);
    let time =
        FormField::new(app, "Happens at, s").in_unit(DisplayUnit::Seconds).number(at_ms, set_time);
    let order = move || match event.get()?.action {
        EventAction::Order(order) => Some(order),
        _ => None,
    };
    let details = order().map(|first| {
        order_fields(app, Memo::new(move |_| order().unwrap_or_else(|| first.clone())))
    });
    view! {
        {hint("A change to an event replays the fight from the event's time.")}
        {time}
        {details}
    }
    .into_any()
}

fn order_fields(app: App, order: Memo<Order>) -> Vec<AnyView> {
    let seconds =
        move |key, read: fn(&Order) -> Option<u32>, write: fn(&mut Order, Option<u32>)| {
            let set = move |it| amend(app, |order| write(order, it));
            FormField::of::<Order>(app, key).number(move || read(&order.read()), set)
        };
    let switch = move |key, read: fn(&Order) -> bool, write: fn(&mut Order, bool)| {
        let set = move |it| amend(app, |order| write(order, it));
        FormField::of::<Order>(app, key).around(checkbox(move || read(&order.read()), set))
    };
    let set_bot = move |bot: String| amend(app, |order| order.bot = bot.into());
    let set_source = move |source: String| amend(app, |order| order.source = source.trim().into());
    let is_point = Memo::new(move |_| order.read().place().is_some());
    let place = move || {
        let to = move || order.read().place().unwrap_or(Point(0.0, 0.0));
        let set = move |to| {
            amend(app, |order| {
                if let Some(place) = order.place_mut() {
                    *place = to;
                }
            });
        };
        is_point.get().then(|| FormField::new(app, "Place").point(to, set))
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
        switch("stay", |it| it.stay, |it, on| it.stay = on),
        priority(app, order),
        FormField::of::<Order>(app, "source")
            .text(move || order.read().source.to_string(), set_source),
        seconds("every_ms", |it| it.every_ms, |it, ms| it.every_ms = ms),
        seconds("until_ms", |it| it.until_ms, |it, ms| it.until_ms = ms),
        seconds("lease_ms", |it| it.lease_ms, |it, ms| it.lease_ms = ms),
        switch("allow_interrupt", |it| it.allow_interrupt, |it, on| it.allow_interrupt = on),
        switch("bypass", |it| it.bypass, |it, on| it.bypass = on),
        switch("default_slot", |it| it.default_slot, |it, on| it.default_slot = on),
        hint("Without a lease, an order holds until it arrives or something higher takes over."),
    ]
}

fn goal(app: App, order: Memo<Order>, units: Vec<Name>) -> AnyView {
    let text = |goal: &OrderGoal| match goal {
        OrderGoal::MoveTo(_) => "Go to a place".into(),
        OrderGoal::Idle => "Stand still".into(),
        OrderGoal::JumpTo(_) => "Jump to a place".into(),
        OrderGoal::KnockbackFrom(_) => "Be knocked back from a place".into(),
        OrderGoal::Path(_) => "Walk a route".into(),
        OrderGoal::Charge(unit) => format!("Charge {unit}"),
        OrderGoal::Chase(unit) => format!("Chase {unit}"),
        OrderGoal::Follow(unit) => format!("Follow {unit}"),
    };
    let goals = move || {
        let place = order.read_untracked().place().unwrap_or(Point(0.0, 0.0));
        let on_units = units.clone().into_iter().flat_map(|name| {
            [
                OrderGoal::Chase(name.clone()),
                OrderGoal::Follow(name.clone()),
                OrderGoal::Charge(name),
            ]
        });
        let (route, knockback) = (OrderGoal::Path(vec![place]), OrderGoal::KnockbackFrom(place));
        [OrderGoal::MoveTo(place), OrderGoal::JumpTo(place), knockback, route, OrderGoal::Idle]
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
        {FormField::new(app, "Priority").number(number, move |it| set(PrioritySpec::Number(it)))}
        {field("Or a source's priority", choice(rungs, rung, set_rung))}
    }
    .into_any()
}

fn names(runs: RunReader, only_bots: bool) -> Vec<Name> {
    runs.with_run(|run| {
        let units =
            run.world().units().iter().filter(|(_, unit)| !only_bots || unit.role().is_some());
        units.map(|(_, unit)| unit.name.clone()).take(MOST_NAMES).collect()
    })
}
