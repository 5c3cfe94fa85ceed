//! The rules that a scenario must meet beyond its shape: limits, ranges and names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec2;

use super::format::Document;
use super::{
    Action, BotSpec, EnemySpec, HazardSpec, InputError, Order, Point, Scenario, Setting, Thing,
    limits,
};
use crate::bots::Class;
use crate::world::Name;

type Checked = Result<(), InputError>;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Bot,
    Enemy,
    Hazard,
    Wall,
}

impl Document {
    /// Checks the document, and puts it into the one form that equal scenarios share.
    pub fn into_scenario(mut self) -> Result<Scenario, InputError> {
        self.check_amounts()?;
        self.name_the_nameless();
        self.check_arena()?;
        let names = self.check_things()?;
        for (index, event) in self.events.iter_mut().enumerate() {
            let place = format!("events[{index}]");
            time(&place, "at_ms", Some(event.at_ms))?;
            check_action(&place, &mut event.action, &names)?;
        }
        self.hazards.iter_mut().for_each(|it| _ = it.start_ms.take_if(|start_ms| *start_ms == 0));
        self.events.sort_by_key(|event| event.at_ms);
        for (key, value) in std::mem::take(&mut self.settings) {
            let setting = Setting::find(&key).map_err(|error| error.within("settings"))?;
            let value = setting.admit(value).map_err(|error| error.within("settings"))?;
            if value != setting.default_value() {
                self.settings.insert(key, value);
            }
        }
        Ok(Scenario(self))
    }

    /// Counts without unfolding anything, so that a refusal is quick.
    fn check_amounts(&self) -> Checked {
        at_most("events", self.events.len() as u64, limits::EVENTS)?;
        let tiles = u64::from(self.repeat.map_or(1, |repeat| repeat.count));
        in_range("repeat", "count", tiles, 1..=limits::UNITS)?;
        let (mut units, mut hazards, mut walls) = (0, 0, 0);
        let mut count = |thing: &Thing, copies: u64| {
            let tally = match Sort::of(thing) {
                Sort::Bot | Sort::Enemy => &mut units,
                Sort::Hazard => &mut hazards,
                Sort::Wall => &mut walls,
            };
            *tally = (u64::from(thing.crowd().0) * copies).saturating_add(*tally);
        };
        self.entries().for_each(|entry| count(&entry, tiles));
        self.placements().for_each(|(_, thing)| count(thing, 1));
        at_most("units", units, limits::UNITS)?;
        at_most("hazards", hazards, limits::HAZARDS)?;
        at_most("walls", walls, limits::WALLS)
    }

    fn name_the_nameless(&mut self) {
        let mut taken: BTreeSet<Name> = self.things().map(|(_, it)| it.name().clone()).collect();
        let placed = self.events.iter_mut().filter_map(|event| match &mut event.action {
            Action::Place(Thing::Hazard(hazard)) => Some(("Hazard", &mut hazard.name)),
            Action::Place(Thing::Wall(wall)) => Some(("Wall", &mut wall.name)),
            _ => None,
        });
        let all = (self.hazards.iter_mut().map(|hazard| ("Hazard", &mut hazard.name)))
            .chain(self.walls.iter_mut().map(|wall| ("Wall", &mut wall.name)))
            .chain(placed);
        let mut last_numbers = BTreeMap::<&str, u32>::new();
        for (stem, name) in all.filter(|(_, name)| name.is_empty()) {
            let number = last_numbers.entry(stem).or_default();
            while name.is_empty() || !taken.insert(name.clone()) {
                *number += 1;
                *name = format!("{stem} {number}").into();
            }
        }
    }

    fn check_arena(&self) -> Checked {
        in_range("arena", "width", self.arena.width, 1.0..=limits::ARENA_SIDE)?;
        in_range("arena", "height", self.arena.height, 1.0..=limits::ARENA_SIDE)?;
        let Some(repeat) = self.repeat else { return Ok(()) };
        in_range("repeat", "spacing", repeat.spacing, 0.0..=limits::ARENA_SIDE)?;
        let side = f64::from(self.half_size().max_element()) * 2.0;
        let limit = limits::ARENA_SIDE;
        let cause =
            format!("the tiles need an arena of {side:.0} yd, over the limit of {limit} yd a side");
        (side <= limit).then_some(()).ok_or_else(|| InputError::new("repeat", cause))
    }

