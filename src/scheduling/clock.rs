//! Server time.

use std::ops::{Add, AddAssign, Sub};

/// A time on the server's clock, or a length of it, in microseconds. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Micros(pub u64);

impl Micros {
    /// What a tick takes when the main thread waits for nothing.
    pub const TICK: Self = Self(50_000);
    /// When a hung task ends.
    pub const NEVER: Self = Self(u64::MAX);

    /// To the nearest microsecond.
    pub fn from_ms(ms: impl Into<f64>) -> Self {
        Self((ms.into() * 1000.0 + 0.5) as u64)
    }

    /// The time in milliseconds.
    pub fn ms(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl Add for Micros {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
