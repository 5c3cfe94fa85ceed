//! The copy of the world that bots think about.

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use super::layout::Poses;
use super::neighbours::NeighbourIndex;
use super::timers::BossTimers;
use super::{BossState, Hazard, LONGEST_FORECAST_MS, Mark, Marker, Seen, UnitId, World};
use crate::movement::Pose;
use crate::perception::{Contact, Grid, GroupId, Located, SnapshotGrid};
use crate::scoring::Role;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Snapshot {
    /// When the published copy was taken; `None` before the first.
    pub taken_ms: Option<u32>,
    /// Whether any elite or boss is about, which marks the scene as a dungeon.
    pub has_elites: bool,
    pub marks: Vec<Mark>,
    pub markers: Vec<Marker>,
    /// Bots on the blue and the red team, pets aside.
    pub players: [u32; 2],
    units: SnapshotGrid<Seen>,
    hazards: SnapshotGrid<Hazard>,
    widest_hazard: f32,
    /// The enemies that are not yet fighting, and would be if a bot came near.
    idle_enemies: SnapshotGrid<Seen>,
    widest_aggro: f32,
    /// The groups, by `GroupId`.
    groups: Vec<Party>,
    /// Where each unit is among the published items.
    #[serde(skip)]
    index: SecondaryMap<UnitId, usize>,
    #[serde(skip)]
    neighbours: NeighbourIndex,
}

/// A group, summed up.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Party {
    /// The number of members, with the dead and without pets.
    pub size: u32,
    /// The living member that is named as leader, or else the first tank, or else the first member.
    pub leader: Option<UnitId>,
    pub tank: Option<UnitId>,
    /// The first enemy that is attacking one of them.
    pub attacker: Option<UnitId>,
    /// The state of the boss that is attacking them.
    pub boss_state: Option<BossState>,
    pub boss_timers: Option<BossTimers>,
    /// When the fight of its longest-standing attacker began.
    pub fight_began_ms: Option<u32>,
    /// The most that a living member lacks of its health or mana, as a share. Puppets aside.
    pub weariness: f32,
    /// Whether a member is dead. Puppets aside.
    pub has_fallen: bool,
    has_named_leader: bool,
}

impl Snapshot {
    /// Copies the world into the hidden buffers, and swaps them in.
    pub fn publish(&mut self, world: &World) {
        self.taken_ms = Some(world.now_ms);
        self.groups.clear();
        self.groups.resize(world.group_count(), Party::default());
        (self.has_elites, self.players) = (false, [0; 2]);
        self.marks.clone_from(&world.marks);
        self.markers.clone_from(&world.markers);
        self.units.write(world.roster().map(|(id, unit)| {
            let mut seen = Seen::of(id, unit, world);
            self.has_elites |= seen.contact.elite || seen.contact.boss;
            seen.rank = tally(&mut self.groups, &seen, world);
            if unit.is_player() {
                self.players[unit.team as usize] += 1;
            }
            seen
        }));
        self.units.swap();
        for (place, seen) in self.units.published().items().iter().enumerate() {
            self.index.insert(seen.id(), place);
        }
        self.neighbours.rebuild(self.units.published().items(), self.groups.len());

        let idle = || self.units.published().items().iter().filter(|it| it.aggro_range > 0.0);
        self.widest_aggro = idle().map(|it| it.aggro_range).fold(0.0, f32::max);
        self.idle_enemies.write(idle().copied());
        self.idle_enemies.swap();

        let showing = || world.hazards.iter().filter(|hazard| hazard.is_showing(world.now_ms));
        self.widest_hazard =
            showing().map(|hazard| hazard.extent(world.now_ms)).fold(0.0, f32::max);
        self.hazards.write(showing().cloned());
        self.hazards.swap();
    }

    pub fn units(&self) -> &Grid<Seen> {
        self.units.published()
    }

