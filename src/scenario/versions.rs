//! What a scenario says of a thing, a setting or a priority at a given time, without running it.

use std::collections::BTreeMap;

use super::format::Document;
use super::{EntitySpec, Event, EventAction, Setting, SettingValue};
use crate::movement::NamedPriority;
use crate::world::{Name, TICK_MS};

impl Document {
    /// A thing as it is at `now_ms`, or as it will be placed. `None` once it has been removed.
    pub fn entity(&self, name: &str, now_ms: u32) -> Option<EntitySpec> {
        self.entity_after(name, self.count_until(now_ms)).map(|(_, entity)| entity)
    }

    /// An id that no entry of an enemy's list, "mechanics" or "phases", has at any time.
    pub fn fresh_entry_id(&self, name: &str, list: &str) -> u32 {
        let placed = self.entities().filter_map(|(_, entity)| match entity {
            EntitySpec::Enemy(mut enemy) if *enemy.name == *name => {
                enemy.spell_out_ids();
                let mechanics = enemy.mechanics.iter().flatten().map(|it| it.id).max();
                let phases = enemy.phases.iter().map(|it| it.id).max();
                if list == "mechanics" { mechanics? } else { phases? }
            }
            _ => None,
        });
        let edited = self.events.iter().filter_map(|event| match &event.action {
            EventAction::Edit { name: edited, set } if **edited == *name => {
                set.entry_ids(list).max()
            }
            _ => None,
        });
        placed.chain(edited).max().unwrap_or(0).saturating_add(1)
    }

    /// The bots that have a number of their own for a source at `now_ms`.
    pub fn own_priorities(&self, source: NamedPriority, now_ms: u32) -> BTreeMap<Name, u8> {
        self.own_priorities_after(source, self.count_until(now_ms))
    }

    /// The first event after `now_ms` that undoes what an action does.
    pub fn next_override(&self, action: &EventAction, now_ms: u32) -> Option<&Event> {
        self.events[self.count_until(now_ms)..].iter().find(|later| match (action, &later.action) {
            _ if !action.is_about_same(&later.action) => false,
            (EventAction::Edit { set, .. }, EventAction::Edit { set: other, .. }) => {
                set.overlaps(other)
            }
            (EventAction::Edit { .. } | EventAction::SetPriority { .. }, EventAction::Place(_)) => {
                true
            }
            (EventAction::Set { .. } | EventAction::SetPriority { .. }, _) => {
                later.action.supersedes(action)
            }
            _ => false,
        })
    }

    /// How many events have happened by `now_ms`.
    pub(super) fn count_until(&self, now_ms: u32) -> usize {
        self.events.partition_point(|event| event.at_ms <= now_ms)
    }

    /// A thing after the first `count` events, with the time at which it was, or will be, placed.
    pub(super) fn entity_after(&self, name: &str, count: usize) -> Option<(u32, EntitySpec)> {
        let is_it = |entity: &EntitySpec| **entity.name() == *name;
        let placed = |event: &Event| match &event.action {
            EventAction::Place(entity) => {
                Some((event.at_ms, self.members(entity.clone()).find(is_it)?))
            }
            _ => None,
        };
        let (past, future) = self.events.split_at(count);
        let mut version = self.scene().find(is_it).map(|entity| (0, entity));
        for event in past {
            match &event.action {
                EventAction::Remove { name: removed } if **removed == *name => version = None,
                EventAction::Edit { name: edited, set } if **edited == *name => {
                    version = version.map(|(at_ms, it)| (at_ms, set.applied_to(&it).unwrap_or(it)));
                }
                _ => version = placed(event).or(version),
            }
        }
        let (at_ms, mut entity) = version.or_else(|| future.iter().find_map(placed))?;
        if let EntitySpec::Hazard(hazard) = &mut entity {
            hazard.start_ms.get_or_insert(at_ms.next_multiple_of(TICK_MS));
        }
        Some((at_ms, entity))
    }

    /// Whether an action would leave all as it is after the first `count` events.
    pub(super) fn is_in_force(&self, action: &EventAction, count: usize) -> bool {
        match action {
            EventAction::Set { key, value } => {
                self.setting_after(key, count).as_ref() == Some(value)
            }
            EventAction::SetPriority { bot, source, priority } => {
                self.own_priorities_after(*source, count).get(bot) == priority.as_ref()
            }
            EventAction::SetBody { unit, body } => {
                let is_untouched =
                    self.events[..count].iter().all(|it| it.action.subject() != Some(unit));
                is_untouched && self.scene().any(|it| it.name() == unit && it.body() == Some(body))
            }
            _ => false,
        }
    }

    fn setting_after(&self, key: &str, count: usize) -> Option<SettingValue> {
        let timed = self.events[..count].iter().rev().find_map(|event| match &event.action {
            EventAction::Set { key: set, value } if set == key => Some(value),
            _ => None,
        });
        let default = || Setting::find(key).ok().map(Setting::default_value);
        timed.or(self.settings.get(key)).cloned().or_else(default)
    }

    fn own_priorities_after(&self, source: NamedPriority, count: usize) -> BTreeMap<Name, u8> {
        let mut own = BTreeMap::new();
        let mut set = |bot: Name, number: Option<u8>| {
            own.remove(&bot);
            own.extend(number.map(|number| (bot, number)));
        };
        // A pet begins with its owner's numbers.
        let numbers = |entity: EntitySpec| {
            let EntitySpec::Bot(bot) = &entity else { return Vec::new() };
            let names = self.pet_of(&entity).into_iter().chain([bot.name.clone()]);
            names.map(|name| (name, bot.priorities.get(&source).copied())).collect()
        };
        self.scene().flat_map(numbers).for_each(|(bot, number)| set(bot, number));
        for event in &self.events[..count] {
            match &event.action {
                EventAction::Place(entity) => (self.members(entity.clone()).flat_map(numbers))
                    .for_each(|(bot, number)| set(bot, number)),
                EventAction::SetPriority { bot, source: changed, priority }
                    if *changed == source =>
                {
                    set(bot.clone(), *priority);
                }
                EventAction::Remove { name } => set(name.clone(), None),
                _ => {}
            }
        }
        own
    }
}
