//! Units come and go. A new one is made only once its placement has been committed.

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::gait::Gait;
use super::server::Departure;
use super::state::State;
use crate::bots::{Bot, Kit, Leaning};
use crate::movement::{Priority, direction};
use crate::placement::Authority;
use crate::scenario::{BotSpec, EnemySpec, EntitySpec, narrow};
use crate::scheduling::Removal;
use crate::world::{
    Arrival, BodySpec, Death, Name, PlacementReason, Purpose, Unit, UnitId, UnitKind,
};

/// A pet starts this many yards from its owner.
const PET_GAP: f32 = 2.0;

/// A unit that is waiting for its place.
#[derive(Clone, Debug, Serialize)]
pub enum Unborn {
    Bot(BotSpec),
    /// A pet, with its owner's description.
    Pet(BotSpec),
    Enemy(EnemySpec),
}

impl Unborn {
    /// Follows an edit of the unit that is waiting.
    pub(super) fn describe_as(&mut self, entity: &EntitySpec) {
        match (self, entity) {
            (Self::Bot(spec), EntitySpec::Bot(new)) => spec.clone_from(new),
            (Self::Enemy(spec), EntitySpec::Enemy(new)) => spec.clone_from(new),
            _ => {}
        }
    }
}

/// Two teams' groups are different ones, even if they are called the same.
pub(super) fn group_name(bot: &BotSpec) -> String {
    format!("{} {}", bot.team, bot.group)
}

impl State {
    /// Asks for a place for a new unit, which will replace its namesake.
    pub(super) fn spawn(&mut self, name: Name, at: Vec2, body: BodySpec, unborn: Unborn) {
        self.world.note_change(&name, Authority::Entity);
        self.world.set_body(&name, body);
        self.unborn.insert(name.clone(), unborn);
        self.send(&name, at, PlacementReason::Spawn);
    }

    pub(super) fn send(&mut self, name: &Name, to: Vec2, reason: PlacementReason) {
        if let Some(at) = self.world.request_placement(name, to, reason) {
            self.admit_arrival((name.clone(), reason, at));
        }
    }

    /// The part of a committed placement that the world cannot do by itself.
    pub(super) fn admit_arrival(&mut self, (name, reason, at): Arrival) {
        match reason {
            PlacementReason::Spawn => match self.unborn.remove(&name) {
                Some(Unborn::Bot(spec)) => self.add_bot(spec, at),
                Some(Unborn::Pet(owner)) => {
                    self.add_pet(&owner, at);
                }
                Some(Unborn::Enemy(spec)) => self.add_enemy(spec, at),
                None => {}
            },
            PlacementReason::Teleport
            | PlacementReason::LegacyTeleport
            | PlacementReason::Release => {
                if let Some(id) = self.world.find(&name).filter(|&id| self.bots.contains_key(id)) {
                    self.bots[id].reorient();
                    self.gaits.insert(id, Gait::default());
                }
            }
            PlacementReason::Summon { .. } | PlacementReason::Rise(_) => {}
        }
    }

    /// Takes out the bots whose sessions the scheduler closed on this tick.
    pub(super) fn remove_the_failed(&mut self) {
        for index in 0..self.server.scheduler.last_tick().removed.len() {
            let Removal { bot, cause, .. } = self.server.scheduler.last_tick().removed[index];
            // A pet may have gone with its owner.
            let Some(Unit { name, at, team, owner, .. }) = self.world.units.get(bot).cloned()
            else {
                continue;
            };
            self.world.note_change(&name, Authority::Session);
            self.server.departed.insert(
                name.clone(),
                Departure { at, at_ms: self.world.now_ms, team, is_pet: owner.is_some(), cause },
            );
            self.remove_unit(&name);
        }
    }

    /// Also one that has yet to be placed.
    pub(super) fn remove_unit(&mut self, name: &Name) {
        self.world.cancel_placement(name);
        self.unborn.remove(name);
        if let Some(id) = self.world.find(name) {
            self.remove_pets(id, None);
            self.world.remove(id);
            self.bots.remove(id);
            self.gaits.remove(id);
            self.server.disconnect(id);
        }
    }

    fn add_enemy(&mut self, spec: EnemySpec, at: Vec2) {
        let id = self.world.place_enemy(spec.name.clone(), spec.kind, spec.encounter(), at);
        self.set_vitals(id, spec.level, spec.health, spec.max_health);
    }

