//! The part of a run that the timeline shows.

/// A stretch of the run, in ticks.
#[derive(Clone, Copy, PartialEq)]
pub struct TickWindow {
    pub start: u32,
    pub length: u32,
}

impl TickWindow {
    pub fn place(self, tick: u32) -> String {
        self.length_of(self.start, tick.clamp(self.start, self.start + self.length))
    }

    pub fn length_of(self, from: u32, to: u32) -> String {
        format!("{:.2}%", f64::from(to.saturating_sub(from)) / f64::from(self.length) * 100.0)
    }

    pub fn share(self, tick: u32) -> f64 {
        (f64::from(tick) - f64::from(self.start)) / f64::from(self.length)
    }

    pub fn end(self) -> u32 {
        self.start + self.length
    }

    pub fn tick_at(self, share: f64) -> u32 {
        self.start + (share.clamp(0.0, 1.0) * f64::from(self.length)).round() as u32
    }

    pub fn clip(self, from: u32, to: u32) -> Option<(u32, u32)> {
        Some((from.max(self.start), to.min(self.start + self.length)))
            .filter(|(from, to)| from < to)
    }
}
