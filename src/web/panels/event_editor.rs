//! The properties of the selected event. Any event can be moved in time; an order has more.

use leptos::prelude::*;
use strum::VariantArray;

use crate::movement::NamedPriority;
use crate::scenario::{Action, Goal, Order, Point, PrioritySpec};
use crate::web::app::App;
use crate::web::widgets::{
    checkbox, choice, field, hint, number_box, optional_number_box, point_boxes, text_box,
};
use crate::web::words::{self, in_ms, in_seconds};
use crate::world::Name;

/// A list of units to choose from is cut off here.
const MOST_NAMES: usize = 200;

pub fn event_editor(app: App, index: usize) -> AnyView {
    let event = app.derive(move || app.event(index));
    let at = move || event.get().map_or(0.0, |event| in_seconds(event.at_ms));
    let time =
        number_box(at, move |seconds| app.amend_event(index, |event| event.at_ms = in_ms(seconds)));
    let order = move || match event.get()?.action {
        Action::Order(order) => Some(order),
        _ => None,
    };
    let details = order().map(|first| {
        order_fields(app, index, Memo::new(move |_| order().unwrap_or_else(|| first.clone())))
    });
    view! { {hint("A change to an event replays the fight from the event's time.")} {field("Happens at, s", time)} {details} }.into_any()
}

fn order_fields(app: App, index: usize, order: Memo<Order>) -> Vec<AnyView> {
    let seconds =
        move |label, read: fn(&Order) -> Option<u32>, write: fn(&mut Order, Option<u32>)| {
            let set =
                move |it: Option<f64>| app.amend_order(index, |order| write(order, it.map(in_ms)));
            field(label, optional_number_box(move || read(&order.read()).map(in_seconds), set))
        };
    let switch = move |label, read: fn(&Order) -> bool, write: fn(&mut Order, bool)| {
        field(
            label,
            checkbox(
                move || read(&order.read()),
                move |it| app.amend_order(index, |order| write(order, it)),
            ),
        )
    };
    let set_bot = move |bot: String| app.amend_order(index, |order| order.bot = bot.into());
    let set_source =
        move |source: String| app.amend_order(index, |order| order.source = source.trim().into());
    let is_point = Memo::new(move |_| order.read().place().is_some());
    let place = move || {
        let to = move || order.read().place().unwrap_or(Point(0.0, 0.0));
        is_point.get().then(|| {
            point_boxes("Place", to, move |to| {
                app.amend_order(index, |order| _ = order.place_mut().map(|place| *place = to))
            })
        })
    };
    let bots = names(app, true).into_iter().map(|name| (name.to_string(), name.to_string()));
    vec![
        field("Bot", choice(bots.collect(), move || order.read().bot.to_string(), set_bot)),
        field("Goal", goal(app, index, order)),
        place.into_any(),
        priority(app, index, order),
        field("Source", text_box(move || order.read().source.to_string(), set_source)),
        seconds("Repeats every, s", |it| it.every_ms, |it, ms| it.every_ms = ms),
        seconds("Repeats until, s", |it| it.until_ms, |it, ms| it.until_ms = ms),
        seconds("Lease, s", |it| it.lease_ms, |it, ms| it.lease_ms = ms),
        switch("May be interrupted", |it| it.allow_interrupt, |it, on| it.allow_interrupt = on),
        switch("Bypasses the arbiter", |it| it.bypass, |it, on| it.bypass = on),
        hint("Without a lease, an order holds until it arrives or something higher takes over."),
    ]
}

fn goal(app: App, index: usize, order: Memo<Order>) -> AnyView {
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
    let on_units = names(app, false).into_iter().flat_map(|name| {
        [Goal::Chase(name.clone()), Goal::Follow(name.clone()), Goal::Charge(name)]
    });
    let place = order.read_untracked().place().unwrap_or(Point(0.0, 0.0));
    let goals: Vec<Goal> = [
        Goal::MoveTo(place),
        Goal::JumpTo(place),
        Goal::KnockbackFrom(place),
        Goal::Path(vec![place]),
        Goal::Idle,
    ]
    .into_iter()
    .chain(on_units)
    .collect();
    let options = goals.iter().map(|goal| (text(goal), text(goal))).collect();
    let set = move |chosen: String| {
        if let Some(goal) = goals.iter().find(|goal| text(goal) == chosen) {
            app.amend_order(index, |order| order.set_goal(goal.clone()));
        }
    };
    choice(options, move || order.read().goal().as_ref().map(text).unwrap_or_default(), set)
}

/// A number, or a rung of the ladder.
fn priority(app: App, index: usize, order: Memo<Order>) -> AnyView {
    let set = move |priority| app.amend_order(index, |order| order.priority = Some(priority));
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
        {field("Priority", number_box(move || number().into(), move |it| set(PrioritySpec::Number(it as u8))))}
        {field("Or a source's priority", choice(rungs, rung, set_rung))}
    }
    .into_any()
}

fn names(app: App, only_bots: bool) -> Vec<Name> {
    app.with_run(|run| {
        let units =
            run.state.world.roster().filter(|(_, unit)| !only_bots || unit.role().is_some());
        units.map(|(_, unit)| unit.name.clone()).take(MOST_NAMES).collect()
    })
}
