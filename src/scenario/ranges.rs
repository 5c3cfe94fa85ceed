//! The rules that one thing or one order must meet by itself.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec2;
use num_traits::AsPrimitive;

use super::{
    BotSpec, Document, EnemySpec, HazardSpec, InputError, Order, Point, Setting, Thing, limits,
};
use crate::world::{BodySpec, Figure, MechanicKind, RUN_SPEED, Window};

pub(super) type Checked = Result<(), InputError>;

pub(super) fn check_thing(
    place: &str,
    thing: &Thing,
    document: &Document,
    half_size: Vec2,
) -> Checked {
    label(place, "name", thing.name())?;
    label(place, "id", thing.id())?;
    let (count, spread) = thing.crowd();
    in_range(place, "count", count.into(), 1..=limits::UNITS)?;
    in_range(place, "spread", spread, 0.0..=limits::ARENA_SIDE)?;
    if let Thing::Bot(bot) = thing {
        label(place, "group", &bot.group)?;
        check_kit(place, bot, document)?;
    }
    if let Thing::Enemy(enemy) = thing {
        check_encounter(place, enemy)?;
    }
    if let Thing::Hazard(hazard) = thing {
        in_range(place, "width", hazard.width, Figure::Width.range())?;
        in_range(place, "angle", hazard.angle, Figure::Angle.range())?;
        in_range(place, "speed", hazard.speed, Figure::Speed.range())?;
        in_range(place, "grow_per_s", hazard.grow_per_s, Figure::GrowPerS.range())?;
        in_range(place, "direction", hazard.direction, -360.0..=360.0)?;
    }
    match *thing {
        Thing::Marker(ref marker) => inside(place, marker.at, half_size),
        Thing::Bot(BotSpec { at, health, max_health, ref body, .. })
        | Thing::Enemy(EnemySpec { at, health, max_health, ref body, .. }) => {
            check_body(place, body)?;
            inside(place, at, half_size)?;
            in_range(place, "health", health, 0.0..=1.0)?;
            in_range(place, "max_health", max_health.unwrap_or(1.0), 1.0..=1e9)
        }
        Thing::Hazard(HazardSpec {
            at,
            radius,
            start_ms,
            warn_ms,
            duration_ms,
            damage_per_s,
            ..
        }) => {
            point(place, "at", Some(at))?;
            in_range(place, "radius", radius, 0.1..=limits::ARENA_SIDE)?;
            time(place, "start_ms", start_ms)?;
            time(place, "warn_ms", Some(warn_ms))?;
            time(place, "duration_ms", duration_ms)?;
            in_range(place, "damage_per_s", damage_per_s, 0.0..=100.0)
        }
        Thing::Wall(ref wall) => {
            point(place, "from", Some(wall.from))?;
            wall.during.map_or(Ok(()), |it| check_window(&format!("{place}.during"), it))?;
            point(place, "to", Some(wall.to))
        }
    }
}

pub(super) fn check_window(place: &str, Window { from_ms, to_ms, every_ms }: Window) -> Checked {
    time(place, "from_ms", Some(from_ms))?;
    time(place, "to_ms", Some(to_ms))?;
    if to_ms <= from_ms {
        return Err(InputError::new(
            format!("{place}.to_ms"),
            "the end has to come after the start",
        ));
    }
    every_ms.map_or(Ok(()), |it| in_range(place, "every_ms", it, 100..=limits::TIME_MS))
}

pub(super) fn check_body(place: &str, body: &BodySpec) -> Checked {
    in_range(place, "body.scale", body.scale.unwrap_or(1.0), -50.0..=50.0)?;
    in_range(place, "body.physics_scale", body.physics_scale.unwrap_or(1.0), -50.0..=50.0)?;
    let Some(spheres) = &body.spheres else { return Ok(()) };
    in_range(place, "body.spheres.length", spheres.len(), 1..=limits::SPHERES)?;
    spheres.iter().enumerate().try_for_each(|(index, sphere)| {
        let place = format!("{place}.body.spheres[{index}]");
        sphere.at.iter().try_for_each(|&yards| in_range(&place, "at", yards, -50.0..=50.0))?;
        in_range(&place, "radius", sphere.radius, 0.0..=50.0)
    })
}

