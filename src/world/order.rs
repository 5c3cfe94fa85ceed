//! The two orders among units, neither of which is the file's: turns, which the seed draws, and
//! ranks in a group, which follow from what its members are.

use std::cmp::Reverse;
use std::sync::Arc;

use slotmap::SecondaryMap;

use super::{Dice, Name, Purpose, UnitId, World};
use crate::scoring::Role;
use crate::sorting::Sort;

impl World {
    /// Every unit, in the order in which they act. Shared, so that it can be walked while they do.
    pub fn turns(&self) -> Arc<Vec<UnitId>> {
        Arc::clone(&self.turns)
    }

    /// Has to follow the arrival of units, and any change of a bot's group, role or health pool.
    pub fn draw_up(&mut self) {
        self.draw_turns();
        self.rank_bots();
    }

    /// Whether a unit has arrived since the last [`draw_up`](Self::draw_up).
    pub fn has_newcomers(&self) -> bool {
        self.turns.len() != self.units.len()
    }

    /// A key that sorts units by their turns, before they are there.
    pub fn turn_of(&self, id: &str, group: Option<&str>) -> (u32, u32) {
        let lot = Dice::new(self.seed, id, Purpose::Lot).lot();
        (group.map_or(lot, |name| self.group_lot(name)), lot)
    }

    /// Makes lists show units in the order of these names, each with its pet.
    pub fn list_in_order(&mut self, names: &[Name]) {
        let places: SecondaryMap<UnitId, usize> =
            names.iter().filter_map(|name| self.find(name)).zip(0..).collect();
        let units = &self.units;
        let key =
            |&id: &UnitId| (places.get(units[id].owner.unwrap_or(id)).copied(), units[id].owner);
        self.roster.order_by_key(key);
    }

    fn group_lot(&self, name: &str) -> u32 {
        Dice::new(self.seed, name, Purpose::GroupLot).lot()
    }

    /// A group acts in one go, because its members read the same memory. A lot depends on no other
    /// unit, so adding one leaves the others in their order.
    fn draw_turns(&mut self) {
        let mut group_lots = vec![0; self.groups.len()];
        for (name, group) in self.groups.iter() {
            group_lots[group.0 as usize] = self.group_lot(name);
        }
        let mut turns: Vec<UnitId> = self.units.keys().collect();
        turns.order_by_key(|&id| {
            let unit = &self.units[id];
            (unit.group.map_or(unit.lot, |group| group_lots[group.0 as usize]), unit.lot)
        });
        self.turns = Arc::new(turns);
    }

    /// Those who can best be in front come first: by role, then the toughest. Equals go by their turns.
    fn rank_bots(&mut self) {
        let mut bots = self.turns.to_vec();
        bots.retain(|&id| self.units[id].is_player());
        bots.order_by_key(|&id| {
            let unit = &self.units[id];
            let row = [Role::Tank, Role::Melee, Role::Ranged, Role::Healer].map(Some);
            let row = row.iter().position(|&role| role == unit.role());
            (unit.is_puppet, row, Reverse(unit.max_health.to_bits()))
        });
        let mut sizes = vec![0; self.groups.len()];
        for id in bots {
            let unit = &mut self.units[id];
            if let Some(size) = unit.group.map(|group| &mut sizes[group.0 as usize]) {
                unit.rank = *size;
                *size += 1;
            }
        }
    }
}
