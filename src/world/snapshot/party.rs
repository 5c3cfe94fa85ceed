//! What a snapshot holds of one group.

use serde::Serialize;

use crate::scoring::Role;
use crate::world::timers::BossTimers;
use crate::world::{BossState, EnemyKind, Unit, UnitId, UnitKind, World};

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

impl Party {
    /// Counts a member or a pet in, and returns its rank.
    pub(super) fn add_member(&mut self, id: UnitId, unit: &Unit) -> u32 {
        let rank = self.size;
        if unit.owner.is_some() {
            return rank;
        }
        self.size += 1;
        if !unit.is_alive() {
            self.has_fallen |= !unit.is_puppet;
            return rank;
        }
        if !unit.is_puppet {
            self.weariness = self.weariness.max(1.0 - unit.fitness());
        }
        self.tank = self.tank.or((unit.role() == Some(Role::Tank)).then_some(id));
        if !self.has_named_leader {
            self.has_named_leader = unit.is_leader;
            self.leader =
                if unit.is_leader { Some(id) } else { self.tank.or(self.leader).or(Some(id)) };
        }
        rank
    }

    pub(super) fn add_attacker(&mut self, id: UnitId, unit: &Unit, world: &World) {
        self.attacker.get_or_insert(id);
        let UnitKind::Enemy(kind) = unit.kind else { return };
        let began_ms = world.enemies.get(id).and_then(|it| it.began_ms);
        self.fight_began_ms = self.fight_began_ms.into_iter().chain(began_ms).min();
        if kind == EnemyKind::Boss && self.boss_state.is_none() {
            (self.boss_state, self.boss_timers) = (world.boss_state(id), world.boss_timers(id));
        }
    }
}
