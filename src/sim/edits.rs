//! Changes a thing's properties in mid-run. All else about it goes on as it was: its place, its
//! share of health, its mana, its cooldowns, its target and its dice.

use std::sync::Arc;

use super::state::State;
use crate::bots::Kit;
use crate::scenario::{BotSpec, EnemySpec, EntitySpec, HazardSpec, MarkerSpec, Patch, WallSpec};
use crate::world::{Marker, Name, SceneLayout, UnitId, UnitKind};

impl State {
    pub(super) fn edit(&mut self, name: &Name, set: &Patch) -> Option<()> {
        let before = Arc::clone(self.placed.get(name)?);
        let after = set.applied_to(&before.entity).expect("a scenario's edits have been checked");
        match (&before.entity, &after) {
            _ if let Some(waiting) = self.unborn.get_mut(name) => waiting.describe_as(&after),
            (EntitySpec::Bot(old), EntitySpec::Bot(new)) => {
                self.edit_bot(old, new);
            }
            (_, EntitySpec::Enemy(new)) => {
                self.edit_enemy(new);
            }
            (EntitySpec::Hazard(old), EntitySpec::Hazard(new)) => {
                self.edit_hazard(old, new, before.at_ms)
            }
            (_, EntitySpec::Wall(new)) => {
                self.edit_wall(new);
            }
            (_, EntitySpec::Marker(new)) => {
                self.edit_marker(new);
            }
            (_, EntitySpec::Bot(_) | EntitySpec::Hazard(_)) => {
                unreachable!("a patch keeps a thing's sort")
            }
        }
        self.placed.set(after, before.at_ms);
        Some(())
    }

    fn edit_bot(&mut self, old: &BotSpec, new: &BotSpec) -> Option<()> {
        let id = self.world.find(&new.name)?;
        self.change_kit(id, self.brains.kit(new));
        let (unit, bot) = (&mut self.world.units[id], &mut self.bots[id]);
        if old.brain.thinks() != new.brain.thinks() {
            unit.target = None;
            bot.set_brain(new.brain.thinks(), self.world.now_ms);
        }
        unit.set_max_health(new.max_health);
        self.follow_description(id, new);
        self.turn_to(id, new.facing.filter(|_| new.facing != old.facing));
        self.enlist(id, new);
        let is_another = (&old.brain, &old.class, old.role, &old.group)
            != (&new.brain, &new.class, new.role, &new.group);
        if is_another {
            self.give_brain(id, new);
        }

        let (pet, pet_kit) = self.brains.pet(new).unzip();
        self.remove_pets(id, pet.as_ref());
        match self.world.find(pet.as_ref()?) {
            Some(pet) if self.world.units[pet].owner == Some(id) => {
                self.enlist(pet, new);
                if is_another {
                    self.change_kit(pet, pet_kit?);
                    self.give_brain(pet, new);
                }
            }
            None if self.brains.pet(old).map(|(name, _)| name) != pet => {
                self.spawn_pet(new.clone(), self.world.units[id].at);
            }
            _ => {}
        }
        Some(())
    }

    /// Another brain's kit has the same spells, and so their cooldowns go on.
    fn change_kit(&mut self, id: UnitId, kit: Arc<Kit>) {
        let (unit, bot) = (&mut self.world.units[id], &mut self.bots[id]);
        if !Arc::ptr_eq(&unit.archetype, &kit.archetype) {
            unit.change_body(UnitKind::Bot(kit.role), Arc::clone(&kit.archetype), |_| None);
        }
        if !Arc::ptr_eq(&bot.kit, &kit) {
            bot.change_kit(kit);
        }
    }

    fn edit_enemy(&mut self, new: &EnemySpec) -> Option<()> {
        let id = self.world.find(&new.name)?;
        self.world.change_encounter(id, new.kind, new.encounter());
        self.world.units[id].set_max_health(new.max_health);
        self.world.units[id].level = new.level;
        Some(())
    }

    /// One that has burnt out comes back if the edit makes it last longer.
    fn edit_hazard(&mut self, old: &HazardSpec, new: &HazardSpec, placed_ms: u32) {
        let (old, new) = (old.placed_at(placed_ms), new.placed_at(placed_ms));
        match self.world.hazards.iter_mut().find(|hazard| hazard.name == new.name) {
            Some(hazard) => *hazard = hazard.edited(&old, new, self.world.now_ms),
            None if !new.is_over(self.world.now_ms) => self.world.hazards.push(new),
            None => {}
        }
    }

    fn edit_wall(&mut self, new: &WallSpec) -> Option<()> {
        let SceneLayout { walls, lowered, .. } = &mut self.world.layout;
        let wall = walls.change().iter_mut().chain(lowered).find(|wall| wall.name == new.name)?;
        wall.from = new.from.into();
        wall.to = new.to.into();
        wall.during = new.during;
        Some(())
    }

    fn edit_marker(&mut self, new: &MarkerSpec) -> Option<()> {
        let fresh = self.marker(new.clone());
        let marker = self.world.markers.iter_mut().find(|marker| marker.name == fresh.name)?;
        let carrier =
            marker.carrier.filter(|_| (marker.kind, marker.team) == (fresh.kind, fresh.team));
        *marker = Marker { carrier, back_ms: marker.back_ms, ..fresh };
        Some(())
    }
}
