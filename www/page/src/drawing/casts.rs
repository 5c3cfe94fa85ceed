//! Draws the casts that are under way: an enemy's with its name and reach, and a heal with its target.

use arbiter_arena::movement::{angle_of, compass, direction};
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Aim, Wall};
use glam::{Mat2, Vec2};

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::units::Look;

const MOST_CASTS: usize = 16;
/// A reach is drawn with the shadows of this many walls, the nearest.
const MOST_WALLS: usize = 40;

impl DrawnFrame<'_> {
    pub fn draw_casts(&self, labels: &mut Labels) {
        let (world, warning) = (self.run.world(), &self.palette[Ink::Warning]);
        let casts = world.units().iter().filter_map(|(id, unit)| Some((id, unit, unit.cast?)));
        let shown = casts.filter(|(_, unit, cast)| {
            unit.role().is_none() || unit.spell(cast.slot).aim == Aim::Ally
        });
        for (id, unit, cast) in shown.take(MOST_CASTS) {
            let Some(target) = world.units().get(cast.target) else { continue };
            let (from, to) = (self.place_of(id, unit), self.place_of(cast.target, target));
            if unit.role().is_some() {
                self.draw_heal(from, to, 1.5, if id == cast.target { 0.0 } else { 0.8 }, true);
                continue;
            }
            match cast.radius {
                Some(radius) => {
                    let edge = in_sight(target.at, radius, world.walls()).into_iter();
                    let opacity = 0.04 + 0.07 * cast.progress(world.now_ms());
                    self.pen
                        .polygon(edge.map(|at| self.camera.to_screen(at)))
                        .fill(warning, opacity)
                        .dash(warning, 1.5, 0.8);
                }
                None => {
                    self.pen.path([from, to]).dash(warning, 2.0, 0.8);
                    self.pen
                        .circle(to, Look::from(target).radius(self.camera) + 10.0)
                        .dash(warning, 2.0, 1.0);
                }
            }
            let (text, clearance) = (
                format!("casting {}", unit.spell(cast.slot).name.text),
                Look::from(unit).radius(self.camera) + 8.0,
            );
            labels.add(Label {
                text,
                owner: from,
                clearance,
                ink: Ink::Warning,
                rank: Rank::Watched,
            });
        }
    }
}

/// The edge of the ground that is within `radius` of a place, and in its sight.
fn in_sight(centre: Vec2, radius: f32, walls: &[Wall]) -> Vec<Vec2> {
    let mut near: Vec<_> = walls.iter().filter(|wall| wall.distance(centre) < radius).collect();
    near.order_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    near.truncate(MOST_WALLS);
    // A ray just to each side of each wall's end makes the shadow's edge sharp.
    let ends = near.iter().flat_map(|wall| [wall.from, wall.to]).map(|end| angle_of(end - centre));
    let mut angles: Vec<f32> = compass(96, Mat2::IDENTITY)
        .map(angle_of)
        .chain(ends.flat_map(|it| [it - 1e-3, it + 1e-3]))
        .collect();
    angles.order_by(f32::total_cmp);
    let reach = |way: Vec2| {
        let hits = near.iter().filter_map(|wall| {
            let (along, offset) = (wall.to - wall.from, wall.from - centre);
            let [distance, share] =
                [along, way].map(|it| offset.perp_dot(it) / way.perp_dot(along));
            (distance >= 0.0 && (0.0..=1.0).contains(&share)).then_some(distance)
        });
        centre + way * hits.fold(radius, f32::min)
    };
    angles.into_iter().map(direction).map(reach).collect()
}
