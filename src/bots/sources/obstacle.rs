//! Obstacle avoidance: get out of a wall that has been put on the bot.

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::Movement;

pub(super) fn wish(view: &View<'_>) -> Wish {
    let here = view.me.at;
    if view.layout.is_in_wall(here) {
        let room = view.layout.standing_room(here);
        if room != here {
            return Wish::Move(Movement::point(room), Reason::LeaveWall);
        }
    }
    Wish::Rest(Reason::Clear)
}
