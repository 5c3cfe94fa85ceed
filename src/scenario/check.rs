//! The rules that a scenario must meet as a whole: amounts, and names that fit together.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::brains::check_goal_amounts;
use super::format::Document;
use super::names::name_is_taken;
use super::ranges::{
    Checked, at_most, check_body, check_entity, check_fields, check_order, in_range, label,
};
use super::{
    Assignment, BotSpec, EnemySpec, EntityKind, EntitySpec, Event, EventAction, InputError, Patch,
    Point, Scenario, SceneGoal, limits,
};
use crate::sorting::Sort;
use crate::world::Name;
use crate::world::fields::{COORDINATE, Limit, SHARE, TIME};

/// What each name stands for, pets included.
type Kinds = BTreeMap<Name, EntityKind>;

impl Document {
    /// Checks the document, and puts it into the one form that equal scenarios share.
    pub fn into_scenario(mut self) -> Result<Scenario, InputError> {
        self.check_brain_amounts()?;
        self.check_amounts()?;
        self.check_aliases()?;
        self.name_the_nameless();
        self.check_arena()?;
        self.assignment.iter().try_for_each(Assignment::check)?;
        self.goal.iter().try_for_each(SceneGoal::check)?;
        let kinds = self.check_entities()?;
        self.check_references()?;
        let mut events = std::mem::take(&mut self.events);
        for (index, event) in events.iter_mut().enumerate() {
            let place = format!("events[{index}]");
            check_fields(&format!("{place}.at_ms"), &event.at_ms, TIME)?;
            self.check_action(&place, &mut event.action)?;
        }
        self.events = events;
        self.check_edits(&kinds)?;
        self.check_brains()?;
        for hazard in &mut self.hazards {
            hazard.start_ms.take_if(|start_ms| *start_ms == 0);
        }
        self.events.order_by_key(|event| event.at_ms);
        for (key, value) in std::mem::take(&mut self.settings) {
            self.set(&key, value).map_err(|error| error.within("settings"))?;
        }
        Ok(Scenario(self))
    }

    /// Counts without unfolding anything, so that a refusal is quick.
    fn check_amounts(&self) -> Checked {
        at_most("events", self.events.len() as u64, limits::EVENTS)?;
        let edits = self.events.iter().filter(|it| matches!(it.action, EventAction::Edit { .. }));
        at_most("edits", edits.count() as u64, limits::EDITS)?;
        check_fields("repeat", &self.repeat, Limit::Nested)?;
        let tiles = u64::from(self.repeat.map_or(1, |repeat| repeat.count));
        let (mut units, mut hazards, mut walls, mut markers) = (0, 0, 0, 0);
        let mut count = |entity: &EntitySpec, copies: u64| {
            let tally = match entity.kind() {
                EntityKind::Bot | EntityKind::Enemy => &mut units,
                EntityKind::Hazard => &mut hazards,
                EntityKind::Wall => &mut walls,
                EntityKind::Marker => &mut markers,
            };
            let with_pets = copies * (1 + u64::from(self.pet_of(entity).is_some()));
            *tally = (u64::from(entity.crowd().0) * with_pets).saturating_add(*tally);
        };
        self.entries().for_each(|entry| count(&entry, tiles));
        self.placements().for_each(|(_, entity)| count(entity, 1));
        at_most("units", units, limits::UNITS)?;
        at_most("hazards", hazards, limits::HAZARDS)?;
        at_most("markers", markers, limits::MARKERS)?;
        at_most("walls", walls, limits::WALLS)
    }

