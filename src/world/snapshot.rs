//! The copy of the world that bots think about.

use glam::Vec2;
use serde::Serialize;
use slotmap::SecondaryMap;

use super::layout::Poses;
use super::neighbours::NeighbourIndex;
use super::unit::Cast;
use super::{
    AuraId, BossState, EnemyKind, Hazard, LONGEST_FORECAST_MS, Mark, Marker, Unit, UnitId,
    UnitKind, World,
};
use crate::movement::Pose;
use crate::perception::{Contact, Grid, GroupId, Located, SnapshotGrid, Team, Victim};
use crate::scoring::Role;

/// A snapshot lists this many of a unit's auras, the newest first.
const SEEN_AURAS: usize = 6;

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
    /// The groups, by `GroupId`.
    groups: Vec<Party>,
    /// Where each unit is among the published items.
    #[serde(skip)]
    index: SecondaryMap<UnitId, usize>,
    #[serde(skip)]
    neighbours: NeighbourIndex,
}

/// A unit as it was when the snapshot was taken.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Seen {
    pub contact: Contact<UnitId>,
    pub facing: Vec2,
    /// A fraction of its maximum.
    pub health: f32,
    /// Yards a second, were it to move.
    pub speed: f32,
    pub still_ms: u32,
    pub role: Option<Role>,
    pub owner: Option<UnitId>,
    pub debuffs: u8,
    pub controlled_until_ms: Option<u32>,
    /// The unit's place in its group, from 0. Pets have none of their own.
    pub rank: u32,
    pub cast: Option<Cast>,
    /// The range of its interrupt, if that is ready.
    pub interrupt_range: Option<f32>,
    auras: [Option<AuraId>; SEEN_AURAS],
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
        party.boss_state = party.boss_state.or_else(|| world.boss_state(id).filter(|_| boss));
    }
    let Some(party) = group.map(|group| &mut groups[group.0 as usize]) else { return 0 };
    let rank = party.size;
    if seen.owner.is_some() {
        return rank;
    }
    party.size += 1;
    if alive {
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

impl Seen {
    pub fn of(id: UnitId, unit: &Unit, world: &World) -> Self {
        let mut contact = Contact::new(id, unit.at, Team(unit.team as u8));
        contact.group = unit.group;
        contact.alive = unit.is_alive();
        contact.level = unit.level;
        contact.in_combat = unit.is_in_combat(world.now_ms);
        contact.victim =
            unit.target.and_then(|id| Some(Victim { id, group: world.units.get(id)?.group }));
        contact.caster = matches!(
            unit.kind,
            UnitKind::Enemy(EnemyKind::Caster) | UnitKind::Bot(Role::Healer | Role::Ranged)
        );
        contact.elite = unit.kind == UnitKind::Enemy(EnemyKind::Elite);
        contact.boss = unit.kind == UnitKind::Enemy(EnemyKind::Boss);

        // A unit without a target is not fighting, so nobody should count on its interrupt.
        let interrupt = unit.target.and_then(|_| unit.ready_interrupt(world.now_ms));
        let mut auras = unit.auras.0.iter().rev().map(|aura| aura.id);
        Self {
            contact,
            facing: unit.facing,
            health: unit.health_share(),
            speed: unit.speed(),
            still_ms: unit.still_ms,
            role: unit.role(),
            rank: 0,
            cast: unit.cast,
            interrupt_range: interrupt.map(|spell| spell.range),
            owner: unit.owner,
            debuffs: unit.auras.harmful_count().try_into().unwrap_or(u8::MAX),
            controlled_until_ms: unit.auras.controlled_until_ms(),
            auras: std::array::from_fn(|_| auras.next()),
        }
    }

    pub fn id(&self) -> UnitId {
        self.contact.id
    }

    pub fn victim(&self) -> Option<UnitId> {
        self.contact.victim.map(|victim| victim.id)
    }

    pub fn has_aura(&self, id: AuraId) -> bool {
        self.auras.contains(&Some(id))
    }

    /// The unit's cast, if that can be interrupted.
    pub fn dangerous_cast(&self) -> Option<Cast> {
        self.cast.filter(|cast| cast.danger > 0)
    }
}

impl Located for Seen {
    fn at(&self) -> Vec2 {
        self.contact.at
    }
}

impl AsRef<Contact<UnitId>> for Seen {
    fn as_ref(&self) -> &Contact<UnitId> {
        &self.contact
    }
}
