//! The live world, and the part of a tick that it runs by itself.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;
use slotmap::{SecondaryMap, SlotMap};

use super::enemy::Enemy;
use super::{Ground, Hazard, Layout, Name, Slot, TICK_SECONDS, Unit, UnitId, UnitKind};
use crate::perception::{Grid, GroupId, Located, Team};

#[derive(Clone, Debug, Serialize)]
pub struct World {
    /// Game time: the tick × 50.
    pub now_ms: u32,
    pub seed: u64,
    pub layout: Layout,
    /// Dead units stay until they are removed.
    pub units: SlotMap<UnitId, Unit>,
    /// Those showing and those still to come.
    pub hazards: Vec<Hazard>,
    /// What has happened since the reader last cleared this.
    #[serde(skip)]
    pub happenings: Vec<Happening>,
    pub(super) enemies: SecondaryMap<UnitId, Enemy>,
    /// The living, as they stood after the last movement. An id in it may since have gone.
    #[serde(skip)]
    pub(super) places: Grid<Place>,
    /// Empty between uses; kept so that a tick allocates nothing.
    #[serde(skip)]
    pub(super) scratch: Vec<UnitId>,
    /// Every unit, in the order of their turns.
    roster: Vec<UnitId>,
    names: BTreeMap<Name, UnitId>,
    groups: BTreeMap<Name, GroupId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Landed {
        caster: UnitId,
        slot: Slot,
        target: UnitId,
    },
    /// `share` is a fraction of the victim's maximum health.
    Hurt {
        share: f64,
        cause: Cause,
    },
    Interrupted,
    Died {
        kind: UnitKind,
        cause: Cause,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Attack(UnitId),
    Hazard,
    /// An event in the scenario.
    Script,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub id: UnitId,
    pub at: Vec2,
    pub team: Team,
}

impl Located for Place {
    fn at(&self) -> Vec2 {
        self.at
    }
}

impl World {
    pub fn new(layout: Layout, seed: u64) -> Self {
        Self {
            now_ms: 0,
            seed,
            layout,
            units: SlotMap::with_key(),
            hazards: Vec::new(),
            happenings: Vec::new(),
            enemies: SecondaryMap::new(),
            places: Grid::default(),
            scratch: Vec::new(),
            roster: Vec::new(),
            names: BTreeMap::new(),
            groups: BTreeMap::new(),
        }
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground { layout: &self.layout, units: &self.units }
    }

    pub fn find(&self, name: &str) -> Option<UnitId> {
        self.names.get(name).copied()
    }

    /// Whether a unit, a hazard or a wall has this name.
    pub fn has_thing(&self, name: &str) -> bool {
        self.names.contains_key(name)
            || self.hazards.iter().any(|hazard| hazard.name.as_deref() == Some(name))
            || self.layout.walls.iter().any(|wall| *wall.name == *name)
    }

    /// Every unit, in the order in which they were placed.
    pub fn roster(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.roster.iter().map(|&id| (id, &self.units[id]))
    }

    /// Groups are numbered from 0, as they are first named.
    pub fn group_id(&mut self, name: Name) -> GroupId {
        let next = GroupId(self.groups.len() as u32);
        *self.groups.entry(name).or_insert(next)
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Adds a unit, or replaces the one of the same name, whose id and enemies it inherits.
    pub fn place(&mut self, unit: Unit) -> UnitId {
        let (name, kind) = (unit.name.clone(), unit.kind);
        let id = if let Some(id) = self.find(&name) {
            self.units[id] = unit;
            id
        } else {
            let id = self.units.insert(unit);
            self.roster.push(id);
            self.names.insert(name.clone(), id);
            id
        };
        if let UnitKind::Enemy(kind) = kind {
            self.enemies.insert(id, Enemy::new(kind, &name, self.seed));
        }
        id
    }

    pub fn remove(&mut self, id: UnitId) {
        if let Some(unit) = self.units.remove(id) {
            self.names.remove(&unit.name);
            self.enemies.remove(id);
            self.roster.retain(|&listed| listed != id);
        }
    }

    /// Kills a unit that was alive.
    pub fn kill(&mut self, id: UnitId, cause: Cause) {
        let unit = &mut self.units[id];
        (unit.health, unit.cast, unit.target, unit.combat_ends_ms) = (0.0, None, None, 0);
        unit.auras.0.clear();
        self.happenings.push(Happening::Died { kind: unit.kind, cause });
    }

    /// Everything that follows the bots' movement: enemies, casts, swings, auras and hazards.
    pub fn fight(&mut self) {
        self.index_places();
        self.for_each_living(|world, id| {
            if world.enemies.contains_key(id) {
                world.run_enemy(id);
            }
        });
        self.for_each_living(|world, id| {
            world.units[id].pass_time(world.now_ms);
            world.fight_on(id);
            world.pulse_auras(id);
        });
        self.burn();
    }

    fn for_each_living(&mut self, mut act: impl FnMut(&mut Self, UnitId)) {
        for turn in 0..self.roster.len() {
            let id = self.roster[turn];
            if self.units[id].is_alive() {
                act(self, id);
            }
        }
    }

    /// Area spells and hazards look units up by place, so this has to follow any movement.
    pub fn index_places(&mut self) {
        let living = self.units.iter().filter(|(_, unit)| unit.is_alive());
        self.places.rebuild(living.map(|(id, unit)| Place { id, at: unit.at, team: unit.team() }));
    }

    fn burn(&mut self) {
        let now_ms = self.now_ms;
        self.hazards.retain(|hazard| !hazard.is_over(now_ms));
        self.units.values_mut().for_each(|unit| unit.in_hazard = false);
        let mut inside = std::mem::take(&mut self.scratch);
        for index in 0..self.hazards.len() {
            let hazard = &self.hazards[index];
            if !hazard.is_showing(now_ms) {
                continue;
            }
            let rate = if hazard.is_hurting(now_ms) { hazard.damage_per_s } else { 0.0 };
            inside.extend(self.places.within(hazard.at, hazard.radius).map(|near| near.id));
            for id in inside.drain(..) {
                let unit = &mut self.units[id];
                unit.in_hazard = unit.role().is_some() && unit.is_alive();
                if unit.in_hazard && rate > 0.0 {
                    let damage = rate * TICK_SECONDS * unit.max_health as f32;
                    self.hurt(id, damage, Cause::Hazard);
                }
            }
        }
        self.scratch = inside;
    }
}
