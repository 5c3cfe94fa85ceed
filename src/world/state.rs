//! The live world, and the part of a tick that it runs by itself.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use slotmap::{SecondaryMap, SlotMap};

use super::enemy::Enemy;
use super::hazard_index::HazardIndex;
use super::threat::Opponents;
use super::{
    DamageCause, Death, Dice, Faction, Ground, Happening, Hazard, Marker, MarkerKind, Name,
    PlacementReason, Placements, Purpose, SceneLayout, Unit, UnitId, WorldMark, name_hash,
};
use crate::perception::{Grid, GroupId, Located};
use crate::placement::Authority;

#[derive(Clone, Debug, Serialize)]
pub struct World {
    /// Game time: the tick × 50.
    pub now_ms: u32,
    pub seed: u64,
    pub layout: SceneLayout,
    /// Dead units stay until they are removed.
    pub units: SlotMap<UnitId, Unit>,
    /// The hazards that are showing, and those still to come.
    pub hazards: Vec<Hazard>,
    pub marks: Vec<WorldMark>,
    pub markers: Vec<Marker>,
    pub placing: Placements,
    /// What has happened since the reader last cleared this.
    #[serde(skip)]
    pub happenings: Vec<Happening>,
    /// Boxed, since the map has a slot for each bot too.
    pub(super) enemies: SecondaryMap<UnitId, Box<Enemy>>,
    pub(super) opponents: SecondaryMap<UnitId, Opponents>,
    /// The living, as they stood after the last movement. An id in it may since have gone.
    #[serde(skip)]
    pub(super) places: Grid<UnitPlace>,
    /// The bots among them, in the same order.
    #[serde(skip)]
    pub(super) bot_places: Grid<UnitPlace>,
    /// Holds from the start of [`fight`](Self::fight) until the tick's events.
    #[serde(skip)]
    pub(super) hazard_index: HazardIndex,
    /// Each a hazard's index and a bot's among `bot_places`. Empty between uses, as `scratch` is.
    #[serde(skip)]
    pub(super) burns: Vec<(usize, usize)>,
    /// Empty between uses; kept so that a tick allocates nothing.
    #[serde(skip)]
    pub(super) scratch: Vec<UnitId>,
    /// Every unit, in the order of placing. It is for lists that people read, and decides nothing.
    pub(super) roster: Vec<UnitId>,
    /// These three seldom change, so checkpoints share them until they do.
    pub(super) turns: Arc<Vec<UnitId>>,
    names: Arc<BTreeMap<Name, UnitId>>,
    pub(super) groups: Arc<BTreeMap<Name, GroupId>>,
    /// The id that keys a unit's dice, by its name, where the two differ.
    #[serde(skip)]
    ids: BTreeMap<Name, Name>,
    /// The [`Unit::crowd`] of each unit that has yet to be placed.
    #[serde(skip)]
    crowds: BTreeMap<Name, NonZeroU32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct UnitPlace {
    pub id: UnitId,
    pub at: Vec2,
    pub team: Faction,
    pub lot: u32,
}

impl Located for UnitPlace {
    fn at(&self) -> Vec2 {
        self.at
    }
}

impl World {
    pub fn new(half_size: Vec2, seed: u64) -> Self {
        Self {
            now_ms: 0,
            seed,
            layout: SceneLayout::new(
                half_size,
                Dice::new(seed, "", Purpose::Orientation).orientation(),
            ),
            units: SlotMap::with_key(),
            hazards: Vec::new(),
            marks: Vec::new(),
            markers: Vec::new(),
            placing: Placements::new(),
            happenings: Vec::new(),
            enemies: SecondaryMap::new(),
            places: Grid::default(),
            bot_places: Grid::default(),
            hazard_index: HazardIndex::default(),
            burns: Vec::new(),
            opponents: SecondaryMap::new(),
            scratch: Vec::new(),
            roster: Vec::new(),
            turns: Arc::default(),
            names: Arc::default(),
            groups: Arc::default(),
            ids: BTreeMap::new(),
            crowds: BTreeMap::new(),
        }
    }

    /// Makes room for just so many units. The lists would otherwise grow to twice what they need.
    pub fn reserve(&mut self, units: usize) {
        self.units.reserve(units);
        self.roster.reserve_exact(units);
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground { layout: &self.layout, units: &self.units }
    }

    pub fn find(&self, name: &str) -> Option<UnitId> {
        self.names.get(name).copied()
    }

    pub fn names(&self) -> &BTreeMap<Name, UnitId> {
        &self.names
    }

    /// Has to come before the unit is placed. Without an id, its name is that.
    pub fn set_id(&mut self, name: &Name, id: Option<Name>) {
        self.ids.remove(name);
        self.ids.extend(id.map(|id| (name.clone(), id)));
    }

    /// Says that a unit is one of those that a `count` makes. Has to come before it is placed.
    pub fn set_crowd(&mut self, name: &Name, crowd: &str) {
        self.crowds.insert(name.clone(), name_hash(crowd));
    }

    pub fn id_of<'a>(&'a self, name: &'a str) -> &'a str {
        self.ids.get(name).map_or(name, |id| id)
    }

    /// A unit's stream for one purpose, from its beginning.
    pub fn dice(&self, name: &str, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.id_of(name), purpose)
    }

