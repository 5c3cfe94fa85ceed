//! The mark that a bot has to act on. Its sources and its choice of an action all go by this.

use super::view::View;
use crate::scoring::Role;
use crate::world::{Mark, MarkKind};

impl<'a> View<'a> {
    /// A tank has none: it stays put, or the boss would come too.
    pub fn mark_to_obey(&self) -> Option<&'a Mark> {
        let marks = || {
            self.snapshot
                .marks
                .iter()
                .filter(|it| it.bursts_ms >= self.now_ms && self.kit.role != Role::Tank)
        };
        let is_ours = |mark: &Mark| self.nearby.allies.iter().any(|ally| ally.id() == mark.bearer);
        let own_spread = marks().find(|it| it.kind == MarkKind::Spread && it.bearer == self.id);
        own_spread.or_else(|| marks().find(|it| it.kind == MarkKind::Stack && is_ours(it)))
    }

    /// Whether the bot stands wrongly for a mark.
    pub fn is_violating(&self, mark: &Mark) -> bool {
        match mark.kind {
            MarkKind::Spread => self.others().any(|ally| self.distance(ally) <= mark.radius),
            MarkKind::Stack => {
                self.snapshot.get(mark.bearer).is_some_and(|it| self.distance(it) > mark.radius)
            }
        }
    }
}
