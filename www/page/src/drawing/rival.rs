//! Draws a rival run over the one in focus: each of its units in outline, tied to its namesake.

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::units::Look;

/// An outline nearer than this many pixels to its namesake is not worth drawing.
const LEAST_GAP: f32 = 3.0;

const MOST_OUTLINES: usize = 500;

impl DrawnFrame<'_> {
    pub fn draw_in_outline(
        &self,
        over: &DrawnFrame<'_>,
        watched: Option<&str>,
        labels: &mut Labels,
    ) {
        let (world, real_world, muted) =
            (self.run.world(), over.run.world(), &self.palette[Ink::Muted]);
        for hazard in
            world.hazards().iter().filter(|it| it.is_showing(world.now_ms())).take(MOST_OUTLINES)
        {
            let shape = hazard.shape(world.now_ms());
            if !real_world.hazards().iter().any(|real| real.shape(world.now_ms()) == shape) {
                self.trace(shape).dash(muted, 1.0, 0.6);
            }
        }
        for (id, unit) in world.units().iter().take(MOST_OUTLINES) {
            let (at, look) = (self.place_of(id, unit), Look::from(unit));
            let namesake =
                real_world.find(&unit.name).and_then(|id| Some((id, real_world.units().get(id)?)));
            if let Some((id, real)) = namesake {
                let real_at = over.place_of(id, real);
                if real_at.distance(at) < LEAST_GAP && real.is_alive() == unit.is_alive() {
                    continue;
                }
                self.pen.path([real_at, at]).stroke(muted, 1.0, 0.35);
            }
            self.draw_shape(look, at, false);
            if watched == Some(&unit.name) || !unit.is_alive() && unit.is_player() {
                let text = format!(
                    "{} in the other run{}",
                    unit.name,
                    if unit.is_alive() { "" } else { " (dead)" }
                );
                let clearance = look.radius(self.camera);
                labels.add(Label {
                    text,
                    owner: at,
                    clearance,
                    ink: Ink::Muted,
                    rank: Rank::Scenery,
                });
            }
        }
    }
}
