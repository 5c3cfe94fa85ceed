//! What a placement is for, and what its commit does to the world.

use glam::Vec2;
use serde::Serialize;
use strum::Display;

use crate::world::{EnemyKind, Name, UnitId, World};

#[derive(Clone, Copy, Debug, PartialEq, Display, Serialize)]
pub enum PlacementReason {
    /// The simulation makes the unit, since only it knows what goes into one.
    Spawn,
    #[strum(to_string = "Summons")]
    Summon {
        kind: EnemyKind,
        level: u8,
        prey: Option<UnitId>,
    },
    Teleport,
    /// A teleport by a caller from before the seal.
    #[strum(to_string = "Legacy teleport")]
    LegacyTeleport,
    /// A ghost leaves for the graveyard.
    Release,
    /// A dead unit rises, with this share of its health.
    #[strum(to_string = "Resurrection")]
    Rise(f64),
}

impl World {
    pub(super) fn carry_out(&mut self, name: &Name, reason: PlacementReason, at: Vec2) {
        match (reason, self.find(name)) {
            (PlacementReason::Summon { kind, level, prey }, None) => {
                let id = self.place_enemy(name.clone(), kind, kind.encounter().clone(), at);
                self.units[id].level = level;
                self.units[id].is_summoned = true;
                if let Some(bot) = prey {
                    self.provoke(id, bot, 1.0);
                }
            }
            (PlacementReason::Spawn | PlacementReason::Summon { .. }, _) | (_, None) => {}
            (PlacementReason::Teleport | PlacementReason::LegacyTeleport, Some(id)) => {
                self.units[id].at = at;
                self.units[id].abandon_cast();
            }
            (PlacementReason::Release, Some(id)) => {
                self.units[id].at = at;
                self.units[id].death.iter_mut().for_each(|death| death.is_ghost = true);
            }
            (PlacementReason::Rise(share), Some(id)) => {
                self.units[id].at = at;
                self.revive(id, share);
            }
        }
    }
}
