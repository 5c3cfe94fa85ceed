//! Patches of ground, each described by the distance to its edge.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::{direction, distance_to_segment};

/// A patch of ground. Distances are in yards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Shape {
    /// Everything within `radius` of `centre`.
    Circle { centre: Vec2, radius: f32 },
    /// A circle with a safe middle of radius `inner`.
    Ring { centre: Vec2, inner: f32, outer: f32 },
    /// A slice from `apex` to the end of `reach`, and `half_angle` radians to either side of it.
    Cone { apex: Vec2, reach: Vec2, half_angle: f32 },
    /// Everything within `half_width` of a stretch of line.
    Line { from: Vec2, to: Vec2, half_width: f32 },
}

impl Shape {
    /// The distance from a place to the edge; negative inside.
    #[inline]
    pub fn clearance(&self, at: Vec2) -> f32 {
        match *self {
            Self::Circle { centre, radius } => at.distance(centre) - radius,
            Self::Ring { centre, inner, outer } => {
                (at.distance(centre) - outer).max(inner - at.distance(centre))
            }
            Self::Line { from, to, half_width } => distance_to_segment(at, from, to) - half_width,
            Self::Cone { apex, reach, half_angle } => {
                // In the cone's own frame, folded so that only one straight side matters.
                let (way, radius) = reach.normalize_and_length();
                let local = Vec2::new(way.dot(at - apex), way.perp_dot(at - apex).abs());
                let side = direction(half_angle);
                let to_side = distance_to_segment(local, Vec2::ZERO, side * radius);
                let is_between_sides = side.perp_dot(local) <= 0.0;
                if is_between_sides { (local.length() - radius).max(-to_side) } else { to_side }
            }
        }
    }

    /// Places `offset` outside the edge, about `spacing` apart, in order along it.
    pub fn outline(&self, offset: f32, spacing: f32) -> Vec<Vec2> {
        let count = |length: f32, least: f32| (length / spacing).ceil().clamp(least, 255.0) as u16;
        let arc = |centre: Vec2, radius: f32, start: Vec2, sweep: f32| {
            let steps = count(radius * sweep, sweep / TAU * 16.0);
            (0..=steps).map(move |step| {
                centre
                    + direction(sweep * f32::from(step) / f32::from(steps)).rotate(start) * radius
            })
        };
        let straight = |from: Vec2, to: Vec2| {
            let steps = count(from.distance(to), 1.0);
            (1..steps).map(move |step| from.lerp(to, f32::from(step) / f32::from(steps)))
        };
        match *self {
            Self::Circle { centre, radius } => {
                arc(centre, radius + offset, Vec2::X, TAU).skip(1).collect()
            }
            Self::Ring { centre, inner, outer } => {
                let middle = arc(centre, (inner - offset).max(0.0), Vec2::X, TAU).skip(1);
                arc(centre, outer + offset, Vec2::X, TAU).skip(1).chain(middle).collect()
            }
            Self::Line { from, to, half_width } => {
                let (left, radius) =
                    ((to - from).normalize_or(Vec2::X).perp(), half_width + offset);
                (arc(from, radius, left, PI)
                    .chain(straight(from - left * radius, to - left * radius)))
                .chain(arc(to, radius, -left, PI))
                .chain(straight(to + left * radius, from + left * radius))
                .collect()
            }
            Self::Cone { apex, reach, half_angle } => {
                let (way, radius) = reach.normalize_and_length();
                let [right, left] = [-half_angle, half_angle].map(|it| direction(it).rotate(way));
                let (off_right, off_left) =
                    (apex - right.perp() * offset, apex + left.perp() * offset);
                let tip = radius + offset;
                (arc(apex, offset, left.perp(), (PI - 2.0 * half_angle).max(0.01)))
                    .chain(straight(off_right, off_right + right * tip))
                    .chain([off_right + right * tip])
                    .chain(arc(apex, tip, right, 2.0 * half_angle))
                    .chain([off_left + left * tip])
                    .chain(straight(off_left + left * tip, off_left))
                    .collect()
            }
        }
    }

    /// A circle that holds it, as centre and radius.
    pub fn bounds(&self) -> (Vec2, f32) {
        match *self {
            Self::Circle { centre, radius } | Self::Ring { centre, outer: radius, .. } => {
                (centre, radius)
            }
            Self::Cone { apex, reach, .. } => (apex, reach.length()),
            Self::Line { from, to, half_width } => {
                (from.midpoint(to), from.distance(to) / 2.0 + half_width)
            }
        }
    }
}
