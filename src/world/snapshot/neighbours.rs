//! The units of a snapshot that can matter to a bot. In a crowd most neighbours are strangers in
//! other fights, so the lists are made once for each group and snapshot, and all members share them.

use glam::Vec2;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::{Party, Snapshot, UnitSnapshot};
use crate::perception::{Grid, GroupId, Located, Team};
use crate::world::UnitId;
use crate::world::crowds::{MOST_SEEN, MOST_WARNED, NEEDIEST, SQUAD};

/// Units go by their indices among the snapshot's. No list is in the grid's order, which has a direction.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    /// By `GroupId`.
    groups: Vec<Group>,
    /// What the blue and the red team have against them.
    hostiles: [Hostiles; 2],
}

#[derive(Clone, Debug, Default)]
struct Group {
    whole: Circle,
    /// Empty unless the group is larger than a squad. Members are dealt out by rank.
    squads: Vec<Circle>,
}

#[derive(Clone, Debug, Default)]
struct Circle {
    /// With the dead and the pets.
    members: SmallVec<[u32; 6]>,
    attackers: SmallVec<[u32; 4]>,
}

#[derive(Clone, Debug, Default)]
struct Hostiles {
    living: Grid<Pin>,
    /// The bots, and the enemies that attack nobody. They may be anyone's target.
    open: Grid<Pin>,
    /// Those of them that are in a fight but attack nobody, and so may be anyone's foe.
    aimless: Grid<Pin>,
}

#[derive(Clone, Copy, Debug)]
struct Pin {
    at: Vec2,
    index: u32,
}

impl Neighbours {
    pub fn rebuild(
        &mut self,
        units: &[UnitSnapshot],
        turns: &[UnitId],
        index: &SecondaryMap<UnitId, u32>,
        parties: &[Party],
    ) {
        self.groups.resize_with(parties.len(), Group::default);
        for (group, party) in self.groups.iter_mut().zip(parties) {
            let size = party.size as usize;
            let squads = if size > SQUAD { size.div_ceil(SQUAD) } else { 0 };
            group.squads.resize_with(squads, Circle::default);
            group.squads.iter_mut().chain([&mut group.whole]).for_each(Circle::clear);
        }
        let seen = |id: UnitId| &units[index[id] as usize];
        // A pet is in its owner's squad.
        let rank = |id| seen(seen(id).owner.unwrap_or(id)).rank;
        for &id in turns {
            let (place, contact) = (index[id], &seen(id).contact);
            if let Some(GroupId(own)) = contact.group {
                self.groups[own as usize].add_member(place, || rank(id));
            }
            if let Some((victim, GroupId(attacked))) =
                contact.victim.and_then(|it| Some((it.id, it.group?)))
            {
                self.groups[attacked as usize].add_attacker(place, || rank(victim));
            }
        }
        let split = self.groups.iter_mut().filter(|group| !group.squads.is_empty());
        split.for_each(|group| group.share_neediest(units));
    }

    pub fn list_hostiles(&mut self, grid: &Grid<UnitSnapshot>, players: [u32; 2]) {
        let seen = |pin: &Pin| &grid.items()[pin.index as usize].contact;
        for ((team, hostiles), players) in (0..).zip(&mut self.hostiles).zip(players) {
            if players == 0 {
                // Nobody asks, unless an edit gives the team its first bot before the next snapshot.
                if !hostiles.living.items().is_empty() {
                    *hostiles = Hostiles::default();
                }
                continue;
            }
            let Hostiles { living, open, aimless } = hostiles;
            living.select_from(grid, |index, UnitSnapshot { contact, .. }| {
                let pin = Pin { at: contact.at, index: index as u32 };
                (contact.alive && contact.team != Team(team)).then_some(pin)
            });
            open.select_from(living, |_, pin| {
                (seen(pin).player || seen(pin).victim.is_none()).then_some(*pin)
            });
            aimless.select_from(open, |_, pin| {
                (seen(pin).in_combat && seen(pin).victim.is_none()).then_some(*pin)
            });
        }
    }
}

impl Group {
    fn add_member(&mut self, index: u32, rank: impl FnOnce() -> u32) {
        match self.squads.len() {
            0 => self.whole.members.push(index),
            count => self.squads[rank() as usize % count].members.push(index),
        }
    }

    /// Without this, a squad that has no healer would never be healed.
    fn share_neediest(&mut self, units: &[UnitSnapshot]) {
        let need = |index: &u32| units[*index as usize].need();
        let mut neediest = Vec::new();
        for member in self.squads.iter().flat_map(|squad| &squad.members) {
            if units[*member as usize].contact.alive {
                neediest.insert(neediest.partition_point(|it| need(it) < need(member)), *member);
                neediest.truncate(NEEDIEST);
            }
        }
        for Circle { members, .. } in &mut self.squads {
            members.retain(|it| !neediest.contains(it));
            members.extend_from_slice(&neediest);
        }
    }

    /// A squad knows its own attackers, and an even share of the others'.
    fn add_attacker(&mut self, index: u32, victims_rank: impl FnOnce() -> u32) {
        if let Some(dealt) = self.whole.attackers.len().checked_rem(self.squads.len()) {
            let attacked = victims_rank() as usize % self.squads.len();
            self.squads[attacked].attackers.push(index);
            self.squads[dealt].attackers.extend((dealt != attacked).then_some(index));
        }
        self.whole.attackers.push(index);
    }
}