fn inside(place: &str, at: Point, half_size: Vec2) -> Checked {
    let (x, y) = (half_size.x, half_size.y);
    let cause = || format!("it is outside the arena, where x is within ±{x} and y within ±{y}");
    let is_inside = Vec2::from(at).abs().cmple(half_size).all();
    is_inside.then_some(()).ok_or_else(|| InputError::new(format!("{place}.at"), cause()))
}

fn check_encounter(place: &str, enemy: &EnemySpec) -> Checked {
    let mechanics = enemy.mechanics.as_deref().unwrap_or_default();
    at_most("mechanics", mechanics.len() as u64, limits::MECHANICS)
        .map_err(|it| it.within(place))?;
    at_most("phases", enemy.phases.len() as u64, limits::MECHANICS)
        .map_err(|it| it.within(place))?;
    in_range(place, "speed", enemy.speed.unwrap_or(RUN_SPEED.into()), 0.5..=50.0)?;
    distinct_ids(place, "mechanics", mechanics.iter().map(|it| it.id))?;
    distinct_ids(place, "phases", enemy.phases.iter().map(|it| it.id))?;
    for (index, mechanic) in mechanics.iter().enumerate() {
        let place = format!("{place}.mechanics[{index}]");
        label(&place, "name", &mechanic.title())?;
        let most = if mechanic.does == MechanicKind::Hazard { limits::ROUTE_PLACES } else { 0 };
        in_range(&place, "places.length", mechanic.places.len() as u64, 0..=most)?;
        mechanic
            .places
            .iter()
            .try_for_each(|&[x, y]| point(&place, "places", Some(Point(x, y))))?;
        for &phase in &mechanic.phases {
            in_range(&place, "phases", phase.into(), 1..=enemy.phases.len() + 1)?;
        }
        for (&figure, &value) in &mechanic.figures {
            if mechanic.does.figures().all(|(taken, _)| taken != figure) {
                let (what, known) = (
                    format!("{} figure", mechanic.does),
                    mechanic.does.figures().map(|it| it.0.to_string()),
                );
                return Err(InputError::unknown(
                    format!("{place}.with"),
                    &what,
                    &figure.to_string(),
                    known,
                ));
            }
            in_range(&place, &format!("with.{figure}"), value, figure.range())?;
        }
    }
    let mut ceiling = 1.0;
    for (index, phase) in enemy.phases.iter().enumerate() {
        let place = format!("{place}.phases[{index}]");
        time(&place, "after_ms", phase.after_ms)?;
        match (phase.below, phase.after_ms) {
            (Some(below), _) => {
                in_range(&place, "below", below, 0.0..=std::mem::replace(&mut ceiling, below))?
            }
            (None, None) => {
                return Err(InputError::new(place, "a phase needs \"below\" or \"after_ms\""));
            }
            (None, Some(_)) => {}
        }
        for (category, &weight) in &phase.weights {
            let setting = Setting::find(&format!("scoring.weight.{category}"))?;
            setting.admit(weight.into()).map_err(|error| error.within(&place))?;
        }
    }
    Ok(())
}

fn distinct_ids(place: &str, list: &str, ids: impl Iterator<Item = Option<u32>>) -> Checked {
    let mut taken = BTreeSet::new();
    for (index, id) in (0..).zip(ids) {
        let (place, id) = (format!("{place}.{list}[{index}]"), id.unwrap_or(index + 1));
        in_range(&place, "id", id, 1..=limits::ENTRY_ID)?;
        if !taken.insert(id) {
            let cause =
                format!("an earlier entry has the id {id}; left out, an id is the position");
            return Err(InputError::new(format!("{place}.id"), cause));
        }
    }
    Ok(())
}

