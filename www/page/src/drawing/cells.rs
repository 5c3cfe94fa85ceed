//! Draws what placement works with: cells, bodies, and the units that are waiting to arrive.

use arbiter_arena::placement::CELL_SIZE;
use arbiter_arena::world::CENTRE;
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

const MOST_DRAWN: usize = 200;

const HATCH_PIXELS: f32 = 12.0;

/// A smaller cell is only shaded.
const LEAST_CELL_PIXELS: f32 = 30.0;

impl DrawnFrame<'_> {
    /// The edges of all cells are drawn only `in_full`.
    pub fn draw_cells(&self, in_full: bool, labels: &mut Labels) {
        let (world, camera, muted) = (self.run.world(), self.camera, &self.palette[Ink::Muted]);
        let (half_size, side) = (world.half_size(), CELL_SIZE * camera.scale);
        self.pen.rectangle(camera.to_screen(-half_size), camera.to_screen(half_size)).inside(
            || {
                if in_full && side >= LEAST_CELL_PIXELS {
                    self.draw_lines(CELL_SIZE, Ink::Wall);
                }
                for cell in world.placing().unloaded_cells() {
                    let [low, high] = [0.0, CELL_SIZE]
                        .map(|yards| (cell.corner(CENTRE) + yards).clamp(-half_size, half_size));
                    let [a, b] = [low.with_y(high.y), high.with_y(low.y)]
                        .map(|it| camera.to_screen(it).clamp(Vec2::ZERO, camera.size));
                    if a.cmpge(b).any() {
                        continue;
                    }
                    self.pen.rectangle(a, b).fill(muted, 0.1).inside(|| {
                        for step in 0..((b - a).element_sum() / HATCH_PIXELS) as u16 + 1 {
                            let reach = f32::from(step) * HATCH_PIXELS;
                            self.pen
                                .path([a + Vec2::X * reach, a + Vec2::Y * reach])
                                .stroke(muted, 1.0, 0.18);
                        }
                    });
                    let (text, owner) =
                        ("Not loaded".into(), Vec2::new(a.x.midpoint(b.x), a.y + 2.0));
                    if side >= LEAST_CELL_PIXELS {
                        labels.add(Label {
                            text,
                            owner,
                            clearance: 0.0,
                            ink: Ink::Muted,
                            rank: Rank::Scenery,
                        });
                    }
                }
            },
        );
    }

    pub fn draw_bodies(&self) {
        let world = self.run.world();
        for (name, body) in world.placing().unusual_bodies().take(MOST_DRAWN) {
            let Some(id) = world.find(name) else { continue };
            let frame = world.frame_of(name, Vec2::ZERO);
            for sphere in body.mover(&frame).iter().flat_map(|mover| mover.used_spheres()) {
                let offset =
                    (frame.position.rotation * sphere.centre).truncate() * Vec2::new(1.0, -1.0);
                let centre = self.place_of(id, &world.units()[id]) + offset * self.camera.scale;
                let ink = &self.palette[Ink::Accent];
                self.pen
                    .circle(centre, sphere.radius * self.camera.scale)
                    .fill(ink, 0.08)
                    .stroke(ink, 1.0, 0.6);
            }
        }
    }

    pub fn draw_waiting(&self, labels: &mut Labels) {
        let world = self.run.world();
        for (ticket, stage) in world.placing().waiting().take(MOST_DRAWN) {
            let owner = self.camera.to_screen(ticket.frame.position.in_world(CENTRE));
            let (ink, text) = match stage {
                Some(_) => (Ink::Accent, format!("{} waits to arrive", ticket.unit)),
                None => (Ink::Muted, format!("A stale command for {}", ticket.unit)),
            };
            self.pen.circle(owner, 10.0).dash(&self.palette[ink], 2.0, 0.9);
            if let Some(id) = world.find(&ticket.unit) {
                self.pen.path([self.place_of(id, &world.units()[id]), owner]).dash(
                    &self.palette[ink],
                    1.0,
                    0.6,
                );
            }
            labels.add(Label { text, owner, clearance: 10.0, ink, rank: Rank::Request });
        }
    }
}
