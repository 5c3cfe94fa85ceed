//! Draws the floor, the hazards and the walls.

use arbiter_arena::world::WALL_HALF_WIDTH;
use arena_workspace::state::selection::SelectedItem;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::Labels;
use super::palette::Ink;

/// Grid lines are 5 yd apart, or a multiple of that which leaves this many pixels between them.
const LEAST_GRID_PIXELS: f32 = 24.0;

impl DrawnFrame<'_> {
    pub fn draw_ground(&self, labels: &mut Labels) {
        let (world, camera) = (self.run.world(), self.camera);
        let half_size = world.half_size();
        let outline =
            || self.pen.rectangle(camera.to_screen(-half_size), camera.to_screen(half_size));
        outline().fill(&self.palette[Ink::Floor], 1.0).inside(|| {
            self.draw_grid();
            let detailed = match self.is_distant() {
                true => self.draw_discs(world.hazards()),
                false => world.hazards().iter().collect(),
            };
            for hazard in detailed {
                self.draw_hazard(hazard, labels);
            }
        });
        outline().stroke(&self.palette[Ink::Line], 1.5, 1.0);

        for wall in world.lowered_walls() {
            let ends = [wall.from, wall.to].map(|end| camera.to_screen(end));
            self.pen.path(ends).dash(&self.palette[Ink::Wall], 2.0, 0.7);
        }
        for wall in world.walls() {
            let ends = [wall.from, wall.to].map(|end| camera.to_screen(end));
            let width = (WALL_HALF_WIDTH * 2.0 * camera.scale).max(3.0);
            let is_gate =
                world.markers().iter().any(|lever| lever.opens.as_ref() == Some(&wall.name));
            self.pen.path(ends).stroke(
                &self.palette[if is_gate { Ink::BandHigh } else { Ink::Wall }],
                width,
                1.0,
            );
            if self.is_selected(&wall.name) {
                ends.into_iter().for_each(|end| self.draw_handle(end));
            }
        }
    }

    pub fn is_selected(&self, name: &str) -> bool {
        matches!(&self.selection, Some(SelectedItem::Entity(selected)) if **selected == *name)
    }

    pub fn draw_handle(&self, at: Vec2) {
        let (inner, outer) = (&self.palette[Ink::Floor], &self.palette[Ink::Text]);
        self.pen.circle(at, 5.0).fill(inner, 1.0).stroke(outer, 2.0, 1.0);
    }

    fn draw_grid(&self) {
        let mut spacing = 5.0;
        while spacing * self.camera.scale < LEAST_GRID_PIXELS {
            spacing *= 2.0;
        }
        self.draw_lines(spacing, Ink::Grid);
    }

    /// A square grid, with lines so many yards apart.
    pub fn draw_lines(&self, spacing: f32, ink: Ink) {
        let (camera, half_size) = (self.camera, self.run.world().half_size());
        let (a, b) = (camera.to_world(Vec2::ZERO), camera.to_world(camera.size));
        let (low, high) = (a.min(b).max(-half_size), a.max(b).min(half_size));
        for axis in 0..2 {
            for line in (low[axis] / spacing).ceil() as i32..=(high[axis] / spacing).floor() as i32
            {
                let ends = [low, high].map(|mut end| {
                    end[axis] = line as f32 * spacing;
                    camera.to_screen(end).round() + 0.5
                });
                self.pen.path(ends).stroke(&self.palette[ink], 1.0, 1.0);
            }
        }
    }
}