    fn name_the_nameless(&mut self) {
        let mut taken: BTreeSet<Name> = self.entities().map(|(_, it)| it.name().clone()).collect();
        let placed = self.events.iter_mut().filter_map(|event| match &mut event.action {
            EventAction::Place(EntitySpec::Hazard(hazard)) => Some(("Hazard", &mut hazard.name)),
            EventAction::Place(EntitySpec::Wall(wall)) => Some(("Wall", &mut wall.name)),
            EventAction::Place(EntitySpec::Marker(marker)) => Some(("Marker", &mut marker.name)),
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
        check_fields("arena", &self.arena, Limit::Nested)?;
        let side = f64::from(self.half_size().max_element()) * 2.0;
        let limit = limits::ARENA_SIDE;
        if side > limit {
            let cause = format!(
                "the tiles need an arena of {side:.0} yd, over the limit of {limit} yd a side"
            );
            return Err(InputError::new("repeat", cause));
        }
        Ok(())
    }

    fn check_entities(&self) -> Result<Kinds, InputError> {
        let half_size = self.half_size();
        let mut names = BTreeMap::new();
        let mut next_index = [0; 5];
        for entry in self.entries() {
            let kind = entry.kind();
            let place = format!("{}[{}]", kind.list(), next_index[kind as usize]);
            next_index[kind as usize] += 1;
            check_entity(&place, &entry, self, half_size)
                .map_err(|it| it.about(entry.name(), None))?;
            for copy in self.copies(entry) {
                for name in self.pet_of(&copy).iter().chain([copy.name()]) {
                    if names.insert(name.clone(), kind).is_some() {
                        return Err(name_is_taken(&format!("{place}.name"), name));
                    }
                }
            }
        }
        for (index, entity) in self.placements() {
            let kind = entity.kind();
            let place = format!("events[{index}].{kind}");
            let at_ms = Some(self.events[index].at_ms);
            check_entity(&place, entity, self, half_size)
                .map_err(|it| it.about(entity.name(), at_ms))?;
            for member in self.members(entity.clone()) {
                for name in self.pet_of(&member).iter().chain([member.name()]) {
                    if names.insert(name.clone(), kind).is_some_and(|was| was != kind) {
                        return Err(name_is_taken(&format!("{place}.name"), name));
                    }
                }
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
    fn check_edits(&self, kinds: &Kinds) -> Checked {
        let is_edit = |it: &&Event| matches!(it.action, EventAction::Edit { .. });
        let edited: BTreeSet<_> =
            self.events.iter().filter(is_edit).filter_map(|it| it.action.subject()).collect();
        if edited.is_empty() {
            return Ok(());
        }
        // An edit of a thing that is not there does nothing, and is checked against its nearest version.
        let mut versions = BTreeMap::<Name, (EntitySpec, bool)>::new();
        let mut note = |entity: EntitySpec, is_there| {
            if edited.contains(entity.name()) && (is_there || !versions.contains_key(entity.name()))
            {
                versions.insert(entity.name().clone(), (entity, is_there));
            }
        };
        self.scene().for_each(|entity| note(entity, true));
        self.entities().for_each(|(_, entity)| note(entity, false));

        let half_size = self.half_size();
        let mut in_order: Vec<_> = self.events.iter().enumerate().collect();
        in_order.order_by_key(|(_, event)| event.at_ms);
        for (index, Event { at_ms, action }) in in_order {
            match action {
                EventAction::Place(entity) => {
                    let members =
                        self.members(entity.clone()).filter(|it| edited.contains(it.name()));
                    versions.extend(members.map(|it| (it.name().clone(), (it, true))));
                }
                EventAction::Remove { name } => {
                    if let Some((_, is_there)) = versions.get_mut(name) {
                        *is_there = false;
                    }
                }
                EventAction::Edit { name, set } => {
                    let place = format!("events[{index}]");
                    let (entity, is_there) = versions.get_mut(name).ok_or_else(|| {
                        InputError::new(
                            format!("{place}.name"),
                            "a pet is edited through its owner",
                        )
                    })?;
                    let changed = self
                        .check_edit(&format!("{place}.set"), set, entity, kinds, half_size)
                        .map_err(|error| error.about(name, Some(*at_ms)))?;
                    if *is_there {
                        *entity = changed;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_edit(
        &self,
        place: &str,
        set: &Patch,
        entity: &EntitySpec,
        kinds: &Kinds,
        half_size: Vec2,
    ) -> Result<EntitySpec, InputError> {
        let changed = set.applied_to(entity).map_err(|error| error.within(place))?;
        // A `spread` or a tile may have put it outside the arena, or given it a long name.
        let mut as_written = changed.clone();
        as_written.identify("Thing".into(), "Thing".into());
        let is_given = |field| set.fields().any(|(key, _)| key == field);
        match &mut as_written {
            EntitySpec::Bot(bot) if !is_given("group") => {
                bot.at = Point(0.0, 0.0);
                bot.group = "party".into();
            }
            EntitySpec::Bot(BotSpec { at, .. }) | EntitySpec::Enemy(EnemySpec { at, .. }) => {
                *at = Point(0.0, 0.0);
            }
            EntitySpec::Marker(marker) if !is_given("at") => marker.at = Point(0.0, 0.0),
            _ => {}
        }
        check_entity(place, &as_written, self, half_size)?;
        match self.pet_of(&changed) {
            Some(pet) if kinds.get(&pet).is_some_and(|kind| *kind != EntityKind::Bot) => {
                Err(name_is_taken(&format!("{place}.class"), &pet))
            }
            _ => Ok(changed),
        }
    }

    /// All about an action but the names that it refers to.
    fn check_action(&self, place: &str, action: &mut EventAction) -> Checked {
        let field = |key: &str| format!("{place}.{key}");
        match action {
            EventAction::Order(order) => check_order(place, order),
            EventAction::Cancel { source, .. } => label(place, "source", source),
            EventAction::Answer { rule, go, .. } => {
                label(place, "rule", rule)?;
                go.iter().try_for_each(|goal| check_goal_amounts(&field("go"), goal))
            }
            EventAction::HangWorker { worker } => {
                in_range(place, "worker", *worker, 1..=limits::WORKERS)
            }
            EventAction::UnloadCell { at } | EventAction::LoadCell { at } => {
                check_fields(&field("at"), at, COORDINATE)
            }
            EventAction::SetBody { body, .. } => check_body(place, body),
            EventAction::Teleport { to, .. } => check_fields(&field("to"), to, COORDINATE),
            EventAction::SetHealth { health, .. } => check_fields(&field("health"), health, SHARE),
            EventAction::Set { key, value } => {
                (*key, *value) = self.admit(key, value.clone()).map_err(|it| it.within(place))?;
                Ok(())
            }
            EventAction::SetPriority { .. }
            | EventAction::Fault { .. }
            | EventAction::Cure { .. }
            | EventAction::Kill { .. }
            | EventAction::Change { .. }
            | EventAction::Edit { .. }
            | EventAction::Remove { .. }
            | EventAction::Place(_) => Ok(()),
        }
    }
}
