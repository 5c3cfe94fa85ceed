//! Draws bots and enemies. Colour is the team, and shape the role.

use std::collections::BTreeSet;

use arbiter_arena::movement::compass;
use arbiter_arena::scoring::Role;
use arbiter_arena::sorting::Sort;
use arbiter_arena::world::{CrowdControl, EnemyKind, Faction, RUN_SPEED, Unit, UnitKind};
use glam::{Mat2, Vec2};

use super::DrawnFrame;
use super::camera::Camera;
use super::crowding::ease_apart;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;

/// Below this many pixels to a yard, units go without bars and names.
pub const DETAIL_SCALE: f32 = 3.0;

/// Below these shares of health, a bot's bar turns yellow, and red.
pub const HURT: f32 = 0.7;
pub const DIRE: f32 = 0.35;
/// With more units than this in view, healthy bots go without bars…
const FEW: usize = 16;

/// …and with more than this, only the important are named.
const MOST_NAMES: usize = 40;

/// Nor are they where more than this many stand within `CROWD_PIXELS`.
const CROWD: usize = 5;

const CROWD_PIXELS: f32 = 50.0;

/// With more units than this in view, those that others cover are left out.
const MOST_DRAWN_WHOLE: usize = 500;

/// Pixels.
const LEAST_RADIUS_FOR_FACING: f32 = 7.0;
const BAR_PITCH: f32 = 6.0;

/// What decides how a unit is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub kind: UnitKind,
    pub team: Faction,
    pub is_pet: bool,
}

impl From<&Unit> for Look {
    fn from(unit: &Unit) -> Self {
        Self { kind: unit.kind, team: unit.team, is_pet: unit.owner.is_some() }
    }
}

impl Look {
    /// A unit's radius in pixels: well over life size, so that its shape shows.
    pub fn radius(self, camera: Camera) -> f32 {
        let base =
            (camera.scale * 0.75).clamp(if camera.scale < DETAIL_SCALE { 2.0 } else { 6.0 }, 18.0);
        match self.kind {
            UnitKind::Enemy(EnemyKind::Boss) => base * 2.2,
            UnitKind::Enemy(EnemyKind::Elite) => base * 1.5,
            _ if self.is_pet => base * 0.7,
            _ => base,
        }
    }

    pub fn ink(self) -> Ink {
        match self.kind {
            UnitKind::Enemy(EnemyKind::Dummy) => Ink::Wall,
            _ => self.team.into(),
        }
    }
}

/// A unit's name, and whatever explains the way that it moves.
fn caption(unit: &Unit, phase: Option<u8>) -> String {
    let state = match (unit.auras.control(), unit.speed()) {
        _ if unit.is_ghost() => "ghost".into(),
        _ if !unit.is_alive() => "dead".into(),
        (Some((CrowdControl::Stun, _)), _) => "stunned".into(),
        (Some((CrowdControl::Fear, _)), _) => "frightened".into(),
        (Some((CrowdControl::Confuse, _)), _) => "confused".into(),
        (None, 0.0) => "rooted".into(),
        (None, speed) if speed < unit.archetype.speed.unwrap_or(RUN_SPEED) => "slowed".into(),
        _ => match phase.filter(|&phase| phase > 1 && unit.is_alive()) {
            Some(phase) => format!("phase {phase}"),
            None => return unit.name.to_string(),
        },
    };
    format!("{} ({state})", unit.name)
}

