//! Draws how old each bot's last update is, and where bots were removed.

use arbiter_arena::scheduling::Micros;
use arbiter_arena::sorting::Sort;
use arena_workspace::words;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::units::Look;

/// The age at which a bot's ring is whole.
const FULL_RING_MS: f32 = 1000.0;

const MOST_RINGS: usize = 500;

const MOST_LABELS: usize = 3;

impl DrawnFrame<'_> {
    /// A late bot always has its ring. The others have one only `in_full`.
    pub fn draw_staleness(&self, in_full: bool, labels: &mut Labels) {
        let rings = self.run.world().units().iter().filter_map(|(id, unit)| {
            let bot = self.run.bot(id).filter(|_| unit.is_alive())?;
            let late = bot.overdue.filter(|&it| it > Micros::TICK);
            (late.is_some() || in_full && bot.has_brain).then_some(())?;
            let at = Some(self.place_of(id, unit)).filter(|&at| self.camera.shows(at, 0.0))?;
            Some((at, Look::from(unit).radius(self.camera) + 3.5, bot.staleness, late))
        });
        let mut late_bots = Vec::new();
        for (at, radius, age, late) in rings.take(MOST_RINGS) {
            let ink = if late.is_some() { Ink::Warning } else { Ink::Muted };
            self.pen.arc(at, radius, (age.ms() as f32 / FULL_RING_MS).min(1.0)).stroke(
                &self.palette[ink],
                2.0,
                0.9,
            );
            late_bots.extend(late.map(|late| (late, at, radius)));
        }
        late_bots.order_by_key(|&(late, ..)| std::cmp::Reverse(late));
        for (late, owner, clearance) in late_bots.into_iter().take(MOST_LABELS) {
            let text = format!("{} late", words::duration(late.ms()));
            labels.add(Label { text, owner, clearance, ink: Ink::Warning, rank: Rank::Request });
        }
        for (name, departure) in self.run.departed().iter().take(MOST_RINGS) {
            let owner = self.camera.to_screen(departure.at);
            for arm in [Vec2::splat(5.0), Vec2::new(5.0, -5.0)] {
                self.pen.path([owner - arm, owner + arm]).stroke(
                    &self.palette[Ink::Muted],
                    2.0,
                    0.8,
                );
            }
            labels.add(Label {
                text: format!("{name} (removed)"),
                owner,
                clearance: 6.0,
                ink: Ink::Muted,
                rank: Rank::Scenery,
            });
        }
    }
}
