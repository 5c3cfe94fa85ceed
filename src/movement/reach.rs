//! Whether a request can be carried out at all.

use super::{Body, KeepOut, Movement, Terrain, flight};

/// How long a failed search is believed. A source that asks on every tick would otherwise pay for
/// the dearest kind of search on every tick.
const MEMORY_MS: u32 = 500;

/// The last movement that turned out to be impossible, and when.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Reach<T>(pub Option<(Movement<T>, u32)>);

impl<T: Copy + PartialEq> Reach<T> {
    /// Zones make a walk wait, and so play no part for it. A flight cannot be bent, so they bar it.
    pub fn allows(
        &mut self,
        movement: Movement<T>,
        body: Body,
        terrain: &impl Terrain<T>,
        zones: &[KeepOut],
        now_ms: u32,
    ) -> bool {
        let place = match movement {
            Movement::Idle | Movement::Knockback { .. } => return true,
            Movement::Jump { .. } | Movement::Charge { .. } => {
                let landing = flight::plan(&movement, body, terrain);
                return body.speed > 0.0
                    && landing.is_some_and(|(to, _)| {
                        terrain.can_walk(body.at, to)
                            && !zones.iter().any(|zone| zone.blocks(body.at, to))
                    });
            }
            Movement::Path(path) => terrain.places(path).last().copied(),
            Movement::Point { to, .. } => Some(to),
            Movement::Chase { target, .. } | Movement::Follow { target, .. } => {
                terrain.locate(target).map(|pose| pose.at)
            }
        };
        let Some(to) = place else { return false };
        if terrain.can_walk(body.at, to) {
            return true;
        }
        if self.0.is_some_and(|(failed, at_ms)| {
            failed == movement && now_ms.saturating_sub(at_ms) < MEMORY_MS
        }) {
            return false;
        }
        let has_path = terrain.find_path(body.at, to, &[]).is_some();
        if !has_path {
            self.0 = Some((movement, now_ms));
        }
        has_path
    }
}
