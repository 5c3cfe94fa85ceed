//! The copy of the world that bots think about.

mod neighbours;
mod party;
mod unit;

use std::sync::LazyLock;

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use super::crowds::{MOST_HAZARDS, MOST_SEEN};
use super::hazard_index::HazardIndex;
use super::layout::Poses;
use super::{EnemyKind, Hazard, Marker, MarkerKind, UnitId, UnitKind, World, WorldMark};
use crate::movement::Pose;
use crate::perception::{Grid, GroupId, Located, SnapshotGrid};
use neighbours::Neighbours;
pub use party::Party;
pub use unit::UnitSnapshot;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Snapshot {
    /// When the published copy was taken; `None` before the first.
    pub taken_ms: Option<u32>,
    /// Whether any elite or boss is about, which marks the scene as a dungeon.
    pub has_elites: bool,
    pub has_flags: bool,
    pub marks: Vec<WorldMark>,
    pub markers: Vec<Marker>,
    /// Bots on the blue and the red team, pets aside.
    pub players: [u32; 2],
    units: SnapshotGrid<UnitSnapshot>,
    /// Those that are showing, and the areas of casts that can be stepped out of.
    hazards: Vec<Hazard>,
    /// The enemies that are not yet fighting, and would be if a bot came near.
    idle_enemies: Grid<IdleEnemy>,
    widest_aggro: f32,
    /// The groups, by `GroupId`.
    groups: Vec<Party>,
    /// Where each unit is among the published items.
    #[serde(skip)]
    index: SecondaryMap<UnitId, u32>,
    #[serde(skip)]
    neighbours: Neighbours,
    #[serde(skip)]
    hazard_index: HazardIndex,
    /// Kept only so that publishing allocates nothing.
    #[serde(skip)]
    roll_call: Vec<Listed>,
}

/// An idle enemy, and the ground that it watches.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct IdleEnemy {
    pub id: UnitId,
    pub at: Vec2,
    pub aggro_range: f32,
}

/// A unit that is about to be copied.
#[derive(Clone, Copy, Debug)]
struct Listed {
    id: UnitId,
    at: Vec2,
}

impl Snapshot {
    /// Copies the world into the hidden buffers, and swaps them in.
    pub fn publish(&mut self, world: &World) {
        self.taken_ms = Some(world.now_ms);
        self.marks.clone_from(&world.marks);
        self.markers.clone_from(&world.markers);
        self.has_flags = self.markers.iter().any(|it| it.kind == MarkerKind::Flag);
        self.call_roll(world);
        let see = |&Listed { id, .. }: &Listed| UnitSnapshot::of(id, &world.units[id], world);
        self.units.write_from(&self.roll_call, see);
        self.units.swap();

        let units = self.units.published().items();
        self.index.extend(units.iter().map(UnitSnapshot::id).zip(0..));
        self.neighbours.rebuild(units, &world.turns, &self.index, &self.groups);
        self.neighbours.list_hostiles(self.units.published(), self.players);
        let idle = units.iter().filter(|it| it.aggro_range > 0.0);
        self.idle_enemies.rebuild(idle.map(|it| IdleEnemy {
            id: it.id(),
            at: it.at(),
            aggro_range: it.aggro_range,
        }));
        let ranges = self.idle_enemies.items().iter().map(|it| it.aggro_range);
        self.widest_aggro = ranges.fold(0.0, f32::max);

        self.hazards.clear();
        self.hazards.extend(world.hazards.iter().filter(|it| it.is_showing(world.now_ms)).cloned());
        self.hazards.extend(units.iter().filter_map(|it| world.announced_area(it.id(), it.cast?)));
        self.hazard_index.rebuild(&self.hazards, world.now_ms);
    }

    /// Lists the units, and sums up the groups and the teams.
    fn call_roll(&mut self, world: &World) {
        self.groups.clear();
        self.groups.resize(world.group_count(), Party::default());
        (self.has_elites, self.players) = (false, [0; 2]);
        self.roll_call.clear();
        for &id in world.turns.iter() {
            let unit = &world.units[id];
            self.has_elites |=
                matches!(unit.kind, UnitKind::Enemy(EnemyKind::Elite | EnemyKind::Boss));
            if unit.is_player() {
                self.players[unit.team as usize] += 1;
            }
            if let Some(attacked) = unit.target.and_then(|it| world.units.get(it)?.group) {
                self.groups[attacked.0 as usize].add_attacker(id, unit, world);
            }
            if let Some(own) = unit.group.filter(|_| unit.is_player()) {
                self.groups[own.0 as usize].add_member(id, world);
            }
            self.roll_call.push(Listed { id, at: unit.at });
        }
    }

    pub fn units(&self) -> &Grid<UnitSnapshot> {
        self.units.published()
    }

    pub fn is_pvp(&self) -> bool {
        self.players.iter().all(|&count| count > 0)
    }

    #[inline]
    pub fn get(&self, id: UnitId) -> Option<&UnitSnapshot> {
        self.units().items().get(*self.index.get(id)? as usize).filter(|seen| seen.id() == id)
    }

    fn index_of(&self, id: UnitId) -> Option<u32> {
        self.get(id).map(|_| self.index[id])
    }

    #[inline]
    pub fn living(&self, id: UnitId) -> Option<&UnitSnapshot> {
        self.get(id).filter(|seen| seen.contact.alive)
    }

    /// The hazards that are, or soon will be, within `range` of a place; of very many, only some.
    pub fn hazards_near(&self, at: Vec2, range: f32, now_ms: u32) -> impl Iterator<Item = &Hazard> {
        let near = self.hazard_index.near(at, range).map(|index| &self.hazards[index]);
        let is_near = move |it: &&Hazard| !it.is_over(now_ms) && it.gap(at, now_ms) <= range;
        near.filter(is_near).take(MOST_HAZARDS)
    }

    /// The bots that have a flag.
    #[inline]
    pub fn carriers(&self) -> impl Iterator<Item = UnitId> {
        let markers = if self.has_flags { &self.markers[..] } else { &[] };
        markers.iter().filter_map(|it| it.carrier)
    }

    pub fn has_idle_enemies(&self) -> bool {
        !self.idle_enemies.items().is_empty()
    }

    /// The idle enemies that would notice a bot somewhere within `range` of a place, but for walls.
    pub fn idle_enemies_near(&self, at: Vec2, range: f32) -> impl Iterator<Item = &IdleEnemy> {
        let near = self.idle_enemies.sample(at, range + self.widest_aggro, MOST_SEEN, 0);
        near.filter(move |it| it.at.distance(at) <= range + it.aggro_range)
    }

    /// Empty for a group that is newer than the snapshot.
    #[inline]
    pub fn party(&self, group: Option<GroupId>) -> &Party {
        static EMPTY: LazyLock<Party> = LazyLock::new(Party::default);
        group.and_then(|group| self.groups.get(group.0 as usize)).unwrap_or_else(|| &EMPTY)
    }
}

impl Poses for Snapshot {
    fn pose(&self, unit: UnitId) -> Option<Pose> {
        self.living(unit).map(UnitSnapshot::pose)
    }
}

impl Located for IdleEnemy {
    fn at(&self) -> Vec2 {
        self.at
    }
}

impl Located for Listed {
    fn at(&self) -> Vec2 {
        self.at
    }
}
