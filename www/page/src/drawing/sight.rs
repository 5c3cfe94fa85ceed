//! Draws what bots with sight see: their cones, cut by walls, and the places that they remember.

use arbiter_arena::movement::direction;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{Sight, Unit, UnitId};
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

/// In a scene of more units, only the watched bot's sight is drawn.
const SMALL_SCENE: usize = 16;
/// Radians between two rays of a cone's rim.
const RAY_STEP: f32 = 0.06;
/// Rays pass this many radians to each side of a wall's end, so that its shadow has a sharp edge.
const GRAZE: f32 = 0.002;

impl DrawnFrame<'_> {
    pub fn draw_sight(&self, watched: Option<&str>, labels: &mut Labels) {
        let world = self.run.world();
        let everyone =
            world.units().iter().filter(|_| world.units().count() <= SMALL_SCENE).map(|it| it.0);
        let watched = watched.and_then(|name| world.find(name));
        for id in everyone.filter(|&id| Some(id) != watched).chain(watched) {
            self.draw_sight_of(id, Some(id) == watched, labels);
        }
    }

    fn draw_sight_of(&self, id: UnitId, is_watched: bool, labels: &mut Labels) -> Option<()> {
        let (world, bot) = (self.run.world(), self.run.bot(id)?);
        let (unit, sight) = (world.units().get(id).filter(|it| it.is_alive())?, bot.sight?);
        let (ink, eye) = (Ink::from(unit.team), self.place_of(id, unit));
        let rim = self.rim_of_cone(unit, sight).into_iter().map(|at| self.camera.to_screen(at));
        let outline = (sight.angle < 360.0).then_some(eye).into_iter().chain(rim);
        let strength = if unit.target.is_some() { 0.2 } else { 0.11 };
        let colour = &self.palette[ink];
        self.pen.polygon(outline).fill(colour, strength).stroke(
            colour,
            1.0,
            if is_watched { 0.7 } else { 0.25 },
        );

        let glimpse = bot.memory.filter(|_| unit.target.is_none())?;
        let age =
            world.now_ms().saturating_sub(glimpse.at_ms) as f32 / sight.memory_ms.max(1) as f32;
        let at = self.camera.to_screen(glimpse.at);
        self.pen.arc(at, 9.0, (1.0 - age).max(0.0)).stroke(colour, 2.0, 0.9);
        self.pen.text("?", at, colour, &self.palette[Ink::Floor]);
        if is_watched {
            labels.add(Label {
                text: "last seen".into(),
                owner: at,
                clearance: 11.0,
                ink,
                rank: Rank::Request,
            });
        }
        Some(())
    }

    /// From one edge of the cone to the other.
    fn rim_of_cone(&self, unit: &Unit, sight: Sight) -> Vec<Vec2> {
        let (world, half, range) =
            (self.run.world(), sight.angle.to_radians() / 2.0, unit.archetype.view.range);
        let steps = (half / RAY_STEP).ceil() as i32;
        let near = world.walls().iter().filter(|wall| wall.distance(unit.at) <= range);
        let ends = near
            .flat_map(|wall| [wall.from, wall.to])
            .map(|end| unit.facing.angle_to(end - unit.at));
        let grazing =
            ends.flat_map(|angle| [angle - GRAZE, angle + GRAZE]).filter(|it| it.abs() < half);
        let mut angles: Vec<f32> =
            (-steps..=steps).map(|step| half * step as f32 / steps as f32).chain(grazing).collect();
        angles.order_by(f32::total_cmp);
        let end = |angle| {
            world.end_of_sight(unit.at, unit.at + direction(angle).rotate(unit.facing) * range)
        };
        angles
            .into_iter()
            .map(|angle| end(angle).clamp(-world.half_size(), world.half_size()))
            .collect()
    }
}
