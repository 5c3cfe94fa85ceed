//! Draws bots and enemies. Roles differ in shape as well as colour.

use glam::Vec2;

use super::Frame;
use super::camera::Camera;
use super::crowding::ease_apart;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use crate::movement::compass;
use crate::scoring::Role;
use crate::world::{EnemyKind, RUN_SPEED, Unit, UnitKind};

/// Below this many pixels to a yard, units go without bars and names.
const DETAIL_SCALE: f32 = 3.0;
const BAR_PITCH: f32 = 6.0;

/// The radius that a unit is drawn with, in pixels: well over life size, so that its shape shows.
pub fn radius(kind: UnitKind, camera: Camera) -> f32 {
    let base =
        (camera.scale * 0.75).clamp(if camera.scale < DETAIL_SCALE { 2.0 } else { 6.0 }, 18.0);
    match kind {
        UnitKind::Enemy(EnemyKind::Boss) => base * 2.2,
        UnitKind::Enemy(EnemyKind::Elite) => base * 1.5,
        _ => base,
    }
}

/// Its name, and whatever explains the way that it moves.
fn caption(unit: &Unit) -> String {
    match unit.speed() {
        _ if unit.auras.is_stunned() => format!("{} (stunned)", unit.name),
        0.0 => format!("{} (rooted)", unit.name),
        ..RUN_SPEED => format!("{} (slowed)", unit.name),
        _ => unit.name.to_string(),
    }
}

impl Frame<'_> {
    pub(super) fn draw_units(&self, watched: Option<&str>, labels: &mut Labels) {
        let mut visible: Vec<_> = (self.run.state.world.roster())
            .map(|(id, unit)| (unit, self.place_of(id, unit)))
            .filter(|&(_, at)| self.camera.shows(at, 40.0))
            .collect();
        let is_watched = |unit: &Unit| watched == Some(&unit.name);
        visible.sort_by_key(|(unit, _)| (unit.is_alive(), unit.role().is_some(), is_watched(unit)));
        let dead = visible.partition_point(|(unit, _)| !unit.is_alive());
        let living = &mut visible[dead..];
        let mut shapes: Vec<_> =
            living.iter().map(|&(unit, at)| (at, radius(unit.kind, self.camera))).collect();
        ease_apart(&mut shapes);
        living.iter_mut().zip(shapes).for_each(|((_, at), (eased, _))| *at = eased);
        for &(unit, at) in &visible {
            let mut clearance = radius(unit.kind, self.camera);
            if is_watched(unit) || self.is_selected(&unit.name) {
                clearance += 6.0;
                let opacity = if self.is_selected(&unit.name) { 1.0 } else { 0.4 };
                self.pen.circle(at, clearance).stroke(&self.palette[Ink::Text], 1.5, opacity);
            }
            if self.camera.scale < DETAIL_SCALE && !is_watched(unit) {
                continue;
            }
            labels.keep_clear(at, Vec2::splat(clearance));
            if unit.is_alive() {
                self.draw_bars(
                    unit,
                    at.with_y((at.y - clearance - BAR_PITCH).max(BAR_PITCH + 3.0).min(at.y)),
                    labels,
                );
            }
            let ink = if unit.is_alive() { Ink::Text } else { Ink::Muted };
            let rank = if is_watched(unit) { Rank::Watched } else { Rank::Unit };
            labels.add(Label { text: caption(unit), owner: at, clearance, ink, rank });
        }
        // Last, so that in a scrum no bar hides a body.
        for &(unit, at) in &visible {
            self.draw_shape(unit.kind, at, unit.is_alive());
        }
    }

    pub(super) fn draw_shape(&self, kind: UnitKind, at: Vec2, is_solid: bool) {
        let size = radius(kind, self.camera);
        // Regular, with a corner on top.
        let regular =
            |corners, radius: f32| compass(corners).map(move |way| at - way.perp() * radius);
        let (shape, ink) = match kind {
            UnitKind::Bot(role @ Role::Tank) => {
                (self.pen.rectangle(at - size * 0.85, at + size * 0.85), role.into())
            }
            UnitKind::Bot(role @ Role::Healer) => (self.pen.circle(at, size), role.into()),
            UnitKind::Bot(role @ Role::Melee) => {
                (self.pen.polygon(regular(4, size * 1.15)), role.into())
            }
            UnitKind::Bot(role @ Role::Ranged) => {
                (self.pen.polygon(regular(3, size * 1.25)), role.into())
            }
            UnitKind::Enemy(EnemyKind::Dummy) => (self.pen.polygon(regular(6, size)), Ink::Wall),
            UnitKind::Enemy(_) => (self.pen.polygon(regular(6, size * 1.05)), Ink::Enemy),
        };
        let floor = &self.palette[Ink::Floor];
        if !is_solid {
            shape.stroke(&self.palette[ink], 1.5, 0.55);
            return;
        }
        shape.stroke(floor, 3.0, 1.0).fill(&self.palette[ink], 1.0);
        match kind {
            UnitKind::Bot(Role::Healer) => {
                for arm in [Vec2::X, Vec2::Y].map(|axis| axis * size * 0.45) {
                    self.pen.path([at - arm, at + arm]).stroke(floor, size * 0.28, 1.0);
                }
            }
            UnitKind::Enemy(EnemyKind::Caster) => {
                self.pen.circle(at, size * 0.35).fill(floor, 1.0);
            }
            _ => {}
        }
    }

    /// Health, and above it the cast.
    fn draw_bars(&self, unit: &Unit, centre: Vec2, labels: &mut Labels) {
        let half = Vec2::X * (radius(unit.kind, self.camera) * 1.3).max(12.0);
        let bar = |centre: Vec2, share: f32, ink: Ink| {
            let start = centre - half;
            self.pen.path([start, centre + half]).stroke(&self.palette[Ink::Line], 4.0, 1.0);
            self.pen.path([start, start + half * 2.0 * share]).stroke(&self.palette[ink], 4.0, 1.0);
        };
        let is_well = unit.role().is_some() && unit.health_share() > 0.35;
        bar(centre, unit.health_share(), if is_well { Ink::Health } else { Ink::Fire });
        let above = centre - Vec2::Y * BAR_PITCH;
        labels.keep_clear(centre.midpoint(above), half + Vec2::new(2.0, BAR_PITCH - 1.0));

        let Some(cast) = unit.cast else { return };
        let ink = if cast.danger > 0 { Ink::Warning } else { Ink::Accent };
        bar(above, cast.progress(self.run.state.world.now_ms), ink);
        if cast.danger > 0 {
            let text = format!("casting {}", unit.spell(cast.slot).name.text);
            labels.add(Label { text, owner: above, clearance: 1.0, ink, rank: Rank::Request });
        }
    }
}