    fn check_things(&self) -> Result<BTreeMap<Name, Sort>, InputError> {
        let half_size = self.half_size();
        let mut names = BTreeMap::new();
        let mut next_index = [0; 4];
        for entry in self.entries() {
            let sort = Sort::of(&entry);
            let place = format!("{}[{}]", sort.list(), next_index[sort as usize]);
            next_index[sort as usize] += 1;
            check_thing(&place, &entry, half_size)?;
            for copy in self.copies(entry) {
                if names.insert(copy.name().clone(), sort).is_some() {
                    return Err(name_is_taken(&place, copy.name()));
                }
            }
        }
        for (index, thing) in self.placements() {
            let sort = Sort::of(thing);
            let place = format!("events[{index}].{}", sort.word());
            check_thing(&place, thing, half_size)?;
            for member in thing.clone().members(self.seed) {
                if names.insert(member.name().clone(), sort).is_some_and(|was| was != sort) {
                    return Err(name_is_taken(&place, member.name()));
                }
            }
        }
        Ok(names)
    }

    fn placements(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.events.iter().enumerate().filter_map(|(index, event)| match &event.action {
            Action::Place(thing) => Some((index, thing)),
            _ => None,
        })
    }
}

fn check_thing(place: &str, thing: &Thing, half_size: Vec2) -> Checked {
    label(place, "name", thing.name())?;
    let (count, spread) = thing.crowd();
    in_range(place, "count", count.into(), 1..=limits::UNITS)?;
    in_range(place, "spread", spread, 0.0..=limits::ARENA_SIDE)?;
    if let Thing::Bot(bot) = thing {
        label(place, "group", &bot.group)?;
        check_kit(place, bot)?;
    }
    match *thing {
        Thing::Bot(BotSpec { at, health, max_health, .. })
        | Thing::Enemy(EnemySpec { at, health, max_health, .. }) => {
            let (x, y) = (half_size.x, half_size.y);
            if Vec2::from(at).abs().cmpgt(half_size).any() {
                let cause =
                    format!("it is outside the arena, where x is within ±{x} and y within ±{y}");
                return Err(InputError::new(format!("{place}.at"), cause));
            }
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
            point(place, "to", Some(wall.to))
        }
    }
}

fn check_kit(place: &str, bot: &BotSpec) -> Checked {
    let class = Class::named(&bot.class).ok_or_else(|| {
        let known = Class::all().iter().map(|class| class.name);
        InputError::unknown(format!("{place}.class"), "kit for the class", &bot.class, known)
    })?;
    if class.kit(bot.role).is_some() {
        return Ok(());
    }
    let roles: Vec<String> = class.kits.iter().map(|kit| kit.role.to_string()).collect();
    let cause = format!("a {} has a kit only as {}", class.name, roles.join(" or "));
    Err(InputError::new(format!("{place}.role"), cause))
}