impl DrawnFrame<'_> {
    pub fn draw_units(&self, watched: Option<&str>, labels: &mut Labels) {
        let is_watched = |unit: &Unit| watched == Some(&unit.name);
        let is_distant = self.is_distant();
        if is_distant {
            self.draw_dots();
        }
        let mut visible: Vec<_> = (self.run.world().units().iter())
            .filter(|(_, unit)| !is_distant || is_watched(unit) || self.is_selected(&unit.name))
            .map(|(id, unit)| (unit, self.place_of(id, unit)))
            .filter(|&(_, at)| self.camera.shows(at, 40.0))
            .collect();
        if visible.len() > MOST_DRAWN_WHOLE {
            // Of like units in one spot, all but one would be hidden.
            let mut taken = BTreeSet::new();
            visible.retain(|&(unit, at)| {
                let look = Look::from(unit);
                let spot = (at / look.radius(self.camera)).to_array().map(|it| it as i32);
                let is_first = taken.insert((spot, look.ink() as u8, unit.is_alive()));
                is_first || is_watched(unit) || self.is_selected(&unit.name)
            });
        }
        visible
            .order_by_key(|(unit, _)| (unit.is_alive(), unit.role().is_some(), is_watched(unit)));
        let dead = visible.partition_point(|(unit, _)| !unit.is_alive());
        let living = &mut visible[dead..];
        let mut shapes: Vec<_> =
            living.iter().map(|&(unit, at)| (at, Look::from(unit).radius(self.camera))).collect();
        ease_apart(&mut shapes);
        living.iter_mut().zip(shapes).for_each(|((_, at), (eased, _))| *at = eased);
        for &(unit, at) in &visible {
            let mut clearance = Look::from(unit).radius(self.camera);
            if is_watched(unit) || self.is_selected(&unit.name) {
                clearance += 6.0;
                let opacity = if self.is_selected(&unit.name) { 1.0 } else { 0.4 };
                self.pen.circle(at, clearance).stroke(&self.palette[Ink::Text], 1.5, opacity);
            }
            if self.camera.scale < DETAIL_SCALE && !is_watched(unit) {
                continue;
            }
            labels.keep_clear(at, Vec2::splat(clearance));
            // In a crowd, a bar is for the hurt.
            let is_plain = unit.role().is_some() && unit.health_share() > 0.9 && !is_watched(unit);
            if unit.is_alive() && !(is_plain && visible.len() > FEW) {
                self.draw_bars(
                    unit,
                    at.with_y((at.y - clearance - BAR_PITCH).max(BAR_PITCH + 3.0).min(at.y)),
                    labels,
                );
            }
            // In a crowd, names would hide the fight.
            let is_named = is_watched(unit)
                || self.is_selected(&unit.name)
                || unit.kind == UnitKind::Enemy(EnemyKind::Boss);
            if !is_named
                && (self.is_crowded(at, &visible)
                    || !unit.is_alive() && !unit.is_player() && visible.len() > CROWD
                    || unit.owner.is_some())
            {
                continue;
            }
            let world = self.run.world();
            let phase = world.find(&unit.name).and_then(|id| world.boss_phase(id));
            let ink = if unit.is_alive() { Ink::Text } else { Ink::Muted };
            let rank = if is_watched(unit) { Rank::Watched } else { Rank::Unit };
            labels.add(Label { text: caption(unit, phase), owner: at, clearance, ink, rank });
        }
        // Last, so that in a scrum no bar hides a body.
        for &(unit, at) in &visible {
            if unit.is_alive() || unit.is_ghost() {
                if visible.len() <= FEW || unit.role().is_none() || is_watched(unit) {
                    self.draw_facing(unit, at);
                }
                self.draw_shape(unit.into(), at, unit.is_alive());
            } else {
                let arm = Look::from(unit).radius(self.camera).min(9.0) * 0.7;
                for arm in [Vec2::splat(arm), Vec2::new(arm, -arm)] {
                    self.pen.path([at - arm, at + arm]).stroke(
                        &self.palette[Look::from(unit).ink()],
                        2.5,
                        0.5,
                    );
                }
            }
        }
    }

    fn draw_facing(&self, unit: &Unit, at: Vec2) {
        let look = Look::from(unit);
        let (radius, way) = (look.radius(self.camera), unit.facing * Vec2::new(1.0, -1.0));
        if radius >= LEAST_RADIUS_FOR_FACING {
            let (base, size) = (at + way * (radius * 1.15 + 2.0), radius * 0.2 + 2.0);
            let corners =
                [base + way * size * 1.3, base + way.perp() * size, base - way.perp() * size];
            self.pen.polygon(corners).fill(&self.palette[look.ink()], 0.8);
        }
    }

    fn is_crowded(&self, at: Vec2, visible: &[(&Unit, Vec2)]) -> bool {
        let near = || {
            visible
                .iter()
                .filter(|(unit, other)| unit.is_alive() && other.distance(at) < CROWD_PIXELS)
        };
        visible.len() > MOST_NAMES || near().count() > CROWD
    }

    pub fn draw_shape(&self, look: Look, at: Vec2, is_solid: bool) {
        let (kind, size, ink) = (look.kind, look.radius(self.camera), look.ink());
        // Regular, with a corner on top.
        let regular = |corners, radius: f32| {
            compass(corners, Mat2::IDENTITY).map(move |way| at - way.perp() * radius)
        };
        let shape = match kind {
            UnitKind::Bot(Role::Tank) => self.pen.rectangle(at - size * 0.85, at + size * 0.85),
            UnitKind::Bot(Role::Healer) => self.pen.circle(at, size),
            UnitKind::Bot(Role::Melee) => self.pen.polygon(regular(4, size * 1.15)),
            UnitKind::Bot(Role::Ranged) => self.pen.polygon(regular(3, size * 1.25)),
            UnitKind::Enemy(_) => self.pen.polygon(regular(6, size * 1.05)),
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
        let half = Vec2::X
            * (Look::from(unit).radius(self.camera) * 1.3).max(if self.camera.scale < 7.0 {
                7.0
            } else {
                12.0
            });
        let bar = |centre: Vec2, share: f32, ink: Ink| {
            let start = centre - half;
            self.pen.path([start, centre + half]).stroke(&self.palette[Ink::Line], 4.0, 1.0);
            self.pen.path([start, start + half * 2.0 * share]).stroke(&self.palette[ink], 4.0, 1.0);
        };
        let ink = match unit.health_share() {
            _ if unit.role().is_none() => Ink::Enemy,
            ..DIRE => Ink::Fire,
            ..HURT => Ink::BandHigh,
            _ => Ink::Health,
        };
        bar(centre, unit.health_share(), ink);
        let above = centre - Vec2::Y * BAR_PITCH;
        labels.keep_clear(centre.midpoint(above), half + Vec2::new(2.0, BAR_PITCH - 1.0));

        let Some(cast) = unit.cast else { return };
        let ink = if unit.role().is_none() { Ink::Warning } else { Ink::Accent };
        bar(above, cast.progress(self.run.world().now_ms()), ink);
    }
}
