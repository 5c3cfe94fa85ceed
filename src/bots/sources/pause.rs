//! A moment's stillness after a mechanic. What the bot knows of the scene is a snapshot old and its
//! allies are still moving, so whatever it set off for at once would often have to be undone.

use serde::Serialize;

use super::{Reason, Wish};
use crate::bots::view::View;
use crate::movement::{Movement, Priority};

const PAUSE_MS: u32 = 1000;
/// A pause asks with no more than this priority, so that it never holds up anything urgent.
pub(super) const CEILING: Priority = Priority(Priority::BREAKS_CASTS.0 - 1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) enum Pause {
    #[default]
    Over,
    /// The pause begins when the mechanic ends.
    Due,
    Until(u32),
}

impl Pause {
    /// What a source wishes once its mechanic has ended.
    pub fn wish(&mut self, view: &View<'_>, afterwards: Reason) -> Wish {
        *self = match *self {
            Self::Due => Self::Until(view.now_ms + PAUSE_MS),
            Self::Until(end_ms) if view.now_ms < end_ms => *self,
            _ => Self::Over,
        };
        match self {
            Self::Over => Wish::Withdraw(afterwards),
            _ => Wish::Move(Movement::Idle, Reason::TakeStock),
        }
    }
}
