//! The 97.5% points of the distributions that intervals are made from.

pub(super) const NORMAL: f64 = 1.96;
/// The chance that an interval may miss by, at each end.
const TAIL: f64 = 0.025;
/// For 1 to 9 degrees of freedom.
const SMALL_T: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/// Past the table, a series in 1/degrees that is right to three places.
pub(super) fn student_t(degrees: usize) -> f64 {
    let x = 1.0 / degrees as f64;
    SMALL_T.get(degrees - 1).copied().unwrap_or(NORMAL + x * (2.3723 + x * (2.8225 + x * 2.556)))
}

/// The highest chance of success under which so few successes would be no surprise.
pub(super) fn highest_share(successes: usize, trials: usize) -> f64 {
    let (mut low, mut high) = (successes as f64 / trials as f64, 1.0);
    while high - low > 1e-9 {
        let middle = f64::midpoint(low, high);
        if at_most(successes, trials, middle) > TAIL { low = middle } else { high = middle }
    }
    high
}

/// The binomial chance of no more than `successes`, which is below the mean.
fn at_most(successes: usize, trials: usize, chance: f64) -> f64 {
    let (k, n, odds) = (successes as f64, trials as f64, chance / (1.0 - chance));
    let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let mut term = libm::exp(ways + k * libm::log(odds) + n * libm::log(1.0 - chance));
    let mut sum = 0.0;
    // The terms fall quickly, so few of them count.
    for k in (0..=successes).rev().map(|it| it as f64) {
        sum += term;
        term *= k / (n - k + 1.0) / odds;
        if term < 1e-12 {
            break;
        }
    }
    sum
}
