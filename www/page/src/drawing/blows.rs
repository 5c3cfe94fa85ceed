//! Who did what to whom. An attack is a straight shot, a heal is a green arc, and each leaves a number.

use arbiter_arena::sim::Simulation;
use arbiter_arena::world::{Happening, MELEE_RANGE, Origin, UnitId};
use glam::Vec2;

use super::DrawnFrame;
use super::labels::{Label, Labels, Rank};
use super::palette::Ink;
use super::units::Look;

/// A heal and a number show for this many ticks, which a seek always plays.
const LASTS: u32 = 22;
const SHOT_LASTS: u32 = 8;
/// Among more units than this, attacks have no numbers, and those on an area no shots…
const CROWD: usize = 30;
/// …and among more than this, nothing is drawn.
const MOST_UNITS: usize = 200;
/// A number that is less than this share of a bot's health is left out.
const LEAST_SHARE: f64 = 0.025;

#[derive(Default)]
pub struct Blows {
    /// The tick that these lead up to.
    tick: u32,
    recent: Vec<FloatingAmount>,
    sums: Vec<Sum>,
}

struct FloatingAmount {
    tick: u32,
    from: UnitId,
    to: UnitId,
    is_heal: bool,
    is_area: bool,
}

/// What a unit has lost, or gained, since a tick.
struct Sum {
    tick: u32,
    unit: UnitId,
    is_heal: bool,
    points: f64,
}

impl Blows {
    pub fn observe(&mut self, run: &Simulation) {
        if self.tick + 1 != run.tick() {
            *self = Self::default();
        }
        let (tick, world) = (run.tick(), run.world());
        self.tick = tick;
        self.recent.retain(|it| tick < it.tick + if it.is_heal { LASTS } else { SHOT_LASTS });
        self.sums.retain(|it| tick < it.tick + LASTS);
        for happening in run.happenings().iter().take_while(|_| world.units().count() <= MOST_UNITS)
        {
            let (unit, points, origin, is_heal) = match *happening {
                Happening::Hurt { unit, points, origin, .. } => (unit, points, origin, false),
                Happening::Healed { unit, points, origin, .. } if points > 0.0 => {
                    (unit, points, origin, true)
                }
                _ => continue,
            };
            if let Origin::Swing(from) | Origin::Spell(from, _) = origin {
                let is_area = world.spell_of(origin).is_some_and(|it| it.area.is_some());
                self.recent.push(FloatingAmount { tick, from, to: unit, is_heal, is_area });
            }
            match self.sums.iter_mut().find(|it| (it.unit, it.is_heal) == (unit, is_heal)) {
                Some(sum) => sum.points += points,
                None => self.sums.push(Sum { tick, unit, is_heal, points }),
            }
        }
    }
}

impl DrawnFrame<'_> {
    /// With `is_calm`, nothing flies.
    pub fn draw_blows(&self, blows: &Blows, is_calm: bool, labels: &mut Labels) {
        let units = self.run.world().units();
        if blows.tick != self.run.tick() {
            return;
        }
        let is_crowd = units.count() > CROWD;
        let place = |id| units.get(id).map(|unit| self.place_of(id, unit));
        for blow in blows.recent.iter().filter(|it| it.from != it.to) {
            let (Some(from), Some(to)) = (place(blow.from), place(blow.to)) else { continue };
            let ticks = (blows.tick - blow.tick) as f32 + self.between_ticks;
            if blow.is_heal {
                let (width, opacity) = if blow.is_area { (1.0, 0.5) } else { (2.5, 1.0) };
                self.draw_heal(
                    from,
                    to,
                    width,
                    opacity * (1.0 - 0.6 * ticks / LASTS as f32),
                    false,
                );
                continue;
            }
            if blow.is_area && is_crowd {
                continue;
            }
            let (colour, share) =
                (&self.palette[Look::from(&units[blow.from]).ink()], ticks / SHOT_LASTS as f32);
            self.pen.path([from, to]).stroke(colour, 1.0, if is_crowd { 0.2 } else { 0.35 });
            if from.distance(to) <= MELEE_RANGE * 1.2 * self.camera.scale {
                let edge =
                    to.move_towards(from, Look::from(&units[blow.to]).radius(self.camera) + 3.0);
                let slash = (to - from).normalize_or_zero().perp() * 6.0;
                self.pen.path([edge - slash, edge + slash]).stroke(colour, 2.5, 1.0 - share * 0.7);
            } else if !is_calm {
                self.pen.circle(from.lerp(to, share.min(1.0)), 3.5).fill(colour, 0.9);
            }
        }
        for &Sum { unit: id, is_heal, points, .. } in
            blows.sums.iter().filter(|it| it.is_heal || !is_crowd)
        {
            let Some(unit) = units.get(id).filter(|it| it.owner.is_none()) else { continue };
            if points < if unit.is_player() { unit.max_health * LEAST_SHARE } else { 1.0 } {
                continue;
            }
            let (sign, ink) = match (is_heal, unit.is_player()) {
                (true, _) => ('+', Ink::Health),
                (false, true) => ('−', Ink::Fire),
                (false, false) => ('−', Ink::BandHigh),
            };
            let (owner, clearance) =
                (self.place_of(id, unit), Look::from(unit).radius(self.camera) + 2.0);
            labels.add(Label {
                text: format!("{sign}{points:.0}"),
                owner,
                clearance,
                ink,
                rank: Rank::Number,
            });
        }
    }

    /// An arc with a head, dashed while the heal is still being cast.
    pub fn draw_heal(&self, from: Vec2, to: Vec2, width: f32, opacity: f32, is_coming: bool) {
        let (bend, colour) =
            (from.midpoint(to) - (to - from).perp() * 0.22, &self.palette[Ink::Health]);
        let tip = to.move_towards(bend, 12.0);
        let arc = self.pen.path((0..=16_u8).map(|step| {
            let share = f32::from(step) / 16.0;
            from.lerp(bend, share).lerp(bend.lerp(tip, share), share)
        }));
        if is_coming {
            arc.dash(colour, width, opacity)
        } else {
            arc.stroke(colour, width, opacity)
        };
        let back = (bend - tip).normalize_or_zero() * (4.0 + width * 2.0);
        self.pen
            .polygon([tip, tip + back + back.perp() * 0.5, tip + back - back.perp() * 0.5])
            .fill(colour, opacity);
    }
}
