//! The units of a snapshot that can matter to a bot. In a crowd most neighbours are strangers in
//! other fights, so the lists are made once for each group and snapshot, and all members share them.

use smallvec::SmallVec;

use super::{Seen, Snapshot};
use crate::perception::{GroupId, Located};
use crate::world::UnitId;

/// Each list has indices among the snapshot's units, in ascending order.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    /// By `GroupId`.
    circles: Vec<Circle>,
    /// The units that are in a fight but attack nobody, and so may be anyone's foe.
    aimless: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Circle {
    /// With the dead and the pets.
    members: SmallVec<[u32; 6]>,
    attackers: SmallVec<[u32; 4]>,
}

impl Neighbours {
    pub fn rebuild(&mut self, units: &[Seen], groups: usize) {
        self.circles.resize_with(groups, Circle::default);
        for circle in &mut self.circles {
            circle.members.clear();
            circle.attackers.clear();
        }
        self.aimless.clear();
        for (index, Seen { contact, .. }) in (0..).zip(units) {
            if let Some(GroupId(own)) = contact.group {
                self.circles[own as usize].members.push(index);
            }
            if let Some(GroupId(attacked)) = contact.victim.and_then(|it| it.group) {
                self.circles[attacked as usize].attackers.push(index);
            }
            self.aimless.extend((contact.in_combat && contact.victim.is_none()).then_some(index));
        }
    }
}

impl Snapshot {
    /// A bot's group, with the dead and the pets, in the grid's order.
    pub fn members(&self, me: &Seen) -> impl Iterator<Item = &Seen> {
        let (units, members) = (self.units().items(), self.circle(me).map(|it| &it.members[..]));
        members.unwrap_or_default().iter().map(move |&index| &units[index as usize])
    }

    /// Visits a bot's `target`, and the units within `range` whose fight could be its own, in the
    /// grid's order.
    pub fn for_each_rival<'a>(
        &'a self,
        me: &Seen,
        target: Option<UnitId>,
        range: f32,
        mut visit: impl FnMut(&'a Seen),
    ) {
        let attackers = self.circle(me).map_or(&[][..], |it| &it.attackers);
        let target = target.and_then(|id| self.index.get(id)).filter(|it| !attackers.contains(it));
        let mut merged = SmallVec::<[u32; 32]>::new();
        let rivals = if target.is_none() && self.neighbours.aimless.is_empty() {
            attackers
        } else {
            merged.extend(attackers.iter().chain(target).chain(&self.neighbours.aimless).copied());
            merged.sort_unstable();
            merged.dedup();
            &merged
        };
        for seen in rivals.iter().filter_map(|&index| self.units().items().get(index as usize)) {
            if seen.at().distance_squared(me.at()) <= range * range {
                visit(seen);
            }
        }
    }

    /// `None` for a group that is newer than the snapshot.
    fn circle(&self, me: &Seen) -> Option<&Circle> {
        self.neighbours.circles.get(me.contact.group?.0 as usize)
    }
}
