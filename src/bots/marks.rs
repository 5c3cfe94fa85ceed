//! The mark that a bot has to act on. Its sources and its choice of an action all go by this.

use glam::Vec2;

use super::nearby::AWARENESS;
use super::view::View;
use crate::perception::Located;
use crate::scoring::Role;
use crate::world::{MarkKind, WorldMark};

/// A bot does not go to a spot within this many yards of a mark's edge.
const SPARE: f32 = 1.5;

impl<'a> View<'a> {
    /// A tank has none: it stays put, or the boss would come too.
    pub fn mark_to_obey(&self) -> Option<&'a WorldMark> {
        let marks = || {
            self.snapshot
                .marks
                .iter()
                .filter(|it| it.bursts_ms >= self.now_ms && self.kit.role != Role::Tank)
        };
        // A mark is seen from any squad.
        let is_ours = |mark: &WorldMark| {
            let bearer = self.snapshot.living(mark.bearer);
            bearer.is_some_and(|it| {
                it.contact.group == self.me.group && self.distance(it) <= AWARENESS
            })
        };
        let own_spread = marks().find(|it| it.kind == MarkKind::Spread && it.bearer == self.id);
        own_spread.or_else(|| marks().find(|it| it.kind == MarkKind::Stack && is_ours(it)))
    }

    /// The stack that the bot bears or has to join, and the middle of all who do.
    pub fn stack_and_middle(&self) -> Option<(&'a WorldMark, Vec2)> {
        let own = self.snapshot.marks.iter().find(|it| it.bearer == self.id);
        let stack = self.mark_to_obey().or(own).filter(|it| it.kind == MarkKind::Stack)?;
        let published = self.allies().filter_map(|it| self.snapshot.get(it.id()));
        let sharers = published.filter(|it| {
            it.id() == stack.bearer || it.owner.is_none() && it.role != Some(Role::Tank)
        });
        let (sum, count) = sharers.fold((Vec2::ZERO, 0.0), |(sum, n), it| (sum + it.at(), n + 1.0));
        Some((stack, sum / f32::max(count, 1.0)))
    }

    /// Whether the bot stands wrongly for a mark.
    pub fn is_violating(&self, mark: &WorldMark) -> bool {
        !self.suits(mark, self.me.at, 0.0)
    }

    /// Whether the bot would stand rightly at `spot`, for any mark that it has to obey.
    pub fn marks_allow(&self, spot: Vec2) -> bool {
        // The bearer of a stack is the meeting place, and has to stay where it is.
        let is_meeting_place =
            |mark: &WorldMark| mark.kind == MarkKind::Stack && mark.bearer == self.id;
        self.mark_to_obey()
            .is_none_or(|mark| !is_meeting_place(mark) && self.suits(mark, spot, SPARE))
    }

    fn suits(&self, mark: &WorldMark, spot: Vec2, spare: f32) -> bool {
        let radius = mark.radius + if mark.kind == MarkKind::Spread { spare } else { -spare };
        match mark.kind {
            MarkKind::Spread | MarkKind::Pool { .. } => {
                self.snapshot.teammates_near(self.own, spot, radius).next().is_none()
            }
            MarkKind::Stack => {
                self.snapshot.get(mark.bearer).is_none_or(|it| it.at().distance(spot) <= radius)
            }
        }
    }
}
