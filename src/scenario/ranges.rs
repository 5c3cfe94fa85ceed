//! The rules that one thing or one order must meet by itself.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec2;
use num_traits::AsPrimitive;

use super::{BotSpec, Document, EnemySpec, EntitySpec, InputError, Order, Point, Setting, limits};
use crate::world::fields::{FieldError, FieldFault, Limit, Limited, is_name};
use crate::world::{BodySpec, MechanicKind, TimeWindow};

pub(super) type Checked = Result<(), InputError>;

/// Holds a value, and every field in it, to its limit.
pub(super) fn check_fields(place: &str, value: &dyn Limited, limit: Limit) -> Checked {
    value.check(limit).map_err(|FieldError { path, fault }| {
        let place = format!("{place}{path}");
        match fault {
            FieldFault::Outside(number, range) => InputError::out_of_range(place, number, range),
            FieldFault::TooLarge => InputError::new(place, "the number is too large"),
            FieldFault::NoName => no_name(place),
        }
    })
}

pub(super) fn check_entity(
    place: &str,
    entity: &EntitySpec,
    document: &Document,
    half_size: Vec2,
) -> Checked {
    match entity {
        EntitySpec::Bot(bot) => {
            check_fields(place, bot, Limit::Nested)?;
            check_role(place, bot, document)?;
            check_sphere_count(place, &bot.body)?;
            inside(place, bot.at, half_size)
        }
        EntitySpec::Enemy(enemy) => {
            check_fields(place, enemy, Limit::Nested)?;
            check_encounter(place, enemy)?;
            check_sphere_count(place, &enemy.body)?;
            inside(place, enemy.at, half_size)
        }
        EntitySpec::Hazard(hazard) => check_fields(place, hazard, Limit::Nested),
        EntitySpec::Marker(marker) => {
            check_fields(place, marker, Limit::Nested)?;
            inside(place, marker.at, half_size)
        }
        EntitySpec::Wall(wall) => {
            check_fields(place, wall, Limit::Nested)?;
            wall.during.map_or(Ok(()), |window| check_window(&format!("{place}.during"), window))
        }
    }
}

pub(super) fn check_window(place: &str, window: TimeWindow) -> Checked {
    if window.to_ms <= window.from_ms {
        let cause = "the end has to come after the start";
        return Err(InputError::new(format!("{place}.to_ms"), cause));
    }
    Ok(())
}

pub(super) fn check_body(place: &str, body: &BodySpec) -> Checked {
    check_fields(&format!("{place}.body"), body, Limit::Nested)?;
    check_sphere_count(place, body)
}

fn check_sphere_count(place: &str, body: &BodySpec) -> Checked {
    let count = body.spheres.as_ref().map_or(1, Vec::len);
    in_range(place, "body.spheres.length", count, 1..=limits::SPHERES)
}

fn inside(place: &str, at: Point, half_size: Vec2) -> Checked {
    if Vec2::from(at).abs().cmple(half_size).all() {
        return Ok(());
    }
    let Vec2 { x, y } = half_size;
    let cause = format!("it is outside the arena, where x is within ±{x} and y within ±{y}");
    Err(InputError::new(format!("{place}.at"), cause))
}

fn check_encounter(place: &str, enemy: &EnemySpec) -> Checked {
    let mechanics = enemy.mechanics.as_deref().unwrap_or_default();
    at_most("mechanics", mechanics.len() as u64, limits::MECHANICS)
        .map_err(|it| it.within(place))?;
    at_most("phases", enemy.phases.len() as u64, limits::MECHANICS)
        .map_err(|it| it.within(place))?;
    distinct_ids(place, "mechanics", mechanics.iter().map(|it| it.id))?;
    distinct_ids(place, "phases", enemy.phases.iter().map(|it| it.id))?;
    for (index, mechanic) in mechanics.iter().enumerate() {
        let place = format!("{place}.mechanics[{index}]");
        let most = if mechanic.does == MechanicKind::Hazard { limits::ROUTE_PLACES } else { 0 };
        in_range(&place, "places.length", mechanic.places.len() as u64, 0..=most)?;
        for &phase in &mechanic.phases {
            in_range(&place, "phases", phase.into(), 1..=enemy.phases.len() + 1)?;
        }
        for (&param, &value) in &mechanic.params {
            if mechanic.does.params().all(|(taken, _)| taken != param) {
                let (what, known) = (
                    format!("{} parameter", mechanic.does),
                    mechanic.does.params().map(|it| it.0.to_string()),
                );
                return Err(InputError::unknown(
                    format!("{place}.with"),
                    &what,
                    &param.to_string(),
                    known,
                ));
            }
            check_fields(&format!("{place}.with.{param}"), &value, param.info().limit)?;
        }
    }
    let mut ceiling = 1.0;
    for (index, phase) in enemy.phases.iter().enumerate() {
        let place = format!("{place}.phases[{index}]");
        match (phase.below, phase.after_ms) {
            (Some(below), _) => {
                in_range(&place, "below", below, 0.0..=ceiling)?;
                ceiling = below;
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
        if !taken.insert(id) {
            let cause =
                format!("an earlier entry has the id {id}; left out, an id is the position");
            return Err(InputError::new(format!("{place}.id"), cause));
        }
    }
    Ok(())
}

/// An unknown class is left to the check of references.
fn check_role(place: &str, bot: &BotSpec, document: &Document) -> Checked {
    let Some(kits) = document.class(&bot.class) else { return Ok(()) };
    if document.kit_of(bot).is_some() {
        return Ok(());
    }
    let roles: Vec<String> = kits.iter().map(|kit| kit.role.to_string()).collect();
    let cause = format!("a {} has a kit only as {}", bot.class, roles.join(" or "));
    Err(InputError::new(format!("{place}.role"), cause))
}

pub(super) fn check_order(place: &str, order: &Order) -> Checked {
    if order.goal().is_none() {
        let cause = "an order needs exactly one of move_to, chase, follow, idle, jump_to, charge, \
            knockback_from and path";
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
    let places = order.path.as_ref().map_or(1, Vec::len);
    in_range(place, "path.length", places as u64, 1..=limits::PATH_PLACES)?;
    check_fields(place, order, Limit::Nested)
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

pub(super) fn label(place: &str, field: &str, text: &str) -> Checked {
    if is_name(text) { Ok(()) } else { Err(no_name(format!("{place}.{field}"))) }
}

fn no_name(place: String) -> InputError {
    InputError::new(place, format!("it needs 1 to {} characters, on one line", limits::NAME_CHARS))
}

pub(super) fn at_most(what: &str, amount: u64, limit: u64) -> Checked {
    if amount > limit {
        return Err(InputError::new(what, format!("{amount} is over the limit of {limit} {what}")));
    }
    Ok(())
}
