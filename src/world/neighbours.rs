//! For each group, the units of a snapshot that can matter to it. In a crowd most neighbours are
//! strangers in other fights, and this saves every bot from looking at each of them on every tick.

use super::Seen;
use crate::perception::GroupId;

/// A longer list is no quicker than asking the grid.
const LONGEST: usize = 48;

/// Units go by their index among the snapshot's.
#[derive(Clone, Debug, Default)]
pub(super) struct NeighbourIndex {
    /// A group's members and attackers.
    by_group: Vec<Vec<u32>>,
    /// The units that are in a fight but attack nobody, and so may be anyone's foe.
    aimless: Vec<u32>,
}

impl NeighbourIndex {
    pub fn rebuild(&mut self, units: &[Seen], groups: usize) {
        self.by_group.resize_with(groups, Vec::new);
        self.by_group.iter_mut().for_each(Vec::clear);
        self.aimless.clear();
        for (index, Seen { contact, .. }) in (0..).zip(units) {
            for GroupId(group) in
                [contact.group, contact.victim.and_then(|it| it.group)].into_iter().flatten()
            {
                self.by_group[group as usize].push(index);
            }
            self.aimless.extend((contact.in_combat && contact.victim.is_none()).then_some(index));
        }
    }

    /// `None` if they are many, or the group is newer than the snapshot.
    pub fn of(&self, GroupId(group): GroupId) -> Option<impl Iterator<Item = u32>> {
        let own = self
            .by_group
            .get(group as usize)
            .filter(|it| it.len() + self.aimless.len() <= LONGEST)?;
        Some(own.iter().chain(&self.aimless).copied())
    }
}
