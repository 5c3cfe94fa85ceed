//! The units in which fields show their numbers.

/// What a field shows of a number that the scenario keeps in another unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Same,
    /// Of a share.
    Percent,
    /// Of milliseconds.
    Seconds,
}

impl Unit {
    /// To twelve digits, so that 0.07 is 7% and not 7.000000000000001%.
    pub fn show(self, number: f64) -> f64 {
        match self {
            Self::Same => number,
            Self::Percent => tidied(number * 100.0),
            Self::Seconds => tidied(number / 1000.0),
        }
    }

    pub fn read(self, typed: f64) -> f64 {
        match self {
            Self::Same => typed,
            Self::Percent => tidied(typed / 100.0),
            Self::Seconds => (typed * 1000.0).round(),
        }
    }
}

fn tidied(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}
