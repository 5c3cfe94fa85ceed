//! PvP tactics: with nobody to fight, go for whoever has the team's flag, or for the nearest rival.

use serde::Serialize;

use super::{Pause, Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;
use crate::world::UnitId;

/// A bot closes to this many yards of the other team, which is within every kit's scan.
const CONTACT: f32 = 9.0;
/// The time for which it keeps to one rival.
const KEEP_RIVAL_MS: u32 = 3000;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct PvpTactics {
    /// The rival that the bot is heading for, and since when.
    rival: Option<(UnitId, u32)>,
    /// A rival that has just fallen is seldom the last one near, and the next scan will tell.
    pause: Pause,
}

impl PvpTactics {
    pub fn is_dormant(&self, view: &View<'_>) -> bool {
        !view.snapshot.is_pvp() && self.rival.is_none() && self.pause == Pause::Over
    }
}

pub(super) fn wish(view: &View<'_>, memory: &mut PvpTactics) -> Wish {
    if !view.snapshot.is_pvp() {
        *memory = PvpTactics::default();
        return Wish::Withdraw(Reason::NoRivals);
    }
    if view.target.is_some() {
        *memory = PvpTactics { rival: None, pause: Pause::Due };
        return Wish::Withdraw(Reason::InCombat);
    }
    if let pause @ Wish::Move(..) = memory.pause.wish(view, Reason::NoRivals) {
        return pause;
    }
    let kept = memory.rival.filter(|&(id, since_ms)| {
        view.now_ms - since_ms < KEEP_RIVAL_MS
            && view.snapshot.living(id).is_some_and(|it| view.knows_of(it))
    });
    memory.rival = kept.or_else(|| {
        let ours = view.snapshot.markers.iter().filter(|it| it.team == Some(view.me.team));
        let thief = view.nearest(ours.filter_map(|flag| view.snapshot.living(flag.carrier?)));
        let hostile = view.snapshot.hostiles_near(view.own, view.me.at, f32::INFINITY);
        let rivals =
            hostile.filter(|it| it.role.is_some() && view.knows_of(it) && !view.is_forbidden(it));
        Some((
            thief
                .filter(|it| view.knows_of(it) && !view.is_forbidden(it))
                .or_else(|| view.nearest(rivals))?
                .id(),
            view.now_ms,
        ))
    });
    match memory.rival {
        Some((id, _)) => Wish::Move(Movement::chase(id, CONTACT), Reason::Advance),
        None => Wish::Withdraw(Reason::NoRivals),
    }
}
