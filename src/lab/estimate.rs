//! A mean, and how sure it is. Each kind of figure has its own 95% interval; see `docs/lab.md`.

use serde::Serialize;

use super::quantiles::{NORMAL, highest_share, student_t};
use crate::sorting::Sort;

/// With fewer runs than this, a difference that is not clear says nothing.
const FEW_SEEDS: usize = 10;

/// Pairs that are added at each end of a paired interval. By exact enumeration, it covers only 89% in
/// places without them, and 93% or more with them.
const CONTINUITY: f64 = 0.75;

/// The mean of a sample, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The sample's mean.
    pub mean: f64,
    /// The interval's ends; `None` with fewer than two values.
    pub interval: Option<[f64; 2]>,
    #[serde(skip)]
    count: usize,
    #[serde(skip)]
    is_all_zero: bool,
}

impl Estimate {
    /// The estimate from independent counts or amounts. With none, the mean is 0.
    pub fn of(values: &[f64]) -> Self {
        Self::of_amounts(values, 1.0)
    }

    /// The estimate of a share, from trials that each give 0, 1 or something between. Its interval is
    /// Clopper and Pearson's.
    pub fn of_shares(values: &[f64]) -> Self {
        Self::new(values, |_| {
            let (count, sum) = (values.len(), values.iter().sum::<f64>());
            let highest = |successes: f64| highest_share(successes.ceil() as usize, count);
            [1.0 - highest(count as f64 - sum), highest(sum)]
        })
    }

    /// The estimate of a difference in a share, from pairs of trials that each give -1, 0 or 1. Its
    /// interval is Bonett and Price's, which adds a pair that goes each way.
    pub fn of_paired_shares(differences: &[f64]) -> Self {
        Self::new(differences, |_| {
            let pairs = differences.len() as f64 + 2.0;
            let share =
                |way: f64| (differences.iter().filter(|&&it| it == way).count() + 1) as f64 / pairs;
            let (gained, lost) = (share(1.0), share(-1.0));
            let centre = gained - lost;
            let reach =
                NORMAL * ((gained + lost - centre * centre) / pairs).sqrt() + CONTINUITY / pairs;
            [(centre - reach).max(-1.0), (centre + reach).min(1.0)]
        })
    }

    /// Student's interval, widened where few values differ from the rest: they may be commoner than
    /// they were here. If none differs, one might by `unseen_step`.
    pub(super) fn of_amounts(values: &[f64], unseen_step: f64) -> Self {
        Self::new(values, |mean| {
            let count = values.len() as f64;
            let squares: f64 = values.iter().map(|it| (it - mean) * (it - mean)).sum();
            let student = student_t(values.len() - 1) * (squares / (count - 1.0) / count).sqrt();

            let mut sorted = values.to_vec();
            sorted.order_by(f64::total_cmp);
            let median = sorted[sorted.len() / 2];
            let below = sorted.partition_point(|&it| it < median);
            let above = sorted.len() - sorted.partition_point(|&it| it <= median);
            let step = match below + above {
                0 => unseen_step,
                odd => sorted.iter().map(|it| (it - median).abs()).sum::<f64>() / odd as f64,
            };
            let rare = |seen| (highest_share(seen, values.len()) - seen as f64 / count) * step;
            [mean - student.max(rare(below)), mean + student.max(rare(above))]
        })
    }

    /// For a figure that cannot be negative.
    pub(super) fn at_least_zero(self) -> Self {
        Self { interval: self.interval.map(|ends| ends.map(|it| it.max(0.0))), ..self }
    }

    fn new(values: &[f64], interval: impl FnOnce(f64) -> [f64; 2]) -> Self {
        let count = values.len();
        // Adding zero turns the -0 of an empty sum into 0.
        let mean = values.iter().sum::<f64>() / count.max(1) as f64 + 0.0;
        let is_all_zero = values.iter().all(|&it| it == 0.0);
        Self { mean, interval: (count > 1).then(|| interval(mean)), count, is_all_zero }
    }

    /// Whether zero lies outside the interval. For a difference, whether there clearly is one.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }

    /// What to say of a difference that is not [clear](Self::is_clear).
    pub fn doubt(&self) -> Option<&'static str> {
        match self.count {
            _ if self.is_clear() => None,
            _ if self.is_all_zero => Some("the same on every seed"),
            ..FEW_SEEDS => Some("too few seeds to tell"),
            _ => Some("no clear difference"),
        }
    }
}

/// Three significant figures, or more for a large number.
pub fn format_number(value: f64) -> String {
    let places = [100.0, 10.0, 1.0].iter().take_while(|&&step| value.abs() < step).count();
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&format_number(self.mean))?;
        self.interval.map_or(Ok(()), |[low, high]| {
            write!(out, " ({} to {})", format_number(low), format_number(high))
        })
    }
}
