//! Units do not block each other, and are drawn well over life size, so they often overlap. This
//! eases their shapes apart on screen, by a little, so that none is hidden.

use arbiter_arena::movement::direction;
use glam::Vec2;

/// The comparison is of every pair, so a crowd goes without.
const MOST_UNITS: usize = 120;

/// Shapes may still overlap by this share, which keeps them close to where they really are.
const OVERLAP: f32 = 0.15;

const PASSES: usize = 3;

/// Takes centres with radii, in pixels.
pub fn ease_apart(shapes: &mut [(Vec2, f32)]) {
    if shapes.len() > MOST_UNITS {
        return;
    }
    for _ in 0..PASSES {
        for first in 0..shapes.len() {
            for second in first + 1..shapes.len() {
                let ((a, a_radius), (b, b_radius)) = (shapes[first], shapes[second]);
                let shortfall = (a_radius + b_radius) * (1.0 - OVERLAP) - a.distance(b);
                if shortfall > 0.0 {
                    // The bias gives two on the very same spot a steady way to part.
                    let way = (b - a + direction(second as f32 * 2.4)).normalize_or(Vec2::X);
                    let a_share = b_radius / (a_radius + b_radius);
                    shapes[first].0 -= way * shortfall * a_share;
                    shapes[second].0 += way * shortfall * (1.0 - a_share);
                }
            }
        }
    }
}
