//! Ground that hurts.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::Name;
use crate::movement::{KeepOut, Shape};

/// How far ahead anyone looks at where a hazard will be.
pub const LONGEST_FORECAST_MS: u32 = 4000;
/// A moving or growing hazard raises the alarm this long before it arrives.
const ALARM_MS: u32 = 1500;

/// A shape that shows a warning, then hurts the bots whose centres are in it.
#[derive(Clone, Debug, Serialize)]
pub struct Hazard {
    /// `None` for one that an enemy dropped.
    pub name: Option<Name>,
    /// The name of the mechanic that dropped it.
    pub dropped_as: Option<Name>,
    pub at: Vec2,
    /// Where a cone or a line points, and where any hazard moves. Its length is 1.
    pub heading: Vec2,
    pub form: HazardGeometry,
    pub shows_ms: u32,
    /// Not before `shows_ms`. It moves and grows from then on.
    pub hurts_ms: u32,
    /// `None` lasts for ever.
    pub ends_ms: Option<u32>,
    /// A fraction of the victim's maximum health.
    pub damage_per_s: f32,
}

/// A hazard's geometry, in yards, degrees and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HazardGeometry {
    pub shape: ShapeKind,
    /// The length, for a cone or a line.
    pub radius: f32,
    /// The width of a ring's band, or of a line.
    pub width: f32,
    /// A cone's whole opening; at most 180.
    pub angle: f32,
    pub speed: f32,
    pub grow_per_s: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, VariantArray, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ShapeKind {
    #[default]
    Circle,
    Cone,
    Line,
    Ring,
}

impl HazardGeometry {
    /// One that neither moves nor grows.
    pub(super) fn circle(radius: f32) -> Self {
        Self {
            shape: ShapeKind::Circle,
            radius,
            width: 0.0,
            angle: 0.0,
            speed: 0.0,
            grow_per_s: 0.0,
        }
    }
}

impl Hazard {
    /// This hazard after an edit from `old` to `new`, both as if never edited. A new speed, heading or
    /// growth holds from now, so the hazard does not jump.
    pub fn edited(&self, old: &Self, mut new: Self, now_ms: u32) -> Self {
        let age = new.age(now_ms);
        let drift = |it: &Self| it.heading * it.form.speed * age;
        new.at += (self.at - old.at) + (drift(old) - drift(&new));
        new.form.radius += (self.form.radius - old.form.radius)
            + (old.form.grow_per_s - new.form.grow_per_s) * age;
        new
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().or(self.dropped_as.as_deref()).unwrap_or_default()
    }

    pub fn is_showing(&self, now_ms: u32) -> bool {
        self.shows_ms <= now_ms && !self.is_over(now_ms)
    }

    pub fn is_hurting(&self, now_ms: u32) -> bool {
        self.hurts_ms <= now_ms && !self.is_over(now_ms)
    }

    pub fn is_over(&self, now_ms: u32) -> bool {
        self.ends_ms.is_some_and(|ends_ms| ends_ms <= now_ms)
    }

    pub fn shape(&self, now_ms: u32) -> Shape {
        self.shape_after(self.age(now_ms))
    }

    /// The shape once it has hurt for `seconds`.
    pub fn shape_after(&self, seconds: f32) -> Shape {
        let HazardGeometry { shape, width, angle, speed, grow_per_s, .. } = self.form;
        let (at, radius) =
            (self.at + self.heading * speed * seconds, self.form.radius + grow_per_s * seconds);
        match shape {
            ShapeKind::Circle => Shape::Circle { centre: at, radius },
            ShapeKind::Ring => {
                Shape::Ring { centre: at, inner: (radius - width).max(0.0), outer: radius }
            }
            ShapeKind::Cone => Shape::Cone {
                apex: at,
                reach: self.heading * radius,
                half_angle: angle.to_radians() / 2.0,
            },
            ShapeKind::Line => {
                Shape::Line { from: at, to: at + self.heading * radius, half_width: width / 2.0 }
            }
        }
    }

