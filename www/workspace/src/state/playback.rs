//! The clock: whether it runs, how fast, and what a tick costs.

use arbiter_arena::scenario::limits;
use arbiter_arena::sim::Simulation;

pub const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// The page makes no tick that it was not asked for in a scene of more units than this…
const MOST_UNITS_FOR_SPARE_TICKS: usize = 2000;

/// …or with a higher load…
const MOST_LOAD_FOR_SPARE_TICKS: u64 = limits::PAGE_LOAD / 16;

/// …or once one of its ticks has taken longer.
const SLOWEST_SPARE_TICK_MS: f64 = 250.0;

pub struct Playback {
    pub is_playing: bool,
    pub speed: f64,
    /// The computer cannot keep up with the chosen speed.
    pub is_lagging: bool,
    /// Where the arena is drawn in time, from 0 at the tick before to 1 at the run's own.
    pub between_ticks: f32,
    /// Play pauses by itself on reaching this tick.
    pub(crate) stop_at: Option<u32>,
    /// Something has been typed in a field, and does not yet count.
    pub(crate) is_typing: bool,
    /// The real time that the slowest tick of this scenario has taken.
    pub(crate) slowest_tick_ms: f64,
    pub(crate) clock: FrameClock,
}

/// What one frame leaves for the next. Times are on the host's clock.
#[derive(Default)]
pub(crate) struct FrameClock {
    pub last_frame_ms: f64,
    pub last_refresh_ms: f64,
    pub last_lag_ms: Option<f64>,
    /// Time that has passed but does not yet add up to a tick. It is negative while the page sits
    /// out a wait of the simulated main thread, since playback follows the server's clock.
    pub spare_ms: f64,
    /// The goal as the last frame left it.
    pub tick: u32,
    /// Play has left the run half-way to that goal.
    pub is_mid_tick: bool,
}

impl Playback {
    pub(crate) fn new() -> Self {
        Self {
            is_playing: false,
            speed: 1.0,
            is_lagging: false,
            between_ticks: 1.0,
            stop_at: None,
            is_typing: false,
            slowest_tick_ms: 0.0,
            clock: FrameClock::default(),
        }
    }

    /// Whether the page can afford ticks of a run that nobody has asked to see.
    pub fn has_ticks_to_spare(&self, run: &Simulation) -> bool {
        self.slowest_tick_ms <= SLOWEST_SPARE_TICK_MS
            && run.world().units().count() <= MOST_UNITS_FOR_SPARE_TICKS
            && !run.is_load_over(MOST_LOAD_FOR_SPARE_TICKS)
    }

    pub(crate) fn note_tick_time(&mut self, took_ms: f64) {
        self.slowest_tick_ms = self.slowest_tick_ms.max(took_ms);
    }
}
