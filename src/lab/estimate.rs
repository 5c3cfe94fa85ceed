//! A mean, and how sure it is.

use serde::Serialize;

/// Student's t at 97.5%, for 1 to 9 degrees of freedom.
const SMALL_T: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/// The mean of a sample, with Student's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The sample's mean.
    pub mean: f64,
    /// The interval's ends; `None` with fewer than two values.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The estimate from independent values. With none, the mean is 0.
    pub fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        // Adding zero turns the -0 of an empty sum into 0.
        let mean = values.iter().sum::<f64>() / count.max(1.0) + 0.0;
        let interval = (values.len() > 1).then(|| {
            let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>()
                / (count - 1.0);
            let reach = student_t(values.len() - 1) * (variance / count).sqrt();
            [mean - reach, mean + reach]
        });
        Self { mean, interval }
    }

    /// Whether zero lies outside the interval. For a difference, whether there clearly is one.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// Past the table, a series in 1/degrees that is right to three places.
fn student_t(degrees: usize) -> f64 {
    let x = 1.0 / degrees as f64;
    SMALL_T.get(degrees - 1).copied().unwrap_or(1.96 + x * (2.3723 + x * (2.8225 + x * 2.556)))
}

/// Three significant figures, or more for a large number.
pub fn figure(value: f64) -> String {
    let places = [100.0, 10.0, 1.0].iter().take_while(|&&step| value.abs() < step).count();
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&figure(self.mean))?;
        let interval = self.interval.filter(|[low, high]| low < high);
        interval.map_or(Ok(()), |[low, high]| write!(out, " ({} to {})", figure(low), figure(high)))
    }
}
