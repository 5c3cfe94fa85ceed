//! The rules that a scenario must meet as a whole: amounts, and names that fit together.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::brains::check_goal_amounts;
use super::format::Document;
use super::names::name_is_taken;
use super::ranges::{
    Checked, at_most, check_body, check_order, check_thing, in_range, label, point, time,
};
use super::{
    Action, Assignment, BotSpec, EnemySpec, Event, InputError, MarkerSpec, Patch, Point, Scenario,
    Thing, limits,
};
use crate::sorting::Sort as _;
use crate::world::Name;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Bot,
    Enemy,
    Hazard,
    Wall,
    Marker,
}

/// All that the scenario names.
struct Names<'a> {
    document: &'a Document,
    sorts: BTreeMap<Name, Sort>,
}

impl Document {
    /// Checks the document, and puts it into the one form that equal scenarios share.
    pub fn into_scenario(mut self) -> Result<Scenario, InputError> {
        self.check_brain_amounts()?;
        self.check_amounts()?;
        self.check_aliases()?;
        self.name_the_nameless();
        self.check_arena()?;
        self.assignment.iter().try_for_each(Assignment::check)?;
        let names = self.check_things()?;
        let (mut events, addressees) = (self.events.clone(), self.addressees());
        for (index, event) in events.iter_mut().enumerate() {
            let place = format!("events[{index}]");
            time(&place, "at_ms", Some(event.at_ms))?;
            check_action(&place, &mut event.action, &names, &addressees)?;
        }
        self.check_edits(&names)?;
        self.events = events;
        self.check_brains()?;
        self.hazards.iter_mut().for_each(|it| _ = it.start_ms.take_if(|start_ms| *start_ms == 0));
        self.events.order_by_key(|event| event.at_ms);
        for (key, value) in std::mem::take(&mut self.settings) {
            self.set(&key, value).map_err(|error| error.within("settings"))?;
        }
        Ok(Scenario(self))
    }

    /// Counts without unfolding anything, so that a refusal is quick.
    fn check_amounts(&self) -> Checked {
        at_most("events", self.events.len() as u64, limits::EVENTS)?;
        let edits = self.events.iter().filter(|it| matches!(it.action, Action::Edit { .. }));
        at_most("edits", edits.count() as u64, limits::EDITS)?;
        let tiles = u64::from(self.repeat.map_or(1, |repeat| repeat.count));
        in_range("repeat", "count", tiles, 1..=limits::UNITS)?;
        let (mut units, mut hazards, mut walls, mut markers) = (0, 0, 0, 0);
        let mut count = |thing: &Thing, copies: u64| {
            let tally = match Sort::of(thing) {
                Sort::Bot | Sort::Enemy => &mut units,
                Sort::Hazard => &mut hazards,
                Sort::Wall => &mut walls,
                Sort::Marker => &mut markers,
            };
            let with_pets = copies * (1 + u64::from(self.pet_of(thing).is_some()));
            *tally = (u64::from(thing.crowd().0) * with_pets).saturating_add(*tally);
        };
        self.entries().for_each(|entry| count(&entry, tiles));
        self.placements().for_each(|(_, thing)| count(thing, 1));
        at_most("units", units, limits::UNITS)?;
        at_most("hazards", hazards, limits::HAZARDS)?;
        at_most("markers", markers, limits::MARKERS)?;
        at_most("walls", walls, limits::WALLS)
    }

    fn name_the_nameless(&mut self) {
        let mut taken: BTreeSet<Name> = self.things().map(|(_, it)| it.name().clone()).collect();
        let placed = self.events.iter_mut().filter_map(|event| match &mut event.action {
            Action::Place(Thing::Hazard(hazard)) => Some(("Hazard", &mut hazard.name)),
            Action::Place(Thing::Wall(wall)) => Some(("Wall", &mut wall.name)),
            Action::Place(Thing::Marker(marker)) => Some(("Marker", &mut marker.name)),
            _ => None,
        });
        let all = (self.hazards.iter_mut().map(|hazard| ("Hazard", &mut hazard.name)))
            .chain(self.walls.iter_mut().map(|wall| ("Wall", &mut wall.name)))
            .chain(self.markers.iter_mut().map(|marker| ("Marker", &mut marker.name)))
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

    fn check_things(&self) -> Result<Names<'_>, InputError> {
        let half_size = self.half_size();
        let mut names = BTreeMap::new();
        let mut next_index = [0; 5];
        for entry in self.entries() {
            let sort = Sort::of(&entry);
            let place = format!("{}[{}]", sort.list(), next_index[sort as usize]);
            next_index[sort as usize] += 1;
            check_thing(&place, &entry, self, half_size)
                .map_err(|it| it.about(entry.name(), None))?;
            for copy in self.copies(entry) {
                for name in self.pet_of(&copy).iter().chain([copy.name()]) {
                    if names.insert(name.clone(), sort).is_some() {
                        return Err(name_is_taken(&format!("{place}.name"), name));
                    }
                }
            }
        }
        for (index, thing) in self.placements() {
            let sort = Sort::of(thing);
            let place = format!("events[{index}].{}", sort.word());
            let at_ms = Some(self.events[index].at_ms);
            check_thing(&place, thing, self, half_size)
                .map_err(|it| it.about(thing.name(), at_ms))?;
            for member in self.members(thing.clone()) {
                for name in self.pet_of(&member).iter().chain([member.name()]) {
                    if names.insert(name.clone(), sort).is_some_and(|was| was != sort) {
                        return Err(name_is_taken(&format!("{place}.name"), name));
                    }
                }
            }
        }
        let names = Names { document: self, sorts: names };
        let placed = self.placements().filter_map(|(index, thing)| match thing {
            Thing::Enemy(enemy) => Some((format!("events[{index}].enemy"), enemy)),
            _ => None,
        });
        let enemies =
            self.enemies.iter().enumerate().map(|(index, it)| (format!("enemies[{index}]"), it));
        enemies
            .chain(placed)
            .try_for_each(|(place, enemy)| check_main_tank(&place, enemy, &names))?;
        for (index, marker) in self.markers.iter().enumerate() {
            if let Some(wall) = &marker.opens {
                let wall = if self.repeat.is_some() { self.alias(wall) } else { wall.clone() };
                refer(
                    &format!("markers[{index}].opens"),
                    &wall,
                    "wall called",
                    &[Sort::Wall],
                    &names,
                )?;
            }
        }
        Ok(names)
    }