    /// All the ground that it covers in its next `ahead_ms` of hurting, with `margin` yards more.
    pub fn forecast(&self, now_ms: u32, ahead_ms: u32, margin: f32) -> KeepOut {
        if self.is_fixed() {
            return KeepOut::new(self.shape_after(0.0), margin);
        }
        let until_ms = (now_ms.max(self.hurts_ms) + ahead_ms).min(self.ends_ms.unwrap_or(u32::MAX));
        let (first, last) = (self.age(now_ms), self.age(until_ms).max(self.age(now_ms)));
        let drift = self.form.speed * (last - first);
        match (self.shape_after(first), self.shape_after(last)) {
            (Shape::Circle { centre: from, .. }, Shape::Circle { centre: to, radius })
                if drift > 0.0 =>
            {
                KeepOut::new(Shape::Line { from, to, half_width: radius }, margin)
            }
            (Shape::Ring { inner, .. }, Shape::Ring { centre, outer, .. }) => {
                KeepOut::new(Shape::Ring { centre, inner, outer }, margin + drift)
            }
            (Shape::Line { from, .. }, Shape::Line { to, half_width, .. }) => {
                KeepOut::new(Shape::Line { from, to, half_width }, margin)
            }
            (Shape::Cone { apex, .. }, Shape::Cone { reach, half_angle, .. }) => KeepOut::new(
                Shape::Cone { apex, reach: reach + self.heading * drift, half_angle },
                margin,
            ),
            (_, shape) => KeepOut::new(shape, margin),
        }
    }

    /// Yards from a place to the nearest ground that it covers now or soon; negative inside.
    #[inline]
    pub fn gap(&self, at: Vec2, now_ms: u32) -> f32 {
        // Most hazards are of this kind, and every bot measures several on every tick.
        if self.is_fixed_circle() {
            return at.distance(self.at) - self.form.radius;
        }
        self.forecast(now_ms, LONGEST_FORECAST_MS, 0.0).clearance(at)
    }

    /// The ground on which a bot counts as being in it.
    pub fn alarm_zone(&self, now_ms: u32) -> KeepOut {
        self.forecast(now_ms, ALARM_MS, 0.0)
    }

    /// No forecast made at `now_ms` reaches farther than this from `at`.
    pub fn extent(&self, now_ms: u32) -> f32 {
        let seconds = self.age(now_ms) + LONGEST_FORECAST_MS as f32 / 500.0;
        self.form.radius + self.form.width + (self.form.speed + self.form.grow_per_s) * seconds
    }

    /// How far from `at` it reaches, if it neither moves nor grows. A hundredth of a yard allows for rounding.
    pub(super) fn fixed_reach(&self) -> Option<f32> {
        let width = if self.form.shape == ShapeKind::Line { self.form.width } else { 0.0 };
        self.is_fixed().then_some(self.form.radius + width + 0.01)
    }

    fn is_fixed_circle(&self) -> bool {
        self.form.shape == ShapeKind::Circle && self.is_fixed()
    }

    fn is_fixed(&self) -> bool {
        self.form.speed == 0.0 && self.form.grow_per_s == 0.0
    }

    /// The share of its health that a bot loses by standing inside from now until `until_ms`.
    pub fn damage_until(&self, now_ms: u32, until_ms: u32) -> f32 {
        let end_ms = self.ends_ms.map_or(until_ms, |ends_ms| ends_ms.min(until_ms));
        end_ms.saturating_sub(self.hurts_ms.max(now_ms)) as f32 / 1000.0 * self.damage_per_s
    }

    /// Where its centre, or the start of a cone or a line, has got to.
    pub fn origin(&self, now_ms: u32) -> Vec2 {
        self.at + self.heading * self.form.speed * self.age(now_ms)
    }

    /// The far end of a cone or a line, and a point on the rim of anything else.
    pub fn tip(&self, now_ms: u32) -> Vec2 {
        let HazardGeometry { radius, speed, grow_per_s, .. } = self.form;
        self.at + self.heading * (radius + (speed + grow_per_s) * self.age(now_ms))
    }

    /// Seconds since it began to hurt.
    pub fn age(&self, now_ms: u32) -> f32 {
        now_ms.saturating_sub(self.hurts_ms) as f32 / 1000.0
    }
}
