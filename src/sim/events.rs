//! Makes a scenario's things and events real.

use std::sync::Arc;

use super::metrics::Gait;
use super::state::State;
use crate::bots::Bot;
use crate::movement::Priority;
use crate::scenario::{Action, BotSpec, EnemySpec, Event, HazardSpec, Thing, WallSpec, narrow};
use crate::world::{Cause, Hazard, Unit, UnitId, UnitKind, Wall};

impl State {
    /// Applies the events whose time has come.
    pub(super) fn apply_events(&mut self, events: &[Event]) {
        let first = self.next_event;
        while let Some(event) =
            events.get(self.next_event).filter(|it| it.at_ms <= self.world.now_ms)
        {
            self.next_event += 1;
            // An event about something that is not there at the moment does nothing.
            let _: Option<()> = self.apply(event);
        }
        if self.next_event > first {
            self.world.index_places();
        }
    }

    /// Adds a single thing. A unit replaces its namesake.
    pub(super) fn add(&mut self, thing: Thing) {
        match thing {
            Thing::Bot(bot) => self.add_bot(bot),
            Thing::Enemy(EnemySpec { name, kind, at, health, max_health, level, .. }) => {
                let at = self.world.layout.standing_room(at.into());
                let unit =
                    Unit::new(name, UnitKind::Enemy(kind), kind.archetype(), at, self.world.seed);
                self.world.place(with_vitals(unit, level, health, max_health));
            }
            Thing::Hazard(spec) => self.world.hazards.push(hazard(spec, self.world.now_ms)),
            Thing::Wall(WallSpec { name, from, to }) => {
                self.world.layout.walls.push(Wall { name, from: from.into(), to: to.into() });
            }
        }
    }

    fn apply(&mut self, event: &Event) -> Option<()> {
        match &event.action {
            Action::Order(order) => self.give_order(order, event.at_ms)?,
            Action::Cancel { bot, source } => self.cancel_orders(self.world.find(bot)?, source),
            Action::Kill { unit } => self.set_health(self.world.find(unit)?, 0.0),
            Action::SetHealth { unit, health } => self.set_health(self.world.find(unit)?, *health),
            Action::Teleport { unit, to } => {
                let id = self.world.find(unit)?;
                self.world.units[id].at = self.world.layout.standing_room((*to).into());
                self.world.units[id].abandon_cast();
                self.bots.get_mut(id)?.reorient();
                self.gaits.insert(id, Gait::default());
            }
            Action::SetPriority { bot, source, priority } => {
                let priorities = &mut self.bots[self.world.find(bot)?].priorities;
                priorities.remove(source);
                priorities.extend(priority.map(|priority| (*source, Priority(priority))));
            }
            Action::Set { key, value } => {
                self.settings
                    .set(key, value.clone())
                    .expect("a scenario's events have been checked");
                let rules = self.settings.tuning.rules;
                self.bots.values_mut().for_each(|bot| bot.arbiter.rules = rules);
            }
            Action::Place(thing) => {
                self.remove_fixture(thing.name());
                thing.clone().members(self.world.seed).for_each(|member| self.add(member));
            }
            Action::Remove { name } => {
                self.remove_fixture(name);
                let id = self.world.find(name)?;
                self.world.remove(id);
                self.bots.remove(id);
                self.gaits.remove(id);
            }
        }
        Some(())
    }

    fn add_bot(&mut self, spec: BotSpec) {
        let kit = Arc::clone(spec.kit().expect("a scenario's classes and roles have been checked"));
        let (kind, at) = (UnitKind::Bot(kit.role), self.world.layout.standing_room(spec.at.into()));
        let mut unit = Unit::new(spec.name, kind, Arc::clone(&kit.archetype), at, self.world.seed);
        unit.group = Some(self.world.group_id(spec.group.into()));

        let mut bot = Bot::new(kit, spec.brain, &unit.name);
        bot.arbiter.rules = self.settings.tuning.rules;
        bot.priorities.extend(spec.priorities.into_iter().map(|(name, it)| (name, Priority(it))));
        let id = self.world.place(with_vitals(unit, spec.level, spec.health, spec.max_health));
        self.bots.insert(id, bot);
        self.gaits.insert(id, Gait::default());
    }

    /// Any health above 0 also brings the dead back.
    fn set_health(&mut self, id: UnitId, share: f64) {
        let unit = &mut self.world.units[id];
        let health = unit.max_health * share;
        if health > 0.0 {
            unit.health = health;
        } else if unit.is_alive() {
            self.world.kill(id, Cause::Script);
        }
    }

    /// Removes the hazard or wall of this name, if there is one.
    fn remove_fixture(&mut self, name: &str) {
        self.world.hazards.retain(|hazard| hazard.name.as_deref() != Some(name));
        self.world.layout.walls.retain(|wall| *wall.name != *name);
    }
}

fn with_vitals(mut unit: Unit, level: u8, health: f64, max_health: Option<f64>) -> Unit {
    unit.level = level;
    unit.max_health = max_health.unwrap_or(unit.max_health);
    unit.health = unit.max_health * health.abs();
    unit
}

fn hazard(spec: HazardSpec, now_ms: u32) -> Hazard {
    let shows_ms = spec.start_ms.unwrap_or(now_ms);
    let hurts_ms = shows_ms + spec.warn_ms;
    Hazard {
        name: Some(spec.name),
        at: spec.at.into(),
        radius: spec.radius as f32,
        shows_ms,
        hurts_ms,
        ends_ms: spec.duration_ms.map(|duration_ms| hurts_ms + duration_ms),
        damage_per_s: narrow(spec.damage_per_s),
    }
}
