//! The nearest point that meets a set of linear conditions, by Hildreth's method: take each
//! condition in turn, and push the point just far enough to meet it, or let an earlier push go.

const MOST_SWEEPS: usize = 20_000;
/// A sweep that moves the point by less than this is the last.
const SETTLED: f64 = 1e-9;

/// A condition holds at `x` if `normal · x ≥ least`.
pub struct Constraint<const N: usize> {
    pub normal: [f64; N],
    pub least: f64,
}

/// The point nearest the origin. If the conditions contradict each other, it fails some of them.
pub fn nearest<const N: usize>(conditions: &[Constraint<N>]) -> [f64; N] {
    let (mut point, mut pushes) = ([0.0; N], vec![0.0; conditions.len()]);
    for _ in 0..MOST_SWEEPS {
        let mut moved: f64 = 0.0;
        for (Constraint { normal, least }, push) in conditions.iter().zip(&mut pushes) {
            let length = dot(normal, normal);
            if length > 0.0 {
                let step = f64::max((least - dot(normal, &point)) / length, -*push);
                *push += step;
                point.iter_mut().zip(normal).for_each(|(x, way)| *x += step * way);
                moved = moved.max(step.abs() * length.sqrt());
            }
        }
        if moved < SETTLED {
            break;
        }
    }
    point
}

pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