impl Circle {
    fn clear(&mut self) {
        self.members.clear();
        self.attackers.clear();
    }
}

impl Snapshot {
    /// A bot's group or squad, with the dead and the pets.
    pub fn members(&self, me: &UnitSnapshot) -> impl Iterator<Item = &UnitSnapshot> {
        let members = self.group(me).map(|group| &self.squad(me, group).members[..]);
        members.unwrap_or_default().iter().map(|&index| self.at_index(index))
    }

    /// The living bots of the same team within `range` of a place, of any group or squad.
    pub fn teammates_near(
        &self,
        me: &UnitSnapshot,
        at: Vec2,
        range: f32,
    ) -> impl Iterator<Item = &UnitSnapshot> {
        let is_teammate = move |it: &&UnitSnapshot| {
            it.contact.team == me.contact.team && it.contact.alive && it.owner.is_none()
        };
        let near = self.units().sample(at, range, MOST_WARNED, me.lot);
        near.filter(is_teammate).filter(|it| it.id() != me.id())
    }

    /// The units that are attacking a bot's group or squad.
    pub fn attackers_of(&self, me: &UnitSnapshot) -> impl Iterator<Item = &UnitSnapshot> {
        self.attackers(me).iter().map(|&index| self.at_index(index))
    }

    /// What a scan has to assess beside those. All others are friends, or are fighting strangers.
    pub fn open_targets(
        &self,
        me: &UnitSnapshot,
        range: f32,
    ) -> impl Iterator<Item = &UnitSnapshot> {
        self.sample(me, me.at(), range, |it| &it.open).map(|index| self.at_index(index))
    }

    /// The living units of other teams within `range` of a place; in a crowd, a sample of them.
    pub fn hostiles_near(
        &self,
        me: &UnitSnapshot,
        at: Vec2,
        range: f32,
    ) -> impl Iterator<Item = &UnitSnapshot> {
        self.sample(me, at, range, |it| &it.living).map(|index| self.at_index(index))
    }

    /// Visits a bot's `target`, and the units within `range` whose fight could be its own. Of
    /// more than a squad, it takes the nearest.
    pub fn for_each_rival<'a>(
        &'a self,
        me: &UnitSnapshot,
        target: Option<UnitId>,
        range: f32,
        mut visit: impl FnMut(&'a UnitSnapshot),
    ) {
        let (attackers, target) = (self.attackers(me), target.and_then(|id| self.index_of(id)));
        let is_complete = attackers.len() <= SQUAD
            && target.is_none_or(|it| attackers.contains(&it))
            && self.hostiles(me).aimless.items().is_empty();
        let merged = (!is_complete).then(|| self.merge_rivals(me, attackers, target, range));
        for &index in merged.as_deref().unwrap_or(attackers) {
            let seen = self.at_index(index);
            if seen.at().distance_squared(me.at()) <= range * range {
                visit(seen);
            }
        }
    }

    fn merge_rivals(
        &self,
        me: &UnitSnapshot,
        attackers: &[u32],
        target: Option<u32>,
        range: f32,
    ) -> Vec<u32> {
        let mut rivals = attackers.to_vec();
        rivals.extend(self.sample(me, me.at(), range, |it| &it.aimless));
        if rivals.len() > SQUAD {
            // One number sorts by distance and then by index, since a distance is never negative.
            let distance = |index| self.at_index(index).at().distance_squared(me.at()).to_bits();
            let key = |&index: &u32| u64::from(distance(index)) << 32 | u64::from(index);
            let mut keys: Vec<u64> = rivals.iter().map(key).collect();
            keys.select_nth_unstable(SQUAD);
            rivals = keys[..SQUAD].iter().map(|&key| key as u32).collect();
        }
        rivals.extend(target);
        let key = |&index: &u32| u64::from(self.at_index(index).lot) << 32 | u64::from(index);
        let mut keys: Vec<u64> = rivals.iter().map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| key as u32).collect()
    }

    fn attackers(&self, me: &UnitSnapshot) -> &[u32] {
        match self.group(me) {
            Some(group) if group.whole.attackers.len() <= SQUAD => &group.whole.attackers,
            Some(group) => &self.squad(me, group).attackers,
            None => &[],
        }
    }

    fn sample<'a>(
        &'a self,
        me: &UnitSnapshot,
        at: Vec2,
        range: f32,
        which: fn(&Hostiles) -> &Grid<Pin>,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let pins = which(self.hostiles(me)).sample(at, range, MOST_SEEN, me.lot);
        pins.map(|pin| pin.index)
    }

    fn hostiles(&self, me: &UnitSnapshot) -> &Hostiles {
        &self.neighbours.hostiles[usize::from(me.contact.team.0)]
    }

    /// `None` for a group that is newer than the snapshot.
    fn group(&self, me: &UnitSnapshot) -> Option<&Group> {
        self.neighbours.groups.get(me.contact.group?.0 as usize)
    }

    fn squad<'a>(&self, me: &UnitSnapshot, group: &'a Group) -> &'a Circle {
        match group.squads.len() {
            0 => &group.whole,
            count => {
                let own = me.owner.and_then(|it| self.get(it)).unwrap_or(me);
                &group.squads[own.rank as usize % count]
            }
        }
    }

    fn at_index(&self, index: u32) -> &UnitSnapshot {
        &self.units().items()[index as usize]
    }
}

impl Located for Pin {
    fn at(&self) -> Vec2 {
        self.at
    }
}
