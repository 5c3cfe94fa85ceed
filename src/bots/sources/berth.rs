//! The berth that a bot gives to enemies that it is to leave alone.

use serde::Serialize;

use crate::bots::view::View;
use crate::movement::KeepOut;
use crate::perception::Located;
use crate::world::{IdleEnemy, MOST_ZONES, UnitId};

/// Lower requests keep this many yards outside an idle enemy's notice…
const IDLE_MARGIN: f32 = 1.0;
/// …and this many from a forbidden enemy that is awake.
const FORBIDDEN_BERTH: f32 = 12.0;

/// The idle enemies that the bot has had in sight. It goes on minding one that a wall then hides,
/// or that it has strayed close to, or the zone would come and go with each step.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Berth(Vec<UnitId>);

impl Berth {
    #[inline]
    pub fn add_zones(&mut self, view: &View<'_>, lookout: f32, zones: &mut Vec<KeepOut>) {
        let has_rules = !view.target_rules.is_empty();
        if has_rules {
            let awake = view.foes().filter(|it| it.role.is_none() && view.is_forbidden(it));
            zones.extend(awake.map(|it| KeepOut::circle(it.at(), FORBIDDEN_BERTH)));
        }
        if !view.snapshot.has_idle_enemies() || view.target.is_none() && !has_rules {
            return self.0.clear();
        }
        let was_seen = std::mem::take(&mut self.0);
        // One that comes into sight within its own notice is waking already.
        let is_in_time = |it: &IdleEnemy| {
            view.me.at.distance(it.at) >= it.aggro_range && view.layout.can_see(view.me.at, it.at)
        };
        let is_seen = |it: &&IdleEnemy| was_seen.contains(&it.id) || is_in_time(it);
        for enemy in view
            .idle_enemies(view.me.at, lookout)
            .filter(|it| is_to_sleep(view, it))
            .filter(is_seen)
        {
            zones.push(KeepOut::circle(enemy.at, enemy.aggro_range + IDLE_MARGIN));
            if self.0.len() < MOST_ZONES {
                self.0.push(enemy.id);
            }
        }
    }
}

fn is_to_sleep(view: &View<'_>, enemy: &IdleEnemy) -> bool {
    // A bot that starts a fight takes on those of the pack whom it cannot help waking.
    let can_avoid_it = view.target.is_some_and(|target| {
        target.contact.in_combat
            || target.at().distance(enemy.at) + view.kit.band[1]
                > enemy.aggro_range + 2.0 * IDLE_MARGIN
    });
    can_avoid_it || view.snapshot.get(enemy.id).is_some_and(|it| view.is_forbidden(it))
}