fn check_action(place: &str, action: &mut Action, names: &BTreeMap<Name, Sort>) -> Checked {
    let refer = |field: &str, name: &Name, what: &str, sorts: &[Sort]| {
        if names.get(name).is_some_and(|sort| sorts.contains(sort)) {
            return Ok(());
        }
        let known = names.iter().filter(|(_, sort)| sorts.contains(sort)).map(|(name, _)| name);
        Err(InputError::unknown(format!("{place}.{field}"), what, name, known))
    };
    let bot = |name| refer("bot", name, "bot called", &[Sort::Bot]);
    let unit = |field, name| refer(field, name, "unit called", &[Sort::Bot, Sort::Enemy]);
    match action {
        Action::Order(order) => {
            bot(&order.bot)?;
            order.chase.iter().try_for_each(|name| unit("chase", name))?;
            order.follow.iter().try_for_each(|name| unit("follow", name))?;
            check_order(place, order)
        }
        Action::Cancel { bot: name, source } => bot(name).and(label(place, "source", source)),
        Action::SetPriority { bot: name, .. } => bot(name),
        Action::Kill { unit: name } => unit("unit", name),
        Action::Teleport { unit: name, to } => {
            unit("unit", name).and(point(place, "to", Some(*to)))
        }
        Action::SetHealth { unit: name, health } => {
            unit("unit", name).and(in_range(place, "health", *health, 0.0..=1.0))
        }
        Action::Set { key, value } => {
            let admitted = Setting::find(key).and_then(|setting| setting.admit(value.clone()));
            *value = admitted.map_err(|error| error.within(place))?;
            Ok(())
        }
        Action::Remove { name } => {
            refer("name", name, "thing called", &[Sort::Bot, Sort::Enemy, Sort::Hazard, Sort::Wall])
        }
        Action::Place(_) => Ok(()),
    }
}

fn check_order(place: &str, order: &Order) -> Checked {
    if order.goal().is_none() {
        let cause = "an order needs exactly one of \"move_to\", \"chase\", \"follow\" and \"idle\"";
        return Err(InputError::new(place, cause));
    }
    if order.chase.as_ref().or(order.follow.as_ref()) == Some(&order.bot) {
        return Err(InputError::new(place, "a bot cannot chase or follow itself"));
    }
    label(place, "source", &order.source)?;
    point(place, "move_to", order.move_to)?;
    in_range(place, "range", order.range.unwrap_or(1.0), 0.5..=limits::ARENA_SIDE)?;
    in_range(place, "every_ms", order.every_ms.unwrap_or(1), 1..=limits::TIME_MS)?;
    time(place, "until_ms", order.until_ms)?;
    time(place, "lease_ms", order.lease_ms)
}

fn in_range<T: PartialOrd + Display>(
    place: &str,
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = format!("{value} is outside the limits of {} to {}", range.start(), range.end());
    Err(InputError::new(format!("{place}.{field}"), cause))
}

fn time(place: &str, field: &str, value: Option<u32>) -> Checked {
    in_range(place, field, value.unwrap_or(0), 0..=limits::TIME_MS)
}

fn point(place: &str, field: &str, value: Option<Point>) -> Checked {
    let mut coordinates = value.into_iter().flat_map(|Point(x, y)| [x, y]);
    coordinates
        .try_for_each(|it| in_range(place, field, it, -limits::ARENA_SIDE..=limits::ARENA_SIDE))
}

fn label(place: &str, field: &str, text: &str) -> Checked {
    let fits = !text.trim().is_empty() && text.chars().count() <= limits::NAME_CHARS;
    if fits && !text.contains(char::is_control) {
        return Ok(());
    }
    let cause = format!("it needs 1 to {} characters, on one line", limits::NAME_CHARS);
    Err(InputError::new(format!("{place}.{field}"), cause))
}

fn at_most(what: &str, amount: u64, limit: u64) -> Checked {
    let too_many =
        || InputError::new(what, format!("{amount} is over the limit of {limit} {what}"));
    (amount <= limit).then_some(()).ok_or_else(too_many)
}

fn name_is_taken(place: &str, name: &str) -> InputError {
    InputError::new(format!("{place}.name"), format!("something else is already called {name:?}"))
}

impl Sort {
    fn of(thing: &Thing) -> Self {
        match thing {
            Thing::Bot(_) => Self::Bot,
            Thing::Enemy(_) => Self::Enemy,
            Thing::Hazard(_) => Self::Hazard,
            Thing::Wall(_) => Self::Wall,
        }
    }

    fn word(self) -> &'static str {
        ["bot", "enemy", "hazard", "wall"][self as usize]
    }

    fn list(self) -> &'static str {
        ["bots", "enemies", "hazards", "walls"][self as usize]
    }
}
