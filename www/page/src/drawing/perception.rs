//! Draws what the watched bot knows: its scan, the grid's cells, and where it believes units are.

use arbiter_arena::analysis::Inspected;
use arbiter_arena::bots::PerceptionMode;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

/// A believed place nearer than this many pixels to the real one is not worth an outline.
const LEAST_ERROR: f32 = 2.0;

const MOST_OUTLINES: usize = 200;

/// The Targets panel says it in the same words.
pub fn snapshot_age(watched: &Inspected<'_>) -> String {
    format!("The snapshot is {} ms old", watched.run.snapshot_age_ms())
}

impl DrawnFrame<'_> {
    /// Without `in_full`, only the scan's range, and only to show why a bot ignores its enemies.
    pub fn draw_perception(&self, watched: &Inspected<'_>, in_full: bool, labels: &mut Labels) {
        let (unit, range, world) = (watched.unit, watched.kit().scan_range, self.run.world());
        let is_idle = || {
            let is_standing = unit.still_ms > 1000 || world.now_ms() <= 1000;
            is_standing
                && unit.target.is_none()
                && world.units().values().any(|it| it.is_alive() && it.team != unit.team)
        };
        if !watched.has_brain() || !unit.is_alive() || !(in_full || is_idle()) {
            return;
        }
        if in_full && watched.tuning().perception_mode == PerceptionMode::Snapshot {
            self.draw_scanned_cells(watched, labels);
            self.draw_beliefs(watched, labels);
        }
        if watched.kit().sight.is_some() {
            return;
        }
        let (centre, radius) = (self.place_of(watched.id, unit), range * self.camera.scale);
        self.pen.circle(centre, radius).dash(&self.palette[Ink::Accent], 1.0, 0.7);
        let owner = centre + (self.camera.size / 2.0 - centre).normalize_or(Vec2::X) * radius;
        let text = format!("{} looks {range} yd for enemies", unit.name);
        labels.add(Label { text, owner, clearance: -9.0, ink: Ink::Accent, rank: Rank::Scenery });
    }

    fn draw_scanned_cells(&self, watched: &Inspected<'_>, labels: &mut Labels) {
        let accent = &self.palette[Ink::Accent];
        for [low, high] in self.run.scanned_cells(watched.unit.at, watched.kit().scan_range) {
            let cell = self.pen.rectangle(self.camera.to_screen(low), self.camera.to_screen(high));
            cell.fill(accent, 0.05).stroke(accent, 1.0, 0.4);
        }
        let text = snapshot_age(watched);
        let owner = Vec2::new(self.camera.size.x / 2.0, 16.0);
        labels.add(Label { text, owner, clearance: 0.0, ink: Ink::Accent, rank: Rank::Watched });
    }

    fn draw_beliefs(&self, watched: &Inspected<'_>, labels: &mut Labels) {
        let world = self.run.world();
        for seen in watched.run.beliefs().take(MOST_OUTLINES) {
            let Some(unit) = world.units().get(seen.id).filter(|_| seen.id != watched.id) else {
                continue;
            };
            let (believed, real) = (self.camera.to_screen(seen.at), self.place_of(seen.id, unit));
            if believed.distance(real) >= LEAST_ERROR || seen.is_alive != unit.is_alive() {
                self.draw_shape(unit.into(), believed, false);
                self.pen.path([believed, real]).stroke(&self.palette[Ink::Muted], 1.0, 0.6);
            }
            let is_blacklisted = watched.blacklist().contains(seen.id, world.now_ms());
            let is_mistaken = seen.is_alive && !unit.is_alive();
            if is_blacklisted || is_mistaken {
                let text = if is_mistaken { "dead, but believed alive" } else { "blacklisted" };
                labels.add(Label {
                    text: text.into(),
                    owner: real,
                    clearance: 14.0,
                    ink: Ink::Warning,
                    rank: Rank::Request,
                });
            }
        }
    }
}
