//! Draws hazards, and the marks that follow bots.

use arbiter_arena::movement::Shape;
use arbiter_arena::world::{Hazard, MarkKind, TICK_MS};
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::pen::Pen;

/// Among more hazards than this, none is named.
const MOST_NAMED: usize = 12;

impl<'a> DrawnFrame<'a> {
    pub fn draw_hazard(&self, hazard: &Hazard, labels: &mut Labels) {
        let now_ms = self.run.world().now_ms();
        let lag_ms = (1.0 - self.between_ticks) * TICK_MS as f32;
        let shape = hazard.shape_after((hazard.age(now_ms) - lag_ms / 1000.0).max(0.0));
        let (middle, extent) = shape.bounds();
        let centre = self.camera.to_screen(middle);
        if !self.camera.shows(centre, extent * self.camera.scale) || hazard.is_over(now_ms) {
            return;
        }
        if hazard.is_hurting(now_ms) {
            let fire = &self.palette[Ink::Fire];
            self.trace(shape).fill(fire, 0.16).stroke(fire, 2.0, 1.0);
        } else if hazard.is_showing(now_ms) {
            // The warning fills from where the hazard begins, and it hurts once it is full.
            let share = ((now_ms - hazard.shows_ms) as f32 - lag_ms)
                / (hazard.hurts_ms - hazard.shows_ms) as f32;
            let (mut filled, warning) = (hazard.clone(), &self.palette[Ink::Warning]);
            let start = if let Shape::Ring { inner, .. } = shape { inner } else { 0.0 };
            filled.form.radius = start + (hazard.form.radius - start) * share.max(0.01);
            filled.form.width =
                if start > 0.0 { filled.form.radius - start } else { filled.form.width };
            self.trace(filled.shape_after(0.0)).fill(warning, 0.18);
            self.trace(shape).dash(warning, 2.0, 1.0);
        } else {
            self.trace(shape).dash(&self.palette[Ink::Muted], 1.0, 0.6);
            let text = format!("in {} s", (hazard.shows_ms - now_ms).div_ceil(1000));
            labels.add(Label {
                text,
                owner: centre,
                clearance: -9.0,
                ink: Ink::Muted,
                rank: Rank::Scenery,
            });
        }
        if hazard.is_showing(now_ms) && self.run.world().hazards().len() <= MOST_NAMED {
            let owner = match shape {
                Shape::Ring { centre, inner, outer } => {
                    self.camera.to_screen(centre + Vec2::NEG_Y * inner.midpoint(outer))
                }
                Shape::Line { from, to, .. } => self.camera.to_screen(from.move_towards(to, 12.0)),
                _ => centre,
            };
            let ink = if hazard.is_hurting(now_ms) { Ink::Fire } else { Ink::Warning };
            labels.add(Label {
                text: hazard.title().into(),
                owner,
                clearance: -9.0,
                ink,
                rank: Rank::Request,
            });
        }
        if hazard.form.speed > 0.0 {
            let ahead =
                self.camera.to_screen(middle + hazard.heading * (extent + hazard.form.speed));
            self.pen.path([centre, ahead]).dash(&self.palette[Ink::Fire], 1.5, 0.7);
        }
        if hazard.name.as_deref().is_some_and(|name| self.is_selected(name)) {
            self.trace(shape).stroke(&self.palette[Ink::Text], 2.0, 1.0);
            self.draw_handle(self.camera.to_screen(hazard.tip(now_ms)));
        }
    }

    pub fn draw_marks(&self, labels: &mut Labels) {
        let world = self.run.world();
        for mark in world.marks() {
            let Some(bearer) = world.units().get(mark.bearer) else { continue };
            let (owner, radius) =
                (self.place_of(mark.bearer, bearer), mark.radius * self.camera.scale);
            let (ink, advice) = match mark.kind {
                MarkKind::Spread => (Ink::Spread, "keep away, bursts"),
                MarkKind::Stack => (Ink::Accent, "gather, bursts"),
                MarkKind::Pool { .. } => (Ink::Spread, "leaves a pool"),
            };
            self.pen.circle(owner, radius).fill(&self.palette[ink], 0.08).dash(
                &self.palette[ink],
                1.5,
                1.0,
            );
            let text = format!(
                "{}: {} in {} s",
                world.spell_of(mark.origin).map_or("Mark", |spell| &spell.name.text),
                advice,
                mark.bursts_ms.saturating_sub(world.now_ms()).div_ceil(1000)
            );
            labels.add(Label { text, owner, clearance: radius, ink, rank: Rank::Watched });
        }
    }

    /// Makes a shape's edge the pen's present path.
    pub fn trace(&self, shape: Shape) -> Pen<'a> {
        let (camera, pen) = (self.camera, self.pen);
        match shape {
            Shape::Circle { centre, radius } => {
                pen.circle(camera.to_screen(centre), radius * camera.scale)
            }
            Shape::Ring { centre, inner, outer } => {
                pen.ring(camera.to_screen(centre), inner * camera.scale, outer * camera.scale)
            }
            _ => pen.polygon(
                shape
                    .outline(0.0, 4.0 / camera.scale)
                    .into_iter()
                    .map(|at: Vec2| camera.to_screen(at)),
            ),
        }
    }
}
