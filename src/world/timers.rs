//! What a group knows of its boss's plans, as players know it from a timer on their screen.

use serde::Serialize;

use super::{Mechanic, MechanicKind, MechanicParam, UnitId, World};

/// A cast that cannot be stopped is a big hit if it takes this share of its victim's health.
const BIG_HIT: f64 = 0.4;

/// Each time is that of the next use in the present phase.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BossTimers {
    pub boss: UnitId,
    pub big_hit_ms: Option<u32>,
    /// While the boss is exposed, this is the present.
    pub exposed_ms: Option<u32>,
    /// Once the boss is enraged, this is the present.
    pub enrage_ms: Option<u32>,
}

impl World {
    pub(super) fn boss_timers(&self, boss: UnitId) -> Option<BossTimers> {
        let (unit, enemy) = (&self.units[boss], self.enemies.get(boss)?);
        let next = |is_wanted: fn(&Mechanic) -> bool| {
            let all = enemy.encounter.mechanics.iter().zip(unit.spells());
            let wanted = all.filter(|(it, _)| is_wanted(it) && it.is_used_in(enemy.phase));
            let times = wanted.map(|(_, (slot, spell))| match unit.cast {
                Some(cast) if cast.slot == slot => cast.ends_ms,
                _ if unit.auras.0.iter().any(|it| it.id == spell.id().aura_id) => self.now_ms,
                _ => self.now_ms + unit.cooldown_left_ms(slot, self.now_ms) + spell.cast_ms,
            });
            times.min()
        };
        Some(BossTimers {
            boss,
            big_hit_ms: next(|it| {
                matches!(it.does, MechanicKind::Bolt | MechanicKind::Blast)
                    && it.param(MechanicParam::Danger) < 1.0
                    && it.param(MechanicParam::Damage) >= BIG_HIT
            }),
            exposed_ms: next(|it| it.does == MechanicKind::Exposed),
            enrage_ms: next(|it| it.does == MechanicKind::Enrage),
        })
    }
}
