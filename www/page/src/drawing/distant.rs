//! A crowd from far away: dots and discs, drawn colour by colour.

use arbiter_arena::movement::Shape;
use arbiter_arena::world::Hazard;
use enum_map::EnumMap;
use glam::Vec2;

use super::DrawnFrame;
use super::palette::Ink;
use super::units::{DETAIL_SCALE, Look};

/// Fewer units than this are quick enough to draw one by one.
const LEAST_UNITS: usize = 500;
/// A disc of a smaller radius, in pixels, looks no different from a dot.
const LEAST_DISC: f32 = 2.0;

impl DrawnFrame<'_> {
    pub fn is_distant(&self) -> bool {
        self.camera.scale < DETAIL_SCALE && self.run.world().units().count() >= LEAST_UNITS
    }

    pub fn draw_dots(&self) {
        let mut dots = EnumMap::<Ink, Vec<(Vec2, f32)>>::default();
        let radius = self.camera.scale.clamp(0.8, 2.0);
        for (id, unit) in self.run.world().units().iter() {
            let at = self.place_of(id, unit);
            if self.camera.shows(at, radius) {
                let ink = if unit.is_alive() { Look::from(unit).ink() } else { Ink::Muted };
                dots[ink].push((at, 2.0 * radius));
            }
        }
        for (ink, dots) in dots {
            self.pen.dots(dots, &self.palette[ink], 1.0);
        }
    }

    /// Draws the round hazards, and returns the others.
    pub fn draw_discs<'a>(&self, hazards: &'a [Hazard]) -> Vec<&'a Hazard> {
        let now_ms = self.run.world().now_ms();
        let (mut fires, mut warnings, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for hazard in hazards.iter().filter(|it| it.is_showing(now_ms)) {
            let Shape::Circle { centre, radius } = hazard.shape_after(hazard.age(now_ms)) else {
                others.push(hazard);
                continue;
            };
            let (centre, radius) = (self.camera.to_screen(centre), radius * self.camera.scale);
            if self.camera.shows(centre, radius) {
                if hazard.is_hurting(now_ms) { &mut fires } else { &mut warnings }
                    .push((centre, radius));
            }
        }
        for (mut discs, ink, opacity) in [(fires, Ink::Fire, 0.4), (warnings, Ink::Warning, 0.3)] {
            let tiny = discs.extract_if(.., |&mut (_, radius)| radius < LEAST_DISC);
            let dots = tiny.map(|(centre, radius)| (centre, 2.0 * radius));
            self.pen.dots(dots, &self.palette[ink], opacity);
            self.pen.discs(discs).fill(&self.palette[ink], opacity);
        }
        others
    }
}
