//! A little plane geometry.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2};

/// The unit vector at an angle from the x axis, in radians. It is the same on every target.
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The inverse of [`direction`], from -π to π.
#[cfg(feature = "engine")]
pub fn angle_of(way: Vec2) -> f32 {
    libm::atan2f(way.y, way.x)
}

/// `way`, turned towards `goal` by at most `most` radians.
pub(super) fn turn_towards(way: Vec2, goal: Vec2, most: f32) -> Vec2 {
    let angle = way.angle_to(goal);
    direction(most.min(angle.abs()) * angle.signum()).rotate(way)
}

/// `count` unit vectors, evenly spread, from the x axis of `orientation` round towards its y axis.
pub fn compass(count: u8, orientation: Mat2) -> impl Iterator<Item = Vec2> {
    let turn = direction(TAU / f32::from(count));
    let ways = std::iter::successors(Some(Vec2::X), move |&last| Some(turn.rotate(last)));
    ways.take(count.into()).map(move |way| orientation * way)
}

/// What to add to the cost of a place that lies `offset` away, so that rounding never picks between
/// two equal places. It outweighs rounding, and no real difference.
pub(crate) fn tilt(offset: Vec2, orientation: Mat2) -> f32 {
    offset.dot(orientation.x_axis) * -1e-3
}

pub(crate) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + along * share.clamp(0.0, 1.0))
}

pub fn path_length(from: Vec2, waypoints: impl IntoIterator<Item = Vec2>) -> f32 {
    let walk = |(yards, last): (f32, Vec2), next| (yards + last.distance(next), next);
    waypoints.into_iter().fold((0.0, from), walk).0
}