    fn add_bot(&mut self, spec: BotSpec, at: Vec2) {
        let kit = self.brains.kit(&spec);
        let is_new = self.world.find(&spec.name).is_none();
        let id = self.add_mind(spec.name.clone(), &kit, &spec, at);
        self.set_vitals(id, spec.level, spec.health, spec.max_health);
        self.follow_description(id, &spec);
        self.turn_to(id, spec.facing);
        if !is_new {
            self.remove_pets(id, self.brains.pet(&spec).map(|(name, _)| name).as_ref());
        }
        let at = spec.at.into();
        self.spawn_pet(spec, at);
    }

    /// Does nothing for a bot that has no pet.
    pub(super) fn spawn_pet(&mut self, owner: BotSpec, owner_at: Vec2) {
        if let Some((pet, kit)) = self.brains.pet(&owner) {
            self.world.set_id(&pet, owner.id.as_ref().map(|id| BotSpec::pet_name(id, &kit.title)));
            let at = owner_at + self.world.dice(&pet, Purpose::Spawn).way() * PET_GAP;
            self.spawn(pet, at, BodySpec::default(), Unborn::Pet(owner));
        }
    }

    /// Gives a bot its properties, when it is placed and after each edit. Every field is named, so
    /// that a new one cannot be forgotten.
    pub(super) fn follow_description(&mut self, id: UnitId, spec: &BotSpec) {
        let &BotSpec {
            ref name,
            leader,
            explores,
            // Its pet has these too, from `enlist` and `give_brain`.
            team: _,
            group: _,
            level: _,
            brain: _,
            class: _,
            role: _,
            // These say how it is placed. Later they belong to the fight.
            id: _,
            at: _,
            facing: _,
            health: _,
            max_health: _,
            priorities: _,
            count: _,
            spread: _,
            body: _,
        } = spec;
        self.world.units[id].is_leader = leader;
        if self.world.units[id].explores != explores {
            self.world.units[id].explores = explores;
            let dice = explores.then(|| self.world.dice(name, Purpose::Wandering));
            self.bots[id].explore_with(dice);
        }
    }

    pub(super) fn turn_to(&mut self, id: UnitId, degrees: Option<f64>) {
        if let Some(degrees) = degrees {
            self.world.units[id].facing = direction(narrow(degrees).to_radians());
        }
    }

    /// Gives a bot, or its pet, its team, group and level.
    pub(super) fn enlist(&mut self, id: UnitId, spec: &BotSpec) {
        let group = self.world.group_id(group_name(spec).into());
        let unit = &mut self.world.units[id];
        unit.team = spec.team;
        unit.group = Some(group);
        unit.level = spec.level;
        unit.is_puppet = !spec.brain.thinks();
    }

    fn add_pet(&mut self, owner: &BotSpec, at: Vec2) -> Option<()> {
        let (owner_id, (name, kit)) = (self.world.find(&owner.name)?, self.brains.pet(owner)?);
        let pet = self.add_mind(name, &kit, owner, at);
        self.world.units[pet].owner = Some(owner_id);
        Some(())
    }

    /// What a bot and its pet have in common.
    fn add_mind(&mut self, name: Name, kit: &Arc<Kit>, spec: &BotSpec, at: Vec2) -> UnitId {
        let leaning = Leaning::new(self.world.dice(&name, Purpose::Leaning));
        let mut bot = Bot::new(Arc::clone(kit), spec.brain.thinks(), leaning);
        bot.arbiter.rules = self.settings.tuning.rules;
        bot.priorities.extend(spec.priorities.iter().map(|(&name, &it)| (name, Priority(it))));

        let (kind, archetype) = (UnitKind::Bot(kit.role), Arc::clone(&kit.archetype));
        let dice = |purpose| self.world.dice(&name, purpose);
        let id = self.world.place(Unit::new(name.clone(), kind, archetype, at, dice));
        self.enlist(id, spec);
        self.bots.insert(id, bot);
        self.give_brain(id, spec);
        self.gaits.insert(id, Gait::default());
        self.server.connect(id, &name, self.world.dice(&name, Purpose::TaskCost));
        id
    }

    fn set_vitals(&mut self, id: UnitId, level: u8, health: f64, max_health: Option<f64>) {
        let unit = &mut self.world.units[id];
        unit.level = level;
        unit.max_health = max_health.unwrap_or(unit.max_health);
        unit.health = unit.max_health * health.abs();
        unit.death = (!unit.is_alive()).then_some(Death::new(self.world.now_ms, unit.at));
    }

    pub(super) fn remove_pets(&mut self, owner: UnitId, except: Option<&Name>) {
        let pets = self
            .world
            .units
            .values()
            .filter(|it| it.owner == Some(owner) && Some(&it.name) != except);
        for pet in pets.map(|it| it.name.clone()).collect::<Vec<_>>() {
            self.remove_unit(&pet);
        }
    }
}
