//! What a snapshot holds of one group.

use std::cmp::Reverse;

use serde::Serialize;

use crate::scoring::Role;
use crate::world::timers::BossTimers;
use crate::world::{BossState, EnemyKind, Unit, UnitId, UnitKind, World};

/// A group, summed up.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Party {
    /// The number of members, with the dead and without pets.
    pub size: u32,
    /// The living member that is named as leader, or else a tank, an explorer, or anyone; by rank.
    pub leader: Option<UnitId>,
    /// The living tank of the first rank.
    pub tank: Option<UnitId>,
    /// The tank that a boss is attacking.
    pub boss_tank: Option<UnitId>,
    /// An enemy that is attacking one of them: the first to take its turn.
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
}

impl Party {
    /// Counts a bot in.
    pub(super) fn add_member(&mut self, id: UnitId, world: &World) {
        let unit = &world.units[id];
        self.size += 1;
        if !unit.is_alive() {
            self.has_fallen |= !unit.is_puppet;
            return;
        }
        if !unit.is_puppet {
            self.weariness = self.weariness.max(1.0 - unit.fitness());
        }
        let is_tank = |unit: &Unit| unit.role() == Some(Role::Tank);
        if is_tank(unit) && self.tank.is_none_or(|it| unit.rank < world.units[it].rank) {
            self.tank = Some(id);
        }
        let claim = |it: &Unit| (it.is_leader, is_tank(it), it.explores, Reverse(it.rank));
        if self.leader.is_none_or(|it| claim(unit) > claim(&world.units[it])) {
            self.leader = Some(id);
        }
    }

    pub(super) fn add_attacker(&mut self, id: UnitId, unit: &Unit, world: &World) {
        self.attacker.get_or_insert(id);
        let UnitKind::Enemy(kind) = unit.kind else { return };
        let began_ms = world.enemies.get(id).and_then(|it| it.began_ms);
        self.fight_began_ms = self.fight_began_ms.into_iter().chain(began_ms).min();
        if kind == EnemyKind::Boss && self.boss_state.is_none() {
            self.boss_state = world.boss_state(id);
            self.boss_timers = world.boss_timers(id);
            self.boss_tank = unit.target.filter(|&it| world.units[it].role() == Some(Role::Tank));
        }
    }
}
