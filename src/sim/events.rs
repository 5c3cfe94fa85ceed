//! Makes a scenario's things and events real.

use std::sync::Arc;

use glam::Vec2;

use super::metrics::Gait;
use super::state::State;
use crate::bots::{Bot, Kit};
use crate::movement::Priority;
use crate::scenario::{Action, BotSpec, EnemySpec, Event, MarkerSpec, Thing, WallSpec};
use crate::world::{
    Cause, Death, Dice, Faction, Marker, MarkerKind, Name, Purpose, Unit, UnitId, UnitKind, Wall,
};

/// Where a pet starts, from its owner.
const PET_OFFSET: Vec2 = Vec2::new(-1.0, 1.7);

impl State {
    /// Applies the events whose time has come.
    pub(super) fn apply_events(&mut self, events: &[Event]) {
        let first = self.next_event;
        while let Some(event) =
            events.get(self.next_event).filter(|it| it.at_ms <= self.world.now_ms)
        {
            self.next_event += 1;
            // An event about something that is not there at the moment does nothing.
            let _: Option<()> = self.apply(&event.action, event.at_ms);
        }
        if self.next_event > first {
            self.world.index_places();
        }
    }

    /// Adds a single thing. A unit replaces its namesake.
    pub(super) fn add(&mut self, thing: Thing) {
        match thing {
            Thing::Bot(bot) => self.add_bot(bot),
            Thing::Enemy(enemy) => self.add_enemy(enemy),
            Thing::Marker(MarkerSpec { name, kind, at, team, opens }) => {
                let team = team.or((kind == MarkerKind::Flag).then_some(Faction::Red));
                let marker =
                    Marker::new(Some(name), kind, self.world.layout.standing_room(at.into()));
                self.world.markers.push(Marker { team, opens, ..marker });
            }
            Thing::Hazard(spec) => self.world.hazards.push(spec.placed_at(self.world.now_ms)),
            Thing::Wall(WallSpec { name, from, to }) => {
                self.world.layout.walls.push(Wall { name, from: from.into(), to: to.into() });
            }
        }
    }

    pub(super) fn apply(&mut self, action: &Action, at_ms: u32) -> Option<()> {
        match action {
            Action::Order(order) => self.give_order(order, at_ms)?,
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
                self.remove_unit(self.world.find(name)?);
            }
        }
        Some(())
    }

    fn add_enemy(&mut self, spec: EnemySpec) {
        let mut encounter = spec.kind.encounter().clone();
        encounter.mechanics = spec.mechanics.unwrap_or(encounter.mechanics);
        (encounter.phases, encounter.is_heroic, encounter.drops_loot) =
            (spec.phases, spec.heroic, spec.loot);
        let id = self.world.place_enemy(spec.name, spec.kind, encounter, spec.at.into());
        self.set_vitals(id, spec.level, spec.health, spec.max_health);
    }

    fn add_bot(&mut self, spec: BotSpec) {
        let kit = spec.kit().expect("a scenario's classes and roles have been checked");
        let id = self.add_mind(spec.name.clone(), kit, &spec, spec.at.into());
        self.set_vitals(id, spec.level, spec.health, spec.max_health);
        self.world.units[id].is_leader = spec.leader;
        if spec.explores {
            self.bots[id].explore_with(Dice::new(self.world.seed, &spec.name, Purpose::Wandering));
        }
        let pet = spec.pet();
        self.remove_pets(id, pet.as_ref().map(|(name, _)| name));
        if let Some((name, kit)) = pet {
            let pet = self.add_mind(name, kit, &spec, Vec2::from(spec.at) + PET_OFFSET);
            (self.world.units[pet].owner, self.world.units[pet].level) = (Some(id), spec.level);
        }
    }

    /// What a bot and its pet have in common.
    fn add_mind(&mut self, name: Name, kit: &Arc<Kit>, spec: &BotSpec, at: Vec2) -> UnitId {
        let mut bot = Bot::new(Arc::clone(kit), spec.brain, &name);
        bot.arbiter.rules = self.settings.tuning.rules;
        bot.priorities.extend(spec.priorities.iter().map(|(&name, &it)| (name, Priority(it))));

        let (kind, at) = (UnitKind::Bot(kit.role), self.world.layout.standing_room(at));
        let mut unit = Unit::new(name, kind, Arc::clone(&kit.archetype), at, self.world.seed);
        unit.team = spec.team;
        unit.group = Some(self.world.group_id(format!("{} {}", spec.team, spec.group).into()));
        let id = self.world.place(unit);
        self.bots.insert(id, bot);
        self.gaits.insert(id, Gait::default());
        id
    }

    fn set_vitals(&mut self, id: UnitId, level: u8, health: f64, max_health: Option<f64>) {
        let unit = &mut self.world.units[id];
        (unit.level, unit.max_health) = (level, max_health.unwrap_or(unit.max_health));
        unit.health = unit.max_health * health.abs();
        unit.death = (!unit.is_alive()).then_some(Death {
            at_ms: self.world.now_ms,
            corpse: unit.at,
            is_ghost: false,
        });
    }

    fn remove_unit(&mut self, id: UnitId) {
        self.remove_pets(id, None);
        self.world.remove(id);
        self.bots.remove(id);
        self.gaits.remove(id);
    }

    fn remove_pets(&mut self, owner: UnitId, except: Option<&Name>) {
        // Nothing has a pet yet while the scene is being built, and looking would take n² time.
        if self.next_event > 0 {
            let pets = self
                .world
                .roster()
                .filter(|(_, it)| it.owner == Some(owner) && Some(&it.name) != except);
            pets.map(|(id, _)| id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.remove_unit(id));
        }
    }

    /// Any health above 0 also brings the dead back.
    fn set_health(&mut self, id: UnitId, share: f64) {
        if share > 0.0 {
            self.world.revive(id, share);
        } else if self.world.units[id].is_alive() {
            self.world.kill(id, Cause::Script);
        }
    }

    /// Removes the hazard, marker or wall of this name, if there is one.
    fn remove_fixture(&mut self, name: &str) {
        self.world.hazards.retain(|hazard| hazard.name.as_deref() != Some(name));
        self.world.markers.retain(|marker| marker.name.as_deref() != Some(name));
        self.world.layout.walls.retain(|wall| *wall.name != *name);
    }
}