    /// Whether a unit, a hazard, a marker or a wall has this name.
    pub fn has_entity(&self, name: &str) -> bool {
        self.names.contains_key(name)
            || self.hazards.iter().any(|hazard| hazard.name.as_deref() == Some(name))
            || self.markers.iter().any(|marker| marker.name.as_deref() == Some(name))
            || self.layout.walls.iter().chain(&self.layout.lowered).any(|wall| *wall.name == *name)
    }

    /// Every unit, in the order in which they were placed.
    pub fn roster(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.roster.iter().map(|&id| (id, &self.units[id]))
    }

    /// The entries of all enemies' threat tables.
    pub fn threat_count(&self) -> usize {
        self.enemies.values().map(|enemy| enemy.threat.entries().len()).sum()
    }

    /// Groups are numbered from 0, as they are first named.
    pub fn group_id(&mut self, name: Name) -> GroupId {
        let next = GroupId(self.groups.len() as u32);
        *Arc::make_mut(&mut self.groups).entry(name).or_insert(next)
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Adds a unit, or replaces the one of the same name, whose id and enemies it inherits.
    pub fn place(&mut self, mut unit: Unit) -> UnitId {
        let name = unit.name.clone();
        unit.crowd = self.crowds.remove(&name);
        if let Some(id) = self.find(&name) {
            self.units[id] = unit;
            self.enemies.remove(id);
            return id;
        }
        let id = self.units.insert(unit);
        self.roster.push(id);
        Arc::make_mut(&mut self.names).insert(name, id);
        id
    }

    pub fn remove(&mut self, id: UnitId) {
        if let Some(unit) = self.units.remove(id) {
            Arc::make_mut(&mut self.names).remove(&unit.name);
            self.enemies.remove(id);
            self.opponents.remove(id);
            self.roster.retain(|&listed| listed != id);
            Arc::make_mut(&mut self.turns).retain(|&listed| listed != id);
        }
    }

    /// Kills a unit that was alive.
    pub fn kill(&mut self, id: UnitId, cause: DamageCause) {
        let unit = &mut self.units[id];
        unit.health = 0.0;
        unit.cast = None;
        unit.target = None;
        unit.combat_ends_ms = 0;
        unit.auras.0.clear();
        unit.death = Some(Death::new(self.now_ms, unit.at));
        unit.knocked = None;
        unit.charges = 0;
        self.happenings.push(Happening::Died { unit: id, cause });
        if self.enemies.get(id).is_some_and(|enemy| enemy.encounter.drops_loot) {
            self.markers.push(Marker::new(None, MarkerKind::Loot, unit.at));
        }
        self.note_change(&self.units[id].name.clone(), Authority::FinalState);
    }

    /// Sends a dead bot's ghost to the nearest graveyard of its team, or else to the arena's edge.
    /// Says whether it has got there.
    pub fn release(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let is_ours = |it: &&Marker| {
            it.kind == MarkerKind::Graveyard && it.team.is_none_or(|team| team == unit.team)
        };
        let graveyards = self.markers.iter().filter(is_ours).map(|it| it.at);
        let (at, name, Vec2 { x, y }) = (unit.at, unit.name.clone(), self.layout.half_size);
        let edges = [at.with_x(x), at.with_x(-x), at.with_y(y), at.with_y(-y)];
        let to = self.layout.nearest(at, graveyards).or(self.layout.nearest(at, edges));
        to.and_then(|to| self.request_placement(&name, to, PlacementReason::Release)).is_some()
    }

    /// Gives a unit a share of its health. A dead one has to be placed first, where it lies.
    pub fn set_health(&mut self, id: UnitId, share: f64) {
        let unit = &self.units[id];
        match (unit.is_alive(), share > 0.0) {
            (true, true) => self.revive(id, share),
            (true, false) => self.kill(id, DamageCause::Script),
            (false, true) => {
                _ = self.request_placement(
                    &unit.name.clone(),
                    unit.at,
                    PlacementReason::Rise(share),
                )
            }
            (false, false) => {}
        }
    }

    pub(super) fn revive(&mut self, id: UnitId, share: f64) {
        let unit = &mut self.units[id];
        unit.health = unit.max_health * share;
        unit.death = None;
    }

    /// Everything that follows the bots' movement: enemies, casts, swings, auras and hazards.
    pub fn fight(&mut self) {
        self.index_places();
        self.index_hazards();
        self.in_turn(|world, id| {
            if world.enemies.contains_key(id) && world.units[id].is_alive() {
                world.run_enemy(id);
            }
        });
        self.in_turn(|world, id| {
            if world.units[id].is_alive() {
                world.units[id].pass_time(world.now_ms);
                world.fight_on(id);
                world.pulse_auras(id);
            }
        });
        self.burn();
        self.burst_marks();
        self.touch_markers();
    }

    fn in_turn(&mut self, mut act: impl FnMut(&mut Self, UnitId)) {
        for &id in self.turns().iter() {
            act(self, id);
        }
    }

    /// Area spells and hazards look units up by place, so this has to follow any movement.
    pub fn index_places(&mut self) {
        let living =
            self.turns.iter().map(|&id| (id, &self.units[id])).filter(|it| it.1.is_alive());
        self.places.rebuild(living.map(|(id, it)| UnitPlace {
            id,
            at: it.at,
            team: it.team,
            lot: it.lot,
        }));
        for (id, enemy) in &mut self.enemies {
            enemy.listed_at = Some(&self.units[id]).filter(|it| it.is_alive()).map(|it| it.at);
        }
        self.bot_places
            .select_from(&self.places, |_, it| Some(*it).filter(|it| it.team != Faction::Enemies));
    }
}