    /// Visits the units within `range` of a bot, in the grid's order. It may leave out those that are
    /// neither in the bot's group, nor its `target`, nor in a fight that could be its own.
    pub fn for_each_near(
        &self,
        me: &Seen,
        target: Option<UnitId>,
        range: f32,
        scratch: &mut Vec<u32>,
        visit: impl FnMut(&Seen),
    ) {
        let Some(circle) = me.contact.group.and_then(|group| self.neighbours.of(group)) else {
            return self.units().within(me.at(), range).for_each(visit);
        };
        scratch.clear();
        scratch.extend(circle);
        scratch.extend(target.and_then(|id| self.index.get(id)).map(|&index| index as u32));
        scratch.sort_unstable();
        scratch.dedup();
        let units = scratch.iter().filter_map(|&index| self.units().items().get(index as usize));
        units.filter(|seen| seen.at().distance_squared(me.at()) <= range * range).for_each(visit);
    }

    pub fn is_pvp(&self) -> bool {
        self.players.iter().all(|&count| count > 0)
    }

    pub fn get(&self, id: UnitId) -> Option<&Seen> {
        self.units().items().get(*self.index.get(id)?).filter(|seen| seen.id() == id)
    }

    pub fn living(&self, id: UnitId) -> Option<&Seen> {
        self.get(id).filter(|seen| seen.contact.alive)
    }

    /// The hazards that are, or soon will be, within `range` of a place.
    pub fn hazards_near(&self, at: Vec2, range: f32, now_ms: u32) -> impl Iterator<Item = &Hazard> {
        let near = self.hazards.published().within(at, range + self.widest_hazard);
        near.filter(move |hazard| {
            !hazard.is_over(now_ms)
                && hazard.forecast(now_ms, LONGEST_FORECAST_MS, 0.0).clearance(at) <= range
        })
    }

    /// The idle enemies that would notice a bot somewhere within `range` of a place, but for walls.
    pub fn idle_enemies_near(&self, at: Vec2, range: f32) -> impl Iterator<Item = &Seen> {
        let near = self.idle_enemies.published().within(at, range + self.widest_aggro);
        near.filter(move |it| it.at().distance(at) <= range + it.aggro_range)
    }

    /// Empty for a group that is newer than the snapshot.
    pub fn party(&self, group: Option<GroupId>) -> Party {
        group.and_then(|group| self.groups.get(group.0 as usize)).copied().unwrap_or_default()
    }
}

impl Poses for Snapshot {
    fn pose(&self, unit: UnitId) -> Option<Pose> {
        self.living(unit).map(|seen| Pose { at: seen.at(), facing: seen.facing })
    }
}

/// Adds a unit to the summary of its group, or of the group that it attacks. Returns its rank.
fn tally(groups: &mut [Party], seen: &Seen, world: &World) -> u32 {
    let Contact { id, group, victim, alive, boss, .. } = seen.contact;
    if let Some(attacked) = victim.and_then(|victim| victim.group) {
        let party = &mut groups[attacked.0 as usize];
        party.attacker.get_or_insert(id);
        let began_ms = world.enemies.get(id).and_then(|it| it.began_ms);
        party.fight_began_ms = party.fight_began_ms.into_iter().chain(began_ms).min();
        if boss && party.boss_state.is_none() {
            (party.boss_state, party.boss_timers) = (world.boss_state(id), world.boss_timers(id));
        }
    }
    let Some(party) = group.map(|group| &mut groups[group.0 as usize]) else { return 0 };
    let rank = party.size;
    if seen.owner.is_some() {
        return rank;
    }
    party.size += 1;
    party.has_fallen |= !alive && !seen.is_puppet;
    if alive {
        if !seen.is_puppet {
            party.weariness = party.weariness.max(1.0 - world.units[id].fitness());
        }
        party.tank = party.tank.or((seen.role == Some(Role::Tank)).then_some(id));
        if !party.has_named_leader {
            party.has_named_leader = world.units[id].is_leader;
            party.leader = if party.has_named_leader {
                Some(id)
            } else {
                party.tank.or(party.leader).or(Some(id))
            };
        }
    }
    rank
}
