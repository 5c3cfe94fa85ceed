//! The spots that the watched bot's source has weighed, shaded by score.

use arbiter_arena::analysis::Inspected;
use arbiter_arena::bots::WeighedSpot;
use arena_workspace::words;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

/// Pixels.
const REACH: f32 = 9.0;
const LINE_HEIGHT: f32 = 16.0;

impl DrawnFrame<'_> {
    pub fn draw_spots(&self, watched: &Inspected<'_>, labels: &mut Labels) -> Option<()> {
        let (survey, good) = (watched.survey()?, &self.palette[Ink::Good]);
        let best = survey.spots.iter().map(|it| it.score).fold(0.0, f32::max);
        let radius = (self.camera.scale * 0.45).clamp(2.5, 7.0);
        for spot in &survey.spots {
            let at = self.camera.to_screen(spot.at);
            match spot.score / best {
                share if share > 0.0 => {
                    self.pen.circle(at, radius).fill(good, 0.08 + 0.7 * share * share)
                }
                _ => self.pen.circle(at, 1.5).fill(&self.palette[Ink::Muted], 0.5),
            };
        }
        let owner = self.camera.to_screen(survey.chosen?);
        self.pen.circle(owner, radius + 3.0).stroke(&self.palette[Ink::Text], 1.5, 1.0);
        let text = format!("best spot: {best:.2}");
        labels.add(Label {
            text,
            owner,
            clearance: radius + 3.0,
            ink: Ink::Good,
            rank: Rank::Scenery,
        });
        Some(())
    }

    /// The arithmetic of the spot under the pointer, over all else.
    pub fn draw_spot_arithmetic(&self, watched: &Inspected<'_>, cursor: Vec2) -> Option<()> {
        let (survey, camera) = (watched.survey()?, self.camera);
        let distance = |it: &WeighedSpot| it.at.distance(cursor) * camera.scale;
        let near = survey.spots.iter().filter(|it| distance(it) <= REACH);
        let spot = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let lines = words::spot_arithmetic(survey, spot);
        let widest = lines.iter().map(|it| self.pen.text_width(it)).fold(0.0, f32::max);
        let size = Vec2::new(widest + 16.0, lines.len() as f32 * LINE_HEIGHT + 10.0);
        let corner = (camera.to_screen(spot.at) + 12.0).min(camera.size - size).max(Vec2::ZERO);
        let (floor, ink) = (&self.palette[Ink::Floor], &self.palette[Ink::Text]);
        self.pen.rectangle(corner, corner + size).fill(floor, 0.96).stroke(
            &self.palette[Ink::Wall],
            1.0,
            1.0,
        );
        for (row, line) in lines.iter().enumerate() {
            let offset =
                Vec2::new(8.0 + self.pen.text_width(line) / 2.0, 13.0 + row as f32 * LINE_HEIGHT);
            self.pen.text(line, corner + offset, ink, floor);
        }
        Some(())
    }
}