    fn check_aliases(&mut self) -> Checked {
        at_most("aliases", self.aliases.len() as u64, limits::UNITS)?;
        let mut taken = BTreeSet::new();
        for (index, alias) in self.aliases.iter().enumerate() {
            let place = format!("aliases[{index}]");
            label(&place, "name", &alias.name)?;
            if !taken.insert(&alias.of) {
                let cause = format!("{:?} already has an alias", alias.of);
                return Err(InputError::new(format!("{place}.of"), cause));
            }
        }
        self.aliases.order_by(|a, b| a.of.cmp(&b.of));
        Ok(())
    }

    /// Each edit has to leave its thing valid, as the events before it have left that thing.
    fn check_edits(&self, names: &Names<'_>) -> Checked {
        let is_edit = |it: &&Event| matches!(it.action, Action::Edit { .. });
        let edited: BTreeSet<_> =
            self.events.iter().filter(is_edit).filter_map(|it| it.action.subject()).collect();
        if edited.is_empty() {
            return Ok(());
        }
        // An edit of a thing that is not there does nothing, and is checked against its nearest version.
        let mut versions = BTreeMap::<Name, (Thing, bool)>::new();
        let mut note = |thing: Thing, is_there| {
            if edited.contains(thing.name()) && (is_there || !versions.contains_key(thing.name())) {
                versions.insert(thing.name().clone(), (thing, is_there));
            }
        };
        self.scene().for_each(|thing| note(thing, true));
        self.things().for_each(|(_, thing)| note(thing, false));

        let half_size = self.half_size();
        let mut in_order: Vec<_> = self.events.iter().enumerate().collect();
        in_order.order_by_key(|(_, event)| event.at_ms);
        for (index, Event { at_ms, action }) in in_order {
            match action {
                Action::Place(thing) => {
                    let members =
                        self.members(thing.clone()).filter(|it| edited.contains(it.name()));
                    versions.extend(members.map(|it| (it.name().clone(), (it, true))));
                }
                Action::Remove { name } => _ = versions.get_mut(name).map(|it| it.1 = false),
                Action::Edit { name, set } => {
                    let place = format!("events[{index}]");
                    let (thing, is_there) = versions.get_mut(name).ok_or_else(|| {
                        InputError::new(
                            format!("{place}.name"),
                            "a pet is edited through its owner",
                        )
                    })?;
                    let changed = check_edit(&format!("{place}.set"), set, thing, names, half_size)
                        .map_err(|error| error.about(name, Some(*at_ms)))?;
                    if *is_there {
                        *thing = changed;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn check_edit(
    place: &str,
    set: &Patch,
    thing: &Thing,
    names: &Names<'_>,
    half_size: Vec2,
) -> Result<Thing, InputError> {
    let document = names.document;
    let changed = set.applied_to(thing).map_err(|error| error.within(place))?;
    // A `spread` or a tile may have put it outside the arena, or given it a long name.
    let mut as_written = changed.clone();
    as_written.identify("Thing".into(), "Thing".into());
    let is_given = |field| set.fields().any(|(key, _)| key == field);
    match &mut as_written {
        Thing::Bot(bot) if !is_given("group") => {
            (bot.at, bot.group) = (Point(0.0, 0.0), "party".into())
        }
        Thing::Bot(BotSpec { at, .. }) | Thing::Enemy(EnemySpec { at, .. }) => {
            *at = Point(0.0, 0.0)
        }
        Thing::Marker(marker) if !is_given("at") => marker.at = Point(0.0, 0.0),
        _ => {}
    }
    check_thing(place, &as_written, document, half_size)?;
    if let Thing::Marker(MarkerSpec { opens: Some(wall), .. }) = &changed
        && is_given("opens")
    {
        refer(&format!("{place}.opens"), wall, "wall called", &[Sort::Wall], names)?;
    }
    if let Thing::Enemy(enemy) = &changed {
        check_main_tank(place, enemy, names)?;
    }
    match document
        .pet_of(&changed)
        .filter(|pet| names.sorts.get(pet).is_some_and(|it| *it != Sort::Bot))
    {
        Some(pet) => Err(name_is_taken(&format!("{place}.class"), &pet)),
        None => Ok(changed),
    }
}

fn check_main_tank(place: &str, enemy: &EnemySpec, names: &Names<'_>) -> Checked {
    let check =
        |bot: &Name| refer(&format!("{place}.main_tank"), bot, "bot called", &[Sort::Bot], names);
    enemy.main_tank.as_ref().map_or(Ok(()), check)
}

/// Checks that a name stands for one of `sorts`.
fn refer(place: &str, name: &str, what: &str, sorts: &[Sort], names: &Names<'_>) -> Checked {
    let Names { document, sorts: names } = names;
    let as_pet = || names.get(document.owner_of(name)?).filter(|owner| **owner == Sort::Bot);
    if names.get(name).or_else(as_pet).is_some_and(|sort| sorts.contains(sort)) {
        return Ok(());
    }
    let known = names.iter().filter(|(_, sort)| sorts.contains(sort)).map(|(name, _)| name);
    Err(InputError::unknown(place, what, name, known))
}

fn check_action(
    place: &str,
    action: &mut Action,
    names: &Names<'_>,
    addressees: &BTreeSet<Name>,
) -> Checked {
    let refer = |field: &str, name: &Name, what: &str, sorts: &[Sort]| {
        refer(&format!("{place}.{field}"), name, what, sorts, names)
    };
    let bot = |name: &Name| refer("bot", name, "bot called", &[Sort::Bot]);
    let unit = |field, name| refer(field, name, "unit called", &[Sort::Bot, Sort::Enemy]);
    let bots = |name: &Name| if addressees.contains(name) { Ok(()) } else { bot(name) };
    match action {
        Action::Order(order) => {
            bots(&order.bot)?;
            order.chase.iter().try_for_each(|name| unit("chase", name))?;
            order.follow.iter().try_for_each(|name| unit("follow", name))?;
            order.charge.iter().try_for_each(|name| unit("charge", name))?;
            check_order(place, order)
        }
        Action::Cancel { bot: name, source } => bots(name).and(label(place, "source", source)),
        // Its goal may name an add, which the scenario does not list.
        Action::Answer { bot: name, rule, go } => {
            bot(name).and(label(place, "rule", rule))?;
            go.iter().try_for_each(|go| check_goal_amounts(&format!("{place}.go"), go))
        }
        Action::SetPriority { bot: name, .. }
        | Action::Fault { bot: name, .. }
        | Action::Cure { bot: name } => bot(name),
        Action::HangWorker { worker } => in_range(place, "worker", *worker, 1..=64),
        Action::UnloadCell { at } | Action::LoadCell { at } => point(place, "at", Some(*at)),
        Action::SetBody { unit: name, body } => unit("unit", name).and(check_body(place, body)),
        Action::Kill { unit: name } | Action::Change { unit: name, .. } => unit("unit", name),
        Action::Teleport { unit: name, to, .. } => {
            unit("unit", name).and(point(place, "to", Some(*to)))
        }
        Action::SetHealth { unit: name, health } => {
            unit("unit", name).and(in_range(place, "health", *health, 0.0..=1.0))
        }
        Action::Set { key, value } => {
            let admitted = names.document.admit(key, value.clone());
            (*key, *value) = admitted.map_err(|error| error.within(place))?;
            Ok(())
        }
        Action::Edit { name, .. } | Action::Remove { name } => refer(
            "name",
            name,
            "thing called",
            &[Sort::Bot, Sort::Enemy, Sort::Hazard, Sort::Wall, Sort::Marker],
        ),
        Action::Place(_) => Ok(()),
    }
}

impl Sort {
    fn of(thing: &Thing) -> Self {
        match thing {
            Thing::Bot(_) => Self::Bot,
            Thing::Enemy(_) => Self::Enemy,
            Thing::Hazard(_) => Self::Hazard,
            Thing::Wall(_) => Self::Wall,
            Thing::Marker(_) => Self::Marker,
        }
    }

    fn word(self) -> &'static str {
        ["bot", "enemy", "hazard", "wall", "marker"][self as usize]
    }

    fn list(self) -> &'static str {
        ["bots", "enemies", "hazards", "walls", "markers"][self as usize]
    }
}