fn check_kit(place: &str, bot: &BotSpec, document: &Document) -> Checked {
    if let Some(name) = bot.brain.name().filter(|it| !document.brains.contains_key(*it)) {
        let known = document.brains.keys();
        return Err(InputError::unknown(format!("{place}.brain"), "brain called", name, known));
    }
    let kits = document.class(&bot.class).ok_or_else(|| {
        InputError::unknown(format!("{place}.class"), "class", &bot.class, document.class_names())
    })?;
    if document.kit_of(bot).is_some() {
        return Ok(());
    }
    let roles: Vec<String> = kits.iter().map(|kit| kit.role.to_string()).collect();
    let cause = format!("a {} has a kit only as {}", bot.class, roles.join(" or "));
    Err(InputError::new(format!("{place}.role"), cause))
}

pub(super) fn check_order(place: &str, order: &Order) -> Checked {
    if order.goal().is_none() {
        let cause = "an order needs exactly one of move_to, chase, follow, idle, jump_to, charge, knockback_from and path";
        return Err(InputError::new(place, cause));
    }
    if order.chase.as_ref().or(order.follow.as_ref()).or(order.charge.as_ref()) == Some(&order.bot)
    {
        return Err(InputError::new(place, "a bot cannot be its own target"));
    }
    if order.default_slot
        && (order.jump_to.or(order.knockback_from).is_some() || order.charge.is_some())
    {
        let cause = "the default slot is for walking, and not for a jump, a charge or a knockback";
        return Err(InputError::new(place, cause));
    }
    if order.stay && (order.move_to.is_none() || order.default_slot) {
        return Err(InputError::new(
            place,
            "stay goes with move_to, and not into the default slot",
        ));
    }
    label(place, "source", &order.source)?;
    point(place, "move_to", order.move_to)?;
    point(place, "jump_to", order.jump_to)?;
    point(place, "knockback_from", order.knockback_from)?;
    if let Some(path) = &order.path {
        in_range(place, "path.length", path.len() as u64, 1..=limits::PATH_PLACES)?;
        path.iter().try_for_each(|&at| point(place, "path", Some(at)))?;
    }
    in_range(place, "speed", order.speed.unwrap_or(1.0), 0.5..=1000.0)?;
    in_range(place, "speed_z", order.speed_z.unwrap_or(1.0), 0.0..=100.0)?;
    in_range(place, "range", order.range.unwrap_or(1.0), 0.5..=limits::ARENA_SIDE)?;
    in_range(place, "every_ms", order.every_ms.unwrap_or(1), 1..=limits::TIME_MS)?;
    time(place, "until_ms", order.until_ms)?;
    time(place, "lease_ms", order.lease_ms)
}

pub(super) fn in_range<T: PartialOrd + AsPrimitive<f64>>(
    place: &str,
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let range = range.start().as_()..=range.end().as_();
    Err(InputError::out_of_range(format!("{place}.{field}"), value.as_(), range))
}

pub(super) fn time(place: &str, field: &str, value: Option<u32>) -> Checked {
    in_range(place, field, value.unwrap_or(0), 0..=limits::TIME_MS)
}

pub(super) fn point(place: &str, field: &str, value: Option<Point>) -> Checked {
    let mut coordinates = value.into_iter().flat_map(|Point(x, y)| [x, y]);
    coordinates
        .try_for_each(|it| in_range(place, field, it, -limits::ARENA_SIDE..=limits::ARENA_SIDE))
}

pub(super) fn label(place: &str, field: &str, text: &str) -> Checked {
    let fits = !text.trim().is_empty() && text.chars().count() <= limits::NAME_CHARS;
    if fits && !text.contains(char::is_control) {
        return Ok(());
    }
    let cause = format!("it needs 1 to {} characters, on one line", limits::NAME_CHARS);
    Err(InputError::new(format!("{place}.{field}"), cause))
}

pub(super) fn at_most(what: &str, amount: u64, limit: u64) -> Checked {
    let too_many =
        || InputError::new(what, format!("{amount} is over the limit of {limit} {what}"));
    (amount <= limit).then_some(()).ok_or_else(too_many)
}
